import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catan_kit import logs, places
from catan_lib import game

DICE = [
    (5, 2),
    (3, 1),
    (5, 3),
    (1, 4),
    (5, 5),
    (6, 3),
    (3, 4),
    (3, 4),
    (5, 6),
    (1, 1),
    (3, 2),
    (6, 6),
    (2, 4),
    (4, 4),
]
TOTALS = [a + b for a, b in DICE]
NAMES = ["Zoë", "龍 rolled"] * 7
COUNTS = [TOTALS.count(total) for total in range(2, 13)]
REAL = places.HOME.parent / "shared/logs"


def lines(template, top=""):
    rows = zip(NAMES, DICE, strict=True)
    return top + "".join(
        template.format(n=n, name=name, a=a, b=b, t=a + b) + "\n"
        for n, (name, (a, b)) in enumerate(rows, 1)
    )


def message(name, a, b):
    return f'<span><b>{name}</b> rolled <img alt="dice_{a}"> <img alt="dice_{b}"></span>'


def page(rows):
    return (
        "<div>"
        + "\n".join(f'<div data-index="{i}"><div>{row}</div></div>' for i, row in rows)
        + "</div>"
    )


ROWS = list(enumerate(message(name, *dice) for name, dice in zip(NAMES, DICE, strict=True)))
CHAT = page(enumerate(["Zoë: I rolled dice_6 dice_6", "Zoë: " + message("I", 6, 6)]))


