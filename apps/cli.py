"""The `campaign` command. Exit 0 is done, 1 is refused, and 2 is a wrong command or flag."""

import codecs
import io
import json
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel

from campaigns import Campaign, EntryView, Refused
from campaigns.desk import Desk
from campaigns.language import Voice, user_language
from campaigns.undo import step_text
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


class Language(StrEnum):
    en = "en"
    es = "es"


File = Annotated[Path, typer.Argument(help=say(_("The campaign's file.")), readable=False)]
Json = Annotated[bool, typer.Option("--json", help=say(_("Prints JSON.")))]
Viewer = Annotated[
    str, typer.Option("--as", metavar="VIEWER", help=say(_("gm, players or player:NAME.")))
]
Lang = Annotated[Language | None, typer.Option(help=say(_("The campaign's language.")))]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help=say(_("The GM's page's port.")))]
PlayersPort = Annotated[
    int | None, typer.Option(min=0, max=65535, help=say(_("The players' page's port.")))
]
Lan = Annotated[
    bool,
    typer.Option("--lan", help=say(_("Opens the players' page, alone, to the local network."))),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help=say(_("Opens no browser.")))]


@app.command(help=say(_("Serves your own copy of a played example, made the first time.")))
def demo(
    system: Annotated[str | None, typer.Argument(help=say(_("The game system.")))] = None,
    lang: Lang = None,
    port: Port = None,
    players_port: PlayersPort = None,
    lan: Lan = False,
    no_browser: NoBrowser = False,
) -> None:
    import platformdirs

    from campaigns import examples

    folder = platformdirs.user_data_path("campaign-ledger", appauthor=False) / "demo"
    file = examples.own_copy(folder, system or examples.FIRST, lang or user_language())
    print(say(_("Your copy of the example is {file}", file=str(file))))
    serve(file, port, players_port, lan, no_browser)


@app.command(help=say(_("Makes a campaign. It never overwrites a file.")))
def new(
    file: File,
    system: Annotated[str, typer.Option(metavar="ID", help=say(_("The game system.")))],
    lang: Lang = None,
) -> None:
    language = (lang or Language.en).value
    Campaign.new(file, system, language=language).close()
    print(Voice(language).say(_("Made {file}. “campaign serve” opens it.", file=str(file))))


@app.command(help=say(_("Serves the GM's page and the players' page, until Ctrl+C.")))
def serve(
    file: File,
    port: Port = None,
    players_port: PlayersPort = None,
    lan: Lan = False,
    no_browser: NoBrowser = False,
) -> None:
    from apps import launcher

    launcher.serve(file, port, players_port, lan=lan, browser=not no_browser)


@app.command(help=say(_("Logs lines: all of them, or none.")))
def do(
    file: File,
    lines: Annotated[
        list[str],
        typer.Argument(help=say(_("Each line in its own quotes; - reads standard input."))),
    ],
    as_json: Json = False,
) -> None:
    with Campaign.open(file) as campaign:
        entries = campaign.do(*(_standard_input() if line == "-" else line for line in lines))
        _print_entries(campaign, entries, as_json)


@app.command(help=say(_("Shows the campaign, or one sheet.")))
def show(
    file: File,
    name: Annotated[str | None, typer.Argument(help=say(_("The character or ship.")))] = None,
    at: Annotated[
        int | None, typer.Option(help=say(_("As it was right after this entry.")))
    ] = None,
    viewer: Viewer = "gm",
    as_json: Json = False,
) -> None:
    with Campaign.open(file) as campaign:
        voice = Desk(campaign).voice()
        if name is None:
            view = campaign.view(at, viewer=viewer)
            print(_json(view) if as_json else plain.view_text(view, voice))
        else:
            sheet = campaign.show(name, at, viewer=viewer)
            print(_json(sheet) if as_json else plain.sheet_text(sheet, voice))


@app.command(help=say(_("Lists the story, oldest first.")))
def log(
    file: File,
    who: Annotated[str | None, typer.Option(help=say(_("Entries about this sheet.")))] = None,
    text: Annotated[str | None, typer.Option(help=say(_("Entries with all these words.")))] = None,
    last: Annotated[
        int | None, typer.Option(min=0, help=say(_("Only so many, the latest.")))
    ] = None,
    audit: Annotated[
        bool, typer.Option("--audit", help=say(_("Adds what was undone, and each undo and redo.")))
    ] = False,
    viewer: Viewer = "gm",
    as_json: Json = False,
) -> None:
    with Campaign.open(file) as campaign:
        entries = campaign.log(who=who, text=text, last=last, audit=audit, viewer=viewer)
        _print_entries(campaign, entries, as_json)


@app.command(help=say(_("Takes back the latest step, or more.")))
def undo(
    file: File,
    turn: Annotated[
        bool, typer.Option("--turn", help=say(_("Back to the turn's opening.")))
    ] = False,
    round: Annotated[
        bool, typer.Option("--round", help=say(_("Back to the round's opening.")))
    ] = False,
    to: Annotated[int | None, typer.Option(help=say(_("Leaves this entry as the last.")))] = None,
) -> None:
    if turn + round + (to is not None) > 1:
        raise typer.BadParameter(say(_("Choose one of turn, round and to.")))
    with Campaign.open(file) as campaign:
        step = campaign.undo(turn=turn, round=round, to=to)
        print(Desk(campaign).voice().say(step_text("undo", step)))


@app.command(help=say(_("Reverses one undo, rolling nothing again.")))
def redo(file: File) -> None:
    with Campaign.open(file) as campaign:
        print(Desk(campaign).step("redo", None))


def _standard_input() -> str:
    """As Notepad and PowerShell write it, too."""
    data = sys.stdin.buffer.read()
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "surrogateescape")


def _json(shown: BaseModel | Sequence[BaseModel]) -> str:
    if isinstance(shown, BaseModel):
        return json.dumps(shown.model_dump(mode="json"), ensure_ascii=False)
    return f"[{', '.join(map(_json, shown))}]"


def _print_entries(campaign: Campaign, entries: list[EntryView], as_json: bool) -> None:
    voice = Desk(campaign).voice()
    if as_json:
        print(_json(entries))
    else:
        lines = [plain.entry_text(entry, voice) for entry in entries]
        print("\n".join(lines) or voice.say(_("There are no such entries.")))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="campaign")
    except Refused as refused:
        sys.exit(str(refused))
