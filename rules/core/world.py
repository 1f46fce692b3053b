"""Every aggregate at one moment, with the system that gives them their meaning."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from ledger.records import Record, State, fold
from rules.core.campaign import CAMPAIGN, CampaignState, Options
from rules.core.combat import Combat
from rules.core.event import Event
from rules.core.sheets import Character, Sheet, Ship
from rules.core.text import Refusal, _, folded

if TYPE_CHECKING:
    from rules.core.system import System

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Sheet)
C = TypeVar("C", bound=Options)
_ORDER = attrgetter("order")


@dataclass(frozen=True, eq=False)
class World:
    system: "System"
    state: State

    def after(self, *events: Event) -> "World":
        return World(self.system, fold(self.state, events))

    def get(self, key: str, kind: type[R]) -> R:
        found = self.state.get(key)
        if not isinstance(found, kind):
            raise Refusal(_("Somebody that this action needs is no longer there."))
        return found

    def sheet(self, key: str) -> Sheet:
        return self.get(key, Sheet)

    def character(self, key: str) -> Character:
        return self.get(key, Character)

    @property
    def campaign(self) -> CampaignState:
        return self.get(CAMPAIGN, CampaignState) if CAMPAIGN in self.state else CampaignState()

    def options(self, kind: type[C]) -> C:
        if not isinstance(read := self._options.get(kind), kind):
            chosen = self.campaign.options
            own = {key: chosen[key] for key in kind.model_fields if key in chosen}
            read = self._options[kind] = kind.model_validate(own)
        return read

    @cached_property
    def _options(self) -> dict[type[Options], Options]:
        return {}

    @cached_property
    def sheets(self) -> list[Sheet]:
        """In the order of the cast, retired ones too."""
        return sorted([s for s in self.state.values() if isinstance(s, Sheet)], key=_ORDER)

    def active(self, kind: type[S]) -> list[S]:
        return [each for each in self._in_play if isinstance(each, kind)]

    @cached_property
    def _in_play(self) -> list[Sheet]:
        return [each for each in self.sheets if not each.retired]

    @property
    def party(self) -> list[Character]:
        return [each for each in self.active(Character) if not each.npc]

    def named(self, name: str) -> Sheet | None:
        """The sheet in play with this name or, failing that, the latest retired one."""
        return self._by_name.get(folded(name))

    @cached_property
    def _by_name(self) -> dict[str, Sheet]:
        found = {folded(sheet.name): sheet for sheet in self.sheets}
        return found | {folded(sheet.name): sheet for sheet in self._in_play}

    @cached_property
    def combats(self) -> list[Combat]:
        """Those under way, oldest first."""
        return sorted([c for c in self.state.values() if isinstance(c, Combat)], key=_ORDER)

    def combat_of(self, sheet: str) -> Combat | None:
        return next((combat for combat in self.combats if combat.fighter(sheet)), None)

    def ships_of(self, character: str) -> list[Ship]:
        return [ship for ship in self.active(Ship) if character in ship.crew]