ONE_GAME = {
    "spaces": " ".join(map(str, TOTALS)),
    "commas under a title": "Friday's rolls\n" + ", ".join(map(str, TOTALS)),
    "labelled": "Rolls: " + ", ".join(map(str, TOTALS)),
    "python list": str(TOTALS),
    "mixed separators": "7 4, 8; 5 10, 9 7 7 11, 2 5 12 6 8",
    "wrapped": "total\n7 4 8 5 10\n9 7 7 11 2\n5 12 6 8",
    "wrapped, with no heading": "7 4 8 5 10\n9 7 7 11 2\n5 12\n6 8",
    "a date in the title": lines("{t}", "Catan night 12 March\n"),
    "a line each": lines("{t}"),
    "decimal points": lines(" {t}.0 \r\n"),
    "decimal commas": lines("{t},0", "Wurf\n"),
    "exponents": lines("{t:.2E}"),
    "turns with exponents": lines("{n:.1E},{t}", "turn,total\n"),
    "comments": lines("{t}", "# 12 March, 4 players\n"),
    "hashes": lines("#{n},{t}"),
    "many numbers beside a game's name": lines(
        "Game 1,{n},{a},{b},{t},3", "game,turn,die1,die2,total,cards\n"
    ),
    "turns": lines("Turn {n}: {t}"),
    "sums": lines("{a}+{b}"),
    "counter": lines("{n},{t}"),
    "numbered list": lines("{n}. {t}"),
    "counter called roll": lines("{n},{t}", "Roll,Number\n"),
    "two dice": lines("{a}\t{b}"),
    "coloured dice": lines("{a},{b}", "red,yellow\n"),
    "dice and total": lines("{n},{a},{b},{t}"),
    "semicolons": lines("{n};{t},0;hm, so", "Catan, 2026;;\n;;\nTURN ; Total ;notes\n"),
    "extra columns": lines("{n},{t},{a}0,x", ",total,cards,mood\n"),
    "repeated heading": lines("{t}", "total\n").replace("\n10\n", "\n10\ntotal\n"),
}
WITH_PLAYERS = {
    "csv": lines("{name},{a},{b},{t}", "Player,Die 1,Die 2,Total\n"),
    "rounds": f"Round,{NAMES[0]},{NAMES[1]}\n"
    + "".join(f"{n + 1},{TOTALS[2 * n]},{TOTALS[2 * n + 1]}\n" for n in range(7)),
    "no heading": lines("{name};{t}"),
    "tracker": lines(
        "Turn {n}\n{name} rolled dice_{a} dice_{b}\n{name} discards 4\n"
        "{name} got wool\n{name}: I rolled a 6 and a 6."
    ),
    "jsettlers": lines("* {name} rolled a {a} and a {b}."),
    "catanlog": lines("[12:03:{t}0] {name} rolls {t}".replace("{t}0", "10")),
    "old markup": lines('<div>{name} rolled: <img alt="dice_{a}"><img alt="dice_{b}"></div>'),
    "current markup": CHAT + page(ROWS[5:]) + page(ROWS[:8]),
}
TALLIES = {
    "headed": "Number,Count,Expected\n"
    + "".join(f"{t},{n},1.5\n" for t, n in enumerate(COUNTS, 2))
    + "Total,14,",
    "bare": "".join(f"{t}: {n}\n" for t, n in enumerate(COUNTS, 2)),
    "zeros left out": "".join(f"{t},{n}\n" for t, n in enumerate(COUNTS, 2) if n),
    "called rolls": "roll,rolls\n" + "".join(f"{t},{n}\n" for t, n in enumerate(COUNTS, 2)),
    "across": "total,2,3,4,5,6,7,8,9,10,11,12\ncount," + ",".join(map(str, COUNTS)),
    "counts alone": "count\n" + " ".join(map(str, COUNTS)),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("form", [*ONE_GAME, *WITH_PLAYERS])
def test_every_form_gives_the_same_game(read, form, encoding):
    log = read((ONE_GAME | WITH_PLAYERS)[form], encoding)
    assert list(log) == ["game", "roll", "player", "die1", "die2", "total", "line"]
    assert log.total.tolist() == TOTALS
    assert log.roll.tolist() == list(range(1, 15))
    assert log.game.nunique() == 1
    assert log.player.dropna().tolist() == NAMES * (form in WITH_PLAYERS)


def test_a_name_is_one_player_whatever_its_case(read):
    assert read("player,total\nZoë,7\nZOE\u0308,8").player.tolist() == ["Zoë", "Zoë"]


def test_the_dice_go_by_their_headings_and_not_their_order(read):
    assert read("die2,die1\n2,5")[["die1", "die2"]].to_numpy().tolist() == [[5, 2]]


def test_windows_encoding(read):
    assert read("player;total\r\nZoë;7\r\n", "cp1252").player[0] == "Zoë"


@pytest.mark.parametrize("form", TALLIES)
def test_a_tally_has_no_order(read, form):
    log = read(TALLIES[form])
    assert log.total.tolist() == sorted(TOTALS)
    assert log.roll.isna().all()


@pytest.mark.parametrize(
    "text",
    [
        lines("{t},{t}", "Monday,Friday\n") + "6,\n",
        lines("{t},{t}", "Rolls,\nMonday,Friday\n") + "6,\n",
        lines("2026-03-03,{t}", "Date,Roll\n") + "2026-03-03,6\n" + lines("2026-03-10,{t}"),
        lines("A,{t}", "game,total\n") + "A,6\n" + lines("B,{t}"),
        lines("{n},{t}", "turn,total\n") + "15,6\n" + lines("{n},{t}"),
        lines("{t}", "Game 1\n") + "6\n" + lines("{t}", "Game 2:\n"),
        f"Game 1: {ONE_GAME['spaces']} 6\nGame 2: {ONE_GAME['spaces']}",
        lines("{name} rolls {t}") + "Zoë rolls 6\nZoë wins\n" + lines("{name} rolls {t}"),
    ],
    ids=range(8),
)
def test_several_games(read, text):
    games = [rows.total.tolist() for _, rows in read(text).groupby("game", sort=False)]
    assert games == [[*TOTALS, 6], TOTALS]


def test_a_workbook_with_a_game_on_each_sheet(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Some notes"])
    for name in ("Mon", "Tue"):
        sheet = book.create_sheet(name)
        for row in [["My game"], [], [None, "Total"], *([None, float(total)] for total in TOTALS)]:
            sheet.append(row)
    book.save(file)
    log = read(file.getvalue())
    assert log.groupby("game").total.apply(list).to_dict() == {"Mon": TOTALS, "Tue": TOTALS}
    assert log.line[0] == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7\n8\n\n13\n6", "line 4: two dice total 2 to 12, not 13"),
        ("7\n8\nsix\n6", "line 3: .* not 'six'"),
        ("7 8 6.5 6", "line 1: .* not '6.5'"),
        ("die1,die2,total\n1,2,3\n3,4,8", "line 3: 3 and 4 do not add up to 8"),
        (lines("{a},{b}") + "7,1", "line 15: a die shows 1 to 6, not 7"),
        ("Red rolled\nRed got\nBlue rolled:", "line 1: .* pictures"),
        ("Red rolled dice_1 dice_2\nRed rolled dice_3", "line 2: cannot tell"),
        ("2 3 5 7 9 11 8 6 5 3 2", "eleven rolls, or the counts"),
        ("2,3\n4,5\n6,2", "two dice, or two games"),
        (f"{'7 8 ' * 20}\n{'6 5 ' * 20}", "a game each, or one game"),
        ("total,count\n7,3\n7,2", "line 3: .* twice"),
        ("total,count\n7,999999999", "limit"),
        (page([(0, message("A", 1, 2)), (0, message("A", 1, 3))]), "both row 0"),
        ("total,count\n" + "".join(f"{t},\n" for t in range(2, 13)), "no counts"),
        ("total,count\n#N/A,1\n3,4", "line 2: .*#N/A"),
        ("A,B,C\nNaN,7,8\n6,7,8\n9,9,9", "line 2: .*NaN"),
        ("Ann: 7 4 8 5\nBob: 6 9 3 11", "a game each, or one game, or its players"),
        ("who,what\nAnn,n/a\nBob,7\nAnn,8\nBob,9", "line 2: .*'n/a'"),
        ("7 4 8 5 10 6\nLunch\n8 3 11 7 6 9", "line 2: .*'Lunch'.*Game 2"),
        ('{"eventHistory": {"events": [{"stateChange": {"gameLogState": {', "cut short"),
        ("", "no rolls"),
        ("<html><p>Welcome</p></html>", "no rolls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\1", "not text"),
        (b"PK\3\4 damaged", "xlsx"),
    ],
    ids=range(24),
)
def test_what_is_wrong_or_ambiguous_is_said_with_its_line(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (page(ROWS[:3] + ROWS[7:]), "line 4: there is a gap .* rows 3 to 6"),
        (page(ROWS[6:]), "line 1: .* at the start"),
        ("player,total\nA,7\nB,\nA,8", "line 3: no roll"),
        ("player,total\nA,\nB,7\nA,8", "line 2: no roll"),
        ("Mon,Tue\n7,8\n,9\n8,10", "line 3: no roll"),
        ("total,count\n2,1\n4,6\n5,7\n6,9\n8,8\n9,5", "line 2: .* no place for the 7s"),
    ],
    ids=range(6),
)
def test_a_log_with_a_hole_is_read_only_as_written_and_then_with_a_warning(read, text, message):
    with pytest.raises(ValueError, match=f"{message}.* as_written=True"):
        read(text)
    with pytest.warns(logs.LogWarning, match=message):
        read(text, as_written=True)


