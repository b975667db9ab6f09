"""A cheat sheet: as text that a phone can read, and as a picture to print."""

import pandas as pd

from catan_kit.essay._output import display
from catan_kit.essay._results import show
from catan_kit.essay.tables import plain
from catan_kit.text import as_shown, printable


def cheat_sheet(
    lines: pd.DataFrame, *, title: str, caption: str, subtitle: str = "", digits: str = "+.1f"
) -> None:
    """Show rules as text, and as the figure "cheat_sheet". A page puts the text under its answer.

    The index gives the headings, the first column each rule's gain as a number or an estimate, and
    the second the rule. Further columns go only to the figure's CSV.
    """
    from catan_kit import plots

    html = [f"<p><strong>{plain(title)}.</strong> {plain(subtitle)}{'.' if subtitle else ''}</p>"]
    text = [title, subtitle]
    html.append("<table>")
    for heading, rules in lines.groupby(level=0, sort=False):
        html.append(f'<tr><th colspan="2" style="text-align: left">{plain(heading)}</th></tr>')
        text.append(str(heading))
        for gain, rule, *_ in rules.itertuples(index=False):
            shown = as_shown(gain, digits)
            html.append(
                f'<tr><td style="text-align: right; white-space: nowrap">{shown}</td>'
                f'<td style="text-align: left">{plain(rule)}</td></tr>'
            )
            text.append(f"{shown}|{rule}")
    html.append("</table>")
    forms = {
        "text/html": "\n".join(['<div class="sheet" id="cheat-sheet">', *html, "</div>"]),
        "text/plain": "\n".join(map(printable, text)),
    }
    display(forms, metadata={"sheet": True})
    show(plots.sheet(lines, title=title, digits=digits), "cheat_sheet", caption, subtitle=subtitle)
