"""Entries and rolls as flat dicts, one to a row, for `pandas.DataFrame`."""

from datetime import datetime
from typing import Any

from campaigns.queries.reading import Reading
from campaigns.views.narration import Narrated


def _where(entry: Narrated) -> dict[str, Any]:
    view = entry.view
    return {
        "n": view.n,
        "time": datetime.fromisoformat(view.time),
        "session": view.session,
        "combat": entry.combats[0] if entry.combats else None,
    }


def entry_records(reading: Reading) -> list[dict[str, Any]]:
    return [
        {
            **_where(entry),
            "who": sorted(entry.names[key] for key in entry.gist.about),
            "kinds": sorted(entry.gist.kinds),
            **entry.view.model_dump(include={"line", "text", "secret", "forced"}),
        }
        for entry in reading.entries
    ]


def roll_records(reading: Reading) -> list[dict[str, Any]]:
    return [
        {**_where(entry), **roll.model_dump(mode="json")}
        for entry in reading.entries
        for roll in entry.view.rolls
    ]
