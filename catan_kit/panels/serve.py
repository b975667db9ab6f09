"""`catan panels`: the panels through Voilà, for this user on this machine only.

Voilà starts a kernel for each page that is opened. The kernel keeps nothing that matters, since
keeping.js holds the state in the browser, so it can be ended at any time.
"""

import hashlib
import logging
import os
import re
import secrets
import tempfile
import threading
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from ipykernel.kernelspec import write_kernel_spec
from jupyter_core.paths import jupyter_path, jupyter_runtime_dir, secure_write
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila

_TIME_TO_CONNECT = timedelta(minutes=2)  # enough for the slowest page
_TEMPLATE = "voila/templates/lab/index.html.j2"
_HERE = Path(__file__).parent
_SCRIPTS = ("keeping.js", "connection.js", "handling.js")


def serve(port: int, browser: bool, idle_minutes: float) -> None:
    """Print the page's address, and serve it until Ctrl-C. A busy port gives way to a free one."""
    token = _token()

    class Server(Voila):  # type: ignore[misc]
        def init_handlers(self) -> list[Any]:
            return [("/login", _NoToken), *super().init_handlers()]

        def launch_browser(self) -> None:
            """Voilà calls this once it is listening. Its own would leave the token out."""
            address = f"{self.connection_url}?token={token}"
            print(f"The panels are at {address}\nStop them with Ctrl-C.", flush=True)
            if browser:
                way_in = _redirect_file(Path(folder), address).as_uri()
                threading.Thread(target=webbrowser.open, args=[way_in], daemon=True).start()

    with tempfile.TemporaryDirectory() as folder:
        notebook = _write_files(Path(folder))
        os.environ["JUPYTER_PATH"] = folder
        # A page that asks after its ended kernel gets a 404, which is no news to the player.
        for log in ("tornado.access", "tornado.general"):
            logging.getLogger(log).setLevel(logging.ERROR)
        Server.launch_instance([str(notebook)], config=_settings(port, token, idle_minutes))


def _settings(port: int, token: str, idle_minutes: float) -> Config:
    settings = Config()
    settings.Voila.config_file_paths = []  # any voila.json there would override all of these
    settings.Voila.ip = "127.0.0.1"
    settings.Voila.port = port
    settings.Voila.token = token
    # The page drops the token for a cookie, which must outlast a restart as the token does.
    settings.Voila.cookie_secret = hashlib.sha256(f"cookie {token}".encode()).digest()
    settings.Voila.open_browser = True
    settings.Voila.log_level = logging.ERROR
    # Jupyter's own error pages cannot be drawn under Voilà. Each try would print a traceback, as
    # when a page wakes from sleep and calls for its ended kernel.
    error_page = jinja2.FunctionLoader(lambda _: "{{ status_code }} {{ status_message }}")
    settings.Voila.tornado_settings = {
        "allow_remote_access": False,  # so it checks the Host
        "jinja2_env": jinja2.Environment(loader=error_page, autoescape=True),
    }
    settings.VoilaConfiguration.prelaunch_hook = _allow_shutdown
    settings.VoilaConfiguration.multi_kernel_manager_class = _Kernels
    idle_seconds = max(1, round(60 * idle_minutes))
    settings.MappingKernelManager.cull_idle_timeout = idle_seconds
    settings.MappingKernelManager.cull_interval = min(idle_seconds, 5)
    settings.MappingKernelManager.cull_connected = True
    # A restarted kernel would have no panels in it, and its page would never learn of that.
    settings.KernelRestarter.restart_limit = 0
    return settings


def _redirect_file(folder: Path, address: str) -> Path:
    """A page that leads to the address. Other users can read a command line, but not this file."""
    file = folder / "open.html"
    with secure_write(str(file)) as only_for_this_user:
        only_for_this_user.write(
            f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={address}">'
            f'<a href="{address}">Open the panels</a>'
        )
    return file


def _allow_shutdown(request: Any, **_: object) -> None:
    """Set the cookie without which a closing page's request to end its kernel is refused."""
    request.xsrf_token  # noqa: B018 (reading it sets the cookie)


class _NoToken(RequestHandler):
    """In place of Jupyter's login page, whose advice does not work for this server."""

    def get(self) -> None:
        self.set_status(403)
        self.finish(
            "Open the whole address that “catan panels” printed, with its token. "
            "After that, this browser opens links to the panels too."
        )


class _Kernels(AsyncMappingKernelManager):
    """Also ends a kernel whose page went without a word, as in a crash or an early reload."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.once_connected: set[str] = set()

    def notify_connect(self, kernel_id: str) -> None:
        self.once_connected.add(kernel_id)
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        kernel = self.kernel_model(kernel_id)  # type: ignore[no-untyped-call]
        quiet_for = datetime.now(UTC) - datetime.fromisoformat(kernel["last_activity"])
        had_its_chance = kernel_id in self.once_connected or quiet_for > _TIME_TO_CONNECT
        if had_its_chance and not kernel["connections"]:
            await self.shutdown_kernel(kernel_id)  # type: ignore[no-untyped-call]
        else:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]


def _token() -> str:
    """This user's token. It outlives the server, so that open pages and kept links still work."""
    file = Path(jupyter_runtime_dir(), "catan-panels-token")
    token = secrets.token_hex(24)
    with suppress(OSError):  # with nowhere to keep one, each run has its own
        kept = file.read_text("ascii", "replace").strip() if file.exists() else ""
        if re.fullmatch(r"[0-9a-f]{48}", kept):
            return kept
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with secure_write(str(file)) as only_for_this_user:
            only_for_this_user.write(token)
    return token


def _write_files(folder: Path) -> Path:
    """Put a kernel, a template and a notebook where Voilà will look. Returns the notebook."""
    # A kernel of our own, so that the page runs on this interpreter whatever the user has.
    # Its warnings are for whoever runs kernels across a network, and this one is on loopback.
    write_kernel_spec(folder / "kernels/catan", extra_arguments=["--log-level=ERROR"])
    template = folder / _TEMPLATE
    template.parent.mkdir(parents=True)
    template.write_text(_template(), encoding="utf-8")
    metadata = {"kernelspec": {"name": "catan", "display_name": "Catan", "language": "python"}}
    cell = nbformat.v4.new_code_cell("from catan_kit.panels._page import served\nserved()")
    notebook = folder / "served" / "Catan at the table.ipynb"  # Voilà serves files from its folder
    notebook.parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), notebook)
    return notebook


def _template() -> str:
    """Voilà's own page with ours added, and without the icon font that it fetches from elsewhere."""
    stock = next(path for path in map(Path, jupyter_path(_TEMPLATE)) if path.is_file())
    offline = re.sub(r'<link [^>]*href="https:[^>]*>', "", stock.read_text("utf-8"))
    banner = (_HERE / "page.html").read_text("utf-8")
    script = "\n".join((_HERE / name).read_text("utf-8") for name in _SCRIPTS)
    ours = "{% raw %}" + f"{banner}<script>{{ {script} }}</script>" + "{% endraw %}"
    panels = '<div id="rendered_cells"'
    return offline.replace(panels, ours + panels)
