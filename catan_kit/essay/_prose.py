"""Sentences whose numbers or conclusions are computed, and the short answer among them."""

import inspect
import re
from collections.abc import Mapping
from typing import Any, NoReturn

from catan_kit.essay._output import display
from catan_kit.text import printable_lines, unsigned_zeros

_LEAD = "**The short answer.**"
_place: Any = None  # the handle of the output that is reserved for the short answer
_answered = False


def say(markdown: str) -> None:
    """Show prose whose numbers or conclusions are computed. Pass readers' text through `plain`."""
    display(_typeset(markdown))


def reserve_answer() -> None:
    """Keep a place for the short answer, which `answer` fills once the experiments have run."""
    global _place, _answered
    waiting = _typeset("*The short answer appears here once the cells below have run.*")
    _place = display(waiting, metadata={"answer": "reserved"}, display_id=True)
    _answered = False


def answer(markdown: str) -> None:
    """Say the short answer, in the place reserved for it or else here. Pages show it first."""
    global _answered
    words = inspect.cleandoc(markdown).removeprefix(_LEAD).lstrip()
    forms = _typeset(f"{_LEAD} {words}")
    _answered = True
    if _place is None:
        display(forms, metadata={"answer": "here"})
        return
    _place.update(forms, metadata={"answer": "reserved"}, raw=True)
    # nbval ignores updates, so leave it a copy to compare. Readers get the HTML, which is blank.
    copy = {"text/html": "<!-- shown above -->", "text/plain": forms["text/plain"]}
    display(copy, metadata={"answer": "copy"})


def things_to_try(answers: Mapping[str, str]) -> None:
    """Show each question, with its answer folded below it. Both are Markdown."""
    for question, solution in answers.items():
        fold = '<details class="solution"><summary>answer</summary>'
        say(
            "\n\n".join(
                [inspect.cleandoc(question), fold, inspect.cleandoc(solution), "</details>"]
            )
        )


def stop(markdown: str) -> NoReturn:
    """Say why there is nothing more to compute, and end the notebook without failing.

    If the place for the short answer is still empty, this is the short answer too.
    """
    if _place is not None and not _answered:
        answer(markdown)
    say(markdown)
    # papermill takes an error of this name as a clean end. The real one makes IPython complain.
    raise type("SystemExit", (Exception,), {"_render_traceback_": lambda _: []})


def _typeset(markdown: str) -> dict[str, str]:
    """With true minus signs, no sign on a zero, and no line break beside a ±."""
    text = printable_lines(inspect.cleandoc(markdown))
    text = unsigned_zeros(re.sub(r"(?<![\w$])-(?=\d)", "−", text))
    return {"text/markdown": text.replace(" ± ", "\xa0±\xa0"), "text/plain": text}
