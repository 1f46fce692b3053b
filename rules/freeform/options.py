from typing import Annotated

from rules.core.campaign import Options
from rules.core.params import Dice
from rules.core.text import _


class FreeformOptions(Options):
    initiative: Annotated[str, Dice(_("The dice for initiative."))] = "1d20"
    save: Annotated[str, Dice(_("The dice for saves."))] = "1d20"
