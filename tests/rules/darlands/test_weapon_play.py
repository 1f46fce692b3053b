import pytest

HIT, PASS, FAIL = "1,1,1", "1,1,2", "6,6,6"
BIND = f'disarm Bruto Lobo maneuver="enredar arma" dice={HIT}'


def test_a_tied_disarm_leaves_the_weapon(table):
    table.do("edit Lobo fue=15", "item Lobo Greatsword")
    entry = table.do(f'disarm Bruto Lobo maneuver="desarme marcial" dice={HIT},2,3,4,5,6,6,6,1,2,3')
    assert (entry.rolls[1].total, entry.rolls[1].target, entry.rolls[1].outcome) == (
        6,
        6,
        "failure",
    )
    assert "ground" not in table["Lobo"].items[0]["traits"]


@pytest.mark.parametrize(
    ("ours", "dice"), [(None, (3, 4, 5)), ("1M", (3, 3, 4)), ("1½M", (3, 3, 3)), ("2M", (2, 3, 3))]
)
def test_the_table_of_weapon_sizes(table, ours, dice):
    table.do("edit Lobo fue=15", *[f"item Bruto Stick td=2 size={ours}"] * bool(ours))
    lines = (f"disarm Bruto Lobo size={size} dice={HIT}" for size in ("1M", "1.5M", "2M"))
    assert tuple(len(table.do(line).rolls[2].faces) for line in lines) == dice


def test_a_dropped_weapon_must_be_picked_up(table):
    assert "no weapon" in table.refused("disarm Bruto Lobo")
    table.do("item Lobo Sword")
    hit = table.roll(f'disarm Bruto Lobo maneuver="desarmar sacrificando" dice={HIT},6,6,6,6,6,1,1')
    assert hit.target == 14
    assert "on the ground" in table.refused("attack Lobo Ash weapon=sword")
    table.do("ready Lobo Sword", "attack Lobo Ash weapon=sword")


def test_a_disarm_at_range_is_des_against_fue(table):
    table.do("item Bruto Pistol", "item Lobo Greatsword")
    rolls = table.do(f"disarm Bruto Lobo range=6 dice={HIT}").rolls
    assert (rolls[0].target, rolls[1].expression, rolls[2].expression) == (
        8,
        "3d6+ceil(1d6/2)",
        "2d6",
    )


def test_stealing(table):
    table.do("item Lobo Sword", f'disarm Bruto Lobo maneuver="coger arma" dice={HIT},6,6,6,6,6,1,1')
    assert (table["Lobo"].items, table["Bruto"].items[0]["id"]) == ([], "sword")


@pytest.fixture
def duel(table):
    table.do("edit Bruto fue=13 des=12 vco=6", "edit Lobo des=12 vco=4 vcd=9")
    table.do("item Bruto,Lobo Sword", "combat start Bruto Lobo")
    return table


@pytest.fixture
def locked(duel):
    duel.do(f"{BIND},{FAIL},{FAIL}", "next round")
    return duel


def test_the_opening_of_a_bind(duel):
    rolls = duel.do(f"{BIND},{PASS},{PASS}").rolls
    assert [roll.target for roll in rolls] == [11 + 7 - 4, 9 + 5, 9 + 2]
    duel.do("next")
    assert "locked in a bind" in duel.refused("attack Lobo Bruto")
    assert "first turn" in duel.refused("struggle Lobo")


def test_slipping_the_bind_costs_both_a_phase(duel):
    duel.do(f"{BIND},{FAIL},{PASS}", "next")
    assert duel["Lobo"].conditions == []
    assert "no phase left" in duel.refused("attack Lobo Bruto")
    assert "no phase left" in duel.refused("next", "attack Bruto Lobo")


@pytest.mark.parametrize(
    ("dice", "chooser", "condition"),
    [
        ("4,4,4,4,4,4", "Bruto", "bound"),
        ("4,4,4,4,4,3", None, "bound"),
        ("4,4,5,4,4,3", "Lobo", "bound"),
        ("4,4,5,4,4,4", None, "prone"),
    ],
)
def test_the_struggle(locked, dice, chooser, condition):
    assert locked["Bruto"].due == ["struggle"]
    assert [roll.target for roll in locked.do(f"struggle Bruto dice={dice}").rolls] == [12, 11]
    for who in ("Bruto", "Lobo"):
        assert locked[who].due == ["upper_hand"] * (who == chooser)
        assert locked[who].conditions == [condition]


@pytest.mark.parametrize(
    ("choice", "bound", "moves"),
    [("stay", 1, 0), ("drive", 1, 1), ("part", 0, 0), ("spring favour=both", 0, 1)],
)
def test_the_winner_chooses(locked, choice, bound, moves):
    locked.do(f"struggle Bruto dice={PASS},{FAIL}")
    assert "not won" in locked.refused(f"prevail Lobo {choice}")
    assert ("hex" in locked.do(f"prevail Bruto {choice}").text) == moves
    assert (locked["Lobo"].conditions, locked["Bruto"].due) == (["bound"] * bound, [])


def test_backing_out_costs_vco_for_vel_phases(locked, until):
    locked.do("retreat Lobo")
    assert locked["Bruto"].conditions == locked["Bruto"].due == []
    for segment, vco in (6, 1), (12, 1), (6, 4):
        until(segment, "Lobo")
        assert locked["Lobo"].now["vco"] == vco


def test_nobody_rests_in_a_bind(locked):
    assert "locked in a bind" in locked.refused("recover Bruto")
