import pytest

SHEET = "race_health=20 r=2 race_energy=6 class_energy=4 a=3"


@pytest.fixture
def system():
    return "nuizar"


@pytest.fixture
def table(table):
    """Ana has 60 PV and 13 PE; each can carry 30 kg and move 10."""
    table.do(
        f"add Ana level=4 age=child {SHEET} s=6 ne=2 player=Pia",
        f"add Bo level=4 age=mature {SHEET} s=5 ne=4 player=Quim",
        "add Wolf npc level=4 health=30 defense=12",
    )
    return table


@pytest.fixture
def fight(table):
    """Round 1, and Ana's turn."""
    table.do("combat start Ana Bo Wolf dice=15,10,5")
    return table
