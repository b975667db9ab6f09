"""Another name for `catan_kit.ledger`, which released programs use."""

import sys

from catan_kit import ledger

sys.modules[__name__] = ledger
