"""The dashboards, for Voilà or a notebook. The names in `__all__` are public."""

from widgets.gm import GmDashboard
from widgets.players import PlayersDashboard

__all__ = ["GmDashboard", "PlayersDashboard"]
