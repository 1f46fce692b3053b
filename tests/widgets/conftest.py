import pytest

from campaigns import examples
from widgets import GmDashboard


@pytest.fixture
def board(campaign, system):
    examples.play(campaign, examples.script(system, "en"))
    made = GmDashboard(campaign)
    yield made
    made.close()


@pytest.fixture
def gm(campaign):
    campaign.do("add Ana health=30", "damage Ana 1", "damage Ana 2", "note last")
    made = GmDashboard(campaign)
    yield made
    made.close()
