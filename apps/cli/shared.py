"""What the commands have in common."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel

from campaigns import Campaign, EntryView
from campaigns.desk import Desk
from campaigns.language import Voice, user_language
from campaigns.views import text as plain
from rules.core.text import _

say = Voice(user_language()).say
app = typer.Typer(
    help=say(_("Keeps a tabletop campaign: every roll, wound and rest, with undo and replay.")),
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


File = Annotated[Path, typer.Argument(help=say(_("The campaign's file.")), readable=False)]
Json = Annotated[bool, typer.Option("--json", help=say(_("Prints JSON.")))]
Viewer = Annotated[
    str, typer.Option("--as", metavar="VIEWER", help=say(_("gm, players or player:NAME.")))
]
At = Annotated[int | None, typer.Option(help=say(_("As it was right after this entry.")))]


def voice_of(campaign: Campaign) -> Voice:
    return Desk(campaign).voice()


def as_json_text(shown: BaseModel | Sequence[BaseModel]) -> str:
    if isinstance(shown, BaseModel):
        return json.dumps(shown.model_dump(mode="json"), ensure_ascii=False)
    return f"[{', '.join(map(as_json_text, shown))}]"


def print_entries(campaign: Campaign, entries: list[EntryView], as_json: bool) -> None:
    voice = voice_of(campaign)
    if as_json:
        print(as_json_text(entries))
    else:
        lines = [plain.entry_text(entry, voice) for entry in entries]
        print("\n".join(lines) or voice.say(_("There are no such entries.")))
