from typing import Annotated

from rules.core.campaign import Options
from rules.core.params import Flag, Number
from rules.core.text import _
from rules.core.world import World


class HouseOptions(Options):
    locations: Annotated[bool, Flag(_("Every blow rolls for where it lands."))] = False
    rest_cue: Annotated[int, Number(_("CUE that a rest restores."))] = 0


def house(world: World) -> HouseOptions:
    return world.options(HouseOptions)
