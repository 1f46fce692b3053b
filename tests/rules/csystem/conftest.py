import pytest

SHEET = "fue=6 des=7 con=6 per=5 hab=7 int=5 car=5 vol=4 pelea=5 armor=0"
"""PV 30, Aguante 60, Defence 22; a punch is 11 + d20, and a dodge or a block 12 + d20."""


@pytest.fixture
def system():
    return "csystem"


@pytest.fixture
def table(table):
    table.do(
        f"add Rojo {SHEET} player=Ana", f"add Azul {SHEET} player=Bo", f"add Masilla npc {SHEET}"
    )
    return table
