"""Another name for `catan_kit.logs`, which released programs use."""

import sys

from catan_kit import logs

sys.modules[__name__] = logs
