"""Describe code and values as plain data, which changes whenever they could give another result.

What an essay uses is described in the same way on every Python and system, and from a wheel.
"""

import dis
import inspect
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from importlib import import_module
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

from catan_kit import digest, places

INSTALLED = [
    Path(folder)
    for folder in (
        *(sysconfig.get_path(kind) for kind in ("stdlib", "platstdlib", "purelib", "platlib")),
        site.getusersitepackages(),
    )
]


def described(thing: Any, *, notebook: str) -> Any:
    """An experiment, with all that it calls, or the values that it is given.

    Functions of the module called `notebook` are refused if they read its variables.
    """
    return _Describer(notebook).of(thing)


class _Describer:
    def __init__(self, notebook: str) -> None:
        self.notebook = notebook
        self.met: list[Any] = []  # a function may call itself, and objects may hold each other

    def of(self, thing: Any) -> Any:
        if isinstance(thing, np.generic):
            thing = thing.item()
        if isinstance(thing, Enum):
            return [self.of(type(thing)), thing.name]
        if thing is None or isinstance(thing, Number | bytes | range | slice):
            return str(thing) if isinstance(thing, int | float) else repr(thing)
        if isinstance(thing, str):
            return [thing, _file_named(thing)]
        if isinstance(thing, Path):
            return [thing.name, digest.of_path(thing)]
        if any(thing is earlier for earlier in self.met):
            return ["as above", getattr(thing, "__name__", "")]
        self.met.append(thing)
        try:
            return self._of_compound(thing)
        finally:
            self.met.pop()

    def _of_compound(self, thing: Any) -> Any:
        if isinstance(thing, Mapping):
            return ["mapping", [[self.of(key), self.of(value)] for key, value in thing.items()]]
        if isinstance(thing, Set):
            return ["set", sorted(str(self.of(item)) for item in thing)]
        if isinstance(thing, list | tuple):
            return [self.of(type(thing)), [self.of(item) for item in thing]]
        if isinstance(thing, np.ndarray | pd.Index):
            return ["array", self.of(thing.tolist()), self.of(list(getattr(thing, "names", ())))]
        if isinstance(thing, pd.Series | pd.DataFrame):
            labels = [getattr(thing, "name", None) if thing.ndim == 1 else None, *thing.axes]
            return ["table", self.of(labels), self.of(thing.to_numpy(dtype=object))]
        if isinstance(thing, ModuleType):
            return self._of_module(thing)
        if isinstance(thing, partial):
            return self.of([thing.func, thing.args, thing.keywords])
        if isinstance(thing, MethodType):
            return self.of([thing.__self__, thing.__func__])
        if isinstance(thing, classmethod | staticmethod):
            return self.of(thing.__func__)
        if isinstance(thing, property):
            return self.of(thing.fget)
        if isinstance(thing, cached_property):
            return self.of(thing.func)
        if isinstance(thing, type) or (callable(thing) and hasattr(thing, "__qualname__")):
            return self._of_code(thing)
        return self._of_object(thing)

    def _of_code(self, code: Any) -> Any:
        """A function or a class. A wrapper counts for what it wraps, and for itself if it is yours."""
        wrapped = getattr(code, "__wrapped__", None)
        if isinstance(code, FunctionType) and _is_own(code.__globals__):
            return self._of_function(code)
        if wrapped is not None:
            return self.of(wrapped)
        module = sys.modules.get(getattr(code, "__module__", None) or "builtins")
        if isinstance(code, type) and (module is None or _is_own(vars(module))):
            members = {
                name: member
                for name, member in vars(code).items()
                if inspect.isfunction(member) or not name.startswith(("__", "_abc_"))
            }
            return [code.__name__, self.of(code.__bases__), self.of(members)]
        package = getattr(code, "__module__", None) or ""
        # The library makes functions to order, such as a forecaster from a rule of the reader's.
        enclosed = _enclosed_by(code) if package.startswith("catan_") else []
        return [code.__name__, _of_package(package), *map(self.of, enclosed)]

    def _of_function(self, function: FunctionType) -> Any:
        """Its text, and whatever it reads from outside itself."""
        outside = _globals_read_by(function)
        is_in_notebook = function.__globals__.get("__name__") == self.notebook
        for name, value in outside.items():
            if is_in_notebook and not _may_be_read(name, value):
                raise ValueError(
                    f"the experiment's function `{function.__name__}` reads `{name}`, a variable "
                    "of the notebook; pass it as an argument"
                )
        values = [outside, _enclosed_by(function), function.__defaults__, function.__kwdefaults__]
        return [_text_of(function), self.of(values), _files_in(function)]

    def _of_module(self, module: ModuleType) -> Any:
        if not _is_own(vars(module)):
            return [module.__name__, _of_package(module.__name__)]
        # What is loaded is what runs, even if the file has been edited since.
        members = {name: value for name, value in vars(module).items() if not name.startswith("__")}
        return self.of(members)

    def _of_object(self, thing: Any) -> Any:
        kind = type(thing)
        if kind.__module__.startswith("catan_lib") and hasattr(thing, "__dict__"):
            # Less what it has worked out and noted so far, which is no part of what it is.
            noted = [name for name in dir(kind) if isinstance(getattr(kind, name), cached_property)]
            fields = {name: value for name, value in vars(thing).items() if name not in noted}
            return [self.of(kind), self.of(fields)]
        if inspect.ismemberdescriptor(thing) or kind.__module__ in ("typing", "_collections"):
            return repr(thing)
        try:
            recipe = thing.__reduce_ex__(2)  # what pickle would store
        except TypeError:
            raise ValueError(
                f"an experiment cannot depend on a {kind.__name__}, since we cannot tell when one "
                "has changed; pass numbers, text, files or the library's objects"
            ) from None
        parts = [list(part) if isinstance(part, Iterator) else part for part in recipe]
        return [self.of(kind), self.of(parts[1:])]


