import pytest


@pytest.fixture
def system():
    return "darlands"


@pytest.fixture
def table(table):
    """Bruto has VCO and VCD 6 and 26 ATU; Lobo, 5 and 24; Ash, 3 and 20."""
    table.do(
        "add Bruto fue=15 des=18 con=16 cue=10 vel=3 defense=4 player=Ana",
        "add Lobo fue=12 des=15 con=16 cue=10 vel=2 defense=4 player=Bo",
        "add Ash npc",
    )
    return table


@pytest.fixture
def until(table):
    def advance(segment, who):
        for _turn in range(40):
            table.do("next")
            if (table.combat.segment, table.combat.current) == (segment, who):
                return
        raise AssertionError(f"{who} never acts in segment {segment}")

    return advance
