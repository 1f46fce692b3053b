"""Campaigns stored in format 1 open to the state that they had. Never make these files again."""

import gzip
import json
from pathlib import Path

import pytest

from campaigns import Campaign

HERE = Path(__file__).parent
pytestmark = pytest.mark.parametrize(
    "system", ["csystem", "darlands", "freeform", "mothership", "nuizar"]
)
SHEET = {"name", "npc", "hidden", "player", "pools", "stats", "conditions", "due", "xp", "level"}


def facts(sheets):
    return [{key: sheet[key] for key in SHEET & set(sheet)} for sheet in sheets]


def state(campaign):
    """Facts alone: wording may change, and Views may gain keys."""
    view = campaign.view()
    sheets = [*view.characters, *view.ships, *view.retired]
    return {
        "sheets": facts(sheet.model_dump(mode="json") for sheet in sheets),
        "when": [view.session, view.day, view.combat and view.combat.round],
        "story": [
            [entry.line, [[list(roll.faces), roll.total] for roll in entry.rolls]]
            for entry in campaign.log()
        ],
        "audit": len(campaign.log(audit=True)),
        "players": campaign.view(viewer="players").entries,
    }


@pytest.fixture
def campaign(system, file):
    file.write_bytes(gzip.decompress((HERE / f"{system}.campaign.gz").read_bytes()))
    with Campaign.open(file) as opened:
        yield opened


def test_it_opens_to_the_same_state_and_can_be_played_on(campaign, system):
    written = json.loads((HERE / f"{system}.json").read_text(encoding="utf-8"))
    written["sheets"] = facts(written["sheets"])
    assert state(campaign) == written
    assert campaign.verify().sound
    campaign.redo()
    assert campaign.log()[-1].line == "note undone"
    campaign.undo()
    campaign.insert(2, "note inserted")
    assert state(campaign)["sheets"] == written["sheets"]
