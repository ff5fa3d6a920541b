"""Calls into PDFium by the thousand, with no Python and no argument conversion between one and the next.

The functions that take columns call PDFium once for each row. A column is a list or a range; any other
argument is passed to every call. Nothing here is checked, so a pointer must come from `pointer(s)`.
"""

import ctypes
import threading
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import DTypeLike, NDArray

# PDFium is not thread-safe, even across documents. The lock guards the scratch buffer too.
LOCK = threading.RLock()

Pointer = Any  # a ctypes argument that is ready to pass
Function = Callable[..., Any]

_COLUMN = (list, range)
_CELLS = 16_384
_CELL_BYTES = 4
_SCRATCH = np.zeros(_CELLS, np.float32)

_as_argument = ctypes.c_void_p.from_param


def pointer(handle: Any) -> Pointer:
    return _as_argument(ctypes.cast(handle, ctypes.c_void_p).value)


def pointers(addresses: NDArray[np.uintp]) -> list[Pointer]:
    return list(map(_as_argument, addresses.tolist()))


def picked(column: list[Pointer], indices: NDArray[np.intp]) -> list[Pointer]:
    return list(map(column.__getitem__, indices.tolist()))


def integers(function: Function, *arguments: Any) -> NDArray[np.int32]:
    """What the function returns for each row."""
    return np.fromiter(map(_bare(function.__name__, ctypes.c_int), *_rows(arguments)), np.int32)


def handles(function: Function, *arguments: Any) -> NDArray[np.uintp]:
    """The address that the function returns for each row."""
    return np.fromiter(map(_bare(function.__name__, ctypes.c_size_t), *_rows(arguments)), np.uintp)


def struct(function: Function, *arguments: Any, floats: int) -> NDArray[np.float32]:
    """The struct of so many floats that the function's last parameter points to, for each row."""
    return _written(function, arguments, range(1), floats)


def outputs(function: Function, *arguments: Any, count: int, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """The numbers that the function's last `count` parameters point to, for each row."""
    step = np.dtype(dtype).itemsize // _CELL_BYTES
    return _written(function, arguments, range(0, count * step, step), count * step).view(dtype)


def _written(
    function: Function, arguments: tuple[Any, ...], offsets: range, width: int
) -> NDArray[np.float32]:
    call, cells = _bare(function.__name__, None), _cell_pointers()
    total = next(len(argument) for argument in arguments if isinstance(argument, _COLUMN))
    result = np.empty((total, width), np.float32)
    batch = _CELLS // width
    for start in range(0, total, batch):
        size = min(batch, total - start) * width
        _SCRATCH[:size] = 0  # a call that fails writes nothing
        targets = [cells[offset:size:width] for offset in offsets]
        deque(map(call, *_rows(arguments, slice(start, start + batch)), *targets), maxlen=0)
        result[start : start + batch] = _SCRATCH[:size].reshape(-1, width)
    return result


def _rows(arguments: tuple[Any, ...], part: slice = slice(None)) -> list[Iterable[Any]]:
    return [argument[part] if isinstance(argument, _COLUMN) else repeat(argument) for argument in arguments]


@cache
def _cell_pointers() -> list[Pointer]:
    start = _SCRATCH.ctypes.data
    return list(map(_as_argument, range(start, start + _SCRATCH.nbytes, _CELL_BYTES)))


@cache
def _bare(name: str, result: Any) -> Function:
    """The same function with no argument types, and holding the GIL: each costs more than the call itself."""
    address: Any = ctypes.cast(getattr(pdfium, name), ctypes.c_void_p).value
    function = ctypes.PYFUNCTYPE(result)(address)
    function.argtypes = None  # type: ignore[assignment]
    return function
