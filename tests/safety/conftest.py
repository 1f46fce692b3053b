import random
import sys

import pytest

from apps import cli
from campaigns import Campaign


@pytest.fixture(autouse=True)
def backups(tmp_path_factory, monkeypatch):
    """Lists the automatic backups, oldest first."""
    folder = tmp_path_factory.mktemp("backups")
    monkeypatch.setenv("CAMPAIGN_BACKUPS", str(folder))
    return lambda: sorted(folder.glob("*/*"))


@pytest.fixture
def played(address):
    """It has a snapshot, a secret, a correction, and an undo that can still be redone."""
    with Campaign.new(address, "freeform", rng=random.Random(7)) as campaign:
        campaign.do("add Íñigo health=900 player=Ana", 'note "The miller did it" secret')
        campaign.do(*["damage Íñigo 1d6"] * 100, 'note "Snow ☃"')
        campaign.amend(101, "damage Íñigo 2")
        campaign.do("xp Íñigo 5", "xp Íñigo 7")
        campaign.undo()
        campaign.undo()
        campaign.redo()
        yield campaign


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `campaign` in this process, and gives all that it said."""

    def run(*arguments, refused=False):
        monkeypatch.setattr(sys, "argv", ["campaign", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        code = stop.value.code
        assert isinstance(code, str) if refused else not code, code
        return "".join(capsys.readouterr()) + (code or "")

    return run
