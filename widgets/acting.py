"""Playing by mouse: who acts, who is targeted, and a button for all that follows from that."""

import ipywidgets

from campaigns import offers, pages
from campaigns.language import Voice
from campaigns.lines import usage
from rules.core.action import Action
from rules.core.sheets import DEAD, Sheet
from rules.core.world import World

_USUAL = ("combat start", "join", "roll", "note", "add", "rest", "session start", "session end")
_MOST_DEEDS = 9


class Acting(ipywidgets.HTML):
    def __init__(self) -> None:
        super().__init__()
        self._targets: list[str] = []
        self._chosen: tuple[str, str | None] | None = None
        """The actor that the GM chose, and whose turn it was then."""

    def targets(self, world: World) -> list[Sheet]:
        return [each for each in world.active(Sheet) if each.id in self._targets]

    def target(self, sheet: Sheet | None, *, too: bool) -> None:
        """A second click lets it go. None lets all go."""
        if sheet is None:
            self._targets = []
        elif sheet.id in self._targets:
            self._targets.remove(sheet.id)
        else:
            self._targets = [*self._targets, sheet.id] if too else [sheet.id]

    def choose(self, world: World, sheet: Sheet) -> None:
        self._chosen = sheet.id, _turn(world)

    def actor(self, world: World) -> Sheet | None:
        able, turn = _able(world), _turn(world)
        wanted = self._chosen[0] if self._chosen and self._chosen[1] == turn else turn
        return next((each for each in able if each.id == wanted), next(iter(able), None))

    def preset(self, world: World, action: type[Action]) -> dict[str, list[str]]:
        """The names that a form starts with."""
        actor, targets, preset = self.actor(world), self.targets(world), {}
        places = offers.refs(action)
        parties = [targets]
        if action.actor is not Action.actor or len(places) > 1:
            parties = [[actor] if actor else [], [each for each in targets if each is not actor]]
        for field, sheets in zip(places, parties, strict=False):
            if offers.fits(action, field, world, sheets):
                preset[field.name] = [each.name for each in sheets]
        return preset

    def line(self, world: World, voice: Voice, verb: str, amount: str) -> str | None:
        """That of an offer which takes the targets and an amount."""
        targets = self.targets(world)
        if not any(each.verb == verb for each in offers.by_amount(world, voice, targets)):
            return None
        return usage.line_for(voice, world.system, verb, [*(s.name for s in targets), amount])

    def paint(self, world: World | None, voice: Voice) -> None:
        """There is no world to act on in the past."""
        if world is None:
            self.value = ""
            return
        actor, targets = self.actor(world), self.targets(world)
        deeds = list(offers.deeds(world, voice, actor, targets)) if actor else []
        begun = {"combat start": world.combats, "session start": world.campaign.in_session}
        usual = [verb for verb in _USUAL if not begun.get(verb)]
        self.value = pages.fragment(
            "acting",
            voice.language,
            actor=actor.name if actor else None,
            actors=[each.name for each in _able(world)],
            targets=[each.name for each in targets],
            deeds=deeds[:_MOST_DEEDS] if targets or world.combats else [],
            amounts=list(offers.by_amount(world, voice, targets)),
            usual=[] if targets else offers.named(world, voice, usual),
        )


def _turn(world: World) -> str | None:
    current = world.combats[-1].current if world.combats else None
    return current.who if current else None


def _able(world: World) -> list[Sheet]:
    """Fighters first."""
    living = (each for each in world.active(Sheet) if not each.has(DEAD))
    fighting = {fighter.id for combat in world.combats for fighter in combat.fighters}
    return sorted(living, key=lambda each: each.id not in fighting)
