import re
from pathlib import Path

from rules import api


def test_the_manual_lists_exactly_the_public_names():
    page = (Path(__file__).parents[2] / "docs" / "own-system.md").read_text(encoding="utf-8")
    rows = "".join(line for line in page.splitlines() if line.startswith("|"))
    listed = set(re.findall(r"`(\w+)`", rows)) - {"Annotated", "group", "decide"}
    assert listed == set(api.__all__)
