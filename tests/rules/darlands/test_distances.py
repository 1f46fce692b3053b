import pytest

HIT, MISS, WINS = "1,1,1", "6,6,6", "6,6,6,1,1"
GRAB = f"grab Bruto Lobo dice={HIT},{WINS}"


def apart(table, name):
    """Those known not to be in the next hex."""
    return table[name].json.get("distances", {})


def test_a_move_changes_the_distances_that_it_names_and_loses_the_rest(table):
    assert "12 hexes (24 m)" in table.do("distance party Ash 12").text
    assert apart(table, "Ash") == {"Bruto": 12, "Lobo": 12}
    table.do("move Ash 5 toward=Bruto away=Lobo")
    assert apart(table, "Ash") == {"Bruto": 7, "Lobo": 17}
    table.do("move Ash toward=Bruto")
    assert apart(table, "Ash") == {"Bruto": 4}
    assert "next to Bruto" in table.do("move Ash 6 toward=Bruto").text
    assert "two different" in table.refused("distance Ash Bruto,Ash 3")


def test_a_shot_takes_its_range_from_each_targets_distance(table):
    table.do("item Bruto Sword", "item Bruto Pistol", "distance Bruto Lobo 9")
    assert table.roll(f"attack Bruto Lobo dice={MISS}").target == 12 - 4
    table.do(f"attack Bruto Ash range=5 dice={MISS}")
    assert apart(table, "Bruto") == {"Lobo": 9, "Ash": 5}
    assert table.roll(f"attack Bruto Ash dice={MISS}").target == 14 - 2


def test_a_blow_makes_the_half_move_that_it_needs(table):
    table.do("distance Bruto Lobo 5", "distance Bruto Ash 4", "combat start Bruto Lobo Ash")
    assert "too far" in table.refused("attack Bruto Lobo")
    assert "too far" in table.refused("maneuver Bruto haymaker Ash")
    assert "too far" in table.refused("move Bruto 1 toward=Lobo", "attack Bruto Lobo")
    assert "too far" in table.refused("condition Bruto prone", "attack Bruto Ash")
    assert "closes in on Ash" in table.do(f"attack Bruto Ash dice={MISS}").text
    assert apart(table, "Bruto") == {}


def test_closing_in_is_the_half_move_that_a_manoeuvre_may_need(table):
    table.do("build X movement=partial", "combat start Bruto Lobo")
    assert "half a move" in table.refused("distance Bruto Lobo 3", "maneuver Bruto X Lobo")
    assert table.do("distance Bruto Lobo 4", f"maneuver Bruto X Lobo dice={MISS}").rolls


def test_a_charge_reaches_as_far_as_the_run(table):
    charge = f'maneuver Bruto "move through" Lobo dice={MISS}'
    table.do("combat start Bruto Lobo")
    assert "too far" in table.refused("distance Bruto Lobo 8", charge)
    assert "too far" in table.refused("distance Bruto Lobo 8", "move Bruto 3 toward=Lobo", charge)
    assert "closes in" in table.do("distance Bruto Lobo 7", charge).text


def test_a_weakened_leg_slows_a_charge(table):
    table.do('condition Bruto "weakened leg"')
    damage = table.do(f'maneuver Bruto "move through" Lobo dice={HIT}').rolls[1]
    assert damage.expression == "4d6"  # FUE 15, and 3 hexes at v/3.


def test_what_needs_the_next_hex(table):
    table.do("item Lobo Sword", "build X spread=2", GRAB, "distance Bruto,Lobo Ash 2")
    for line in ("block Bruto ally=Ash", "direct Bruto Ash", "maneuver Bruto X Lobo Ash"):
        assert "must be in the next hex" in table.refused(line)


def test_nobody_blocks_for_a_neighbour_who_has_walked_off(table):
    table.do("block Bruto ally=Lobo", "move Lobo 1 away=Bruto")
    assert len(table.do(f"attack Ash Lobo dice={HIT},2,2").rolls) == 2


def test_a_shove_opens_a_hex_unless_the_shover_goes_along(table):
    table.do(GRAB, "distance Bruto,Lobo Ash 6", f"shove Bruto dice={WINS}")
    assert apart(table, "Bruto") == apart(table, "Lobo") == {}
    table.do("distance Bruto Ash 6", f"shove Bruto let_go dice={WINS}")
    assert apart(table, "Bruto") == {"Lobo": 2, "Ash": 6}