@pytest.mark.parametrize(
    "slip", ["Ann roled 5", "Ann rlled 5", "Ann threw 5", "Ann 5", "Ann: 5", "Ann rolled ⚁⚂"]
)
def test_a_roll_in_another_style_is_counted(read, slip):
    assert read(f"Ann rolled 7\nBob rolled 4\n{slip}\nBob rolled 9").total.tolist() == [7, 4, 5, 9]


@pytest.mark.parametrize("slip", ["Ann rlled a 2 and a 3.", "5", "Ann rolled five", "Ann: 5 or 6"])
def test_a_line_that_may_be_a_roll_is_never_passed_over(read, slip):
    try:
        outcome = read(f"Ann rolled 7\nBob rolled 4\n{slip}").total.tolist() == [7, 4, 5]
    except ValueError as refusal:
        outcome = str(refusal).startswith("log: line 3: cannot tell")
    assert outcome


def test_files_past_the_limit_are_refused(read, tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(ValueError, match="limit of 50 MB"):
        logs.read(tmp_path / "big")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(50_000_001))
    with pytest.raises(ValueError, match="unpacks past"):
        read(packed.getvalue())


@pytest.mark.parametrize(
    ("top", "roll"),
    [("", "7\n"), ("", "7 "), ("", "Ann rolled 7\n"), ("die1,die2\n", "3,4\n")],
)
def test_too_many_rolls_are_refused_from_the_top_of_the_file(read, monkeypatch, top, roll):
    monkeypatch.setattr(logs._rolls, "MAX_ROLLS", 20_000)
    assert len(read(top + roll * 20_000, as_written=True)) == 20_000
    with pytest.raises(ValueError, match="limit of 20,000 rolls"):
        # Reading on to the last line would find the 13.
        read(top + roll * 15_000 + roll.replace("7", "13").replace("4", "13") + roll * 5_000)


