import pytest


@pytest.mark.parametrize(
    ("sheet", "health"),
    [
        ("age=child level=1", 30),
        ("age=child level=4", 60),
        ("age=adolescent level=1", 32),
        ("age=adolescent level=5", 80),
        ("age=mature level=10", 140),
        ("age=old level=11", 86),
    ],
)
def test_pv_by_level_and_age_with_no_mean_for_a_new_character(table, sheet, health):
    table.do(f"add Cy race_health=20 r=2 {sheet}")
    assert table["Cy"].pools["health"] == {"value": health, "max": health}


def test_pe_are_race_and_class_and_a(table):
    entry = table.do("add Cy race_energy=6 class_energy=4 a=3")
    assert table["Cy"].pools["energy"] == {"value": 13, "max": 13}
    assert "Race PE 6 + Class PE 4 + A 3 = 13" in entry.text


def test_first_adolescent_level_is_a_mean_and_the_next_is_not(table):
    entry = table.do("level Ana age=adolescent")
    assert (table["Ana"].level, table["Ana"].max("health")) == (5, 70)
    assert "race 20 + level 5 × (Adolescence 10 + R 2) = 80" in entry.text
    assert "(60 + 80) / 2 = 70" in entry.text
    table.do("level Ana")
    assert table["Ana"].max("health") == 92


def test_naming_the_same_age_again_takes_no_mean(table):
    table.do("level Ana age=adolescent", "level Ana age=adolescent")
    assert table["Ana"].max("health") == 92


def test_the_mean_rounds_up(table):
    entry = table.do("add Cy race_health=20 r=3 age=child level=4", "level Cy age=adolescent")
    assert table["Cy"].max("health") == 75
    assert "(64 + 85) / 2 = 74.5, rounded up to 75" in entry.text


def test_old_age_lowers_the_maximum_and_clamps_pv(table):
    table.do("add Cy race_health=20 r=2 age=mature level=10", "level Cy age=old")
    assert table["Cy"].pools["health"] == {"value": 113, "max": 113}
    table.do("level Cy")
    assert table["Cy"].pools["health"] == {"value": 92, "max": 92}


def test_a_fall_leaves_pv_that_are_under_the_new_maximum(table):
    table.do("add Cy race_health=20 r=2 level=10", "damage Cy 40", "level Cy age=old")
    assert table["Cy"].pools["health"] == {"value": 100, "max": 113}


def test_a_rise_adds_to_pv(table):
    table.do("damage Ana 25", "level Ana")
    assert table["Ana"].pools["health"] == {"value": 45, "max": 70}


def test_maturity_takes_no_mean(table):
    table.do("add Cy race_health=20 r=2 age=adolescent level=7", "level Cy age=mature")
    assert table["Cy"].max("health") == 116


def test_a_mean_can_follow_a_mean(table):
    table.do("level Ana age=adolescent", "level Ana age=old")
    assert table["Ana"].max("health") == (70 + 56) // 2


def test_nobody_grows_younger(table):
    assert "already past Childhood" in table.refused("level Bo age=child")
    table.do("level Bo age=child force")
    assert table["Bo"].max("health") == 70


@pytest.mark.parametrize(
    ("damage", "left", "conditions"),
    [(6, 1, []), (7, 0, ["unconscious"]), (12, 0, ["unconscious"])],
)
def test_at_no_pv_one_faints_and_never_dies(table, damage, left, conditions):
    table.do("edit Ana health=7", f"damage Ana {damage}")
    assert (table["Ana"].health, table["Ana"].conditions, table["Ana"].due) == (
        left,
        conditions,
        [],
    )


def test_the_fainted_cannot_act_until_healed(table):
    table.do("damage Ana 60")
    assert "cannot act: Unconscious" in table.refused("move Ana")
    table.do("heal Ana 1", "move Ana")


def test_what_is_left_out_has_a_default(table):
    table.do("add Cy")
    cy = table["Cy"]
    assert (cy.health, cy.energy, cy.level, cy.age, cy.xp) == (30, 10, 1, "mature", 0)


def test_race_and_class_supply_figures_under_the_sheets_own(table):
    table.do("add Cy race=dwarf class=mage level=2", "add Di race=dwarf class=mage race_energy=1")
    assert (table["Cy"].health, table["Cy"].energy, table["Di"].energy) == (46, 12, 8)
    assert (table["Cy"].load["max"], table["Cy"].turn["movement"]) == ("40", 8)


@pytest.mark.parametrize(
    ("years", "age"), [(12, "child"), (13, "adolescent"), (59, "mature"), (60, "old")]
)
def test_an_age_in_years_finds_its_band(table, years, age):
    table.do(f"add Cy age={years}")
    assert table["Cy"].age == age


def test_an_age_before_every_band_is_refused(table):
    assert "No age band" in table.refused("add Cy age=-1")


def test_maxima_follow_an_edit(table):
    table.do("damage Ana 10", "edit Ana r=3 a=1")
    assert table["Ana"].pools == {
        "health": {"value": 54, "max": 64},
        "energy": {"value": 11, "max": 11},
    }


def test_maxima_follow_race_class_and_age(table):
    table.do("add Cy level=2", "edit Cy race=elf class=mage age=child")
    assert (table["Cy"].max("health"), table["Cy"].max("energy")) == (32, 15)


def test_a_maximum_given_outright_ignores_edits_and_grows_with_levels(table):
    table.do("edit Wolf level=6 r=1")
    assert table["Wolf"].max("health") == 30
    assert "the GM's adjustment −56" in table.do("level Wolf").text
    assert table["Wolf"].max("health") == 41
    table.do("edit Wolf formulas")
    assert table["Wolf"].max("health") == 97


def test_a_maximum_is_at_least_one(table):
    table.do("add Cy r=-40 a=-40")
    assert (table["Cy"].health, table["Cy"].energy) == (1, 1)


def test_a_ship_has_no_race(table):
    table.do("ship add Cart")
    assert "is a ship" in table.refused("edit Cart race=elf")
