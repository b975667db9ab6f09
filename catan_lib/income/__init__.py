"""What your buildings collect. A production is the cards of each resource that each number brings.

Give one as text ("ore 6 6 9; grain 8", where a repeated number brings two cards), as a mapping
(``{"ore": [6, 6, 9]}`` or ``{"ore": {6: 2, 9: 1}}``), or as a DataFrame of resources × numbers.

The long-run rates are in ``_rates.py``, and the spread around them in ``_luck.py``.
``_reading.py`` only reads and writes productions.
"""

from catan_lib.income._luck import Luck, collected, luck
from catan_lib.income._rates import pips, rolls_per_card, table
from catan_lib.income._reading import MOST_CARDS as MOST_CARDS
from catan_lib.income._reading import Production as Production
from catan_lib.income._reading import as_text as as_text
from catan_lib.income._reading import by_total as by_total
from catan_lib.income._reading import text, with_harbors

__all__ = ["Luck", "collected", "luck", "pips", "rolls_per_card", "table", "text", "with_harbors"]
