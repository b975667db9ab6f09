"""`make experiments`: confirm or make every essay's long runs, or those of the essays named.

Each is saved as it ends, so this can be stopped, and goes on from there when started again.
"""

import sys
import tempfile
import time
from pathlib import Path

from catan_kit import places
from catan_kit.experiments.long_runs import FOLDER
from catan_kit.run.parameters import Export
from catan_kit.run.runner import execute


def renew(essay: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        execute(essay, {}, Path(scratch), Export(), experiments="renew")
        reports = sorted(Path(scratch, "experiments", essay.stem).glob("*.txt"))
        for report in reports:
            print(f"  {report.stem}: {report.read_text(encoding='utf-8')}", flush=True)
    used = {report.stem for report in reports}
    for file in (FOLDER / essay.stem).glob("*"):
        if file.name.partition(".")[0] not in used:
            file.unlink()


def main(names: list[str]) -> None:
    essays = [places.notebook(name) for name in names] or places.notebooks()
    essays = [essay for essay in essays if "essay.experiment(" in essay.read_text(encoding="utf-8")]
    started = time.monotonic()
    for number, essay in enumerate(essays, 1):
        minutes = (time.monotonic() - started) / 60
        print(f"{essay.stem} ({number} of {len(essays)}, after {minutes:.0f} min)", flush=True)
        renew(essay)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except ValueError as error:
        sys.exit(str(error))
