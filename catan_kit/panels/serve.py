"""`catan panels`: the panels through Voilà, on this machine only."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from ipykernel.kernelspec import write_kernel_spec
from jupyter_core.paths import jupyter_path

_TEMPLATE = "voila/templates/lab/index.html.j2"
# ipywidgets does not tie a slider's label to its handle, which is what a screen reader is on.
_LABEL_SLIDERS = """<script>addEventListener("focusin", ({target}) => {
  const label = target.closest(".widget-slider")?.querySelector("label");
  if (label) target.ariaLabel = label.textContent;
});</script>"""


def _offline_template() -> str:
    """Voilà's own page, without the icon font that it would fetch from another host."""
    stock = next(path for path in map(Path, jupyter_path(_TEMPLATE)) if path.is_file())
    return re.sub(r'(\s*<link [^>]*href="https:[^>]*>)+', _LABEL_SLIDERS, stock.read_text("utf-8"))


def serve(port: int, browser: bool) -> int:
    with tempfile.TemporaryDirectory() as folder:
        # A kernel of our own, so that the page runs on this interpreter whatever the user has.
        write_kernel_spec(Path(folder, "kernels/catan"))
        template = Path(folder, _TEMPLATE)
        template.parent.mkdir(parents=True)
        template.write_text(_offline_template(), encoding="utf-8")
        metadata = {"kernelspec": {"name": "catan", "display_name": "Catan", "language": "python"}}
        cell = nbformat.v4.new_code_cell("from catan_kit import panels\npanels.page()")
        page = Path(folder, "Catan at the table.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), page)
        options = ["--Voila.ip=127.0.0.1", f"--port={port}", *["--no-browser"] * (not browser)]
        command = [sys.executable, "-m", "voila", str(page), *options]
        with subprocess.Popen(command, env=os.environ | {"JUPYTER_PATH": folder}) as server:
            for ending in (signal.SIGINT, signal.SIGTERM):
                signal.signal(ending, lambda *_: server.terminate())
            return max(0, server.wait())