def test_a_captive_walks_only_when_controlled(table):
    table.do(GRAB, "distance Bruto Ash 6")
    assert "has hold of Lobo" in table.refused("move Bruto 2")
    assert "3 hexes at most" in table.refused("control Bruto 4")
    table.do("control Bruto 2 toward=Ash dice=1,1,1,1,1")
    assert apart(table, "Bruto") == {"Ash": 6}
    table.do(f"control Bruto 2 toward=Ash dice={WINS}")
    assert (apart(table, "Bruto"), table["Bruto"].holding) == ({"Ash": 4}, ["Lobo"])
    table.do("damage Lobo 0 atu=30", "move Bruto 2 away=Lobo")
    assert table["Bruto"].holding == ["Lobo"]


def test_no_hold_outlasts_a_parting(table):
    table.do(GRAB, "distance Bruto Lobo 2")
    assert table["Lobo"].conditions == []


@pytest.mark.parametrize(
    ("line", "hexes"),
    [
        ("prevail Bruto drive", None),
        ("prevail Bruto part", None),
        ("prevail Bruto spring", 2),
        ("prevail Bruto spring favour=both", 3),
        ("retreat Lobo", 2),
    ],
)
def test_where_a_bind_leaves_them(table, line, hexes):
    bind = f'disarm Bruto Lobo maneuver="weapon bind" dice={HIT},{MISS},{MISS}'
    table.do("item Bruto,Lobo Sword", bind, f"struggle Bruto dice={HIT},{MISS}", line)
    assert apart(table, "Bruto").get("Lobo") == hexes


def test_a_dive_is_half_a_run_at_most(table):
    assert "3 hexes at most" in table.refused("maneuver Lobo dive v=4")
    table.do("distance Lobo Ash 9", f"maneuver Lobo dive v=3 dice={MISS}")
    assert apart(table, "Lobo") == {"Ash": 9}
    assert "3 hexes (6 m)" in table.do(f"maneuver Lobo dive v=3 dice={HIT}").text
    assert apart(table, "Lobo") == {}


@pytest.mark.parametrize(
    ("change", "hexes"),
    [
        ("edit Bruto fue=15", 2),
        ("edit Bruto fue=30", 8),
        ("edit Bruto fue=8", 1),
        ("edit Lobo weight=50", 4),
        ("edit Lobo weight=75", 3),
        ("edit Lobo weight=200", 1),
        ("condition Bruto prone", 1),
    ],
)
def test_how_far_a_throw_carries(table, change, hexes):
    assert f"Lobo lands {hexes} hex" in table.do(GRAB, change, "throw Bruto").text
    assert apart(table, "Bruto").get("Lobo", 1) == hexes


def test_a_throw_at_somebody_must_reach_them_and_pays_for_range(table):
    table.do(GRAB, "edit Bruto fue=25")
    assert "no further than 6 hexes" in table.refused("distance Bruto Ash 7", "throw Bruto at=Ash")
    assert "no further than 6 hexes" in table.refused("throw Bruto hexes=7")
    hit = table.do("distance Bruto Ash 6", f"throw Bruto at=Ash dice={MISS}").rolls[0]
    assert (hit.target, apart(table, "Bruto")) == (11 + 6 - 1 - 2 - 3, {"Lobo": 6, "Ash": 6})


def test_a_throw_tears_the_captive_from_every_hold(table):
    table.do(GRAB, f"grab Ash Lobo dice={HIT},6,6,1,1", "throw Bruto dice=2,2,2")
    assert table["Lobo"].conditions == ["prone"] and "holding" not in table["Ash"].json


@pytest.mark.parametrize("line", ["combat end", "leave Lobo"])
def test_distances_end_with_the_combat(table, line):
    table.do("combat start Bruto Lobo", "distance Bruto Lobo 9", line)
    assert apart(table, "Bruto") == {}


def test_players_learn_no_distance_that_measures_an_npc(table):
    table.do("edit Ash fue=55 run=74 weight=83", "edit Lobo defense=99")
    for line in (
        "distance Ash party 61",
        "move Ash toward=Bruto",
        "distance Ash Lobo 29",
        f"grab Ash Lobo dice={HIT},{MISS}",
        "throw Ash",
        f"grab Bruto Ash dice={HIT},6,6,6{',1' * 11}",
        "throw Bruto dice=1,1,1",
    ):
        table.do(line)
    view = table.campaign.view(viewer="players", log=9)
    told = " ".join(entry.text for entry in view.log)
    assert "Ash closes in on Lobo." in told and "Bruto throws Ash." in told
    assert not any(word in told for word in ("hex", "kg", "FUE 55"))
    assert "distances" not in view.model_dump_json()


@pytest.mark.parametrize(("weapon", "conditions"), [("Pistol", ["covered"]), ("Sword", [])])
def test_only_a_gun_covers_somebody_who_has_moved_off(table, weapon, conditions):
    table.do(f"item Bruto {weapon}", f"maneuver Bruto cover Lobo range=1 dice={HIT}")
    table.do("move Lobo 2 away=Bruto")
    assert table["Lobo"].conditions == conditions
