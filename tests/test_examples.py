"""Every public function shows how it is used. pytest runs the examples themselves as doctests."""

import doctest
import inspect
from functools import cached_property

from test_public import names

WITHOUT_AN_EXAMPLE = {
    # These act on a running notebook. docs/development.md shows them at work in a study.
    "catan_kit.essay.answer",
    "catan_kit.essay.begin",
    "catan_kit.essay.export",
    "catan_kit.essay.headline",
    "catan_kit.essay.reserve_answer",
    "catan_kit.essay.say",
    "catan_kit.essay.show",
    "catan_kit.essay.stop",
    "catan_kit.essay.table",
}


def public_things():
    """Each public name, and each member of a public class, with what it stands for."""
    for path, thing in names():
        yield path, thing
        if inspect.isclass(thing):
            for name, member in inspect.getmembers(thing):
                if not name.startswith("_"):
                    yield f"{path}.{name}", member


def has_an_example_that_runs(function):
    examples = doctest.DocTestParser().get_examples(inspect.getdoc(function) or "")
    return any(not example.options.get(doctest.SKIP) for example in examples)


def test_every_public_function_and_method_has_an_example():
    functions = {path: thing for path, thing in public_things() if inspect.isfunction(thing)}
    lacking = {path for path in functions if not has_an_example_that_runs(functions[path])}
    assert lacking == WITHOUT_AN_EXAMPLE


def test_every_public_property_says_what_it_is():
    properties = {
        path: thing
        for path, thing in public_things()
        if isinstance(thing, property | cached_property)
    }
    assert "game.State.points" in properties
    assert [path for path, thing in properties.items() if not thing.__doc__] == []