def _is_own(namespace: Mapping[str, Any]) -> bool:
    """Whether these are the globals of a notebook or of a reader's file, and not of a package."""
    name = str(namespace.get("__name__"))
    if name.partition(".")[0] in ("catan_lib", "catan_kit", *sys.builtin_module_names):
        return False
    file = namespace.get("__file__")
    return not file or not any(Path(file).is_relative_to(folder) for folder in INSTALLED)


def _of_package(module: str) -> str:
    """The library is in every key. The kit counts, whole, for an experiment that uses any of it."""
    return digest.kit() if module.startswith("catan_kit") else ""


def _may_be_read(name: str, value: Any) -> bool:
    """Modules, functions, classes and the library's constants may. Other variables may not."""
    if isinstance(value, ModuleType | type) or (callable(value) and hasattr(value, "__name__")):
        return True
    library = [module for key, module in sys.modules.copy().items() if key.startswith("catan_lib")]
    return any(name in vars(module) and vars(module)[name] is value for module in library)


def _enclosed_by(function: Any) -> list[Any]:
    return [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]


def _code_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions, classes and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_in(constant)


def _globals_read_by(function: FunctionType) -> dict[str, Any]:
    """The globals that it names, and the modules that it imports."""
    found = {}
    for code in _code_in(function.__code__):
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in function.__globals__:
                found[step.argval] = function.__globals__[step.argval]
            elif step.opname == "IMPORT_NAME":
                with suppress(ImportError, ValueError):  # the experiment will say so itself
                    found[step.argval] = import_module(step.argval)
    return {name: found[name] for name in sorted(found) if not name.startswith("__")}


def _text_of(function: FunctionType) -> Any:
    """A cell's source is the same on every Python. A file may have changed since it was loaded."""
    if "__file__" not in function.__globals__:
        with suppress(OSError):
            return inspect.getsource(function.__code__).replace("\r\n", "\n").rstrip()
    return [
        [code.co_code.hex(), code.co_names, [_constant(value) for value in code.co_consts]]
        for code in _code_in(function.__code__)
    ]


def _constant(value: Any) -> str:
    if isinstance(value, frozenset):
        return repr(sorted(map(repr, value)))
    return "" if isinstance(value, CodeType) else repr(value)


def _files_in(function: Callable[..., Any]) -> list[str]:
    """The digests of the files that its text names."""
    constants = [value for code in _code_in(function.__code__) for value in code.co_consts]
    return sorted({_file_named(text) for text in constants if isinstance(text, str)} - {""})


def _file_named(text: str) -> str:
    """The digest of the file that this text names, if it has a suffix and there is one."""
    with suppress(ValueError, OSError, RuntimeError):
        if Path(text).suffix:
            return digest.of_path(places.data_file(text))
    return ""
