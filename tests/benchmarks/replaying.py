"""Every event folded from the first, beside a raw scan that only decodes their JSON."""

import sqlite3
from contextlib import closing, contextmanager
from statistics import median

from tests.benchmarks.measuring import Row, megabytes, probed, ratio


@contextmanager
def _without_snapshots(bench, size):
    with bench.copy(size) as path:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("DELETE FROM snapshots")
        yield path


def rows(bench):
    with _without_snapshots(bench, bench.smallest) as path:
        small = probed("replay", path)
    with _without_snapshots(bench, bench.largest) as path:
        probes = ("replay", path), ("scan", path, "json"), ("scan", path, "pydantic")
        runs = [[probed(*each) for each in probes] for _round in range(bench.times(3))]
    ours, raw, native = (median(run["replay"] for run in each) for each in zip(*runs, strict=True))
    yield ratio(f"Full replay of {bench.largest:,}", ours, raw, "raw scan with `json.loads`", 4)
    yield ratio("… beside a faster parser", ours, native, "raw scan with pydantic's own", 4)
    peaks = runs[0][0]["replay memory"], small["replay memory"]
    yield ratio("… its peak memory", *peaks, f"at {bench.smallest:,}", 1.1, megabytes)
    size = bench.campaign(bench.largest).stat().st_size
    yield Row("… the file", f"{megabytes(size)}, {size / bench.largest:,.0f} bytes an entry")
