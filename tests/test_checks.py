import numpy as np
import pytest

from catan_lib import checks


@pytest.mark.parametrize("typed", ["1e5", " 100_000 ", "100,000", "100 000", "100000.0", 1e5])
def test_a_whole_number_may_be_typed_many_ways(typed):
    assert checks.whole("games", typed) == 100_000


def test_a_long_seed_keeps_every_digit():
    assert checks.whole("seed", str(2**70 + 1)) == 2**70 + 1


def test_a_decimal_comma_is_read_unless_it_could_mark_thousands():
    assert checks.number("penalty", "0,34") == 0.34
    with pytest.raises(ValueError, match="two ways"):
        checks.number("penalty", "1,000")
    with pytest.raises(ValueError, match="two ways"):
        checks.whole("games", "1.000")


@pytest.mark.parametrize(
    "typed", ["many", "", None, True, 2.5, float("inf"), float("nan"), [1], "1e999"]
)
def test_anything_else_is_refused_by_name(typed):
    with pytest.raises(ValueError, match="games must be a whole number"):
        checks.whole("games", typed)


@pytest.mark.parametrize("typed", ["no", " No ", "FALSE", "off", "n", "0", 0, False, np.False_])
def test_a_no_is_false_however_it_is_typed(typed):
    assert checks.flag("reds_apart", typed) is False


@pytest.mark.parametrize("typed", ["yes", "True", "on", "Y", "1", 1, True, np.True_])
def test_a_yes_is_true_however_it_is_typed(typed):
    assert checks.flag("reds_apart", typed) is True


@pytest.mark.parametrize("typed", ["maybe", "", None, 2, float("nan"), [True]])
def test_what_is_neither_yes_nor_no_is_refused(typed):
    with pytest.raises(ValueError, match="reds_apart must be yes or no"):
        checks.flag("reds_apart", typed)


def test_a_limit_is_itself_allowed():
    checks.at_most("the number of rolls", 2000, 2000)
    with pytest.raises(ValueError, match="the number of rolls is 2,001; the limit is 2,000"):
        checks.at_most("the number of rolls", 2001, 2000)
