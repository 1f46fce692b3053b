"""Turns a stored entry back into a command, for a world that may have changed under it."""

from pydantic import BaseModel

from campaigns.entries import Details
from campaigns.lines.parser import Command
from campaigns.views.sight import is_reader
from ledger.records import unpack
from rules.core.action import Action
from rules.core.params import Line, Pick, Reader, Ref, Scores, fields_of
from rules.core.text import Named, Refusal, _
from rules.core.world import World


def recalled(details: Details, world: World) -> Command:
    """Its faces are left to the dice that it kept, unless it only holds them for later."""
    action, manner = unpack(details.action), details.manner
    if not isinstance(action, Action):
        raise Refusal(_("This entry has no action to decide again."))
    _check_still_there(action, world)
    _check_still_there(manner, world)
    if details.dice:
        manner = manner.but(dice=(), total=())
    return Command(details.line, action, manner)


def _check_still_there(model: BaseModel, world: World) -> None:
    """What the parser checked when the line was typed."""
    for field in fields_of(type(model)):
        given, param = getattr(model, field.name), field.param
        if given is None or given == field.default:
            continue
        for value in given if field.many or isinstance(param, Scores) else [given]:
            if isinstance(param, Line):
                _check_still_there(value, world)
            elif isinstance(param, Ref):
                sheet = world.get(value, param.kind)
                if sheet.retired and not param.retired:
                    raise Refusal(_("{name} is retired. “recall” undoes that.", name=sheet.name))
            elif isinstance(param, Reader) and not is_reader(world, value):
                raise Refusal(_("A player whom it was for is no longer there."))
            elif isinstance(param, Pick) and not param.open and isinstance(value, str):
                _check_is_offered(param, value, world)


def _check_is_offered(pick: Pick, value: str, world: World) -> None:
    if all(term.id != value for term in pick.terms(world)):
        raise Refusal(_("“{word}” is not a choice here.", word=Named(value)))
