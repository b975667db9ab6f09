import pytest

from catan_lib import _checks


@pytest.mark.parametrize("typed", ["1e5", " 100_000 ", "100,000", "100 000", "100000.0", 1e5])
def test_a_whole_number_may_be_typed_many_ways(typed):
    assert _checks.whole("games", typed) == 100_000


def test_a_long_seed_keeps_every_digit():
    assert _checks.whole("seed", str(2**70 + 1)) == 2**70 + 1


def test_a_decimal_comma_is_read_unless_it_could_mark_thousands():
    assert _checks.number("penalty", "0,34") == 0.34
    with pytest.raises(ValueError, match="two ways"):
        _checks.number("penalty", "1,000")
    with pytest.raises(ValueError, match="two ways"):
        _checks.whole("games", "1.000")


@pytest.mark.parametrize(
    "typed", ["many", "", None, True, 2.5, float("inf"), float("nan"), [1], "1e999"]
)
def test_anything_else_is_refused_by_name(typed):
    with pytest.raises(ValueError, match="games must be a whole number"):
        _checks.whole("games", typed)
