"""libtosagpu_runtime, through ctypes."""

import ctypes
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path
from typing import Any


class _Error(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_int), ("message", ctypes.c_char_p))


class Library:
    def __init__(self, path: Path) -> None:
        self._library = ctypes.CDLL(str(path))

    def function(self, name: str) -> Any:
        """It returns an address, or None for null."""
        function = getattr(self._library, f"tosaGpu{name}")
        function.restype = None if name.endswith("Free") else c_void_p
        return function

    def call(self, name: str, *arguments: object) -> None:
        """Integers are passed as size_t."""
        passed = [c_size_t(a) if isinstance(a, int) else a for a in arguments]
        self.check(self.function(name)(*passed))

    def make(self, name: str, *arguments: object) -> c_void_p:
        self.call(name, *arguments, byref(handle := c_void_p()))
        return handle

    @staticmethod
    def check(error: int | None) -> None:
        if error:
            raise RuntimeError(_Error.from_address(error).message.decode())
