"""Amend, strike and insert: rewind to the place, and decide everything after it again."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from campaigns.entries import Decided, Details, decide, new_id
from campaigns.lines.parser import Command, parse
from campaigns.past.recall import recalled
from ledger.history import History
from ledger.journal import Entry
from ledger.transaction import Transaction
from rules.core.dice.grammar import faces_of
from rules.core.dice.source import TOTAL, DieKey, Drawn, WrongDice, as_called, middle_face
from rules.core.system import System
from rules.core.text import Refusal, _
from rules.core.world import World

Kind = Literal["amend", "strike", "insert"]


@dataclass(frozen=True)
class Retold:
    """One entry's fate. Without `new` it is struck or, with a `refusal`, can no longer happen."""

    old: Entry | None
    new: Entry | None = None
    decided: Decided | None = None
    refusal: Refusal | None = None
    needed: Sequence[Drawn] = ()
    """Dice that it did not have before."""
    unrolled: frozenset[DieKey] = frozenset()
    """Those of them that only have a stand-in face."""


class MiscalledDice(Refusal):
    """A face given for a new die is wrong, which is no fault of the entry that needs it."""


@dataclass
class Correction:
    """`faces` are for the dice newly needed, in order. With an `rng`, the rest are rolled."""

    kind: Kind
    number: int
    line: str
    faces: Sequence[int]
    rng: random.Random | None
    _inserted_id: str = field(default_factory=new_id)
    _rolled: dict[tuple[str, DieKey], int] = field(default_factory=dict)
    _faces_used: int = 0

    def draft(self, transaction: Transaction, history: History, system: System) -> list[Retold]:
        head, self._faces_used = transaction.present.tip.head, 0
        count = history.link(head).number
        if not 1 <= self.number <= count:
            raise Refusal(
                _("There is no entry {n}: the story has {count}.", n=self.number, count=count)
            )
        later = [entry for page in history.onwards(head, self.number - 1) for entry in page]
        line = self.line or Details.of(later[0]).line
        transaction.move("rewind", later[0].parent, how=self.kind, number=self.number, line=line)
        old = None if self.kind == "insert" else later.pop(0)
        fates = [Retold(old) if self.kind == "strike" else self._typed(transaction, system, old)]
        fates += [self._again(transaction, system, entry) for entry in later]
        if unused := self.faces[self._faces_used :]:
            raise Refusal(_("These dice were not needed: {faces}.", faces=list(unused)))
        transaction.seal()
        return fates

    def _typed(self, transaction: Transaction, system: System, old: Entry | None) -> Retold:
        world = World(system, transaction.present.state)
        command = parse(self.line, world)
        if old is None:
            return self._enter(transaction, command, world, None, [])
        details = Details.of(old)
        if details.action["topic"] != command.action.topic:
            return self._enter(transaction, command, world, old, details.drawn)
        if not (details.dice or command.manner.dice or command.manner.total):
            held = command.manner.but(dice=details.manner.dice, total=details.manner.total)
            command = replace(command, manner=held)
        kept = _following_the_roller(command, world, old.id, details.drawn)
        return self._enter(transaction, command, world, old, kept)

    def _again(self, transaction: Transaction, system: System, old: Entry) -> Retold:
        world, details = World(system, transaction.present.state), Details.of(old)
        used = self._faces_used
        try:
            return self._enter(transaction, recalled(details, world), world, old, details.drawn)
        except MiscalledDice:
            raise
        except Refusal as refusal:
            self._faces_used = used
            return Retold(old, refusal=refusal)

    def _enter(
        self,
        transaction: Transaction,
        command: Command,
        world: World,
        old: Entry | None,
        kept: Sequence[Drawn],
    ) -> Retold:
        entry_id = old.id if old else self._inserted_id
        needed: list[Drawn] = []
        unrolled: set[DieKey] = set()

        def roll(die: DieKey) -> int:
            if self._faces_used < len(self.faces):
                needed.append(Drawn(die, self._next_face(die), given=True))
            elif self.rng is None:
                unrolled.add(die)
                needed.append(Drawn(die, middle_face(die), given=False))
            else:
                face = self._rolled.setdefault(
                    (entry_id, die), self.rng.choice(faces_of(die.sides))
                )
                needed.append(Drawn(die, face, given=False))
            return needed[-1].face

        decided = decide(command, world, entry_id, roll, kept)
        if any(die.given for die in needed):  # Again, so that the log shows them as called out.
            decided = decide(command, world, entry_id, middle_face, [*kept, *needed])
        decided = decided.known_by(Details.of(old).key if old else None)
        new = decided.add_to(transaction, old.time if old else None)
        return Retold(old, new, decided, needed=needed, unrolled=frozenset(unrolled))

    def _next_face(self, die: DieKey) -> int:
        self._faces_used += 1
        try:
            return as_called(self.faces[self._faces_used - 1], die.sides)
        except WrongDice as wrong:
            raise MiscalledDice(wrong.reason) from wrong


def _following_the_roller(
    command: Command, world: World, entry_id: str, kept: list[Drawn]
) -> list[Drawn]:
    """An amended line's dice. "It was Dallas" or "it was Speed" hands the same faces over."""
    if not kept:
        return kept
    asked: list[DieKey] = []

    def note(die: DieKey) -> int:
        asked.append(die)
        return middle_face(die)

    used = {die.key for die in decide(command, world, entry_id, note, kept).details.drawn}
    was = kept[0].key
    if not asked or was in used or was.sides not in (asked[0].sides, TOTAL):
        return kept

    def moved(key: DieKey) -> DieKey:
        if key.subject != was.subject or key in used:
            return key
        purpose = asked[0].purpose if key.purpose == was.purpose else key.purpose
        return key._replace(subject=asked[0].subject, purpose=purpose)

    return [die._replace(key=moved(die.key)) for die in kept]
