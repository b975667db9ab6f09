"""Another name for `catan_kit.essay`, which released programs use."""

import sys

from catan_kit import essay

sys.modules[__name__] = essay
