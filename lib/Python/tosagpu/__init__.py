"""Runs models from PyTorch, ONNX, TFLite and TOSA on Vulkan and CUDA devices."""

import importlib
from typing import TYPE_CHECKING, Any

from ._errors import BadInputError, DeviceError, Error, UnsupportedError
from ._extras import export
from ._language.model import LanguageModel
from ._profile import Dispatch, Profile
from ._signature import Port, Signature

if TYPE_CHECKING:
    from ._formats import compile, load
    from ._model import Model
    from ._native import __version__
else:
    # These need the extension module. A checkout exports without having built it.
    _MODULES = {
        "compile": "._formats",
        "load": "._formats",
        "Model": "._model",
        "__version__": "._native",
    }

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "BadInputError",
    "DeviceError",
    "Dispatch",
    "Error",
    "LanguageModel",
    "Model",
    "Port",
    "Profile",
    "Signature",
    "UnsupportedError",
    "__version__",
    "compile",
    "export",
    "load",
]

# Tracebacks and pickles then use the names that users know.
for _class in Error, BadInputError, DeviceError, UnsupportedError:
    _class.__module__ = __name__
