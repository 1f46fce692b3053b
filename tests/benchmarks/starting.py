"""`campaign do` as a whole process, beside one that only imports the three main libraries."""

import subprocess
import sys
from functools import partial

from tests.benchmarks.measuring import ROOT, Row, alternated, python, ratio

JUPYTER = {"IPython", "anywidget", "ipykernel", "ipywidgets", "jupyter_core", "tornado", "voila"}
# Two of the three packages load next to nothing until one of their parts is asked for.
BARE = "import pydantic, eventsourcing, typer"
USABLE = "from pydantic import BaseModel, Field; import eventsourcing.sqlite, typer"


def rows(bench):
    with bench.copy(bench.nearest(10_000)) as path:
        do = ("-m", "apps", "do", path, "check Okafor speed")
        imported = _imported_by(do)  # It also leaves the bytecode compiled.
        works = (partial(python, *each) for each in (do, ("-c", USABLE), ("-c", BARE)))
        whole, usable, bare = alternated(bench.times(15), *works)
    yield ratio("`campaign do` as a whole process", whole, usable, f"`{USABLE}`", 2)
    yield ratio("… beside the bare packages", whole, bare, f"`{BARE}`", 2)
    jupyter = sorted(imported & JUPYTER)
    yield Row(
        "… Jupyter's packages among them", ", ".join(jupyter) or "none", "", "none", not jupyter
    )


def _imported_by(arguments):
    command = [sys.executable, "-X", "importtime", *map(str, arguments)]
    report = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stderr
    return {line.split("|")[-1].strip().split(".")[0] for line in report.splitlines()}
