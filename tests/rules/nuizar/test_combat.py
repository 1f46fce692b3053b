import pytest


def finish_rounds(table, count):
    return table.do(*["next round"] * count)


@pytest.mark.parametrize(("rounds", "lost"), [(4, 0), (5, 1), (9, 1), (10, 2)])
def test_every_five_rounds_cost_a_point(fight, rounds, lost):
    finish_rounds(fight, rounds)
    assert (fight["Ana"].energy, fight["Wolf"].energy) == (13 - lost, 10 - lost)


def test_the_drain_comes_when_the_last_turn_of_the_round_ends(fight):
    fight.do(*["next"] * 14)
    assert fight["Ana"].energy == 13
    fight.do("next")
    assert fight["Ana"].energy == 12


def test_undoing_round_five_and_finishing_it_again_costs_one_point(fight):
    finish_rounds(fight, 5)
    fight.campaign.undo()
    assert fight["Ana"].energy == 13
    finish_rounds(fight, 1)
    assert fight["Ana"].energy == 12


def test_the_count_restarts_with_each_combat(fight):
    finish_rounds(fight, 4)
    fight.do("combat end", "combat start Ana")
    finish_rounds(fight, 4)
    assert fight["Ana"].energy == 13


def test_a_newcomer_shares_the_combats_count_and_the_fainted_do_not_tire(fight):
    finish_rounds(fight, 4)
    fight.do("add Cy", "join Cy", "damage Bo 99", "next round")
    assert (fight["Cy"].energy, fight["Bo"].energy) == (9, 13)


@pytest.mark.parametrize(
    ("kg", "lost"), [("27.9", 2), ("28", 6), ("30", 6), ("30.1", 17), ("40", 17)]
)
def test_ten_rounds_under_a_load(fight, kg, lost):
    fight.do("edit Ana max_energy=20 energy=20", f"item Ana Sack weight={kg}")
    finish_rounds(fight, 10)
    assert fight["Ana"].energy == 20 - lost


def test_dropping_the_load_stops_its_drain(fight):
    fight.do("item Ana Sack weight=35")
    finish_rounds(fight, 2)
    fight.do("drop Ana Sack")
    finish_rounds(fight, 2)
    assert fight["Ana"].energy == 10


def test_armour_drains_while_it_is_worn(fight):
    fight.do('item Ana,Bo "Plate armour"', 'wear Bo "Plate armour" off')
    entry = finish_rounds(fight, 5)
    assert (fight["Ana"].energy, fight["Bo"].energy) == (10, 12)
    assert "fighting 1 + Plate armour 2" in entry.text


def test_a_berserker_pays_twice_but_is_drained_once(fight):
    fight.do("item Ana Sack weight=29", "berserk Ana")
    finish_rounds(fight, 5)
    fight.do("drain Ana 3 by=Wolf")
    assert fight["Ana"].energy == 13 - 9


def test_a_berserker_pays_twice_for_spells_and_spending(fight):
    fight.do("condition Ana berserker", "cast Ana Mend", "spend Ana 3 energy")
    assert fight["Ana"].energy == 3
    assert "costs Ana 4 PE, with 3 left" in fight.refused("spend Ana 2 energy")
    fight.do("spend Ana 2 health")
    assert fight["Ana"].health == 58


@pytest.mark.parametrize("ending", ["combat end", "berserk Ana off"])
def test_a_rage_ends(fight, ending):
    fight.do("berserk Ana", ending)
    assert fight["Ana"].conditions == []


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("attack Ana Wolf dice=12", "success"),
        ("attack Ana Wolf dice=11", "failure"),
        ("attack Ana Wolf modifier=1 dice=11", "success"),
        ("attack Ana Wolf vs=13 dice=12", "failure"),
        ("attack Ana Bo dice=10", "success"),
        ("attack Ana Bo dice=9", "failure"),
    ],
)
def test_a_hit_must_reach_the_number_given_or_the_defence_or_the_tables(table, line, outcome):
    assert table.roll(line).outcome == outcome


def test_a_hit_wounds_and_then_drains(table):
    table.do("item Wolf Fangs damage=1d6 drain=1d4", "attack Wolf Ana dice=15,5,3")
    assert (table["Ana"].health, table["Ana"].energy) == (55, 10)
    table.do("attack Wolf Ana dice=2", "attack Wolf Ana drain=2 dice=15")
    assert (table["Ana"].health, table["Ana"].energy) == (55, 8)


def test_a_weapon_is_chosen_and_its_ammunition_spent(table):
    table.do("item Ana Sword", "item Ana Bow ammo=1", "attack Ana Wolf weapon=Bow dice=12 total=6")
    assert (table["Wolf"].health, table["Ana"].ammo("bow")) == (24, 0)
    assert "reload" in table.refused("attack Ana Wolf weapon=Bow")
    assert "two different" in table.refused("attack Ana Ana")


def test_a_ship_can_fight_and_has_no_energy_to_lose(table):
    table.do("ship add Cart", "combat start Ana Cart dice=9,3")
    table.do("attack Ana Cart damage=4 drain=2 dice=15")
    finish_rounds(table, 5)
    assert table["Cart"].pools == {"hull": {"value": 6, "max": 10}}


def test_the_tracker_counts_this_rounds_actions(fight):
    fight.do("next", "act Bo")
    assert fight.combat.fighters[1].note == "10 · actions 1/2"
    fight.do("next round")
    assert fight.combat.fighters[1].note == "10 · actions 0/2"


def test_a_hit_with_no_weapon_tells_the_gm_alone_why_it_does_no_damage(campaign):
    campaign.do("add Ana", "add Wolf npc health=9", "attack Ana Wolf vs=-99")
    assert "has no weapon" in campaign.log()[-1].text
    assert "weapon" not in campaign.log(viewer="players")[-1].text
