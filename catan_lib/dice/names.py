"""The dice models that go by a name, and those in a reader's file, so that a parameter can be text."""

import re
import sys
import traceback
from copy import copy
from pathlib import Path
from types import ModuleType
from typing import Any

from catan_lib.checks import choice, quoted, settle
from catan_lib.dice.balanced import Balanced
from catan_lib.dice.fair import Fair
from catan_lib.dice.model import Dice, DiceModel
from catan_lib.dice.smooth import Smooth
from catan_lib.files import decoded

MAX_FILE = 1_000_000  # bytes


def named(dice_model: DiceModel) -> Dice:
    """The model called "fair", "balanced" or "smooth". A model stands for itself.

    It never reads a file, so it is safe for text from anywhere.
    """
    if isinstance(dice_model, Dice):
        return dice_model
    if isinstance(dice_model, type) and issubclass(dice_model, Dice):
        raise ValueError(f"give the dice and not their class, as in {dice_model.__name__}()")
    models = {"fair": Fair(), "balanced": Balanced(), "smooth": Smooth()}
    return models[choice("dice model", dice_model, models)]


def load(source: str) -> Dice:
    r"""The dice that "my_dice.py:Nudge" names: a subclass of `Dice`, or an instance, in that file.

    This runs the file. The dice print as their name in it.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = Path(folder, "my_dice.py")
    ...     _ = file.write_text("from catan_lib import dice\nheavy = dice.Loaded(six=0.5)")
    ...     model = load(f"{file}:heavy")
    >>> print(model, model.six)
    heavy 0.5
    """
    parts = re.fullmatch(r"\s*(.+\.py)\s*:\s*(\w+)\s*", str(source), re.IGNORECASE)
    if parts is None:
        raise ValueError(f"name a file and its dice, as in my_dice.py:Nudge, not {quoted(source)}")
    file, name = Path(parts[1]), parts[2]

    found = {key: value for key, value in _names_in(file).items() if _is_dice(value)}
    if name not in found:
        others = f"use one of {', '.join(found)}" if found else "it has none"
        raise ValueError(f"{file.name} has no dice.Dice, or subclass of it, named {name}; {others}")
    try:
        model: Dice = found[name]() if isinstance(found[name], type) else copy(found[name])
    except TypeError as error:
        raise ValueError(
            f"cannot make {name}(): {error}. Add a line such as `mine = {name}(...)` to "
            f"{file.name}, and name {file.name}:mine"
        ) from error
    settle(model, _loaded_as=name)
    return model


def _is_dice(value: object) -> bool:
    is_subclass = isinstance(value, type) and issubclass(value, Dice) and value is not Dice
    return is_subclass or isinstance(value, Dice)


def _names_in(file: Path) -> dict[str, Any]:
    """Run a file afresh. An import would leave a cache beside it, which can hide a quick edit."""
    code = decoded(file, MAX_FILE)
    module = ModuleType(f"_dice_in_{file.stem}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module  # where a dataclass looks for its module
    try:
        exec(compile(code, file, "exec"), vars(module))
    except SyntaxError as error:
        raise ValueError(f"{file.name}, line {error.lineno}: {error.msg}") from error
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        place = f"{file.name}, line {lines[-1]}" if lines else file.name
        raise ValueError(f"{place}: {type(error).__name__}: {error}") from error
    return vars(module)
