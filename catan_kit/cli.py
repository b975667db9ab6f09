"""The `catan` command. Each subcommand imports what it needs, so that help is instant."""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from catan_kit import places
from catan_kit.run import output, parameters
from catan_kit.text import printable

PATH = click.Path(path_type=Path)


class _OneLineErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            why = f"{error.filename or ''}: {error.strerror or error}"
            raise click.ClickException(printable(why)) from None
        except ValueError as error:
            raise click.ClickException(printable(str(error))) from None


def _look_options(command: Callable[..., None]) -> Callable[..., None]:
    """How figures look, for every command that exports them. What is not given is None."""
    options = [
        click.option(
            "--format", "formats", metavar="png,svg,pdf", help="Figure formats.  [default: png]"
        ),
        click.option(
            "--style", metavar="blog|paper|slides", help="Or a style of matplotlib's, or its file."
        ),
        click.option(
            "--colours", "--colors", metavar="NAME=COLOUR,...", help="Such as fair=grey,ore=#446."
        ),
        click.option(
            "--titles/--no-titles", default=None, help="Draw the figures' titles, or not."
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _say_written(file: Path, aside: Path | None) -> None:
    if aside:
        click.echo(f"The earlier results there were different, and have moved to {aside}")
    click.echo(f"Wrote {file}")


@click.group(cls=_OneLineErrors, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="catan-lib")
def main() -> None:
    """The mathematics of Catan: re-run the essays, export their figures, audit your dice."""


@main.command("list")
@click.argument("notebook", required=False)
def list_notebooks(notebook: str | None) -> None:
    """Show the notebooks with their parameters, defaults and meanings."""
    for path in [places.notebook(notebook)] if notebook else places.notebooks():
        click.echo(f"{click.style(path.stem, bold=True)}: {printable(places.title(path))}")
        for parameter in parameters.declared(path).values():
            setting = f"{parameter.name} = {parameter.default!r}"
            if len(setting) > 28:  # too long to share a line with its meaning
                click.echo(f"  {setting}")
                setting = ""
            click.echo(f"  {setting:30}{printable(parameter.meaning)}")
        click.echo()


@main.command()
@click.argument("notebook")
@click.option("-p", "settings", multiple=True, metavar="NAME=VALUE", help="Set one parameter.")
@click.option("--params", type=PATH, help="A YAML or JSON file of parameters, or a run's record.")
@click.option("--out", type=PATH, help="The folder for the results.  [default: runs]")
@click.option("--fresh", is_flag=True, help="Compute every experiment, and use no kept result.")
@_look_options
def run(
    notebook: str,
    settings: tuple[str, ...],
    params: Path | None,
    out: Path | None,
    fresh: bool,
    **look: Any,
) -> None:
    """Execute NOTEBOOK (07, building_times or a path) with your own parameters."""
    path = places.notebook(notebook)
    given, export = parameters.from_file(params, path) if params else ({}, {})
    values = parameters.checked(path, given | parameters.from_settings(settings))
    export |= {option: value for option, value in look.items() if value is not None}
    chosen = parameters.Export(**export)

    from catan_kit.run import rerun

    _say_written(*rerun.rerun(path, values, out or Path("runs"), chosen, fresh=fresh))


@main.command()
@click.argument("folder", metavar="DIR", type=PATH)
def init(folder: Path) -> None:
    """Make a working copy of the notebooks and data in DIR."""
    parts = ("notebooks", "data")
    for part in parts:
        if (folder / part).exists():
            raise ValueError(f"{folder / part} already exists; choose another folder")
    with output.Destination(folder, "init").staged() as scratch:
        for part in parts:
            _copy_sources(places.HOME / part, scratch / part)
        if not (folder / "docs").exists():  # the essays link to the manual
            _copy_sources(places.HOME / "docs", scratch / "docs")
    click.echo(f"Copied the notebooks and data to {folder}. To open them, run this there:")
    click.echo(f'  "{sys.executable}" -m jupyterlab')


def _copy_sources(source: Path, target: Path) -> None:
    """Copy contents alone, so that the copy of a read-only install can be edited."""
    target.mkdir()
    for entry in source.iterdir():
        if entry.name.startswith(".") or entry.name in ("results", "experiments", "points", "book"):
            continue
        if entry.is_dir():
            _copy_sources(entry, target / entry.name)
        else:
            shutil.copyfile(entry, target / entry.name)


@main.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--players", type=int, help="Players at the table.  [default: as in the log, or 2-4]")
@click.option("--production", default="", help='Your numbers, for your luck: "ore 6 9; wool 5".')
@click.option("--seed", default=0, help="The seed of the fair games that yours is compared with.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
@click.option("--sheet", help="Read only these sheets of a workbook: names or numbers.")
@click.option(
    "--roll-column", help="The column of rolls: its heading, letter or number; or several."
)
@click.option("--game-column", help='The column that names the games, or "none" for one game.')
@click.option("--player-column", help='The column that names the players, or "none" for no names.')
@click.option(
    "--layout",
    help="One of list, roll-per-row, round-per-row, player-per-row, game-per-row, game-per-column, "
    "tally and messages.",
)
@click.option("--skip-lines", help="Lines that are not rolls, such as 3,7-9.")
@click.option("--game-starts", help="The lines at which later games begin, such as 61,130.")
@click.option("--as-written", is_flag=True, help="Skip the checks on what a game can be.")
def audit(
    files: tuple[Path, ...],
    players: int | None,
    production: str,
    seed: int,
    as_json: bool,
    **how_to_read: Any,
) -> None:
    """Give a verdict on logs of rolls, or on replays: were the dice fair, balanced or odd?"""
    from catan_kit import logs

    try:
        readings = [logs.examine(file, **how_to_read) for file in files]
    except ValueError as error:
        raise ValueError(logs.as_flags(str(error))) from None

    # These are slow to import, so a log that must be refused does not wait for them.
    from catan_kit.essay import report, verdict
    from catan_lib import dice, income

    income.table(production)
    games, warnings = verdict.games_of(readings)
    warnings = [logs.as_flags(warning) for warning in warnings]
    audits = {name: dice.audit(log, players=players, seed=seed) for name, log in games.items()}
    if not as_json:
        for reading in readings:
            click.echo(click.wrap_text(printable(verdict.what_was_read(reading)), 96) + "\n")
    for warning in warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)
    if as_json:
        read = [report.reading_as_data(reading) for reading in readings]
        found = report.as_data(audits, production, seed)
        click.echo(json.dumps({"read": read, "warnings": warnings, **found}, indent=2))
        return
    for line in map(printable, report.as_text(audits, production, seed)):
        click.echo(line if line.startswith(" ") else click.wrap_text(line, 96))


@main.command()
@click.argument("file", type=PATH)
@click.option(
    "--also",
    multiple=True,
    metavar="MOVE",
    help='Measure this move too, such as "trade ore 1 for grain 1 with Blue". May be repeated.',
)
@click.option("--turn", type=int, metavar="N", help="In a game: just after the roll of turn N.")
@click.option("--move", type=int, metavar="N", help="In a game: after its first N moves.")
@click.option("--top", default=3, show_default=True, help="How many of the best moves to measure.")
@click.option("--games", type=int, help="Games simulated after each of them.  [default: 9600]")
@click.option(
    "--skill", default="standard", metavar="standard|casual", help="Who finishes those games."
)
@click.option("--seed", default=0, help="The seed of the simulated games.")
@click.option("--picture", type=PATH, metavar="FILE", help="Draw the advice: PNG, SVG or PDF.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
def advise(
    file: Path,
    turn: int | None,
    move: int | None,
    picture: Path | None,
    as_json: bool,
    **how_to_judge: Any,
) -> None:
    """Give everyone's chance of winning, and the best moves, in a typed position or a replay."""
    from catan_kit.essay import advising, game_file

    record, notes = game_file.read(file)
    moment = advising.moment_in(record, turn=turn, move=move)
    given = {name: value for name, value in how_to_judge.items() if value is not None}
    if picture:
        advising.place_for_picture(picture)  # a refusal should not wait for the games
    advice = advising.consult(moment, **given)
    if picture:
        advising.write_picture(advice, picture)
        click.echo(f"Wrote {printable(str(picture))}", err=True)
    if as_json:
        click.echo(_json_with(notes, advising.as_data(advice)))
        return
    _echo_notes(notes)
    for line in map(printable, advising.as_text(advice)):
        indent = line[: len(line) - len(line.lstrip())]
        click.echo(click.wrap_text(line.lstrip(), 96, indent, indent))


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8866, show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the page, or print its address.")
@click.option(
    "--idle-minutes",
    type=click.FloatRange(0, 100_000, min_open=True),
    default=60,
    show_default=True,
    help="Disconnect a page that is left unused for so long.",
)
def panels(port: int, browser: bool, idle_minutes: float) -> None:
    """Serve the live panels on this machine. Stop with Ctrl-C."""
    from catan_kit.panels import serve

    serve.serve(port, browser, idle_minutes)


def _json_with(notes: list[str], data: dict[str, Any]) -> str:
    return json.dumps(data | {"notes": notes + data.get("notes", [])}, indent=2)


def _echo_notes(notes: list[str]) -> None:
    for note in notes:
        click.echo(click.wrap_text(f"Note: {printable(note)}", 96))


@main.command("review")
@click.argument("file", type=PATH)
@click.option("--games", type=int, help="Games simulated from each step.  [default: 960]")
@click.option("--seed", default=0, help="The seed of the simulated games.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
def review_game(file: Path, games: int | None, seed: int, as_json: bool) -> None:
    """Review a Colonist replay or a typed game: was it luck, and which decisions cost most?"""
    from catan_kit.essay import game_file, reviewing
    from catan_lib import review

    record, notes = game_file.read(file)
    effort = {} if games is None else {"games": games}
    found = review.analyse(record, seed=seed, **effort)
    if as_json:
        click.echo(_json_with(notes, reviewing.as_data(found)))
        return
    _echo_notes(notes)
    for line in map(printable, reviewing.as_text(found)):
        click.echo(line if line.startswith(" ") else click.wrap_text(line, 96))


@main.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@click.option("--out", type=PATH, required=True, help="The folder for the summary's tables.")
@click.option("--players", type=click.IntRange(2, 8), help="Take only the games with so many.")
@click.option(
    "--play-outs",
    type=click.IntRange(1, 10_000),
    help="Test simulated chances on duels, with so many endings from each of five moments.",
)
def summarise(
    paths: tuple[Path, ...], out: Path, players: int | None, play_outs: int | None
) -> None:
    """Make summary numbers from files or folders of whole games, for the essays to compare with.

    They may be typed games, Colonist replays, or CSV files of results or of tallies.
    """
    from catan_kit.real import games, summarising

    found = games.read(paths, players=players)
    _echo_notes(found.notes)
    aside = summarising.write(found, out, play_outs=play_outs or 0)
    results, tallies = found.results.index.nunique(), len(found.tallies)
    click.echo(f"Games with results: {results:,}. Games with rolls: {tallies:,}.")
    _say_written(out, aside)


@main.command()
@click.argument("notebook")
@click.option("--grid", type=PATH, required=True, help="Values for each parameter: YAML or JSON.")
@click.option("--out", type=PATH, required=True, help="The folder for results; it resumes there.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@click.option("--jobs", type=click.IntRange(1, 1024), help="Points at once.  [default: all cores]")
@click.option(
    "--plot", multiple=True, metavar="X:Y", help="Also draw one headline against another."
)
@_look_options
def sweep(
    notebook: str,
    grid: Path,
    out: Path,
    scheduler: str | None,
    jobs: int | None,
    plot: tuple[str, ...],
    **look: Any,
) -> None:
    """Gather and draw NOTEBOOK's headline numbers over a grid of parameters."""
    from catan_kit.run.sweep import sweep as run_sweep

    path = places.notebook(notebook)
    export = parameters.Export(**{name: value for name, value in look.items() if value is not None})
    results, aside = run_sweep(path, grid, out, export, plot=plot, scheduler=scheduler, jobs=jobs)
    _say_written(out / "results.csv", aside)
    failed = results.error.dropna()
    if len(failed):
        raise ValueError(f"{len(failed)} of {len(results)} points failed. First: {failed.iloc[0]}")
