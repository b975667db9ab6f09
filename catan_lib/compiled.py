"""Compile the inner loops with numba, and keep them between runs."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_MODELS = sorted(
    path
    for part in ("", "dice/", "boards/", "race/", "counting/")
    for path in _PACKAGE.glob(f"{part}*.py")
)
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _MODELS)).hexdigest()[:12]


def kernel(function: Function) -> Function:
    """Compile `function` on first use. It releases the GIL, so threads run it side by side."""
    # numba notices edits to a kernel's own file only. It files its cache under this name, so an
    # edit to a rule or to a kernel that this one calls makes it compile afresh too.
    function.__qualname__ += f"_{_DIGEST}"
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
