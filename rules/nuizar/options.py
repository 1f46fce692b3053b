from typing import Annotated

from rules.core.campaign import Options
from rules.core.params import Flag
from rules.core.text import _


class HouseOptions(Options):
    strict_turn: Annotated[
        bool, Flag(_("One of a turn's actions can only be a movement, and no other can be."))
    ] = False
