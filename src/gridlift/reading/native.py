"""Calls into PDFium by the thousand, with no Python and no argument conversion between one and the next.

The functions that take columns call PDFium once for each row. A column is a list or a range; any other
argument is passed to every call. Nothing here is checked, so a pointer must come from `pointer(s)`.
"""

import ctypes
import threading
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import DTypeLike, NDArray

# PDFium is not thread-safe, even across documents. The lock guards the scratch buffer too.
LOCK = threading.RLock()

Pointer = Any  # a ctypes argument that is ready to pass
Function = Callable[..., Any]

_BATCH = 512  # rows: few enough for their pointers to stay in the processor's cache
_SCRATCH = np.zeros(_BATCH * 8, np.float32)  # the widest row is a box of doubles

_as_argument = ctypes.c_void_p.from_param


def pointer(handle: Any) -> Pointer:
    return _as_argument(ctypes.cast(handle, ctypes.c_void_p).value)


def pointers(addresses: NDArray[np.intp]) -> list[Pointer]:
    return list(map(_as_argument, addresses.tolist()))


def picked(column: list[Pointer], indices: NDArray[np.intp]) -> list[Pointer]:
    return list(map(column.__getitem__, indices.tolist()))


def integers(function: Function, *arguments: Any) -> NDArray[np.int32]:
    """What the function returns for each row."""
    return _returned(_bare(function.__name__, ctypes.c_int), arguments, np.int32)


def handles(function: Function, *arguments: Any) -> NDArray[np.intp]:
    """The address that the function returns for each row."""
    return _returned(_bare(function.__name__, ctypes.c_ssize_t), arguments, np.intp)


def struct(function: Function, *arguments: Any, floats: int) -> NDArray[np.float32]:
    """The struct of so many floats that the function's last parameter points to, for each row."""
    return _written(function, arguments, 1, floats)


def outputs(function: Function, *arguments: Any, count: int, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """The numbers that the function's last `count` parameters point to, for each row."""
    width = count * np.dtype(dtype).itemsize // _SCRATCH.itemsize
    return _written(function, arguments, count, width).view(dtype)


def _returned(call: Function, arguments: tuple[Any, ...], dtype: DTypeLike) -> NDArray[Any]:
    count, inputs = _rows(arguments)
    return np.fromiter(map(call, *inputs), dtype, count)


def _written(function: Function, arguments: tuple[Any, ...], targets: int, width: int) -> NDArray[np.float32]:
    call, columns = _bare(function.__name__, None), _scratch_pointers(targets, width)
    count, inputs = _rows(arguments)
    result = np.empty(count * width, np.float32)
    for start in range(0, len(result), _BATCH * width):
        part = result[start : start + _BATCH * width]
        scratch = _SCRATCH[: len(part)]
        scratch.fill(0)  # a call that fails writes nothing
        deque(islice(map(call, *inputs, *columns), _BATCH), maxlen=0)
        part[:] = scratch
    return result.reshape(count, width)


def _rows(arguments: tuple[Any, ...]) -> tuple[int, list[Iterator[Any]]]:
    count, inputs = 0, []
    for argument in arguments:
        if isinstance(argument, list | range):
            count = len(argument)
            inputs.append(iter(argument))
        else:
            inputs.append(repeat(argument))
    return count, inputs


@cache
def _scratch_pointers(targets: int, width: int) -> list[list[Pointer]]:
    """A column for each of the pointers through which a call fills its row of the scratch buffer."""
    row_bytes = width * _SCRATCH.itemsize
    rows = _SCRATCH.ctypes.data + row_bytes * np.arange(_BATCH)
    return [pointers(rows + offset) for offset in range(0, row_bytes, row_bytes // targets)]


@cache
def _bare(name: str, result: Any) -> Function:
    """The same function with no argument types, and holding the GIL: each costs more than the call itself."""
    address: Any = ctypes.cast(getattr(pdfium, name), ctypes.c_void_p).value
    function = ctypes.PYFUNCTYPE(result)(address)
    function.argtypes = None  # type: ignore[assignment]
    return function
