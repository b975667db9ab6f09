"""Digests of the code and data that results come from. `make` runs this file to get the whole one.

They are blunt: any edit changes them. They are the same on every system, and from a wheel.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import catan_kit
import catan_lib
from catan_kit import places


def library() -> str:
    """Changes with any code or data of `catan_lib`, such as the players' weights."""
    return _of_package(Path(catan_lib.__path__[0]))


def kit() -> str:
    """Changes with any code of `catan_kit`."""
    return _of_package(Path(catan_kit.__path__[0]))


def of_path(path: Path) -> str:
    """Changes with the contents of a file, or of any file in a folder. Empty if there is none."""
    if path.is_dir():
        return _of_files(path, path.rglob("*"))
    return hashlib.sha256(_plain(path)).hexdigest() if path.is_file() else ""


def project() -> str:
    """Changes with the library, the kit, and the files in `data/` that essays start from."""
    data = places.HOME / "data"
    inputs = [
        file
        for folder in data.iterdir()
        if folder.is_dir() and folder.name not in ("results", "sweeps")
        for file in folder.rglob("*")
    ]
    parts = library(), kit(), _of_files(data, inputs)
    return hashlib.sha256("".join(parts).encode()).hexdigest()


def _of_package(folder: Path) -> str:
    sources = (file for file in folder.rglob("*") if file.suffix in (".py", ".csv"))
    bundled = folder / "bundled"  # a wheel's copy of the notebooks, data and manual
    return _of_files(folder, (file for file in sources if not file.is_relative_to(bundled)))


def _of_files(folder: Path, files: Iterable[Path]) -> str:
    """Of their names within `folder`, and their contents with plain line ends."""
    digest = hashlib.sha256()
    for name in sorted(file.relative_to(folder).as_posix() for file in files if file.is_file()):
        is_hidden = "/." in f"/{name}"  # left by an editor or by the system
        if not is_hidden:
            content = _plain(folder / name)
            digest.update(f"{name} {len(content)}\n".encode() + content)
    return digest.hexdigest()


def _plain(file: Path) -> bytes:
    return file.read_bytes().replace(b"\r\n", b"\n")


if __name__ == "__main__":
    print(project())
