"""Campaign Ledger's Python API. The names in `__all__` are public; every submodule is internal."""

from campaigns.campaign import Campaign
from campaigns.errors import Refused
from campaigns.views.models import CombatView, EntryView, SheetView, StepView, View
from campaigns.views.reports import CauseView, CorrectionView, Difference, OddsView, RecapView

__all__ = [
    "Campaign",
    "CauseView",
    "CombatView",
    "CorrectionView",
    "Difference",
    "EntryView",
    "OddsView",
    "RecapView",
    "Refused",
    "SheetView",
    "StepView",
    "View",
]
