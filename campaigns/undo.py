"""Finds the journal record that each kind of undo, or a redo, goes back to."""

from contextlib import suppress
from typing import Literal, get_args

from campaigns.entries import Details
from campaigns.views.models import StepView
from ledger.history import History
from ledger.journal import Entry, JournalRecord
from rules.core.text import Refusal, Text, _, plural
from rules.core.world import World

Kind = Literal["undo", "turn", "round", "redo"]


def target(kind: Kind, history: History, tip: JournalRecord, world: World) -> int:
    if kind in ("turn", "round"):
        return _opening(history, tip.head, world, of_round=kind == "round")
    version = tip.undo if kind == "undo" else tip.redo
    if version is None:
        raise Refusal(
            _("There is nothing to undo.") if kind == "undo" else _("There is nothing to redo.")
        )
    return version


def cut(history: History, tip: JournalRecord, number: int) -> int:
    count = history.link(tip.head).number
    if not 0 <= number <= count:
        raise Refusal(_("There is no entry {n}: the story has {count}.", n=number, count=count))
    if number == count:
        raise Refusal(_("There is nothing to undo."))
    return history.place(tip.head, number).version


def _opening(history: History, head: int, world: World, *, of_round: bool) -> int:
    """The entry that opened the present turn or round or, if it is the last, the one before.

    Of several combats, the one that moved on last is meant.
    """
    combats = {combat.id for combat in world.combats}
    if not combats:
        raise Refusal(_("There is no combat under way."))
    for entry in history.story(head):
        details = Details.of(entry)
        if combats.isdisjoint(turn.combat for turn in details.turns):
            break
        if opened := [combat for combat in details.opens if combat in combats]:
            combats = {opened[-1]}
            if entry.version != head and (details.opens[opened[-1]] or not of_round):
                return entry.version
    raise Refusal(_("Nothing has happened in this combat yet. A plain undo takes back its start."))


def step_between(history: History, head: int, other: int) -> StepView:
    near, far = sorted((history.link(head), history.link(other)), key=lambda link: link.number)
    line = Details.of(far).line if isinstance(far, Entry) else ""
    return StepView(entries=far.number - near.number, line=line)


def steps(history: History, tip: JournalRecord, world: World) -> dict[str, StepView]:
    possible = {}
    for kind in get_args(Kind):
        with suppress(Refusal):
            other = history.record(target(kind, history, tip, world)).head
            possible[kind] = step_between(history, tip.head, other)
    return possible


def step_text(kind: str, step: StepView) -> Text:
    if kind == "redo":
        return plural(
            "Brought back: {line}",
            "Brought back {count} entries, ending with: {line}",
            count=step.entries,
            line=step.line,
        )
    return plural(
        "Took back: {line}",
        "Took back {count} entries, ending with: {line}",
        count=step.entries,
        line=step.line,
    )
