"""Another name for `catan_kit.plots`, which released programs use."""

import sys

from catan_kit import plots

sys.modules[__name__] = plots
