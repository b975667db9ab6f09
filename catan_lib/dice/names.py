"""The dice models that go by a name, so that a parameter can be plain text."""

from catan_lib.checks import choice
from catan_lib.dice.balanced import Balanced
from catan_lib.dice.fair import Fair
from catan_lib.dice.model import Dice, DiceModel


def named(dice_model: DiceModel) -> Dice:
    """The model called "fair" or "balanced". A model stands for itself.

    >>> named("Fair")
    Fair()
    """
    if isinstance(dice_model, Dice):
        return dice_model
    models = {"fair": Fair(), "balanced": Balanced()}
    return models[choice("dice model", dice_model, models)]
