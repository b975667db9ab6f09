"""Another name for `catan_kit.panels`, which released programs use."""

import sys

from catan_kit import panels

sys.modules[__name__] = panels
