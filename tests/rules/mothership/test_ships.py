import pytest


@pytest.fixture
def table(table):
    table.do("ship add Nostromo hull=40 fuel=6 armor=50 medbay crew=Ripley,Dallas")
    return table


def damaged(table):
    return [name for name, state in table["Nostromo"].modules.items() if state == "damaged"]


def test_a_hit_is_halved_by_armour_and_shakes_the_crew(table):
    table.do("hit Nostromo 15 dice=50,3,8")
    assert (table["Nostromo"].hull, table["Ripley"].calm, table["Dallas"].calm) == (33, 67, 62)
    assert (damaged(table), table["Ripley"].due) == ([], [])


def test_each_quarter_of_hull_lost_takes_a_module(table):
    table.do("damage Nostromo 9 dice=1,1")
    assert damaged(table) == []
    table.do("damage Nostromo 11 dice=1,1,4,1")
    assert damaged(table) == ["engines", "medbay"]


def test_a_critical_takes_a_module_and_the_crew_must_face_panic(table):
    table.do("hit Nostromo 2 critical dice=51,1,1,2")
    assert (damaged(table), table["Ripley"].due, table["Dallas"].due) == (
        ["turrets"],
        ["panic"],
        ["panic"],
    )


def test_armour_counts_up_to_eighty(table):
    assert "up to 80" in table.refused("ship add Sulaco armor=81")
    table.do("edit Nostromo armor=95")
    assert table.roll("hit Nostromo 2 dice=81").outcome == "failure"


def test_a_damaged_module_stops_working_until_repaired(table):
    table.do("ship module Nostromo engines damaged", "ship module Nostromo medbay damaged")
    assert table.roll("rest Ripley dice=80,80").faces == (80,)
    table.do("ship repair Nostromo engines by=Dallas dice=41")
    assert "Not working" in table.refused("ship burn Nostromo")
    table.do("ship repair Nostromo engines by=Dallas dice=40", "ship burn Nostromo 4")
    assert "only 2 Fuel" in table.refused("ship burn Nostromo 3")


def test_a_port_restores_calm_and_fuel(table):
    table.do("ship burn Nostromo 4", "ship dock Nostromo dice=2,9")
    assert (table["Nostromo"].fuel, table["Ripley"].calm, table["Dallas"].calm) == (6, 72, 79)


def test_a_gunner_fires_with_combat_and_an_enemy_ship_just_hits(table):
    table.do("ship add Raider npc hull=100", "item Nostromo Raider Autocannon")
    table.do("learn Dallas gunnery free", "combat start Dallas Raider")
    table.do("ship fire Nostromo Raider gunner=Dallas dice=40,5,6")
    table.do("ship fire Raider Nostromo dice=4,4,50,1,1")
    assert (table["Raider"].hull, table["Nostromo"].hull) == (89, 36)
    assert table["Nostromo"].ammo("autocannon") == 9
    assert "gunner=" in table.refused("ship fire Nostromo Raider")


def test_a_gunner_who_aims_has_an_advantage(table):
    table.do("aim Dallas Xeno", "ship fire Nostromo Xeno gunner=Dallas damage=7 dice=90,30")
    assert (table["Xeno"].health, table["Dallas"].conditions) == (93, [])
