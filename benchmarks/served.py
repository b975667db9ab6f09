"""The real panel server on loopback, and a browser to look at it with. The tests use these too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page

PATIENCE_MS = 180_000  # for a page to load, which may compile the models on a busy machine


def chromium() -> str | None:
    return next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(port: int, server: "subprocess.Popen[bytes]") -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if server.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(f"{server.args!r} did not start")


class Server:
    """`catan panels` on a port of its own. It runs in `folder`, and keeps its token there."""

    def __init__(self, folder: str | Path, *options: str) -> None:
        catan = Path(sys.executable).with_name("catan")
        self.command = [str(catan), "panels", f"--port={free_port()}", "--no-browser", *options]
        self.folder = Path(folder)
        self.environment = os.environ | {"JUPYTER_RUNTIME_DIR": str(folder)}
        self.terminal = self.folder / "terminal.txt"  # all that it has printed

    def start(self) -> None:
        """Start it, or start it again, and note the `address` that it prints."""
        with self.terminal.open("w") as terminal:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.environment,
                stdout=terminal,
                stderr=terminal,
            )
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (printed := re.search(r"are at (\S+)\n", self.printed())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"{self.command} printed no address: {self.printed()}")
            time.sleep(0.1)
        self.address = printed[1]

    def printed(self) -> str:
        return self.terminal.read_text("utf-8", "replace")

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_MS / 1000)
        finally:
            self.process.kill()

    def kernels(self) -> list[psutil.Process]:
        running = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):  # it has just ended
                if "ipykernel_launcher" in child.cmdline():
                    running.append(child)
        return running


@contextmanager
def panels(*options: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, *options)
        server.start()
        try:
            yield server
        finally:
            server.stop()


def wait_for_panels(page: Page) -> None:
    """Wait until the page has brought back what was entered, and takes entries."""
    page.locator("html.catan-ready").wait_for(timeout=PATIENCE_MS)


def edit(server: Server, page: Page, panel: str, label: str, text: str) -> list[float]:
    """Seconds from Enter to a new answer: by the clock, of all processes' CPU, and of the kernel's."""
    page.get_by_label(label, exact=True).fill(text)
    answer = f"document.querySelector('.{panel} .answer').innerHTML"
    page.evaluate(f"window.before = {answer}, 0")
    page.wait_for_timeout(500)  # for the browser to finish drawing what was typed
    everything, kernels = psutil.Process().children(recursive=True), server.kernels()

    def clocks() -> list[float]:
        return [time.perf_counter(), _cpu_seconds(everything), _cpu_seconds(kernels)]

    before = clocks()
    page.keyboard.press("Enter")
    page.wait_for_function(f"{answer} != window.before", timeout=PATIENCE_MS)
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    seconds = 0.0
    for process in processes:
        with suppress(psutil.Error):  # it has just ended
            times = process.cpu_times()
            seconds += times.user + times.system
    return seconds
