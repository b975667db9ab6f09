"""Settings for every test: repeatable property tests, and figures without a screen, an empty cache."""

import os
import tempfile

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from hypothesis import Phase, settings

mpl.use("Agg")
# No test reads or fills the cache of whoever runs it.
_cache = tempfile.TemporaryDirectory()
os.environ["CATAN_CACHE"] = _cache.name
# No shrinking: on a whole game it takes minutes.
settings.register_profile(
    "quick",
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("quick")


def pytest_unconfigure():
    _cache.cleanup()


@pytest.fixture(autouse=True)
def _fresh_figures():
    with mpl.rc_context():
        yield
    plt.close("all")
