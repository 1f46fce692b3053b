def test_each_saves_with_its_stat_and_passing_halves(table):
    table.do("add A health=30", "add B health=30", "stat A Dex 3")
    entry = table.do("save A B dex vs=14 damage=2d6 dice=11,13,4,5")
    assert [(roll.total, roll.outcome) for roll in entry.rolls[:2]] == [
        (14, "success"),
        (13, "failure"),
    ]
    assert (table["A"].health, table["B"].health) == (26, 21)


def test_the_dice_for_saves_and_initiative_are_options(table):
    table.do("add A", "add B", "option save=3d6 initiative=1d6+1")
    assert table.roll("save A vs=12 bonus=-1 dice=4,4,4").outcome == "failure"
    assert table.roll("combat start A B dice=2,6").total == 3
    assert table.combat.order == ("B", "A")
