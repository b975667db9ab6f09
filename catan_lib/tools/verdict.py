"""Another name for `catan_kit.essay.verdict`, which released programs use."""

import sys

from catan_kit.essay import verdict

sys.modules[__name__] = verdict
