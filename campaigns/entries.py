"""Makes an entry of a line: parse, decide, and hand the events to the ledger."""

import random
import uuid
from dataclasses import dataclass, field
from typing import Any, Self

from campaigns.lines.parser import Command, parse
from campaigns.views.sight import audience_of
from ledger.journal import Audience, Entry
from ledger.records import Frozen, pack
from ledger.transaction import Transaction
from rules.core.combat import TurnBegan
from rules.core.dice.grammar import faces_of
from rules.core.dice.source import DiceSource, DieKey
from rules.core.event import Event
from rules.core.scene import Scene
from rules.core.system import System
from rules.core.text import Refusal, _
from rules.core.world import World


class Turn(Frozen):
    combat: str
    round: int
    turn: int


class Details(Frozen):
    """What the journal keeps of an entry, besides its events."""

    line: str
    action: dict[str, Any]
    """Left packed, so that reading the log does not depend on today's actions."""
    meant_for: Audience
    reason: str | None
    force: bool
    overruled: bool
    dice: tuple[tuple[str, str, int, int, int, bool], ...]
    """Each die's purpose, subject, sides and ordinal; its face; and whether it was called out."""
    session: int
    day: int
    turns: tuple[Turn, ...]
    """Where each combat stood afterwards."""
    opens: dict[str, bool]
    """The combats in which a turn began, and whether a round began with it."""

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls.model_validate(entry.details)


@dataclass
class Attempt:
    """A line on its way in. If another writer lands first, it is decided again with its dice."""

    line: str
    rng: random.Random
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    faces: dict[DieKey, int] = field(default_factory=dict)

    def roll(self, die: DieKey) -> int:
        if die not in self.faces:
            self.faces[die] = self.rng.choice(faces_of(die.sides))
        return self.faces[die]

    def enter(self, transaction: Transaction, system: System) -> "Entered":
        before = World(system, transaction.present.state)
        command = parse(self.line, before)
        manner = command.manner
        dice = DiceSource(self.roll, manner.dice, manner.total)
        scene = Scene(before, dice, self.id, manner.audience, manner.force)
        events = scene.play(command.action.decide(scene))
        dice.finish()
        if not events:
            raise Refusal(_("That would change nothing."))
        audience = audience_of(manner.audience, before, scene.world, events)
        details = _details(command, scene, events).model_dump(mode="json")
        entry = transaction.append(self.id, events, audience, details)
        return Entered(entry, events, before, scene.world)


@dataclass(frozen=True)
class Entered:
    entry: Entry
    events: list[Event]
    before: World
    after: World


def _details(command: Command, scene: Scene, events: list[Event]) -> Details:
    world = scene.world
    return Details(
        line=command.line,
        action=pack(command.action),
        meant_for=command.manner.audience,
        reason=command.manner.reason,
        force=command.manner.force,
        overruled=scene.overruled,
        dice=tuple((*die.key, die.face, die.given) for die in scene.dice.drawn),
        session=world.campaign.session,
        day=world.campaign.day,
        turns=tuple(
            Turn(combat=each.id, round=each.round, turn=each.turn) for each in world.combats
        ),
        opens={each.subject: each.opens_round for each in events if isinstance(each, TurnBegan)},
    )
