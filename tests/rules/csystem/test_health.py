import pytest


@pytest.mark.parametrize(
    ("health", "stamina", "usual", "harsh"),
    [(10, 15, 0, 0), (9, 15, -5, -5), (10, 14, -3, -5), (9, 14, -8, -10)],
)
def test_pain_and_fatigue_stack(table, health, stamina, usual, harsh):
    table.do(f"edit Rojo health={health} stamina={stamina}")
    assert table.roll("check Rojo int dice=10").total == 15 + usual
    table.do("option fatigue=5")
    assert table.roll("check Rojo int dice=10").total == 15 + harsh


def test_pain_is_overcome_for_a_turn_a_success(table):
    assert "no pain" in table.refused("endure Rojo")
    table.do(
        "edit Rojo health=9 coraje=4", "combat start Rojo Masilla", "endure Rojo dice=17", "next"
    )
    assert table.roll("check Rojo int dice=10").total == 15
    table.do("next")
    assert table.roll("check Rojo int dice=10").total == 10


@pytest.mark.parametrize(("con", "last_alive"), [(7, -17), (6, -14)])
def test_death_comes_at_minus_half_the_maximum(table, con, last_alive):
    table.do(f"add Verde con={con}", f"damage Verde {5 * con - last_alive}")
    assert (table["Verde"].health, table["Verde"].conditions) == (last_alive, ["unconscious"])
    table.do("damage Verde 1")
    assert table["Verde"].conditions == ["dead"]
    assert "dead" in table.refused("heal Verde 5")


def test_healing_above_zero_wakes(table):
    table.do("damage Rojo 33", "heal Rojo 3")
    assert table["Rojo"].conditions == ["unconscious"]
    table.do("heal Rojo 1")
    assert table["Rojo"].conditions == []


@pytest.mark.parametrize("turn", ["idle Verde", "wait", "next"])
def test_a_knockout_lasts_until_ten_stamina(table, turn):
    table.do(
        "add Verde con=7", "damage Verde 100 blunt", *["combat start Verde"] * (turn == "next")
    )
    for stamina in (3, 6, 9):
        table.do(turn)
        assert (table["Verde"].stamina, table["Verde"].conditions) == (stamina, ["unconscious"])
    table.do(turn)
    assert (table["Verde"].stamina, table["Verde"].conditions, table["Verde"].penalty) == (
        12,
        [],
        -3,
    )
    table.do("idle Verde")
    assert table["Verde"].stamina == 15 and "penalty" not in table["Verde"].json


def test_idling_takes_the_whole_turn(table):
    table.do(
        "edit Rojo stamina=20", "combat start Rojo Azul", "idle Rojo", "attack Azul Rojo dice=2"
    )
    assert table["Rojo"].stamina == 23
    assert "idle" in table.refused("attack Rojo Azul")
    assert "whole turn" in table.refused("idle Azul")
    assert "during a combat" in table.refused("rest Rojo")


def test_recovery_falls_due_once_a_scene(table):
    table.do("edit Rojo stamina=20 atletismo=3", "edit Masilla stamina=20", "scene end")
    assert [table[name].due for name in ("Rojo", "Azul", "Masilla")] == [["recover"], [], []]
    table.do("recover Rojo dice=11")
    assert (table["Rojo"].stamina, table["Rojo"].due) == (25, [])
    assert "once" in table.refused("recover Rojo")
    table.do("combat start Rojo", "combat end", "recover Rojo vs=6 dice=2")
    assert table["Rojo"].stamina == 30


def test_rest_heals_half_con_a_day_or_a_week(table):
    table.do("edit Rojo health=5 stamina=5", "rest Rojo")
    assert (table["Rojo"].health, table["Rojo"].stamina) == (8, 60)
    assert "already rested" in table.refused("rest Rojo")
    table.do("day 3 resting=Rojo", "day 2")
    assert table["Rojo"].health == 14
    table.do("option weekly", "day 6 resting=Rojo")
    assert table["Rojo"].health == 14
    table.do("rest Rojo")
    assert table["Rojo"].health == 17


