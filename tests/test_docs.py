"""The manual's examples run, and its links lead somewhere."""

import random
import re
from pathlib import Path

import pytest

from campaigns import Campaign, systems

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def having(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@having("lines")
def test_lines_can_be_played(page, file):
    system = page.stem if page.stem in systems.installed() else "freeform"
    script = "".join(blocks(page, "lines"))
    with Campaign.new(file, system, rng=random.Random(1)) as campaign:
        assert len(campaign.do(script)) == len(script.splitlines())


@having("python")
def test_python_examples_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})
    assert list(tmp_path.glob("*.campaign"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
