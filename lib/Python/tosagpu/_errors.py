"""What the package raises. The kinds are those of the tools' exit codes."""


class Error(Exception):
    """The base of all the package's errors."""


class BadInputError(Error, ValueError):
    """A model, a file or an argument is wrong."""


class UnsupportedError(Error, NotImplementedError):
    """Valid, but past a limit, or not something that TOSA or the device can do."""


class DeviceError(Error, RuntimeError):
    """The device or the system failed, or ran out of memory."""
