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
    """`catan panels` on a port of its own, which keeps its token in `folder`."""

    def __init__(self, folder: str, *options: str) -> None:
        catan = Path(sys.executable).with_name("catan")
        self.command = [str(catan), "panels", f"--port={free_port()}", "--no-browser", *options]
        self.environment = os.environ | {"JUPYTER_RUNTIME_DIR": folder}

    def start(self) -> None:
        """Start it, or start it again, and note the `address` that it prints."""
        self.process = subprocess.Popen(
            self.command, env=self.environment, stdout=subprocess.PIPE, text=True
        )
        assert self.process.stdout
        printed = re.search(r"http://\S+", self.process.stdout.readline())
        if not printed:
            raise RuntimeError(f"{self.command} printed no address")
        self.address = printed[0]

    def stop(self) -> None:
        with self.process:
            self.process.terminate()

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
