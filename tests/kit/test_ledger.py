import math
import re

import nbformat
import pandas as pd
import pytest

from catan_kit import ledger, places
from catan_kit.ledger import _balanced_dice, _claims
from catan_kit.ledger._quantifying import _shortest_road_through
from catan_kit.ledger._values import Assumed, Either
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
    changed = {"stay": 6.0, "army_cards": 5.36, "higher": Either(0.3, 0.3)}
    monkeypatch.setattr(_claims, "computed", lambda **_: computed | changed)
    assert ledger.verdicts().verdict[list(changed)].tolist() == [
        "corrected",
        "reproduced",
        "corrected",
    ]


def test_means_that_are_given_decide_the_simulated_claims():
    means = _balanced_dice.simulate(games=2000, seed=0)
    claims = ledger.verdicts(simulated={**means, "edge": Estimate(0.1, 0.001)})
    assert claims.verdict[["edge", "naive"]].tolist() == ["corrected", "reproduced"]
    with pytest.raises(ValueError, match="needs an estimate of informed, edge"):
        ledger.verdicts(simulated={"naive": means["naive"]})


def test_a_value_taken_from_the_article_is_never_called_reproduced(computed, monkeypatch):
    monkeypatch.setattr(_claims, "computed", lambda **_: computed | {"deck_net": Assumed(40)})
    claims = ledger.verdicts()
    assert claims.verdict["deck_net"] == "corrected"
    taken = claims.loc[["side_effects", "deck_returns", "eleven", "route_roads"]]
    assert set(taken.verdict) == {"holds under a stated assumption"}
    assert all(taken.note)


@pytest.fixture
def claims(computed, monkeypatch):
    monkeypatch.setattr(_claims, "computed", lambda **_: computed)
    return ledger.verdicts()


def test_a_working_in_a_row_comes_to_our_number(claims):
    in_python = {"×": "*", "−": "-", "⁵⁰": "**50", "⌈": "ceil(", "⌉": ")", ";": ","}
    worked = claims.query("see == ''")
    assert len(worked) > 50
    for claim in worked.itertuples():
        arithmetic = claim.reason.rpartition(": ")[2]
        for sign, python in in_python.items():
            arithmetic = arithmetic.replace(sign, python)
        assert ledger.agrees(claim.ours.replace(",", ""), eval(arithmetic, vars(math).copy())), (
            claim
        )


def test_every_other_row_leads_to_a_section_and_a_reproduced_number_is_in_it(claims):
    cells = nbformat.read(places.notebook("replication"), 4).cells
    prose = [
        cell.source
        if cell.cell_type == "markdown"
        else " ".join(output.data["text/plain"] for output in cell.outputs)
        for cell in cells
    ]
    _, *parts = re.split(r'<a id="([\w-]+)">', " ".join(prose))
    sections = {f"#{name}": text for name, text in zip(parts[::2], parts[1::2], strict=True)}
    assert set(claims.see) - {""} <= set(sections)

    worked = claims.query("verdict == 'reproduced' and see not in ('', '#looked-up')")
    for claim in worked.query("printed != 'yes'").itertuples():
        found = re.findall(r"([-−]?\d[\d,]*(?:\.\d+)?)(%?)", sections[claim.see])
        numbers = [
            float(digits.replace(",", "").replace("−", "-")) / (100 if percent else 1)
            for digits, percent in found
        ]
        for printed in claim.printed.split("; "):
            assert any(ledger.agrees(printed, number) for number in numbers), claim


def test_a_working_copy_whose_claims_have_no_reasons_still_opens(computed, monkeypatch, tmp_path):
    claims = pd.read_csv(places.data_file("published/claims.csv"), dtype=str)
    (tmp_path / "data/published").mkdir(parents=True)
    older = claims.drop(columns=["reason", "see"])
    older.to_csv(tmp_path / "data/published/claims.csv", index=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_claims, "computed", lambda **_: computed)
    assert ledger.verdicts().loc["stay", ["verdict", "see"]].tolist() == ["reproduced", ""]


def test_the_distance_rule_puts_two_roads_between_buildings():
    assert [_shortest_road_through(n) for n in (1, 2, 3, 6)] == [0, 2, 4, 10]
