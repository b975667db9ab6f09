"""Logs as people really keep them. Each is read rightly, or met with the option that settles it."""

import io
import json
import random
from datetime import datetime, timedelta
from pathlib import Path

import openpyxl
import pytest

from catan_kit import logs

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_text())

_rng = random.Random(5)
DICE = [(_rng.randint(1, 6), _rng.randint(1, 6)) for _ in range(120)]
FIRST, SECOND = [a + b for a, b in DICE[:60]], [a + b for a, b in DICE[60:]]
NAMES = ["Ann", "Jan", "Max"]  # a month and a statistic are names too
PIPS = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


def each_roll(template, top="", game=1):
    """A line for each of a game's 60 rolls."""
    lines = [
        template.format(
            n=n + 1,
            round=n // 3 + 1,
            name=NAMES[n % 3],
            time=f"19:{n:02}",
            a=a,
            b=b,
            t=a + b,
            points=2 + n // 8,
            game=game,
        )
        for n, (a, b) in enumerate(DICE[60 * (game - 1) : 60 * game])
    ]
    return top + "\n".join(lines) + "\n"


def each_round(template, top=""):
    rounds = [FIRST[start : start + 3] for start in range(0, 60, 3)]
    lines = [template.format(*rolls, n=n, sum=sum(rolls)) for n, rolls in enumerate(rounds, 1)]
    return top + "\n".join(lines) + "\n"


def counts(totals):
    return [totals.count(total) for total in range(2, 13)]


def each_total(template, top=""):
    lines = [
        template.format(
            t=total,
            count=FIRST.count(total),
            second=SECOND.count(total),
            both=(FIRST + SECOND).count(total),
            percent=round(100 * FIRST.count(total) / 60),
            pips=pips,
            expected=round(60 * pips / 36),
            so_far=sum(roll <= total for roll in FIRST),
        )
        for total, pips in enumerate(PIPS, 2)
    ]
    return top + "\n".join(lines) + "\n"


def row(*cells):
    return ",".join(map(str, cells)) + "\n"


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    book.save(file)
    return file.getvalue()


def column(totals):
    return [["Roll"], *([total] for total in totals)]


def games(log):
    return [game.total.tolist() for _, game in log.groupby("game", sort=False)]


@pytest.mark.parametrize("name", EXPECTED["files"])
def test_a_saved_case_gives_its_rolls(name):
    expected, reading = EXPECTED["files"][name], logs.examine(CASES / name)
    log, arrange = reading.rolls, list if expected["ordered"] else sorted
    assert arrange(log.total) == arrange(EXPECTED["totals"])
    assert log.game.nunique() == expected["games"]
    assert log.roll.notna().all() == expected["ordered"]
    assert "players" not in expected or log.player.nunique() == expected["players"]
    assert bool(reading.warnings) == (expected["must"] != "read")


@pytest.mark.parametrize(
    "template",
    [
        "{time}:05 - {name} rolled {t}",
        "2024-01-05T{time}:00Z INFO {name} rolled a {t}",
        "Jan 5 {time}:00 {name} rolled {t}",
        "1/5/24, {time} - {name}: I rolled {t}",
        "Turn {n}: {name} rolled {t}",
        "{n}) {name} rolls {t}",
        "{n},{time},{name} rolled {t}",
        "{name} rolled {t} ({a}+{b})",
        "{name} rolled {t} - moved the robber",
        "{name} rolled {t}, got 2 wool",
        "{name} rolled {t} at {time}",
        "Server: {name} rolled a {a} and a {b}.",
        "* It's {name}'s turn to roll.\n* {name} rolled a {a} and a {b}.",
        "* It's {name}'s turn to roll. {name} rolled a {a} and a {b}.",
        "* It's {name}'s turn to roll. Rolled a {t}.",
        "{name} {t}",
        "{n}. {name}: {t}",
        "{time} {name} {t}",
        "{t} ({name})",
        "{name}: {a} + {b} = {t}",
        "2024-01-05 {time}:00,{name},{t}",
    ],
)
def test_what_surrounds_a_roll_is_no_part_of_it(read, template):
    log = read(each_roll(template))
    assert games(log) == [FIRST]
    assert log.player.tolist() == NAMES * 20


