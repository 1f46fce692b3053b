"""The archive, a spreadsheet of rolls, and the chronicle. All but the archive come from a View."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from campaigns.connection import Connection
from campaigns.exchange.safety import check_is_no_campaign
from campaigns.language import Voice
from campaigns.queries.reading import Reading
from campaigns.views.models import EntryView
from campaigns.views.narration import Narrated
from campaigns.views.text import entry_marks
from ledger import archive
from ledger.audit import Progress, stored_records
from ledger.sqlite import written_aside
from rules.core.text import Key, Named, Refusal, _

SUFFIXES = {"archive": ".jsonl", "csv": ".csv", "markdown": ".md", "bbcode": ".txt"}
_COLUMNS = (
    *(Key("entry"), Key("when"), Key("session"), Key("who"), Key("player"), Key("why")),
    *(Key("expression"), Key("dice"), Key("total"), Key("target"), Key("outcome"), Key("secret")),
)


def export(
    connection: Connection,
    reading: Reading,
    out: Path,
    format: str,
    *,
    replace: bool,
    progress: Progress,
) -> None:
    if format not in SUFFIXES:
        raise Refusal(_("It can be: {choices}.", choices=list(SUFFIXES)))
    if format == "archive" and not reading.sight.gm:
        raise Refusal(_("The archive holds every secret, so it is the GM's alone."))
    check_is_no_campaign(out)
    head, voice = reading.present.tip.head, reading.voice
    entries = _watched(reading, head, progress)
    chunks: Iterable[str]
    if format == "archive":
        records = stored_records(connection.ledger.store, progress)
        chunks = (f"{line}\n" for line in archive.lines(records))
    elif format == "csv":
        chunks = as_csv(_roll_rows(entries, voice), voice.language)
    else:
        chunks = _chronicle(connection.name(reading.world()), entries, _MARKUPS[format], voice)
    with (
        written_aside(out, replace=replace) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        file.writelines(chunks)


def _watched(reading: Reading, head: int, progress: Progress) -> Iterator[Narrated]:
    count = reading.story.history.link(head).number_for(reading.sight.keys)
    for entry in reading.story.onwards(head, 0, reading.sight, reading.voice.language):
        if (entry.view.n or 0) % 100 == 0:
            progress(entry.view.n or 0, count)
        yield entry


def as_csv(rows: Iterable[Sequence[str | int | None]], language: str) -> Iterator[str]:
    """As Excel expects it: with a byte-order mark and, where decimals take a comma, semicolons."""
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=";" if language == "es" else ",").writerow(map(_as_text, row))
        yield line.getvalue()


def _as_text(cell: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@＝＋－＠]", cell) else cell


def _roll_rows(entries: Iterable[Narrated], voice: Voice) -> Iterator[Sequence[str | int | None]]:
    yield [voice.say(key) for key in _COLUMNS]
    for view in (entry.view for entry in entries):
        when = f"{datetime.fromisoformat(view.time).astimezone():%Y-%m-%d %H:%M:%S}"
        for roll in view.rolls:
            secret = voice.say(_("yes")) if roll.secret else ""
            faces, outcome = " ".join(map(str, roll.faces)), voice.say(Named(roll.outcome or ""))
            where = view.n, when, view.session, roll.who, roll.player, roll.purpose
            yield [*where, roll.expression, faces, roll.total, roll.target, outcome, secret]


@dataclass(frozen=True)
class Markup:
    escape: Callable[[str], str]
    title: str
    heading: str
    bold: str
    aside: str


_MARKUPS = {
    "markdown": Markup(
        lambda text: re.sub(r"[\\`*_{}\[\]<>#|~&!$]", r"\\\g<0>", text),
        *("# {}", "## {}", "**{}**", "*({})*"),
    ),
    # Forums share no escape. A zero-width space breaks a tag in all of them, and does not show.
    "bbcode": Markup(
        lambda text: re.sub(r"\[(?![\d(+−-])", "[\u200b", text),
        *("[b][u]{}[/u][/b]", "[b][u]{}[/u][/b]", "[b]{}[/b]", "[i]({})[/i]"),
    ),
}


def _chronicle(
    name: str, entries: Iterable[Narrated], markup: Markup, voice: Voice
) -> Iterator[str]:
    yield markup.title.format(markup.escape(name)) + "\n"
    session = 0
    for entry in entries:
        if entry.view.session != session:
            session = entry.view.session
            yield f"\n{markup.heading.format(voice.say(_('Session {number}', number=session)))}\n"
        yield f"\n{' '.join(_paragraph(entry.view, markup, voice))}\n"


def _paragraph(entry: EntryView, markup: Markup, voice: Voice) -> Iterator[str]:
    yield markup.bold.format(entry.n)
    yield from (markup.aside.format(markup.escape(voice.say(mark))) for mark in entry_marks(entry))
    for sentence in entry.sentences:
        yield markup.escape(sentence.text)
        if sentence.working:
            yield markup.aside.format(markup.escape(sentence.working))
