"""Compile the inner loops with numba, keep them between runs, and say when they are compiled."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.extending import register_jitable

from catan_lib import simulation

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[1]
_NOTICE = "Compiling the simulations, which can take a minute the first time."


def kernel(function: Function) -> Function:
    """Compile `function` on first use. It releases the GIL, so threads run it side by side.

    The machine code is kept until the function's file changes, or a file of the library that it
    imports, however indirectly.
    """
    file = Path(inspect.getfile(function))
    # numba watches only a kernel's own file, yet bakes in constants and kernels from others.
    # It files its cache under the function's name, so the name has to change when they do.
    function.__qualname__ += f"_{_digest(file)}"
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    if compiled is function:  # NUMBA_DISABLE_JIT=1, for a debugger
        return function
    with suppress(RuntimeError):  # there is no folder to write to, so every run compiles
        # As numba's enable_caching does, with its own kind of cache.
        compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
        _delete_stale(Path(compiled.stats.cache_path), file)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Let kernels call `function`, which must not make or return an array. Python may call it too.

    It compiles faster than a kernel, since it needs no way in from Python, and it runs faster,
    since it counts no references to its arrays.
    """
    return register_jitable(error_model="numpy", _nrt=False)(function)


@cache
def _digest(file: Path) -> str:
    """Changes with this file, and with each file of the library that its imports lead to."""
    if not file.is_file():  # a notebook's cell
        return "cell"
    found, waiting = {file}, [file]
    while waiting:
        new = _imported_by(waiting.pop()) - found
        found |= new
        waiting += new
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(found))).hexdigest()[:12]


@cache
def _imported_by(file: Path) -> set[Path]:
    """The library's files that the top of this one imports from. Imports here are absolute."""
    files: list[Path | None] = []
    for statement in ast.parse(file.read_bytes()).body:
        if isinstance(statement, ast.Import):
            files += [_file_of(alias.name) for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            module = statement.module or ""
            for alias in statement.names:  # each is a module itself, or a name in one
                files.append(_file_of(f"{module}.{alias.name}") or _file_of(module))
    return {found for found in files if found}


def _file_of(module: str) -> Path | None:
    """The source of a module of the library, or None for any other name."""
    if module.partition(".")[0] != "catan_lib":
        return None
    path = _ROOT.joinpath(*module.split("."))
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)


@cache
def _delete_stale(folder: Path, file: Path) -> None:
    """Delete what was compiled from earlier versions of `file`."""
    for saved in folder.glob(f"{file.stem}.*.nb[ic]"):
        if _digest(file) not in saved.name:
            with suppress(OSError):  # another process was quicker
                saved.unlink()


class _Cache(caching.FunctionCache):
    """numba's cache, except that trouble with its files only costs the time to compile."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # an empty or cut file, which can fail to unpickle in many ways
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):  # such as on a full disk
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


class _Notice(event.Listener):
    """Tells a reader who is watching, once, that the library is being compiled."""

    said = False

    def on_start(self, event: Any) -> None:
        if self.said or not event.data["dispatcher"].__module__.startswith("catan_lib"):
            return
        screen = simulation.screen() or sys.stderr
        if screen and screen.isatty():
            self.said = True
            print(f"\r{_NOTICE:<79}\n", end="", file=screen, flush=True)  # over any progress bar

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _Notice())
