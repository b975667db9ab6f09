"""Advice on one position, in words and as JSON, for `catan advise` and its essay.

Sentences are plain text with the players' names in them. An essay passes them through `plain`.
"""

from catan_kit.essay.advising._consulting import Advice, Option, consult, in_words
from catan_kit.essay.advising._moment import Moment, moment_in
from catan_kit.essay.advising._phrases import CARD_NAMES as CARD_NAMES
from catan_kit.essay.advising._phrases import cards as cards
from catan_kit.essay.advising._phrases import deeds as deeds
from catan_kit.essay.advising._picture import picture
from catan_kit.essay.advising._picture import place_for_picture as place_for_picture
from catan_kit.essay.advising._picture import write_picture as write_picture
from catan_kit.essay.advising._report import as_data as as_data
from catan_kit.essay.advising._report import as_table, notes, situation, verdict
from catan_kit.essay.advising._report import as_text as as_text

__all__ = [
    "Advice",
    "Moment",
    "Option",
    "as_table",
    "consult",
    "in_words",
    "moment_in",
    "notes",
    "picture",
    "situation",
    "verdict",
]
