"""What has to be measured in a fresh process. Each prints its figures as JSON."""

import json
import re
import sqlite3
import sys
import time
from pathlib import Path


def peak_memory():
    # getrusage would report the parent's peak, which survives fork and exec.
    status = Path("/proc/self/status")
    if status.exists():
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1])
    import psutil

    memory = psutil.Process().memory_info()
    return getattr(memory, "peak_wset", memory.rss)


class Stopwatch(dict):
    def time(self, name, work):
        start = time.perf_counter()
        result = work()
        self[name] = time.perf_counter() - start
        self[f"{name} memory"] = peak_memory()
        return result


def _imported():
    """Imports cost the same at every size, so they would only flatter a ratio."""
    from campaigns import Campaign, systems

    systems.load("mothership")
    return Campaign


def everyday(watch, path):
    def opened():
        campaign = kind.open(path)
        campaign.view()
        return campaign

    kind = _imported()
    with watch.time("open", opened) as campaign:
        watch.time("log", lambda: campaign.log(last=50))
        watch.time("entry", lambda: campaign.do("save Okafor fear dice=98,5"))
        watch.time("undo", campaign.undo)


def replay(watch, path):
    """The file has no snapshots, so opening it folds every event."""
    kind = _imported()
    watch.time("replay", lambda: kind.open(path, read_only=True)).close()


def scan(watch, path, parser):
    from pydantic_core import from_json

    loads = {"json": json.loads, "pydantic": from_json}[parser]

    def decode_all():
        for _topic, state in connection.execute("SELECT topic, state FROM stored_events"):
            loads(state)

    connection = sqlite3.connect(path)
    watch.time("replay", decode_all)
    connection.close()


if __name__ == "__main__":
    stopwatch = Stopwatch()
    {"everyday": everyday, "replay": replay, "scan": scan}[sys.argv[1]](stopwatch, *sys.argv[2:])
    print(json.dumps(stopwatch))
