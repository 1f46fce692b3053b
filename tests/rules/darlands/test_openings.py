import pytest

MISS = "dice=6,6,6"
ATTACK, ANSWER = f"attack Bruto Lobo {MISS}", f"maneuver Lobo X Bruto {MISS}"


def test_an_opening_closes_when_its_maker_has_another_phase(table, until):
    table.do("build X response=any", "edit Bruto vel=6", "combat start Bruto Lobo", "next round")
    table.do(ATTACK)
    until(4, "Bruto")
    assert "has just done it" in table.refused(ANSWER)


@pytest.mark.parametrize("built", ["response=any", "after=strike"])
def test_an_opening_lasts_through_the_next_phase_and_no_longer(table, until, built):
    table.do(f"build X {built}", "edit Lobo vel=12", "combat start Bruto Lobo", ATTACK, "next")
    assert table.do(ANSWER).rolls
    table.campaign.undo()
    until(1, "Lobo")
    assert "Strike" in table.refused(ANSWER).replace("any attack", "Strike")


def test_an_attack_is_answered_once_and_by_its_target(table):
    table.do("build X response=any", ATTACK)
    assert "has just done it" in table.refused(f"maneuver Ash X Bruto {MISS}")
    table.do(ANSWER)
    assert "once" in table.refused(ANSWER)
    assert table.do(ATTACK, ANSWER).rolls


def test_a_counterstrike_comes_in_the_phase_after_the_block(table, until):
    table.do("build X after=block", "combat start Bruto Lobo", "block Lobo")
    until(6, "Lobo")
    assert table.do(ANSWER).rolls
    table.campaign.undo()
    until(12, "Lobo")
    assert "straight after" in table.refused(ANSWER)
