import pytest

HIT = "3,3,3"


def pools(table, name):
    return table[name].stun, table[name].body


@pytest.mark.parametrize(("dice", "outcome"), [("3,3,4", "success"), ("3,4,4", "failure")])
def test_the_roll_to_hit(table, dice, outcome):
    roll = table.roll(f'attack Bruto Lobo maneuver="golpe ofensivo" dice={dice}')
    assert (roll.target, roll.outcome) == (10, outcome)


def test_three_always_hits_and_eighteen_always_misses(table):
    table.do("edit Bruto vco=12 vcd=12")
    low, high = table.roll("attack Ash Bruto dice=1,1,1"), table.roll("attack Bruto Ash dice=6,6,6")
    assert (low.target, low.outcome, high.target, high.outcome) == (2, "success", 20, "failure")


@pytest.mark.parametrize(("con", "conditions"), [(16, []), (15, ["stunned"])])
def test_normal_damage_and_stunning(table, con, conditions):
    table.do(f"edit Lobo con={con}")
    entry = table.do('attack Bruto Lobo maneuver="golpe marcial" dice=3,3,4,1,2,5,6,6')
    assert "20 ATU, 6 CUE" in entry.text
    assert (pools(table, "Lobo"), table["Lobo"].conditions) == ((24 - 16, 10 - 2), conditions)


@pytest.mark.parametrize(("face", "rolled"), [(3, "9 ATU, 2 CUE"), (4, "9 ATU, 3 CUE")])
def test_a_half_die(table, face, rolled):
    assert rolled in table.do("edit Bruto fue=13", f"attack Bruto Lobo dice={HIT},6,1,{face}").text


@pytest.mark.parametrize(("face", "stun"), [(1, 1), (6, 33)])
def test_killing_damage(table, face, stun):
    table.do("edit Bruto fue=20", "edit Lobo resistant=3")
    table.do(f'attack Bruto Lobo maneuver="golpe mortal" dice={HIT},3,5,{face}')
    assert pools(table, "Lobo") == (24 - stun, 10 - 5)


def test_normal_defence_alone_stops_no_killing_damage(table):
    table.do("hit Lobo 3 killing dice=4,3")
    assert pools(table, "Lobo") == (24 - 8, 10 - 4)


@pytest.mark.parametrize(("td", "dice", "body"), [(1, "2", 1), (4, "3,2", 4), (5, "3,5,2", 6)])
def test_odd_killing_classes(table, td, dice, body):
    table.do(f"hit Lobo {td} killing dice={dice}")
    assert table["Lobo"].body == 10 - body


def test_hit_locations(table):
    table.do("option locations", "add Nora defense=3", "add Olga defense=0 resistant=2")
    table.do("hit Nora 4 dice=1,2,2,2,3,4,6", "hit Olga 3 killing dice=1,2,2,6")
    assert (pools(table, "Nora"), pools(table, "Olga")) == ((20 - 24, 10 - 4), (20 - 28, 10 - 8))


def test_aiming_at_a_location(table):
    assert table.roll("attack Bruto Lobo location=stomach dice=1,1,2,4,4,4").target == 12 - 7
    assert table["Lobo"].stun == 24 - 12


def test_a_total_stands_for_the_damage_dice(table):
    table.do(f"attack Bruto Ash dice={HIT} total=11")
    assert pools(table, "Ash") == (11, 9)
    table.do(f"attack Bruto Ash dice={HIT} total=14 cue=5")
    assert table["Ash"].body == 6


def test_a_weapon_deals_twice_its_own_damage_at_most(table):
    table.do("item Bruto Knife td=3 min_fue=15")
    entry = table.do(f'attack Bruto Lobo maneuver="golpe ofensivo" dice={HIT},4,5,1')
    assert (entry.rolls[1].expression, table["Lobo"].body) == ("2d6", 1)


def test_minimum_fue(table):
    table.do("item Bruto Club", "item Lobo Greatsword")
    assert table.do(f"attack Bruto Ash dice={HIT}").rolls[1].expression == "4d6"
    hit, damage, _times = table.do(f"attack Lobo Bruto dice={HIT}").rolls
    assert (hit.target, damage.expression) == (11 + 5 - 1 - 6, "1d6+ceil(1d6/2)")


def test_a_long_weapon_in_one_hand_takes_more_fue(table):
    table.do("edit Bruto fue=14", 'item Bruto "bastard sword"')
    assert table.roll("attack Bruto Lobo dice=6,6,6").target == 12
    assert table.roll("attack Bruto Lobo one_hand dice=6,6,6").target == 11


def test_sdn_is_all_or_nothing(table):
    table.do("hit Lobo 2 sdn dice=3,4", "edit Lobo sdn_defense=1", "hit Lobo 2 sdn dice=6,6")
    assert pools(table, "Lobo") == (17, 10)


def test_unconscious_at_no_atu_and_dead_at_minus_cue(table):
    table.do("damage Lobo 19")
    assert (table["Lobo"].body, table["Lobo"].conditions) == (-9, [])
    table.do("damage Lobo 0 atu=24")
    assert table["Lobo"].conditions == ["unconscious"]
    assert table.roll("attack Ash Lobo dice=6,6,6").target == 11 + 3
    assert "cannot act" in table.refused("attack Lobo Ash")
    table.do("damage Lobo 1")
    assert table["Lobo"].conditions == ["dead"]


@pytest.mark.parametrize(("stun", "after"), [(-10, 5), (-11, -6), (-20, -15), (-21, -21)])
def test_recovery_while_unconscious_over_one_turn(table, stun, after):
    table.do("combat start Bruto Lobo", "next round", f"edit Lobo atu={stun}", "next round")
    assert table["Lobo"].stun == after


def test_deep_unconsciousness_recovers_by_the_minute_or_not_at_all(table):
    table.do("edit Lobo atu=-30", "edit Ash atu=-31", "wait 1")
    assert (table["Lobo"].stun, table["Ash"].stun) == (-25, -31)
    table.do("wait 5")
    assert (table["Lobo"].stun, table["Lobo"].conditions, table["Ash"].stun) == (24, [], -31)


def test_rest_restores_atu_and_cue_takes_a_month(table):
    table.do("damage Lobo 8 atu=30", "rest Lobo")
    assert (pools(table, "Lobo"), table["Lobo"].conditions) == ((24, 2), [])
    table.do("day 30")
    assert table["Lobo"].body == 2 + 5
    assert "in a combat" in table.refused("combat start Lobo Ash", "rest Lobo")


def test_the_gm_can_change_how_deep_recovery_reaches(table):
    table.do('table figures "Lowest ATU that recovers each minute" value=-40')
    table.do("edit Lobo atu=-40", "wait 1")
    assert table["Lobo"].stun == -35
