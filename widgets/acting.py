"""Playing by mouse: who acts, who is targeted, and a button for all that follows from that."""

import ipywidgets

from campaigns import offers, pages
from campaigns.language import Voice
from campaigns.lines import usage
from rules.core.action import Action
from rules.core.actions.combat import StartCombat
from rules.core.sheets import DEAD, UNCONSCIOUS, Character, Sheet
from rules.core.world import World

_IN_COMBAT = ("join", "roll", "note")
_OUT_OF_COMBAT = ("combat start", "roll", "note", "rest")
_MOST_DEEDS = 12
_MOST_FOES = 12


class Acting(ipywidgets.HTML):
    def __init__(self) -> None:
        super().__init__()
        self._targets: list[str] = []
        self._chosen: str | None = None
        self._moment: object = None

    def _follow(self, world: World) -> None:
        """What was chosen lasts until the turn passes, or a combat or session begins or ends."""
        turns = [(combat.id, combat.round, combat.turn) for combat in world.combats]
        if (moment := (world.campaign.in_session, turns)) != self._moment:
            self._moment, self._targets, self._chosen = moment, [], None

    def targets(self, world: World) -> list[Sheet]:
        self._follow(world)
        return [each for each in world.active(Sheet) if each.id in self._targets]

    def target(self, sheet: Sheet | None, *, too: bool) -> None:
        """A second click lets it go. None lets all go."""
        if sheet is None:
            self._targets = []
        elif sheet.id in self._targets:
            self._targets.remove(sheet.id)
        else:
            self._targets = [*self._targets, sheet.id] if too else [sheet.id]

    def choose(self, sheet: Sheet) -> None:
        self._chosen = sheet.id

    def actor(self, world: World) -> Sheet | None:
        self._follow(world)
        able, wanted = _able(world), self._chosen or _turn(world)
        return next((each for each in able if each.id == wanted), next(iter(able), None))

    def preset(self, world: World, action: type[Action]) -> dict[str, list[str]]:
        """The names that a form starts with."""
        actor, targets, preset = self.actor(world), self.targets(world), {}
        places = offers.refs(action)
        parties = [targets]
        if action.verb == StartCombat.verb:
            parties = [_likely_fighters(world, targets)]
        elif action.actor is not Action.actor or len(places) > 1:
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
        others = [each for each in targets if each is not actor]
        deeds = list(offers.deeds(world, voice, actor, others)) if actor else []
        session = "session end" if world.campaign.in_session else "session start"
        usual = _IN_COMBAT if world.combats else (*_OUT_OF_COMBAT, session)
        self.value = pages.fragment(
            "acting",
            voice.language,
            actor=actor.name if actor else None,
            actors=[each.name for each in _able(world)],
            targets=[each.name for each in targets],
            deeds=deeds[:_MOST_DEEDS] if targets or world.combats else [],
            amounts=list(offers.by_amount(world, voice, targets)),
            usual=offers.named(world, voice, usual),
        )


def _turn(world: World) -> str | None:
    current = world.combats[-1].current if world.combats else None
    return current.who if current else None


def _likely_fighters(world: World, targets: list[Sheet]) -> list[Sheet]:
    """The party and the targets or, with none, the NPCs in sight, if those are few."""
    up = [each for each in world.active(Character) if not each.has(DEAD, UNCONSCIOUS)]
    foes = [each for each in up if each.npc and not each.hidden]
    chosen = [*world.party, *(targets or foes * (len(foes) <= _MOST_FOES))]
    ready = (each for each in chosen if not (each.has(DEAD) or world.combat_of(each.id)))
    return list({each.id: each for each in ready}.values())


def _able(world: World) -> list[Sheet]:
    """Fighters first."""
    living = (each for each in world.active(Sheet) if not each.has(DEAD))
    fighting = {fighter.id for combat in world.combats for fighter in combat.fighters}
    return sorted(living, key=lambda each: each.id not in fighting)
