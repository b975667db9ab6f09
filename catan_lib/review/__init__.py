"""Look back on a game: who was winning, what luck did, and which decisions cost most.

docs/review.md is its manual.
"""

from catan_lib.review._accounts import accounts, thefts
from catan_lib.review._keeping import as_table, from_table
from catan_lib.review._review import Review, analyse

__all__ = ["Review", "accounts", "analyse", "as_table", "from_table", "thefts"]
