"""Runs `campaign serve` as a user would, on loopback."""

import signal
import subprocess
import sys
from contextlib import suppress

import psutil

CAMPAIGN = [sys.executable, "-P", "-m", "apps"]
ANY_PORTS = ["--port", "0", "--players-port", "0"]


class Served:
    def __init__(self, *arguments, command=CAMPAIGN, ports=ANY_PORTS, **options):
        self.process = subprocess.Popen(
            [*command, *arguments, "--no-browser", *ports],
            stdout=subprocess.PIPE,
            text=True,
            **options,
        )
        self.urls = {}
        for line in self.process.stdout:
            label, _colon, url = line.strip().partition(": ")
            self.urls[label] = url
            if label == "Players":
                break
        self.gm, self.players = self.urls["GM"], self.urls["Players"]

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kernels(self):
        found = []
        for each in self.family():
            with suppress(psutil.Error):
                found += [each] * ("ipykernel_launcher" in each.cmdline())
        return found

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        self.process.stdout.close()
        return self.process.wait(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