ROLLS = each_roll("{n},{name},{t}", "Turn,Player,Roll\n")
ONE_GAME = {
    "a remark in a list": " ".join(map(str, FIRST)).replace("7", "7 (robber)"),
    "a remark in a cell": ROLLS.replace(",7\n", ",7 (robber)\n"),
    "a score called total": each_roll("{name},{t},{points}", "Player,Roll,Total\n"),
    "a score in another language": each_roll("{name};{t};{points}", "Wer;Augen;Punkte\n"),
    "a note on every roll": each_roll("{name},{t},{name} rolled a {t}", "Player,Roll,Note\n"),
    "footers": ROLLS + "Mode,,8\nMin,,2\nMax,,12\n,Average,7\n",
    "a footer labelled on its right": each_roll("{t},{n}", "Roll,Turn\n") + "7,Median\n",
    "fenced in a chat": f"```csv\n{ROLLS}```\n",
    "a sum with no label": ROLLS + row("", "", sum(FIRST)),
    "a footer under the names": each_roll("{name},{t}", "Player,Roll\n") + "Median,7\n",
    "a tally under the rolls": each_roll("{name},{t}", "Player,Roll\n")
    + each_total("{t},{count}", "Number,Count\n"),
    "a tally beside the rolls": "Roll,,Number,Count\n"
    + "".join(row(t, "", *([n, FIRST.count(n)] if n < 13 else [])) for n, t in enumerate(FIRST, 2)),
    "rounds with commas": each_round("Round {n}: {0}, {1}, {2}"),
    "rounds with names": each_round("R{n}: Ann {0}, Bob {1}, Cy {2}"),
    "numbered rounds": each_round("{n}. {0} {1} {2}"),
    "rounds with their sums": each_round("{n},{0},{1},{2},{sum}", "Turn,Ann,Bob,Cy,Total\n"),
    "a column for each colour": each_round("{0},{1},{2}", "Red,Blue,White\n"),
    "a sheet of counts": workbook(A=column(FIRST), B=list(enumerate(counts(FIRST), 2))),
    "a sheet of scores": workbook(A=column(FIRST), B=[["Name", "Points"], ["Ann", 10], ["Bob", 8]]),
    "past midnight": workbook(
        A=[["Time", "Roll"]]
        + [[datetime(2024, 1, 5, 23, 30) + timedelta(minutes=n), t] for n, t in enumerate(FIRST)]
    ),
}


@pytest.mark.parametrize("name", ONE_GAME)
def test_what_is_not_a_roll_is_left_out(read, name):
    assert games(read(ONE_GAME[name])) == [FIRST]


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        ("{name} rolled {t}", "March 5\n", "March 12\n"),
        ("{name} rolled {t}", "== Game 1 (2024-01-05) ==\n", "== Game 1 (2024-01-12) ==\n"),
        ("{n}. {name} rolled {t}", "", ""),
        ("2024-01-0{game} {time} {name} rolled {t}", "", ""),
        ("{t}", "Monday\n", "Friday\n"),
        ("{t}", "Game 1 - Jan 5\n", "New game\n"),
        ("1/{game}/2024 {time}:00,{name},{t}", "Timestamp,Name,Roll\n", ""),
        ("1/{game}/2024,1,{name},{t}", "Date,Game,Player,Roll\n", ""),
        ("{name},{t}", "Player,Roll\nGame 1,\n", "Game 2,\n"),
    ],
)
def test_games_are_kept_apart(read, template, first, second):
    text = each_roll(template, first) + each_roll(template, second, game=2)
    assert games(read(text)) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (each_total("{t},{percent},{count}"), [FIRST]),
        (each_total("{t},{pips},{count}", "Number,Dots,Rolled\n"), [FIRST]),
        (each_total("{t},{count},{expected}", "Number,Us,Theory\n"), [FIRST]),
        (each_total("{t},{count},{so_far}"), [FIRST]),
        (each_total("{t}: {count} ({percent}%)"), [FIRST]),
        (each_total("{t}) {count}"), [FIRST]),
        (each_total("{t},{both},{count},{second}", "Roll,Both,Mon,Tue\n"), [FIRST, SECOND]),
        (each_total("{t},{count},{second}", "Roll,Count (Mon),Count (Tue)\n"), [FIRST, SECOND]),
        (
            row("Game", *range(2, 13))
            + row("A", *counts(FIRST))
            + row("B", *counts(SECOND))
            + row("", *counts(FIRST + SECOND)),
            [FIRST, SECOND],
        ),
    ],
    ids=range(9),
)
def test_what_is_worked_out_from_a_tally_is_not_another_game(read, text, expected):
    assert games(read(text)) == [sorted(game) for game in expected]


def test_a_sheet_that_joins_the_others_is_left_out(saved):
    book = workbook(A=column(FIRST), B=column(SECOND), C=column(FIRST + SECOND))
    reading = logs.examine(saved(book))
    assert games(reading.rolls) == [FIRST, SECOND]
    assert (reading.sheets, reading.left_out) == (["A", "B"], ["'C', the sum of the other games"])


