import pytest

from catan_kit import ledger
from catan_kit.ledger import _claims
from catan_lib.simulation import Estimate


@pytest.mark.parametrize(
    ("printed", "near", "far"),
    [
        ("5.36", 5.364, 5.366),
        ("0.6%", 0.0055, 0.0054),
        ("about 1000", 883, 800),
        ("-3.3041", -3.30414, -3.3042),
        ("2; 1; 3", (2, 1, 3), (2, 1, 4)),
        ("yes", True, False),
        ("0.2608", Estimate(0.2602, 0.0004), Estimate(0.2602, 0.0002)),
    ],
)
def test_the_comparison_can_pass_and_can_fail(printed, near, far):
    assert ledger.agrees(printed, near)
    assert not ledger.agrees(printed, far)


@pytest.fixture(scope="module")
def computed():
    return _claims.computed(games=2000, seed=0)


def test_a_claim_with_no_computation_is_refused(computed, monkeypatch):
    fewer = {name: value for name, value in computed.items() if name != "stay"}
    monkeypatch.setattr(_claims, "computed", lambda **_: fewer)
    with pytest.raises(ValueError, match=r"needs one computation.*stay"):
        ledger.verdicts()


def test_a_verdict_follows_the_computed_value(computed, monkeypatch):
    changed = {"stay": 6.0, "army_cards": 5.36, "higher": _claims.Either(0.3, 0.3)}
    monkeypatch.setattr(_claims, "computed", lambda **_: computed | changed)
    assert ledger.verdicts().verdict[list(changed)].tolist() == [
        "corrected",
        "reproduced",
        "corrected",
    ]
