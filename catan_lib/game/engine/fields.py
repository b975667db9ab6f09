"""Numpy records that are declared as classes, so that mypy and numba read the same fields."""

from typing import Annotated, Any, Protocol, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

# An array's shape follows it, as in `Annotated[Ints, SEATS, RESOURCES]`.
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_STORED_AS = {bool: np.int64, int: np.int64, float: np.float64, Ints: np.int64, Floats: np.float64}


class Fields(Protocol):
    """What any numpy record can do. A subclass only names fields: `dtype_of` makes the record."""

    dtype: np.dtype[Any]
    shape: tuple[()]

    def __getitem__(self, name: str) -> Any: ...
    def __setitem__(self, name: str, value: object) -> None: ...
    def tobytes(self) -> bytes: ...


def fields_of(record: type) -> dict[str, Any]:
    """Each field's annotation, by its name."""
    hints = get_type_hints(record, include_extras=True)
    return {name: hint for name, hint in hints.items() if name not in Fields.__annotations__}


def dtype_of(record: type) -> np.dtype[Any]:
    fields = []
    for name, hint in fields_of(record).items():
        kind, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
        shape = tuple(note for note in notes if isinstance(note, int))
        fields.append((name, _STORED_AS.get(kind) or dtype_of(kind), shape))
    return np.dtype((np.record, fields), align=True)
