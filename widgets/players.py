"""The players' page."""

from campaigns import Campaign
from widgets.board import Board
from widgets.parts import styled


class PlayersDashboard(Board):
    """The story as `viewer` knows it: "players", or "player:NAME". It has no way to write."""

    def __init__(
        self, campaign: Campaign, viewer: str = "players", *, language: str | None = None
    ) -> None:
        super().__init__(campaign, viewer, language)
        styled(self, "cl-players")
        self._lay_out()