def test_a_page_with_only_the_end_of_its_log_says_what_to_use_instead(read):
    end = [(500 + row, text) for row, text in ROWS[:4]]
    with pytest.raises(ValueError, match=r"only 4 of the log's 504 rows.*replay JSON.*tracker"):
        read(page(end))
    with pytest.raises(ValueError, match=r"no rolls.*last dozen.*replay JSON"):
        read(page([(500, "Zoë got wool"), (501, "Zoë won the game!")]))


def replay(**settings):
    rolls = [
        {"type": 10, "firstDice": a, "secondDice": b, "playerColor": 1 + n % 2}
        for n, (a, b) in enumerate(DICE)
    ]
    events = [
        {
            "stateChange": {
                "gameLogState": {2 * n: {"text": roll}, 2 * n + 1: {"text": {"type": 44}}}
            }
        }
        for n, roll in enumerate(rolls, 1)
    ]
    users = [{"selectedColor": n + 1, "username": NAMES[n]} for n in range(2)]
    history = {"events": [{}, *events], "endGameState": settings}
    return json.dumps({"data": {"eventHistory": history, "playerUserStates": users}})


def test_a_replay_gives_its_rolls_whatever_its_map(read):
    log = read(replay(diceStats=COUNTS))
    assert list(zip(log.die1, log.die2, strict=True)) == DICE
    assert log.player.tolist() == NAMES
    with pytest.raises(ValueError, match="the replay's own tally"):
        read(replay(diceStats=[9] * 11))


def test_a_typed_record_gives_its_rolls():
    file = places.HOME / "data/games/friendly-with-trades.txt"
    log = logs.read(file)
    assert log.total.tolist() == list(game.read(file).end.rolls)
    assert log.player.tolist()[:3] == ["Bob", "Ann", "Bob"]
    with pytest.raises(ValueError, match="this position has no rolls"):
        logs.read(places.HOME / "data/positions/four-players.txt")


PIECES = st.sampled_from(
    [
        *'0127,;\t\n "+:#',
        "12",
        "total",
        "count",
        "Game 1",
        "die1",
        "A",
        " rolled ",
        "<div>",
        "dice_3",
    ]
)


@pytest.mark.filterwarnings("ignore::catan_kit.logs.LogWarning")
@settings(max_examples=150)
@given(
    st.sampled_from(["", *ONE_GAME.values(), *WITH_PLAYERS.values(), *TALLIES.values()]),
    st.lists(PIECES),
    st.integers(0, 99),
)
def test_a_damaged_log_gives_valid_rolls_or_a_clear_error(tmp_path_factory, text, damage, place):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_text(text[:place] + "".join(damage) + text[place:], "utf-8")
    try:
        outcome = logs.read(path).total.between(2, 12).all()
    except ValueError as error:
        outcome = any(
            word in str(error) for word in ("line", "found no", "could be", "two dice", "limit")
        )
    assert outcome


@pytest.mark.skipif(not REAL.is_dir(), reason="other people's logs are not part of the repository")
def test_real_logs():
    for name, games in json.loads((REAL / "expected.json").read_text()).items():
        found = [rows for _, rows in logs.read(REAL / name).groupby("game", sort=False)]
        assert [game.total.tolist() for game in found] == [game["totals"] for game in games]
        assert [game.player.dropna().unique().tolist() for game in found] == [
            g.get("players", []) for g in games
        ]
