import pytest


def test_a_race_and_class_of_the_gms_own(table):
    table.do(
        "table races Troll health=35 energy=5 carry=60",
        "table classes Bard energy=9",
        "add Cy race=Troll class=Bard",
    )
    assert (table["Cy"].health, table["Cy"].energy, table["Cy"].load["max"]) == (45, 14, "60")


def test_maxima_follow_a_table_unless_they_were_given_outright(table):
    table.do("add Cy race=elf", "table races elf energy=10", "table ages mature health=12")
    assert (table["Cy"].max("health"), table["Cy"].max("energy")) == (28, 14)
    assert (table["Bo"].max("health"), table["Wolf"].max("health")) == (76, 30)


def test_an_age_band_of_the_gms_own(table):
    table.do("table ages Ancient years=90 health=1 mean ne", "level Bo age=95", "challenge 1 Bo")
    assert (table["Bo"].max("health"), table["Bo"].xp) == (52, 24)


def test_a_lowered_threshold_falls_due_at_once(table):
    table.do("xp Ana 300", "table levels 5 xp=300")
    assert (table["Ana"].due, table["Bo"].due) == (["level_up"], [])
    table.do("table levels 5 xp=301")
    assert table["Ana"].due == []


def test_the_gms_dice(table):
    table.do(
        "table rolls hit expression=2d6 vs=7",
        "table rolls initiative expression=1d10+1",
        "table rolls Riding expression=3d6 vs=11",
    )
    hit = table.roll("attack Ana Bo dice=3,4")
    assert (hit.faces, hit.outcome) == ((3, 4), "success")
    assert table.roll("test Ana for=Riding dice=3,3,4").outcome == "failure"
    assert table.roll("combat start Ana dice=0").total == 11


def test_the_gms_tiers_gear_and_spells(table):
    table.do(
        "table fatigue tired below=13 penalty=1",
        "table gear Maul weight=8.5 damage=7",
        "table spells Frost cost=3 drain=1",
        "item Ana Maul",
        "cast Ana Frost Bo",
    )
    assert table.roll("attack Ana Wolf dice=13").total == 12
    assert (table["Wolf"].health, table["Bo"].energy, table["Ana"].load["kg"]) == (23, 12, "8.5")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("table ages child remove", "on the sheet of Ana"),
        ("table rolls hit remove", "need this roll"),
        ("table levels five xp=9", "named by its level"),
    ],
)
def test_a_change_that_would_break_a_rule_is_refused(table, line, reason):
    assert reason in table.refused(line)


def test_an_unused_row_can_go(table):
    table.do("table races elf remove")
    table.refused("add Cy race=elf")
