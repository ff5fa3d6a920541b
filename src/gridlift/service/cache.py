"""The results most lately used, so that scrolling and typing do not read them from disk each time."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """Unlike `functools.lru_cache`, it makes a value once however many threads ask for it together."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._makers: OrderedDict[Hashable, tuple[threading.Lock, list[T]]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            making, made = self._makers.setdefault(key, (threading.Lock(), []))
            self._makers.move_to_end(key)
            if len(self._makers) > self._size:
                self._makers.popitem(last=False)
        with making:
            if not made:
                made.append(make())
        return made[0]

    def clear(self) -> None:
        with self._lock:
            self._makers.clear()
