"""Trading with the bank, and what a harbor is worth.

``_bank.py`` says when a hand can pay for something, and ``_break_even.py`` when a harbor beats an
inland spot. ``_reading.py`` only reads a list of harbors.
"""

from catan_lib.trade._bank import COST_TABLE as COST_TABLE
from catan_lib.trade._bank import can_pay as can_pay
from catan_lib.trade._bank import cost_of as cost_of
from catan_lib.trade._bank import ratio_row as ratio_row
from catan_lib.trade._bank import ratios
from catan_lib.trade._break_even import break_even, break_even_table, effective_pips
from catan_lib.trade._fast_bank import shortfall as shortfall
from catan_lib.trade._reading import GENERIC as GENERIC
from catan_lib.trade._reading import Harbors as Harbors
from catan_lib.trade._reading import harbors_apart as harbors_apart
from catan_lib.trade._reading import owned_harbors as owned_harbors

__all__ = ["break_even", "break_even_table", "effective_pips", "ratios"]
