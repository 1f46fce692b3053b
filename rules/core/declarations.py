"""Actions that are declared first and resolved together."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.combat import Combat, Declaration, DeclarationLapsed, DeclarationsTaken
from rules.core.dice.source import DiceSource, WrongDice, middle_face
from rules.core.event import Event, Events, confided, narrowest
from rules.core.obstacles import ObstacleMet, because, obstacle_in
from rules.core.params import Ref, fields_of
from rules.core.scene import Scene
from rules.core.text import Refusal, _


def resolve(scene: Scene, combat_id: str) -> Events:
    """One that can no longer happen lapses whole, and the others go on."""
    declarations = scene.world.get(combat_id, Combat).declarations
    if not declarations:
        return
    yield DeclarationsTaken(subject=combat_id)
    for declaration in scene.world.system.resolution_order(scene.world, declarations):
        try:
            yield from _played(scene, declaration)
        except WrongDice as wrong:
            name = scene.world.sheet(declaration.who).name
            reason = _("In what {name} declared: {reason}", name=name, reason=wrong.reason)
            raise Refusal(reason) from wrong
        except Refusal as refusal:
            yield DeclarationLapsed(
                subject=declaration.who, verb=declaration.action.verb, audience=declaration.audience
            )
            if obstacle := obstacle_in(refusal.reason):
                yield ObstacleMet(subject=declaration.who, obstacle=obstacle)


def rehearse(scene: Scene, declarations: Sequence[Declaration]) -> None:
    """Raises the refusal that the last of these would meet, if they were played now."""
    trial = replace(scene, dice=DiceSource(middle_face))
    for declaration in declarations:
        try:
            trial.world = trial.world.after(*_played(trial, declaration))
        except Refusal:
            if declaration is declarations[-1]:
                raise


def _played(scene: Scene, declaration: Declaration) -> list[Event]:
    for field in fields_of(type(declaration.action)):
        named = getattr(declaration.action, field.name)
        if named and isinstance(field.param, Ref):
            for sheet in map(scene.world.sheet, named if field.many else [named]):
                if sheet.retired:
                    reason = _("{name} is retired. “recall” undoes that.", name=sheet.name)
                    raise Refusal(because("retired", sheet.id, reason))
    audience = narrowest(scene.audience, declaration.audience)
    aside = replace(scene, force=declaration.force, audience=audience)
    dice = scene.dice
    with dice.resolving(declaration.entry), dice.calling(declaration.faces, declaration.totals):
        events = aside.play(confided(declaration.action.decide(aside), audience))
    scene.overruled |= aside.overruled
    return events
