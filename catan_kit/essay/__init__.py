"""What a notebook uses to check its parameters, say computed sentences, and show its results.

Files are written only where the runner asks for them, through the environment: CATAN_OUT (the
folder), CATAN_FORMAT, CATAN_STYLE, CATAN_COLOURS and CATAN_TITLES. So playing changes no file.
"""

# The command line uses this package's words and tables too. So that it starts quickly, matplotlib
# and IPython are imported only inside the functions that need them.
from catan_kit.essay._experiment import experiment
from catan_kit.essay._prose import answer, reserve_answer, say, stop, things_to_try
from catan_kit.essay._results import Headline, export, export_board, headline, show, table
from catan_kit.essay._rules import say_rules, setting
from catan_kit.essay._rules_of_thumb import RULE_TEST, Choice, rules_from
from catan_kit.essay._sheet import cheat_sheet
from catan_kit.essay._study import begin
from catan_kit.essay.tables import plain
from catan_kit.essay.words import by_sign, chance, listing, once_in, percent, plural
from catan_kit.places import data_file

__all__ = [
    "RULE_TEST",
    "Choice",
    "Headline",
    "answer",
    "begin",
    "by_sign",
    "chance",
    "cheat_sheet",
    "data_file",
    "experiment",
    "export",
    "export_board",
    "headline",
    "listing",
    "once_in",
    "percent",
    "plain",
    "plural",
    "reserve_answer",
    "rules_from",
    "say",
    "say_rules",
    "setting",
    "show",
    "stop",
    "table",
    "things_to_try",
]
