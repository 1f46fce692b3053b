"""Freezes a campaign of each system in today's format: `python -m tests.frozen.freeze`.

Each is the system's example, and after it an undo, a redo, a correction, an import and a
portrait. A system that has been frozen in this format is left as it is.
"""

import gzip
import json
import tempfile
from pathlib import Path

from campaigns import Campaign, examples, systems
from ledger import snapshots
from ledger.journal import FORMAT

SHEET = {"name", "npc", "hidden", "player", "pools", "stats", "conditions", "due", "xp", "level"}
PICTURE = "data:image/gif;base64,R0lGODlhAQABAAAAACw="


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


def freeze(system, folder):
    packed, expected = folder / f"{system}.campaign.gz", folder / f"{system}.json"
    if packed.exists() or expected.exists():
        raise FileExistsError(f"{system} is frozen already, and is left as it is.")
    with tempfile.TemporaryDirectory() as aside:
        file = Path(aside, "frozen.campaign")
        with Campaign.new(file, system) as campaign:
            _play(campaign, system)
            written = state(campaign)
        folder.mkdir(exist_ok=True)
        packed.write_bytes(gzip.compress(file.read_bytes(), mtime=0))
    expected.write_bytes(_as_json(written).encode())


def _play(campaign, system):
    examples.play(campaign, examples.script(system, "en"))
    while campaign.view().version < snapshots.INTERVAL:  # So that a snapshot is frozen too.
        campaign.do("note filler")
        campaign.undo()
    note, _roll = campaign.do("note first", "roll 2d6 dice=3,4")
    campaign.undo()
    campaign.redo()
    campaign.amend(note.n, "note amended secret")
    campaign.import_(b"who,expression,faces\nGuest,1d20+1,12\n", "rolls")
    first = campaign.view().characters[0].name
    campaign.do(f'portrait "{first}" {PICTURE} post=https://forum.example/1')
    campaign.do("note undone")
    campaign.undo()


def _as_json(written):
    """A line for each sheet and each entry."""

    def lines(value):
        if not isinstance(value, list):
            return json.dumps(value)
        return "[\n  " + ",\n  ".join(json.dumps(e, ensure_ascii=False) for e in value) + "\n ]"

    return "{\n" + ",\n".join(f' "{key}": {lines(each)}' for key, each in written.items()) + "\n}\n"


if __name__ == "__main__":
    for name in systems.installed():
        try:
            freeze(name, Path(__file__).parent / f"format_{FORMAT}")
            print(f"{name} is now frozen.")
        except FileExistsError as refusal:
            print(refusal)
