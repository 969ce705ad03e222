"""The runtime's C interface, through ctypes."""

import ctypes
from ctypes import byref, c_size_t, c_void_p


class Error(ctypes.Structure):
    _fields_ = ("kind", ctypes.c_int), ("message", ctypes.c_char_p)


class Library:
    def __init__(self, build, after_each=lambda: None):
        self.functions = ctypes.CDLL(build / "lib/libtosagpu_runtime.so")
        self.after_each = after_each

    def attempt(self, name, *arguments):
        """Integers are passed as size_t, and arrays by address."""
        function = getattr(self.functions, f"tosaGpu{name}")
        function.restype = None if name.endswith("Free") else c_void_p
        passed = [
            c_size_t(a) if isinstance(a, int) else getattr(a, "ctypes", a)
            for a in arguments
        ]
        return function(*passed)

    def call(self, name, *arguments):
        assert self.attempt(name, *arguments) is None, name
        self.after_each()

    def refusal(self, name, *arguments):
        """The kind and the message of a failure to make a handle."""
        address = self.attempt(name, *arguments, byref(c_void_p()))
        error = Error.from_address(address)
        found = error.kind, error.message.decode()
        self.call("ErrorFree", c_void_p(address))
        return found

    def make(self, name, *arguments):
        self.call(name, *arguments, byref(handle := c_void_p()))
        return handle

    def run(self, program, arguments, results):
        lists = [(c_void_p * len(each))(*each) for each in (arguments, results)]
        self.call(
            "ProgramRun", program, lists[0], len(arguments), lists[1], len(results)
        )
