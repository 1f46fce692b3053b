"""Campaign Ledger's Python API. The names in `__all__` are public; every submodule is internal."""

from campaigns.campaign import Campaign
from campaigns.errors import Refused
from campaigns.views.models import CombatView, EntryView, SheetView, StepView, View

__all__ = ["Campaign", "CombatView", "EntryView", "Refused", "SheetView", "StepView", "View"]