def line(totals):
    return " ".join(map(str, totals)) + "\n"


BY_PLAYER = "".join(f"{name}: {line(FIRST[seat::3])}" for seat, name in enumerate(NAMES))
DOUBTS = [
    (each_round("{0} {1} {2}"), {"layout": "round-per-row"}, [FIRST]),
    (each_round("{0} {1} {2}"), {"layout": "game-per-column"}, [FIRST[n::3] for n in range(3)]),
    (each_round("{0},{1},{2}", "Ann,Bob,Cy\n"), {"layout": "round-per-row"}, [FIRST]),
    (BY_PLAYER, {"layout": "player-per-row"}, [FIRST]),
    (line(FIRST) + line(SECOND), {"layout": "game-per-row"}, [FIRST, SECOND]),
    (line(FIRST) + line(SECOND), {"layout": "list"}, [FIRST + SECOND]),
    (line(counts(FIRST)), {"layout": "tally"}, [sorted(FIRST)]),
    ("\n".join(map(str, FIRST[:11])), {"layout": "list"}, [FIRST[:11]]),
    (line(sorted(FIRST)), {"layout": "tally"}, [sorted(FIRST)]),
    ("2,3\n4,5\n6,2", {"layout": "roll-per-row"}, [[5, 9, 8]]),
    (
        each_roll("{t},{b}", "Roll,Result\n").replace(",1\n", ",9\n"),
        {"roll_column": "Roll"},
        [FIRST],
    ),
    (each_roll("{name}{n} rolled {t}"), {"player_column": "none"}, [FIRST]),
    (ROLLS.replace("31,Ann", "31,Jan"), {"player_column": "none"}, [FIRST]),
    (each_roll("{name} rolled {t}") * 2, {"as_written": True}, [FIRST * 2]),
    (each_roll("{t}\n{t}"), {"as_written": True}, [[t for t in FIRST for _ in range(2)]]),
    (each_roll("{t},{t}", "Mon,Tue\n"), {"as_written": True}, [FIRST, FIRST]),
    (workbook(A=column(FIRST), B=[["Ann", 10], ["Bob", 8]]), {"sheet": "A"}, [FIRST]),
    (workbook(A=column(FIRST), B=column([7, 13])), {"sheet": "A"}, [FIRST]),
]


@pytest.mark.parametrize(("content", "options", "expected"), DOUBTS, ids=range(len(DOUBTS)))
def test_a_doubt_names_the_option_that_settles_it(saved, read, content, options, expected):
    try:
        doubt = " ".join(logs.examine(saved(content)).warnings)
    except ValueError as refusal:
        doubt = str(refusal)
    for option, value in options.items():
        assert (f'layout="{value}"' if option == "layout" else f"{option}=") in doubt
    assert games(read(content, **options)) == expected


@pytest.mark.parametrize(
    ("text", "doubt"),
    [(each_total("{t},{percent}"), "percentages"), (each_total("{t},{pips}"), "pips")],
    ids=range(2),
)
def test_a_tally_that_may_not_be_counts_is_refused(read, text, doubt):
    with pytest.raises(ValueError, match=f"{doubt}.* as_written=True"):
        read(text)
    assert len(read(text, as_written=True)) > 30


def test_a_score_is_not_taken_for_the_rolls(read):
    with pytest.raises(ValueError, match="only rise"):
        read(each_roll("{name},{points}", "Player,Total\n"))


def test_a_column_goes_by_its_heading_letter_or_number(read):
    template = "{game},{name},{a},{b},{points}"
    text = each_roll(template, "g,w,x,y,Total\n") + each_roll(template, game=2)
    for dice in ("X, Y", "C,D", "3,4"):
        log = read(text, roll_column=dice, game_column=1, player_column="w")
        assert games(log) == [FIRST, SECOND]
        assert log.player.tolist() == NAMES * 40
    assert games(read(text, roll_column="x,y", game_column="none")) == [FIRST + SECOND]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"roll_column": "Dice"}, "no column 'Dice'.* 'Turn', 'Player', 'Roll'"),
        ({"layout": "sideways"}, "unknown layout 'sideways'; use one of list"),
        ({"sheet": "A"}, "not an xlsx workbook"),
        ({"as_written": "no"}, "True or False"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(ROLLS, **options)


def test_fair_games_raise_no_doubt(read):
    rng = random.Random(0)
    rolls = [
        (game, NAMES[turn % 3], rng.randint(1, 6) + rng.randint(1, 6))
        for game in range(300)
        for turn in range(rng.randint(20, 120))
    ]
    text = "game,player,total\n" + "".join(row(*roll) for roll in rolls)
    assert read(text).total.tolist() == [total for _, _, total in rolls]
