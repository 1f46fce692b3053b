def test_figured_values(table):
    table.do("add Nora fue=13 des=20 con=18 cue=11")
    nora = table["Nora"]
    assert (nora.vco, nora.vcd, nora.vel, nora.defense, nora.rec) == (7, 7, 3, 3, 7)
    assert (nora.body, nora.stun) == (11, 11 + 7 + 9)


def test_a_figured_value_follows_its_characteristic_unless_set_apart(table):
    table.do("edit Bruto fue=25")
    bruto = table["Bruto"]
    assert (bruto.rec, bruto.stun, bruto.max("stun"), bruto.defense) == (8, 31, 31, 4)


def test_impossible_sheets(table):
    assert "1 to 12" in table.refused("add Nora vel=13")
    assert "below 0" in table.refused("add Nora fue=-1")


def test_manoeuvres_are_bought_with_xp(table):
    assert "costs 4 XP" in table.refused('learn Bruto "martial strike"')
    table.do("xp Bruto 5", 'learn Bruto "golpe marcial"')
    assert (table["Bruto"].xp, table["Bruto"].maneuvers) == (1, ["martial_strike"])
    assert "already" in table.refused('learn Bruto "martial strike"')


def test_a_manoeuvre_not_bought_warns(table):
    line = 'attack Bruto Lobo maneuver="martial strike" dice=6,6,6'
    assert "has not bought" in table.do(line).text
    assert "has not bought" not in table.do('learn Bruto "martial strike" free', line).text


def test_a_characteristic_roll(table):
    assert table.roll("check Bruto des bonus=-2 dice=3,4,4").target == 9 + 4 - 2


def test_a_clone_takes_no_part_in_the_originals_hold(table):
    table.do("grab Ash Lobo dice=1,1,1,6,6,1,1", "clone Ash")
    assert table["Lobo"].held_by == ["Ash"]


def test_players_get_no_figure_of_an_npc(table):
    table.do("edit Ash vcd=7 defense=9", "attack Bruto Ash dice=1,2,2,5,5,5")
    told = table.told()
    assert "Bruto hits Ash." in told and "15 ATU" in told
    assert not {"7", "9", "6"} & set(told.replace("3d6", ""))


def test_a_secret_condition_counts_and_goes_unnamed(table):
    table.do("condition Lobo blinded secret")
    assert table.roll("attack Bruto Lobo dice=6,6,6").target == 11 + 6 - 3
    assert "linded" not in table.told()
    assert table.campaign.show("Lobo", viewer="players").model_dump()["now"]["vcd"] == 5


def test_a_hidden_holder_is_not_named(table):
    table.do("hide Ash", "grab Ash Lobo dice=1,1,1,6,6,1,1")
    assert "Ash" not in repr(table.campaign.view(viewer="players", log=1))
    assert "Someone holds Lobo" in table.told()


def test_a_value_given_in_the_same_edit_stands(table):
    table.do("edit Bruto des=12 vco=6")
    assert (table["Bruto"].vco, table["Bruto"].vcd) == (6, 4)
