"""The `catan` command. Each subcommand imports what it needs, so that help is instant."""

import shutil
import sys
from pathlib import Path
from typing import Any

import click

from catan_lib.tools import _parameters, _places

PATH = click.Path(path_type=Path)


class _OneLineErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(
                f"{error.filename or ''}: {error.strerror or error}"
            ) from None
        except ValueError as error:
            raise click.ClickException(printable(str(error))) from None


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() else " " if c.isspace() else ascii(c)[1:-1] for c in text)


@click.group(cls=_OneLineErrors, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="catan-lib")
def main() -> None:
    """The mathematics of Catan: re-run the essays and export their figures."""


@main.command("list")
@click.argument("notebook", required=False)
def list_notebooks(notebook: str | None) -> None:
    """Show the notebooks with their parameters, defaults and meanings."""
    for path in [_places.notebook(notebook)] if notebook else _places.notebooks():
        click.echo(f"{click.style(path.stem, bold=True)}: {printable(_places.title(path))}")
        for parameter in _parameters.declared(path).values():
            setting = f"{parameter.name} = {parameter.default!r}"
            gap = " " * (30 - len(setting)) if len(setting) < 29 else "\n" + " " * 32
            click.echo(f"  {setting}{gap}{printable(parameter.meaning)}")
        click.echo()


@main.command()
@click.argument("notebook")
@click.option("-p", "settings", multiple=True, metavar="NAME=VALUE", help="Set one parameter.")
@click.option("--params", type=PATH, help="A YAML or JSON file of parameters, or a run's record.")
@click.option("--out", type=PATH, help="The folder for the results.  [default: runs]")
@click.option("--format", "formats", metavar="png,svg,pdf", help="Figure formats.  [default: png]")
@click.option("--style", metavar="blog|paper|slides", help="Size and fonts.  [default: blog]")
@click.option("--titles/--no-titles", default=None, help="Draw the figures' titles, or not.")
def run(
    notebook: str, settings: tuple[str, ...], params: Path | None, out: Path | None, **look: Any
) -> None:
    """Execute NOTEBOOK (07, building_times or a path) with your own parameters."""
    path = _places.notebook(notebook)
    given, export = _parameters.from_file(params, path) if params else ({}, {})
    parameters = _parameters.checked(path, given | _parameters.from_settings(settings))
    chosen = _parameters.Export(**export | {k: v for k, v in look.items() if v is not None})

    from catan_lib.tools import _rerun

    click.echo(f"Wrote {_rerun.rerun(path, parameters, out or Path('runs'), chosen)}")


@main.command()
@click.argument("folder", metavar="DIR", type=PATH)
def init(folder: Path) -> None:
    """Make a working copy of the notebooks and data in DIR."""
    for part in ("notebooks", "data"):
        if (folder / part).exists():
            raise ValueError(f"{folder / part} already exists; choose another folder")
    for part in ("notebooks", "data"):
        skipped = shutil.ignore_patterns(".*", "results")
        shutil.copytree(
            _places.HOME / part, folder / part, ignore=skipped, copy_function=shutil.copyfile
        )
    click.echo(f"Copied the notebooks and data to {folder}. To open them, run this there:")
    click.echo(f'  "{sys.executable}" -m jupyterlab notebooks')
