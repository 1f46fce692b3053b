def test_damage_stops_at_zero_and_healing_at_the_maximum(table):
    table.do("damage A 50")
    assert (table["A"].health, table["A"].conditions) == (0, ["unconscious"])
    table.do("heal A 100")
    assert (table["A"].health, table["A"].conditions) == (30, [])


def test_one_roll_serves_several_targets(table):
    entry = table.do("damage A B,C 2d6 + 1 dice=3,4")
    assert [table[name].health for name in "ABC"] == [22, 22, 22]
    assert [roll.faces for roll in entry.rolls] == [(3, 4)]
    assert "30 − 8 = 22" in entry.text


def test_a_total_stands_for_the_dice_if_they_could_make_it(table):
    assert table.roll("damage A 3d6 total=17").faces == ()
    assert table["A"].health == 13
    assert "cannot come to 19" in table.refused("damage A 3d6 total=19")
    assert "total 5" in table.refused("damage A 3 total=5")


def test_wrong_faces_are_refused_and_missing_ones_rolled(table):
    assert "d6 cannot show 7" in table.refused("roll 2d6 dice=7")
    assert "not needed: 5" in table.refused("roll 2d6 dice=3,4,5")
    roll = table.roll("roll 2d6 dice=3")
    assert (roll.faces[0], len(roll.faces), roll.total) == (3, 2, sum(roll.faces))
    assert "table dice" not in table.do("roll 2d6").text


def test_a_rest_fills_the_pools_once_a_day(table):
    table.do("pool A Mana 1 max=4", "damage A 30", "rest A")
    assert (table["A"].health, table["A"].Mana, table["A"].conditions) == (30, 4, [])
    assert "already rested" in table.refused("rest A")
    assert table.do("rest A force").forced
    assert not table.do("day", "rest A force").forced


def test_spending_more_than_a_pool_has_takes_force(table):
    table.do("pool A Mana 3", "spend A 2 mana")
    assert "only 1 Mana" in table.refused("spend A 2 mana")
    table.do("heal A 1 pool=mana")
    assert table["A"].Mana == 2


def test_xp_goes_to_each(table):
    table.do("xp party 10", "xp A 5")
    assert [table[name].xp for name in "ABC"] == [15, 10, 0]


def test_six_mooks_in_one_line(table):
    table.do("add Mook npc count=6 health=4", "damage Mook* 1")
    assert [table[f"Mook {n}"].health for n in range(1, 7)] == [3] * 6
    table.do('clone "Mook 2" 2')
    assert (table["Mook 8"].health, table["Mook 8"].npc) == (4, True)


def test_editing_corrects_a_value_with_its_consequences(table):
    table.do("edit A max_health=20 xp=7 level=3 player=Cy")
    sheet = table["A"]
    assert (sheet.health, sheet.xp, sheet.level, sheet.player) == (20, 7, 3, "Cy")
    assert "over the maximum" in table.refused("edit A health=21")
    table.do("edit A health=0")
    assert table["A"].conditions == ["unconscious"]
    assert "nothing" in table.refused("edit A")


def test_a_rename_leaves_old_entries_their_name(table):
    table.do("damage A 1", "rename A Anselm")
    assert table.campaign.log(who="Anselm")[1].text.startswith("A takes")
    assert "already somebody" in table.refused("rename B anselm")


def test_retiring_frees_the_name_the_turn_and_the_berth(table):
    table.do("ship add S crew=A,B", "combat start A B dice=9,5", "retire A")
    assert (table["S"].crew, table.combat.current, table["A"].retired) == (["B"], "B", True)
    assert "retired" in table.refused("damage A 1")
    table.do("recall A", "retire A", "add A health=5")
    assert table["A"].health == 5


def test_a_ship_has_a_hull_and_a_crew(table):
    table.do("ship add S hull=40 crew=A", "ship board S B", "ship leave S A", "damage S 45")
    assert (table["S"].hull, table["S"].crew, table["S"].conditions) == (0, ["B"], ["wrecked"])
    assert "is a ship" in table.refused("rest S")


def test_ammunition_and_reloads_run_out(table):
    table.do("item A Gun ammo=6 spare=1", "use A gun 6")
    assert "reload it" in table.refused("use A gun")
    table.do("reload A", "use A gun 2")
    assert table["A"].ammo("Gun") == 4
    assert "no reloads" in table.refused("reload A gun")


def test_items_stack_and_change_hands(table):
    table.do("item A Torch 3", "item A torch", "use A torch", "give A B torch 2", "drop A torch")
    assert table["A"].items == []
    assert [(item["name"], item["count"]) for item in table["B"].items] == [("Torch", 2)]
    assert "only 2" in table.refused("give B A torch 3")


def test_sharing_a_stack_does_not_copy_its_reloads(table):
    table.do("item A Gun 2 ammo=6 spare=3", "give A B gun 1")
    assert "reloads: 3" in table["A"].items[0]["traits"]
    assert "reloads: 0" in table["B"].items[0]["traits"]


def test_conditions_end_with_days_rests_and_sessions(table):
    table.do("session start", "condition A Ill days=3", "condition A Tired until=rest")
    table.do("condition A Blessed until=session", "condition A Cursed", "day 2")
    assert table["A"].conditions == ["Ill", "Tired", "Blessed", "Cursed"]
    table.do("day", "rest A", "session end")
    assert table["A"].conditions == ["Cursed"]
    table.do("cure A cursed")
    assert table["A"].conditions == []


def test_sessions_and_days_are_counted(table):
    assert "No session" in table.refused("session end")
    table.do("session start One", 'session start "Two of them"', "day 4")
    view = table.campaign.view()
    assert (view.session, view.session_title, view.day) == (2, "Two of them", 5)


def test_homebrew_is_an_entry_like_any_other(table):
    table.do('table random Weather results=Rain,"Snow, heavy"')
    assert "Weather: Snow, heavy" in table.do("draw weather dice=2").text
    table.do("table random Weather remove")
    assert "not a choice" in table.refused("draw weather")
    table.campaign.undo()
    assert "Rain" in table.do("draw weather dice=1").text
    assert "needs results=" in table.refused("table random Loot")


def test_giving_loses_neither_figures_nor_reloads(table):
    table.do("item A B Gun ammo=6 spare=2", "use A gun")
    assert "whose figures would replace" in table.refused("give A B gun")
    table.do("reload A", "give A B gun")
    assert table["B"].items[0]["traits"] == "×2, ammo 6/6, reloads: 3"


def test_negative_damage_is_not_healing(table):
    assert "negative" in table.refused("damage A -5")
    table.do("damage A 1d4-3 dice=1")
    assert table["A"].health == 30


def test_what_waits_on_a_combat_ends_with_the_day_when_there_is_none(table):
    table.do("condition A Braced until=combat", "condition A Slow rounds=2", "day")
    assert table["A"].conditions == []
