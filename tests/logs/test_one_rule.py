"""A log is read rightly, or refused with a line and an option that then reads it rightly."""

import io
import json
import random
import re
from datetime import datetime, time
from pathlib import Path

import openpyxl
import pytest

from catan_kit import logs

_rng = random.Random(25)
DICE = [(_rng.randint(1, 6), _rng.randint(1, 6)) for _ in range(140)]
A, B = [a + b for a, b in DICE[:72]], [a + b for a, b in DICE[72:]]
NAMES = ["Ann", "Bob", "Mary Jo", "Dee"]
TOTALS = range(2, 13)


def each(template, first=0, last=72):
    """A line for each roll of game A, or of game B from 72 on."""
    lines = []
    for place, (a, b) in enumerate(DICE[first:last], first % 72):
        one = template[place % len(template)] if isinstance(template, list) else template
        minutes = 12 * 60 + 20 + place
        lines.append(
            one.format(
                n=place + 1,
                round=place // 4 + 1,
                seat=place % 4 + 1,
                name=NAMES[place % 4],
                a=a,
                b=b,
                t=a + b,
                hand=2 + (place * 5 + place // 3) % 8,
                clock=f"{minutes // 60}:{minutes % 60:02}",
                twelve=f"{(minutes // 60 - 1) % 12 + 1}:{minutes % 60:02}",
            )
        )
    return lines


def text(*parts):
    return "".join(
        f"{line}\n" for part in parts for line in ([part] if type(part) is str else part)
    )


def joined(cells, between=","):
    return between.join(map(str, cells))


def rounds(template, totals=A, between=","):
    starts = range(0, len(totals), 4)
    return [template.format(joined(totals[at : at + 4], between), n=at // 4 + 1) for at in starts]


def counts(totals):
    return [totals.count(total) for total in TOTALS]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    book.save(file)
    return file.getvalue()


def games(log):
    return [game.total.tolist() for _, game in log.groupby("game", sort=False)]


def offered(refusal):
    """The options that a refusal names."""
    options = [{name: value} for name, value in re.findall(r'(\w+)="([^"…]+)"', refusal)]
    return options + [{"as_written": True}] * ("as_written=True" in refusal)


def refusal_of(path):
    with pytest.raises(ValueError, match=r"line \d+") as refusal:
        logs.examine(path)
    return str(refusal.value)


ROWS, SAID = each("{n},{name},{t}"), each("{name} rolled {t}")
EVENTS = ["{name} rolled {t}\n{name} built a road", "{name} rolled {t}\n{name} got 2 wool, 1 ore"]
ORDINARY = {
    "a chat, with talk between the rolls": (
        text(
            each(
                [
                    "[05/01/2024, {clock}:10] {name}: {t}",
                    "[05/01/2024, {clock}:10] {name}: {t}\n[05/01/2024, {clock}:30] Ann: I need a 6",
                    "[05/01/2024, {clock}:10] {name}: {t}",
                ]
            )
        ),
        [A],
    ),
    "five styles of line": (
        text(
            each(
                [
                    "{name} rolled {t}",
                    "{name}: {t}",
                    "{name} {a}+{b}",
                    "{name} - {t}",
                    "{t} ({name})",
                ]
            )
        ),
        [A],
    ),
    "a diary": (
        text("Catan at Bob's, 4 players", "", each(EVENTS), "Dee wins with 10 points!"),
        [A],
    ),
    "markdown": (
        text("| Turn | Player | Roll |", "|---:|---|---:|", each("| {n} | {name} | {t} |")),
        [A],
    ),
    "aligned with spaces": (
        text("Turn  Die 1  Die 2  Total", each("{n:4}  {a:5}  {b:5}  {t:5}")),
        [A],
    ),
    "newest first, by the clock alone": (text("Time,Roll", each("{clock},{t}")[::-1]), [A]),
    "newest message first": (text(each("[{clock}] {name} rolled {t}")[::-1]), [A]),
    "newest round first": (text("Round,Ann,Bob,Cy,Dee", rounds("{n},{0}")[::-1]), [A]),
    "a clock of twelve hours": (text("Time,Who,Roll", each("{twelve},{name},{t}")), [A]),
    "sorted by player": (
        text("Turn,Player,Roll", sorted(ROWS, key=lambda r: r.split(",")[1])),
        [A],
    ),
    "rounds and seats": (text("Round,Turn,Player,Roll", each("{round},{seat},{name},{t}")), [A]),
    "a round's number only once": (
        text("Round,Player,Roll", each(["{round},{name},{t}", *[",{name},{t}"] * 3])),
        [A],
    ),
    "a heading for each round": (
        text(each(["\nRound {round}\n{name}: {t}", *["{name}: {t}"] * 3])),
        [A],
    ),
    "ten to a line": (
        text("Sunday's dice", [joined(A[n : n + 10], " ") for n in range(0, 72, 10)]),
        [A],
    ),
    "dashes between totals": (joined(A, "-"), [A]),
    "a list for each game": (
        text("Game 1 (Ann won)", joined(A, ", "), "", "Game 2 (Bob won)", joined(B, ", ")),
        [A, B],
    ),
    "a dated line for each game": (
        text(f"2024-01-05,{joined(A)}", f"2024-01-12,{joined(B)}"),
        [A, B],
    ),
    "turns along the top": (text(f"Turn,{joined(range(1, 73))}", f"Roll,{joined(A)}"), [A]),
    "an event die": (
        text("Player,Red die,Yellow die,Event die", each("{name},{a},{b},ship")),
        [A],
    ),
    "all that happened": (
        text("Player,Action,Roll", each(["{name},roll,{t}\n{name},build,", "{name},roll,{t}"])),
        [A],
    ),
    "a note on two lines": (
        text("Player,Roll,Note", each(["{name},{t},"] * 9 + ['{name},{t},"robbed,\nagain"'])),
        [A],
    ),
    "the board above the rolls": (
        text("Date,2024-01-05", "Players,4", "Winner,Ann", "", "Turn,Player,Roll", ROWS),
        [A],
    ),
    "scores under the rolls": (
        text(
            "Turn,Player,Roll", ROWS, "", "Player,Points", "Ann,10", "Bob,7", "Mary Jo,8", "Dee,5"
        ),
        [A],
    ),
    "other players in the second game": (
        text(
            "Round,Ann,Bob,Cy,Dee",
            rounds("{n},{0}"),
            "",
            "Round,Ed,Flo,Gus,Hal",
            rounds("{n},{0}", B),
        ),
        [A, B],
    ),
    "a short game padded with zeros": (
        text("Game 1,Game 2", [joined(pair) for pair in zip(A, B + [0] * 4, strict=True)]),
        [A, B],
    ),
    "semicolons, and minutes with decimal commas": (
        text("Zug;Spieler;Wurf;Dauer", each("{n};{name};{t};{a},{b}")),
        [A],
    ),
    "a column of counts for each player": (
        text(
            "Number,Ann,Bob,Total",
            [f"{t},{A[::2].count(t)},{A[1::2].count(t)},{A.count(t)}" for t in TOTALS],
        ),
        [sorted(A)],
    ),
    "a tally on one line": (", ".join(f"{t}: {A.count(t)}" for t in TOTALS), [sorted(A)]),
    "a tally in words": (text([f"{t} was rolled {A.count(t)} times" for t in TOTALS]), [sorted(A)]),
    "a tally, commonest first": (
        text("Roll,Times", [f"{t},{A.count(t)}" for t in sorted(TOTALS, key=A.count)[::-1]]),
        [sorted(A)],
    ),
    "a pivot table of counts": (
        text("Row Labels,Count of Roll", [f"{t},{A.count(t)}" for t in TOTALS], "Grand Total,72"),
        [sorted(A)],
    ),
    "an app's JSON": (
        json.dumps([{"player": NAMES[n % 4], "roll": t} for n, t in enumerate(A)]),
        [A],
    ),
    "a workbook with sums never computed": (
        workbook(
            Game=[["Time", "Die 1", "Die 2", "Total"]]
            + [
                [time(19 + n // 60, n % 60), a, b, f"=B{n + 2}+C{n + 2}"]
                for n, (a, b) in enumerate(DICE[:72])
            ]
        ),
        [A],
    ),
    "messages pasted into a workbook": (workbook(Log=[[line] for line in SAID]), [A]),
    "dates over the columns of a workbook": (
        workbook(
            Rolls=[[datetime(2024, 1, 5), datetime(2024, 1, 12)]]
            + [list(pair) for pair in zip(A, B + [None] * 4, strict=True)]
        ),
        [A, B],
    ),
    "all that catanlog writes": (
        text(
            "players: 4\nname: ann, color: red, seat: 2\nnumbers: 5 2 None 3 8\nports: 3:1(1 NW)",
            each(
                [
                    "{name} rolls {t} ...DEUCES!\n{name} buys road, builds at (4 NW)",
                    "{name} rolls {t}\n{name} moves robber to 5, steals from red",
                    "{name} rolls {t}\n{name} ends turn after 12s",
                ]
            ),
        ),
        [A],
    ),
    "several on a line": (", ".join(each("{name} {t}")), [A]),
    "a name and two dice": (text(each("{name}: {a}, {b}")), [A]),
    "a knight before the roll": (
        text(each(["{name} played a knight and rolled {t}", *["{name} rolled {t}"] * 2])),
        [A],
    ),
    "a mark on each 7": (joined(A, " ").replace("7", "7R"), [A]),
    "pairs of dice": (str([list(pair) for pair in DICE[:72]]), [A]),
    "dice beside their total": (text("Player,Dice,Total", each("{name},{a}+{b},{t}")), [A]),
    "a row for each turn, in its player's column": (
        text("Turn,Ann,Bob,Cy", [f"{n + 1},{',' * (n % 3)}{t}" for n, t in enumerate(A)]),
        [A],
    ),
    "names that end in numbers": (text("Round,bot1,bot2,bot3,bot4", rounds("{n},{0}")), [A]),
    "newest first, says the title": (text("Newest first", each("{t}")[::-1]), [A]),
    "newest first, in seconds": (
        text("timestamp,roll", [f"{1700000000 + 60 * n},{t}" for n, t in enumerate(A)][::-1]),
        [A],
    ),
    "scores under a list": (text(joined(A, " "), "Scores: 10 7 8 5"), [A]),
    "a tally in strokes": (text([f"{t}: {'|' * A.count(t)}" for t in TOTALS]), [sorted(A)]),
    "rolls on a sheet named like a summary": (
        workbook(Mon=[[t] for t in A], Stats=[[t] for t in B]),
        [A, B],
    ),
}
IN_DOUBT = {
    "a verb that we lack": (text(SAID[:9], f"Bob got a {A[9]}", SAID[10:]), [A]),
    "scores after a blank line": (text("Red,Blue,White,Green", rounds("{0}"), "", "10,7,8,5"), [A]),
    "a round that was missed": (text(SAID[:20], "(missed one)", SAID[24:]), [A[:20] + A[24:]]),
    "a row that is gone": (
        text("Turn,Roll", each("{n},{t}")[:20], each("{n},{t}")[21:]),
        [A[:20] + A[21:]],
    ),
    "a tally that runs on": (
        text(f"Turn,{joined(TOTALS)}", [f"{n},{joined(counts(A[:n]))}" for n in (24, 48, 72)]),
        [sorted(A)],
    ),
    "counts under an unknown heading": (
        text("Number,Count,Away", [f"{t},{A.count(t)},{B.count(t)}" for t in TOTALS]),
        [sorted(A), sorted(B)],
    ),
    "blocks with no turns": (text("Roll,Roll", [f"{A[n]},{A[n + 36]}" for n in range(36)]), [A]),
    "final scores written like rolls": (
        text(each("{name} {t}"), "Final scores", "Ann 10", "Bob 7", "Mary Jo 8", "Dee 5"),
        [A],
    ),
    "a cocked die": (text(SAID[:8], "Ann rolled 3 (cocked, rolled again)", SAID[8:]), [A]),
    "a row entered twice": (text("Turn,Player,Roll", ROWS[:30], ROWS[29:]), [A]),
    "ten rolls pasted twice": (text(each("{t}")[:40], each("{t}")[30:]), [A]),
    "two games, and an hour between": (
        text(
            "Time,Roll",
            each("{clock},{t}"),
            [f"{15 + n // 60}:{n % 60:02},{t}" for n, t in enumerate(B)],
        ),
        [A, B],
    ),
    "two games, and other seats": (
        text(SAID, [f"{NAMES[::-1][n % 4]} rolled {t}" for n, t in enumerate(B)]),
        [A, B],
    ),
    "two games, and a word between": (
        text(SAID, "Again!", each("{name} rolled {t}", 72, 140)),
        [A, B],
    ),
    "two games, and a rule between": (text(each("{t}"), "-----", each("{t}", 72, 140)), [A, B]),
    "an unknown column of small numbers": (
        text("Player,Roll,Held", each("{name},{t},{hand}")),
        [A],
    ),
    "an unlabelled row of scores": (
        text("Round,Ann,Bob,Cy,Dee", rounds("{n},{0}"), ",10,7,8,5"),
        [A],
    ),
    "a column of places": (
        text("Where,Roll", each("home,{t}"), each("pub,{t}", 72, 140)),
        [A, B],
    ),
    "rolling for first, and no line after it": (
        text(
            "Roll for first player",
            "Ann rolled 9",
            "Bob rolled 4",
            "Mary Jo rolled 6",
            "Dee rolled 3",
            SAID,
        ),
        [A],
    ),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_log_is_read(read, name):
    content, expected = ORDINARY[name]
    assert games(read(content)) == expected


@pytest.mark.parametrize("name", IN_DOUBT)
def test_a_refusal_names_an_option_that_gives_the_right_games(saved, name):
    content, expected = IN_DOUBT[name]
    assert expected in readings(saved(content))


def readings(path):
    """What each option that the refusal names makes of a log."""
    for options in offered(refusal_of(path)):
        try:
            yield games(logs.examine(path, **options).rolls)
        except ValueError:
            continue


GUESSED = Path(__file__).with_name("guessed")
CASES = json.loads((GUESSED / "expected.json").read_text())


@pytest.mark.parametrize("name", CASES)
def test_a_log_that_invites_a_guess_is_never_misread(name):
    path, case = GUESSED / name, CASES[name]
    try:
        found = [games(logs.read(path))]
    except ValueError:
        found = list(readings(path)) if case["must"] == "read or refuse" else [None]
    assert case["games"] in found
