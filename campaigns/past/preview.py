"""What a correction does, told to the GM."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from campaigns.entries import Details
from campaigns.errors import message
from campaigns.language import Voice
from campaigns.past.correction import Retold
from campaigns.views.changes import differences
from campaigns.views.models import EntryView
from campaigns.views.narration import narrate
from campaigns.views.reports import ChangedEntry, CorrectionView, DieView, ImpossibleEntry
from campaigns.views.sight import GM
from campaigns.views.story import Story
from ledger.journal import Entry
from rules.core.dice.grammar import FUDGE
from rules.core.dice.source import TOTAL, Drawn
from rules.core.sheets import Sheet
from rules.core.text import Joined, Named, Refusal, Text, _
from rules.core.world import World


def preview(
    fates: Sequence[Retold], story: Story, head: int, worlds: tuple[World, World], voice: Voice
) -> CorrectionView:
    olds = [fate.old for fate in fates if fate.old]
    was = {
        each.view.n: each.view
        for each in islice(story.entries(head, GM, voice.language, len(olds)), len(olds))
    }
    changed, impossible, needed = [], [], []
    for fate in fates:
        old = was[fate.old.number] if fate.old else None
        if fate.refusal and old:
            why = message(fate.refusal, voice)
            impossible.append(ImpossibleEntry(n=old.n or 0, line=old.line or "", why=why))
            continue
        new = _told(fate, voice)
        if fate is fates[0] or fate.unrolled or _outcome(old) != _outcome(new):
            changed.append(_change(old, new, unrolled=bool(fate.unrolled)))
        n = fate.old.number if fate.old else None
        for die in fate.needed:
            face = None if die.key in fate.unrolled else die.face
            needed.append(_die(die, face, n, worlds, voice))
    unused = [_die(die, die.face, entry.number, worlds, voice) for entry, die in _let_go(fates)]
    return CorrectionView(
        changed=tuple(changed),
        sheets=tuple(differences(*worlds, GM, voice.language)),
        needed=tuple(needed),
        unused=tuple(unused),
        impossible=tuple(impossible),
        later=len(fates) - 1,
        notice=voice.say(fates[0].notice) if fates[0].notice else "",
    )


def check_nothing_is_lost(view: CorrectionView) -> None:
    if view.impossible:
        listed = Joined([f"  {each.n}  {each.line}: {each.why}" for each in view.impossible], "\n")
        problem = _("These later entries could no longer happen. Drop them, or mend them first:")
        raise Refusal(Text("{problem}\n{listed}", {"problem": problem, "listed": listed}))


def _told(fate: Retold, voice: Voice) -> EntryView | None:
    if fate.new is None or (decided := fate.decided) is None:
        return None
    return narrate(fate.new, decided.events, decided.before, decided.after, GM, voice.language).view


def _outcome(entry: EntryView | None) -> object:
    """What was said and rolled. Running totals are left out: those are the sheets' changes."""
    if entry is None:
        return None
    rolls = [(roll.faces, roll.total, roll.target, roll.outcome) for roll in entry.rolls]
    return [each.text for each in entry.sentences], rolls, entry.secret, entry.to


def _change(old: EntryView | None, new: EntryView | None, *, unrolled: bool) -> ChangedEntry:
    return ChangedEntry(
        n=old.n if old else None,
        new_n=new.n if new else None,
        before=old,
        after=None if unrolled else new,
        unrolled=unrolled,
    )


def _let_go(fates: Sequence[Retold]) -> Iterator[tuple[Entry, Drawn]]:
    """Old dice that are no longer used. One handed to another roller or entry is still in use."""
    had = [
        (f.old, die) for f in fates if f.old and not f.refusal for die in Details.of(f.old).drawn
    ]
    now = {
        (die.key.declared or fate.decided.id, die.key, die.face)
        for fate in fates
        if fate.decided
        for die in set(fate.decided.details.drawn) - set(fate.needed)
    }
    before = [(die.key.declared or entry.id, die.key, die.face) for entry, die in had]
    handed = Counter((owner, key.sides, face) for owner, key, face in now.difference(before))
    for (owner, key, face), found in zip(before, had, strict=True):
        if (owner, key, face) not in now:
            handed[owner, key.sides, face] -= 1
            if handed[owner, key.sides, face] < 0:
                yield found


def _die(
    die: Drawn, face: int | None, n: int | None, worlds: tuple[World, World], voice: Voice
) -> DieView:
    sheets = (world.state.get(die.key.subject) for world in reversed(worlds))
    name = {FUDGE: "dF", TOTAL: voice.say(_("total"))}.get(die.key.sides, f"d{die.key.sides}")
    return DieView(
        n=n,
        who=next((each.name for each in sheets if isinstance(each, Sheet)), None),
        purpose=voice.say(Named(die.key.purpose)),
        die=name,
        sides=die.key.sides,
        face=face,
    )
