import pytest

SHEET = "strength=30 speed=35 intellect=40 combat=30 sanity=30 fear=35 body=35 armor=35"


@pytest.fixture
def system():
    return "mothership"


@pytest.fixture
def table(table):
    table.do(
        f"add Ripley health=60 calm=70 {SHEET} player=Ana",
        f"add Dallas health=60 calm=70 {SHEET} player=Bo",
        "add Xeno npc health=100 combat=50 damage=2d10",
    )
    return table
