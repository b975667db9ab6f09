import pytest

from catan_kit import logs


@pytest.fixture
def saved(tmp_path):
    """Saves a log, and gives its path."""

    def save(content, encoding="utf-8"):
        path = tmp_path / "log"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, encoding="utf-8", **options: logs.read(
        saved(content, encoding), **options
    )