def test_medicine_is_once_a_wound_a_day(table):
    assert "not wounded" in table.refused("treat Azul Rojo")
    table.do("edit Azul medicina=4", "damage Rojo 8", "damage Rojo 7")
    table.do("treat Azul Rojo dice=11")
    assert table["Rojo"].wounds == [7]
    assert table.roll("treat Azul Rojo attribute=int dice=3").total == 5 + 4 + 3
    assert table["Rojo"].health == 19
    assert "one roll today" in table.refused("treat Azul Rojo")
    table.do("day", "treat Azul Rojo dice=9")
    assert table["Rojo"].health == 21


@pytest.mark.parametrize(("metres", "damage"), [(9, 27), (10, 30), (11, 36), (12, 42)])
def test_falls(table, metres, damage):
    table.do(f"fall Rojo {metres}", "edit Azul armor=7", f"fall Azul {metres}")
    assert (table["Rojo"].health, table["Azul"].health) == (30 - damage, 37 - damage)


def test_a_fall_is_avoided_at_fifteen_plus_its_level(table):
    table.do("fall Rojo Azul 3 attribute=des dice=9,8")
    assert (table["Rojo"].health, table["Azul"].health) == (30, 21)
    levels = {1: 1, 3: 1, 6: 9, 8: 10, 14: 22, 20: 34, 30: 35, 50: 40, 60: 41, 150: 50, 900: 50}
    for metres, level in levels.items():
        assert table.roll(f"fall Rojo {metres} attribute=con dice=20,1").target == 15 + level


def test_each_listed_hazard_goes_by_its_own_name(table):
    for name, level in {"Lightning": 9, "LSD": 7, "Nitric acid": 5, "Light radiation": 3}.items():
        assert f"{name} {level} = {15 + level}" in table.do(f'hazard Rojo "{name}"').text


def test_a_burn_lasts_a_turn_a_failure_and_outlives_the_combat(table):
    table.do("combat start Rojo", "hazard Rojo torch dice=11", "next")
    assert table["Rojo"].health == 25
    table.do("combat end", "wait 5")
    assert (table["Rojo"].health, table["Rojo"].conditions) == (15, [])


def test_only_protection_avoids_the_first_turn(table):
    table.do("hazard Rojo burn 3 dice=12", "hazard Azul burn 3 protected attribute=des dice=11")
    table.do("scene end")
    assert (table["Rojo"].health, table["Azul"].health) == (27, 30)
    assert "needs a level" in table.refused("hazard Rojo burn")


def test_a_mild_drug_takes_stamina_and_a_cure_stops_it(table):
    table.do("hazard Rojo alcohol dice=5", "wait 2", "cure Rojo drugged", "wait 2")
    assert (table["Rojo"].health, table["Rojo"].stamina) == (30, 54)
    table.do("condition Rojo drugged", "wait")
    assert table["Rojo"].stamina == 54


def test_a_bite_and_a_doctor_move_the_odds(table):
    table.do("check Azul int medicina helps=Rojo dice=14")
    roll = table.roll("hazard Rojo cobra potency=2 dice=10")
    assert (roll.total, roll.target) == (20, 26)


@pytest.mark.parametrize("hazard", ["flu", "thirst 5", '"two days without food"', '"very cold"'])
def test_daily_hazards_hurt_each_day_and_hamper_the_body(table, hazard):
    table.do(f"hazard Rojo {hazard} dice=11", "wait 3", "day 2")
    assert table["Rojo"].health == 20
    assert [table.roll(f"check Rojo {stat} dice=10").total for stat in ("fue", "int")] == [11, 15]
    table.do("day 9")
    assert (table["Rojo"].health, table["Rojo"].conditions) == (15, [])


def test_a_supernatural_state_lasts_a_turn_a_success(table):
    table.do(
        "oppose Masilla Rojo vol ocultismo against=vol,concentracion inflicts=petrified dice=12,10"
    )
    table.do("wait")
    assert "Petrified" in table.refused("attack Rojo Masilla")
    table.do("wait", "attack Rojo Masilla")
