"""What a stretch comes to. Entries can be added in any order, so a player's own can come last.

Entries are known here by their numbers in the whole story, which must not reach a player.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json

from campaigns.queries.index.rows import FORKS, NOTES, VARIANT, Note
from campaigns.views.gist import Move

OUTLINE, TOTALS, STEPS, ASIDES = "outline", "totals", "steps", "asides"
FIGURES = ("dealt", "taken", "healed", "xp")

Step = Sequence[int]
"""An entry, a pool's value before and after it, and the place of the sentence that says so."""
Steps = dict[str, dict[str, list[Step]]]
"""By sheet and pool."""


@dataclass
class Outline:
    unknown: list[int] = field(default_factory=list)
    """The entries that the viewer does not get."""
    sessions: list[tuple[int, int]] = field(default_factory=list)
    combats: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The first entry of each, and its place among that entry's combats."""
    rounds: dict[str, int] = field(default_factory=dict)
    """The first entry with a turn of each round of each combat."""

    def add(self, number: int, note: Note | None) -> None:
        if note is None:
            self.unknown.append(number)
            return
        if note.begins_session is not None:
            self.sessions.append((number, note.begins_session))
        for place, combat in enumerate(note.combats):
            if combat not in self.combats or number < self.combats[combat][0]:
                self.combats[combat] = (number, place)
        for combat, round_ in note.rounds:
            key = f"{combat} {round_}"
            self.rounds[key] = min(number, self.rounds.get(key, number))


@dataclass
class Totals:
    """What pools really lost and gained: overkill does not count. Healing is the first pool's."""

    figures: dict[str, list[int]] = field(default_factory=dict)
    """By sheet, in the order of `FIGURES`."""
    names: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The latest entry to name each sheet, and its name there."""
    unread: dict[str, bool] = field(default_factory=dict)
    fell: list[tuple[int, str]] = field(default_factory=list)
    dice: dict[str, dict[str, int]] = field(default_factory=dict)
    """How often each face came up, under a die's sides and its player."""
    unmeasured: bool = False

    def add(self, number: int, note: Note) -> None:
        self._name((key, (number, name)) for key, name in note.names.items())
        self.unread.update(dict.fromkeys(note.unread, True))
        self.fell += [(number, key) for key in note.fell]
        self.unmeasured |= note.unmeasured
        for player, sides, face in note.dice:
            faces = self.dice.setdefault(f"{sides} {player}", {})
            faces[str(face)] = faces.get(str(face), 0) + 1
        for move in map(Move._make, note.moves):
            change = move.after - move.before
            if move.kind == "damage":
                self._count(move.sheet, "taken", -change)
                if move.source and move.source != move.sheet:
                    self._count(move.source, "dealt", -change)
            elif move.kind == "xp" or (move.kind == "healing" and move.main):
                self._count(move.sheet, "xp" if move.kind == "xp" else "healed", change)

    def merge(self, other: "Totals") -> None:
        self._name(other.names.items())
        self.unread |= other.unread
        self.fell += other.fell
        self.unmeasured |= other.unmeasured
        for key, theirs in other.dice.items():
            faces = self.dice.setdefault(key, {})
            for face, count in theirs.items():
                faces[face] = faces.get(face, 0) + count
        for key, figures in other.figures.items():
            own = self.figures.get(key, [0] * len(FIGURES))
            self.figures[key] = [a + b for a, b in zip(own, figures, strict=True)]

    def thrown(self) -> dict[tuple[str, int], Counter[int]]:
        """By player and sides."""
        thrown = {}
        for key, faces in self.dice.items():
            sides, player = key.split(" ", 1)
            thrown[player, int(sides)] = Counter({int(face): n for face, n in faces.items()})
        return thrown

    def _name(self, names: Iterable[tuple[str, tuple[int, str]]]) -> None:
        for key, named in names:
            if key not in self.names or named[0] > self.names[key][0]:
                self.names[key] = named

    def _count(self, sheet: str, figure: str, amount: int) -> None:
        self.figures.setdefault(sheet, [0] * len(FIGURES))[FIGURES.index(figure)] += amount


def add_steps(steps: Steps, number: int, note: Note) -> None:
    for move in map(Move._make, note.moves):
        step = (number, move.before, move.after, move.sentence)
        steps.setdefault(move.sheet, {}).setdefault(move.pool, []).append(step)


def read_steps(part: bytes, sheets: Iterable[str]) -> Steps:
    """Each sheet has a line of its own, so that only those that are wanted are parsed."""
    wanted = tuple(b"{" + to_json(sheet) for sheet in sheets)
    lines = (from_json(line) for line in part.split(b"\n") if line.startswith(wanted))
    return {sheet: pools for line in lines for sheet, pools in line.items()}


def parts_of(first: int, columns: Mapping[str, Sequence[bytes]]) -> dict[str, bytes]:
    """The columns and their summaries. What differs between players is set aside, unsummed."""
    outline, totals = Outline(), Totals()
    steps: Steps = {}
    asides: list[Any] = []
    for number, (line, fork) in enumerate(zip(columns[NOTES], columns[FORKS], strict=True), first):
        if fork:
            notes = [from_json(each) if each else None for each in line.split(VARIANT)]
            asides.append([number, *from_json(fork), notes])
            continue
        note = Note.of(line) if line else None
        outline.add(number, note)
        if note:
            totals.add(number, note)
            add_steps(steps, number, note)
    return {
        **{name: b"\n".join(lines) for name, lines in columns.items()},
        OUTLINE: to_json(vars(outline)),
        TOTALS: to_json(vars(totals)),
        STEPS: b"\n".join(to_json({sheet: pools}) for sheet, pools in steps.items()),
        ASIDES: to_json(asides),
    }
