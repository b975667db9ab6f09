import nbformat
import pytest

from catan_kit.run import parameters

CELL = """games = 1000  # how many [1 to 1,000,000]
penalty = 0.3  # how much [0 to 1]
verbose = True  # whether
pips = [1, 2]  # which [0 to 5]
sevens = "on"  # how [on | off]
# what, with a # in it
harbors = "a # b"
cards = {6: (1, 2)}
names = {"6": 1}
"""


@pytest.fixture
def notebook(tmp_path):
    cell = nbformat.v4.new_code_cell(CELL, metadata={"tags": ["parameters"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "study.ipynb")
    return tmp_path / "study.ipynb"


def test_meanings_come_from_the_comments(notebook):
    found = parameters.declared(notebook)
    assert (found["harbors"].default, found["harbors"].meaning) == ("a # b", "what, with a # in it")
    assert found["verbose"].meaning == "whether"


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("games=1e5", 100_000),
        ("Games = 100_000", 100_000),
        ("penalty=1", 1.0),
        ("verbose=false", False),
        ("verbose=No", False),
        ("pips=1, 2 3", [1, 2, 3]),
        ("pips=[4,5]", [4, 5]),
        ("sevens=OFF", "off"),
        ("harbors=a={b}", "a={b}"),
        ("cards={8: (3, 4)}", {8: (3, 4)}),
    ],
)
def test_values_mean_what_they_appear_to(notebook, setting, value):
    (found,) = parameters.checked(notebook, parameters.from_settings([setting])).values()
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("gmaes=5", "did you mean `games`"),
        ("games=2.5", "whole number"),
        ("games=1e9", "to 1,000,000"),
        ("verbose=maybe", "'maybe'"),
        ("pips=1,9", "not '9'"),
        ("pips=", "at least one value"),
        ("cards={8: 1", "write cards as in Python"),
        ("games", "NAME=VALUE"),
    ],
)
def test_a_bad_setting_is_named(notebook, setting, message):
    with pytest.raises(ValueError, match=message):
        parameters.checked(notebook, parameters.from_settings([setting]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "harbors: [3:1, ore]\r\n\r\nsevens: off\r\ngames: 1e3",
        "# mine\nharbors:\n\t- 3:1\n\t- ore\nsevens: Off\ngames: 1_000\n",
        '{\n\t"harbors": ["3:1", "ore"], "sevens": "off", "games": 1e3}',
    ],
)
def test_parameter_files_as_people_save_them(notebook, tmp_path, text, encoding):
    (tmp_path / "mine").write_bytes(text.encode(encoding))
    given, _ = parameters.from_file(tmp_path / "mine", notebook)
    assert parameters.checked(notebook, given) == {
        "harbors": "3:1, ore",
        "sevens": "off",
        "games": 1000,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("games: 1\ngames: 2", "twice"),
        ("games = 1", "names and values"),
        ("games: [1", "cannot read"),
        ("[" * 5000, "cannot read"),
        ('{"catan_record": 2, "parameters": {}}', "later release"),
        ('{"catan_record": 1, "parameters": {}, "notebook": "other"}', "record of other"),
    ],
    ids=range(6),
)
def test_a_bad_parameter_file_says_why(notebook, tmp_path, text, message):
    (tmp_path / "mine").write_text(text)
    with pytest.raises(ValueError, match=message):
        parameters.from_file(tmp_path / "mine", notebook)


@pytest.mark.parametrize(
    "text",
    [
        "cards: {8: [3, 4]}\nnames: {8: 0.5, dev card: true}\nharbors: 🎲 a/b",
        r'{"cards":{"8":[3,4]},"names":{"8":0.5,"dev card":true},"harbors":"\ud83c\udfb2 a\/b"}',
    ],
)
def test_a_dict_in_a_file_has_the_kinds_of_its_default(notebook, tmp_path, text):
    (tmp_path / "mine").write_text(text, encoding="utf-8")
    given, _ = parameters.from_file(tmp_path / "mine", notebook)
    assert parameters.checked(notebook, given) == {
        "cards": {8: (3, 4)},
        "names": {"8": 0.5, "dev card": True},
        "harbors": "🎲 a/b",
    }


def test_an_alias_repeats_a_value(notebook, tmp_path):
    (tmp_path / "mine").write_text("games: &some 3\npips: [*some, *some]")
    given, _ = parameters.from_file(tmp_path / "mine", notebook)
    assert parameters.checked(notebook, given) == {"games": 3, "pips": [3, 3]}


def test_aliases_that_stand_for_too_much_are_refused(notebook, tmp_path):
    lines = ["a0: &a0 [1]"]
    lines += [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    for text in ("\n".join(lines), "games: &itself [*itself]"):
        (tmp_path / "mine").write_text(text)
        with pytest.raises(ValueError, match="aliases repeat values past the limit"):
            parameters.from_file(tmp_path / "mine", notebook)
