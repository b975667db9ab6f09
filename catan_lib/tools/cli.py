"""Another name for `catan_kit.cli`, which released programs use."""

import sys

from catan_kit import cli

sys.modules[__name__] = cli
