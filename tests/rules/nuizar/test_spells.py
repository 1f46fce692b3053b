def test_a_spell_costs_its_pe_and_an_action(fight):
    fight.do("cast Ana Firebolt Wolf Bo dice=3,4")
    assert (fight["Ana"].energy, fight["Wolf"].health, fight["Bo"].health) == (11, 23, 61)
    fight.do("act Ana")
    fight.refused("cast Ana Mend")


def test_a_spell_drains(table):
    table.do("cast Wolf Sap Ana dice=4")
    assert (table["Wolf"].energy, table["Ana"].energy) == (9, 9)


def test_a_spell_restores_pe_up_to_the_maximum(table):
    table.do("drain Bo 5", 'cast Ana "Second wind" Bo dice=4')
    assert (table["Ana"].energy, table["Bo"].energy) == (9, 13)


def test_a_kind_spell_falls_on_the_caster_and_a_harmful_one_needs_a_target(table):
    table.do("damage Ana 10", "cast Ana Mend dice=2,3")
    assert table["Ana"].health == 55
    assert "Name the target" in table.refused("cast Ana Firebolt")


def test_a_spell_that_cannot_be_paid_for_is_refused(table):
    table.do("edit Ana energy=1")
    assert "costs Ana 2 PE, with 1 left" in table.refused("cast Ana Mend")
    table.do("cast Ana Mend force")
    assert table["Ana"].energy == 0


def test_the_line_can_change_a_spell_or_make_one_up(table):
    assert "cost=" in table.refused("cast Ana Light")
    table.do("cast Ana Light cost=1", "cast Ana Firebolt Wolf cost=5 damage=20")
    assert (table["Ana"].energy, table["Wolf"].health) == (7, 10)


def test_the_dead_are_not_restored(table):
    table.do("condition Bo dead")
    for line in ("cast Ana Mend Bo", "restore Bo 2", "rest Bo"):
        assert "Bo is dead" in table.refused(line)


def test_a_spell_that_stuns_costs_its_target_a_turn(fight):
    assert "Name the target" in fight.refused("cast Ana Daze")
    fight.do("cast Ana Daze Bo", "next")
    assert "Bo cannot act: Stunned" in fight.refused("move Bo")
    fight.do("next round", "next", "move Bo")
    assert fight["Ana"].energy == 10


def test_conditions_bear_on_hit_rolls(table):
    table.do("cast Ana Ward Wolf", "cast Ana Grace Bo cost=1 condition=blessed")
    roll = table.roll("attack Bo Wolf dice=11")
    assert (roll.total, roll.target, roll.outcome) == (13, 14, "failure")
    table.do("rest Bo", "table conditions berserker hit_bonus=3", "berserk Bo")
    assert table.roll("attack Bo Wolf dice=11").total == 14


def test_poison_bites_each_round_until_a_spell_ends_it(fight):
    fight.do("cast Ana Venom Bo cost=1 condition=poisoned", "next round", "next round")
    fight.do("cast Ana Purge Bo cost=1 cure=poisoned", "next round")
    assert fight["Bo"].health == 68 - 2


def test_a_secret_spell_leaves_a_secret_condition(table):
    table.do("cast Wolf Hex Bo cost=1 condition=blessed secret", "attack Bo Ana dice=10")
    assert "modifier 2" in table.told()
    assert table.campaign.show("Bo", viewer="players").conditions == ()
