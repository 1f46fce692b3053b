import pytest


@pytest.fixture
def table(table):
    table.do("add A health=30 player=Ana", "add B health=30 player=Bo", "add C health=30 npc")
    return table
