import os
import random

import pytest
from hypothesis import settings

os.environ["CAMPAIGN_LANG"] = "en"

from campaigns import Campaign
from tests.table import Table

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_folders(tmp_path_factory):
    """Keeps keys and demo copies out of the user's folders."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "local"))
        yield


@pytest.fixture
def system():
    """A system's own tests override this in their conftest."""
    return "freeform"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.campaign"


@pytest.fixture
def campaign(file, system):
    with Campaign.new(file, system, rng=random.Random(7)) as opened:
        yield opened


@pytest.fixture
def table(campaign):
    return Table(campaign)
