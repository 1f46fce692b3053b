"""One viewer's look at a campaign at one moment, which every question starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from campaigns.language import Voice
from campaigns.lines import vocabulary
from campaigns.lines.vocabulary import excerpt, suggesting
from campaigns.queries.chronicle import Chronicle
from campaigns.views.build import place_of
from campaigns.views.models import SheetView
from campaigns.views.narration import Narrated
from campaigns.views.sheets import Looking
from campaigns.views.sight import Sight
from campaigns.views.story import Story
from ledger.transaction import Present
from rules.core.sheets import Sheet
from rules.core.text import Refusal, Term, _, folded
from rules.core.world import World

N = TypeVar("N", Sheet, SheetView)


@dataclass(frozen=True)
class Reading:
    present: Present
    chronicle: Chronicle

    @property
    def story(self) -> Story:
        return self.chronicle.story

    @property
    def sight(self) -> Sight:
        return self.chronicle.sight

    @property
    def voice(self) -> Voice:
        return Voice(self.chronicle.language, self.story.system)

    @cached_property
    def entries(self) -> list[Narrated]:
        return self.chronicle.up_to(self.present.tip.head)

    def world(self, at: int | None = None) -> World:
        history, head = self.story.history, self.present.tip.head
        place = place_of(history, head, at, self.sight).version
        state = self.present.state if place == head else history.state_at(place)
        return World(self.story.system, state)

    def looking(self, at: int | None = None) -> Looking:
        world = self.world(at)
        voice = Voice(self.chronicle.language, world.system, world, self.sight.seen(world))
        return Looking(world, self.sight, voice)

    def sheets(self, name: str, at: int | None = None) -> list[Sheet]:
        """Those of that name, the one in play first."""
        visible = [sheet for sheet in reversed(self.world(at).sheets) if self.sight.sees(sheet)]
        return sorted(named(visible, name), key=lambda sheet: sheet.retired)

    def choice(self, terms: Sequence[Term], word: str) -> str:
        return vocabulary.chosen(self.story.system, terms, word)


def named(sheets: Sequence[N], name: str) -> list[N]:
    """Among what a viewer sees, so that neither the error nor its suggestion gives anybody away."""
    if found := [sheet for sheet in sheets if folded(sheet.name) == folded(name)]:
        return found
    problem = _("There is nobody called “{name}”.", name=excerpt(name))
    raise Refusal(suggesting(problem, name, (sheet.name for sheet in sheets)))
