"""`catan summarise`, on games whose answers can be counted by hand."""

import io
import math
import shutil
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from catan_kit import cli, places, real
from catan_kit.real import games, summarising
from catan_lib import dice, game, victories

PEOPLE = places.HOME.parent / "shared/people"
GAMES = places.HOME / "data/games"
RESULTS = """\
game,rank,points,settlements,cities,point_cards,longest_road,largest_army,cards_bought,deals,note
a,1,10,3,2,1,0,1,6,1,close
a,2,7,5,0,0,1,0,2,2,
b,2,3,2,0,1,0,0,2,0,
b,1,10,4,2,0,1,0,0,0,
"""
TALLIES = """\
game,2,3,4,5,6,7,8,9,10,11,12
a,1,2,3,4,5,6,5,4,3,2,1
b,0,4,6,8,10,24,10,8,2,0,0
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    Path("games/results.csv").write_text(RESULTS)
    Path("games/tallies.csv").write_text(f"Our games\n{TALLIES}")
    return Path("games")


def summarise(*arguments):
    return CliRunner().invoke(cli.main, ["summarise", *map(str, arguments), "--out", "out"])


def test_two_games_in_sheets_give_the_numbers_counted_by_hand(folder):
    assert "Games with results: 2. Games with rolls: 2." in summarise(folder).output
    figures = real.figures("out")
    assert (figures.rolls.value, figures.rolls.stderr) == (54, 18)
    assert (figures.losers_points.value, figures.cards_bought.value) == (5, 5)
    assert (figures.deals.value, figures.winners_with_largest_army.value) == (1.5, 0.5)
    assert figures.out_of_place.value == (0 + 12) / 2
    assert real.table("out", "lengths").games.to_dict() == {36: 1, 72: 1}
    surprises = real.table("out", "surprises")
    assert surprises.loc[36].tolist() == [36, 1, 0, 0, 0, 0, 0]
    assert surprises.loc[72].tolist() == [72, 1, 1, 1, 1, 0, 1]
    assert real.table("out", "totals").loc[7].tolist() == [30, 0, 12**2 / 2, 12**2 / 2]
    assert real.table("out", "victories").winners.to_dict() == {"2C 3S 3P": 1, "2C 4S LR": 1}
    assert real.table("out", "cards_bought").card_points.to_dict() == {0: 0, 2: 0.5, 6: 3}
    assert not real.has("out", "seats")
    with pytest.raises(ValueError, match="could give no table of seats"):
        real.table("out", "seats")


def test_a_victory_gets_the_lengths_of_its_own_games(folder):
    results, tallies = (pd.read_csv(io.StringIO(text)) for text in (RESULTS, TALLIES))
    for name, sheet in {
        "results.csv": results.assign(stole=1),
        "tallies.csv": tallies[::-1],
    }.items():
        copies = [sheet.assign(game=sheet.game + str(copy)) for copy in range(5)]
        pd.concat(copies).to_csv(folder / name, sep=";", index=False, encoding="utf-16")
    summarise(folder)
    assert real.figures("out").paying_rolls_per_steal.value == (30 + 48) / 4
    assert real.table("out", "victories").mean_rolls.to_dict() == {"2C 3S 3P": 36, "2C 4S LR": 72}


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("results.csv", "a,2,7", "a,1,7", "game 'a' needs exactly one player of rank 1"),
        ("results.csv", "b,2,3", "b,2,4", "game 'b' has a player whose points are not"),
        ("results.csv", "b,2,3,2,0,1,0", "b,2,5,2,0,1,1", "gives out an award more than once"),
        ("results.csv", "rank", "place", "a heading must name the columns"),
        ("results.csv", "b,2,3", "b,3,2,2,0,0,0,0,0,0\nb,2,3", "have 2 and 3 players"),
        ("tallies.csv", "b,0,4", "a,0,4", "game 'a' has two rows"),
        ("tallies.csv", "b,0,4", "b,,4", "tallies.csv: line 4: column 2 must be a whole number"),
        ("tallies.csv", "b,0,4", "b,0,0,4", "line 4 has more cells"),
        ("tallies.csv", "b,0,4", "Total,0,4", "line 4 sums up the others"),
    ],
)
def test_a_wrong_sheet_is_refused_with_its_cause_and_nothing_is_written(
    folder, file, old, new, cause
):
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    refused = summarise(folder)
    assert refused.exit_code == 1
    assert cause in refused.output
    assert not Path("out").exists()


def test_a_summary_replaces_nothing_of_the_readers_and_keeps_an_earlier_one(folder):
    Path("out").mkdir()
    Path("out/seats.csv").write_text("mine")
    assert "is not from an earlier `catan summarise`" in summarise(folder).output
    Path("out/seats.csv").unlink()
    summarise(folder)
    assert "have moved to" in summarise(folder / "tallies.csv").output
    assert not real.has("out", "victories")
    assert real.has("out/earlier/catan-summary-1", "victories")


def test_typed_games_give_what_their_text_shows(folder):
    files = sorted(GAMES.glob("ranked-?.txt"))
    shutil.copy(files[0], "again.txt")
    said = summarise(*files, "again.txt", places.HOME / "data/positions/four-players.txt").output
    assert "again.txt is left out: it repeats another game" in said
    assert "four-players.txt is left out: it does not start from the empty board" in said

    lines = [file.read_text().splitlines() for file in files]
    rolled = [[int(line[5:]) for line in text if line.startswith("roll ")] for text in lines]
    bought = sum(line.startswith("buy") for text in lines for line in text)
    gains = [
        math.log2(dice.Balanced().forecast(totals[:roll])[total] * 36 / (6 - abs(total - 7)))
        for totals in rolled
        for roll, total in enumerate(totals)
    ]
    figures = real.figures("out")
    assert figures.rolls.value == pytest.approx(len(gains) / 3, rel=1e-5)
    assert figures.cards_bought.value == pytest.approx(bought / 3, rel=1e-5)
    assert figures.edge.value == pytest.approx(sum(gains) / len(gains), rel=1e-5)
    forecasts = real.table("out", "forecasts").sum()
    assert (forecasts.forecasts, forecasts.came_true) == (11 * len(gains), len(gains))
    winners = [game.read(file).end.winner for file in files]
    assert real.table("out", "seats").wins.tolist() == [winners.count(0), winners.count(1)]


def test_a_card_is_counted_at_the_end_of_each_of_its_owners_turns():
    board = (places.HOME / "data/boards/beginner.txt").read_text()
    record = game.read(
        f"""{board}
        to move: Red, after rolling
        Red: settlements F3 D9; roads D9-D8 F3-F4; hand ore 2, grain 2, wool 2
        Blue: settlements C2 E6; roads C2-C3 E6-E7; hand 0
        moves:
        buy victory_point; end; roll 2; end
        roll 2; end; roll 2; end
        roll 2; buy knight; end; roll 2; end
        roll 2; play knight; robber D3; end
        """
    )
    found = games.Games([record], pd.DataFrame(), pd.DataFrame(), [], "fair", [])
    lone, held = (summarising.TABLES[name](found) for name in ("lone_cards", "held_cards"))
    assert lone.cases.to_dict() == lone.victory_point.to_dict() == {0: 1, 1: 1, 2: 1}
    assert held.point_share.to_dict() == {0: 0.5, 1: 1, 2: 1, 3: 1}


def test_the_shipped_summaries_agree_with_an_independent_first_look():
    four, winners = real.figures("real/four"), real.table("real/four", "victories").winners
    assert f"{four.cards_bought:.1f} {four.losers_points:.2f}" == "15.5 ± 0.3 6.62 ± 0.07"
    assert f"{four.deals:.1f} {four.missing_a_total.value:.1%}" == "6.6 ± 0.2 34.8%"
    awards = four.winners_with_longest_road, four.winners_with_largest_army
    assert [f"{share:.0%}" for share in awards] == ["55% ± 3%", "43% ± 3%"]
    assert (winners.sum(), len(winners), winners["1C 5S 1P LR"]) == (934, 56, 74)
    assert winners.index.isin(victories.table().index).all()
    assert real.figures("real/duels").edge.covers(0.258)


@pytest.mark.skipif(not PEOPLE.is_dir(), reason="the real games are not part of the project")
@pytest.mark.parametrize(("source", "summary"), [(".", "real/four"), ("duels", "real/duels")])
def test_the_shipped_summaries_are_what_the_command_makes(source, summary):
    found = games.read([PEOPLE / source])
    for name in ("figures", "lengths", "surprises", "victories", "forecasts"):
        made = summarising.TABLES[name](found)
        assert (made is not None) == real.has(summary, name)
        if made is not None:
            shipped = real.table(summary, name)
            pd.testing.assert_frame_equal(made, shipped, check_dtype=False, rtol=1e-5)
