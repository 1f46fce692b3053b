import pytest

from rules.csystem.tables import MANEUVERS, STYLES

PRINTED = {"aikido": 14, "kung_fu": 24, "karate": 12, "judo": 14, "wrestling": 12}
PRINTED |= {"street_fighting": 18, "tae_kwondo": 14, "muay_thai": 20, "kick_boxing": 14}
PRINTED |= {"ninjutsu": 26, "tai_chi": 20, "boxing": 14, "kempo": 12, "capoeira": 18}
PRINTED |= {"mortal_kombat": 22}


@pytest.fixture
def table(table):
    table.do('advantage Rojo "artes marciales"')
    return table


def test_styles_cost_their_printed_price(table):
    sums = PRINTED | {"street_fighting": 16, "tae_kwondo": 16, "kempo": 14}
    assert (len(MANEUVERS.stock), set(STYLES.stock)) == (33, set(PRINTED))
    for style, price in PRINTED.items():
        table.do(f"add {style} martial", f"learn {style} {style}")
        assert table[style].budget["pg"]["spent"] == price
        assert 2 * len(table[style].maneuvers) == sums[style]


def test_a_style_can_be_bought_piecemeal_with_the_advantage(table):
    assert "advantage" in table.refused("learn Azul karate")
    table.do("learn Rojo reflejos", "learn Rojo kárate")
    assert table["Rojo"].budget["pg"]["spent"] == 5 + 12
    assert "already knows" in table.refused("learn Rojo desarme")
    assert "has not learnt" in table.refused("attack Rojo Masilla maneuver=gancho")
    assert "serves only for" in table.refused("attack Rojo Masilla maneuver=desarme")
    assert "trait" in table.refused("attack Rojo Masilla maneuver=reflejos")


def test_the_gm_writes_manoeuvres_and_styles(table):
    table.do("table maneuvers Headbutt cost=3 on=strike roll=-1 damage=4")
    table.do("table styles Sumo maneuvers=Headbutt,hold", "learn Rojo Sumo")
    table.do("attack Rojo Masilla maneuver=Headbutt dice=11")
    assert table["Rojo"].budget["pg"]["spent"] == 10
    assert (table["Masilla"].stamina, table["Rojo"].stamina) == (56, 57)


@pytest.mark.parametrize(
    ("move", "extra", "total", "lost"),
    [
        ("Golpe Directo", "", 28, (0, 9)),
        ("Golpe Asesino", "", 28, (6, 0)),
        ("Golpe Sensible", "", 27, (0, 11)),
        ("Golpe Volador", "", 28, (0, 11)),
        ("Codos y Rodillas", "", 29, (0, 10)),
        ("Gancho", "", 28, (0, 12)),
        ("Golpe de Chi", "distance=6", 30, (0, 8)),
        ("Patada Lateral", "", 30, (0, 8)),
        ("Barrido Frontal", "", 30, (0, 8)),
        ("Patear Cabeza o mano", "at=head", 29, (0, 14)),
        ("Patear Cabeza o mano", "at=chest", 29, (0, 7)),
        ("Golpear Zonas Vitales", "at=vitals", 31, (0, 18)),
    ],
)
def test_blows(table, move, extra, total, lost):
    table.do(f'learn Rojo "{move}"')
    assert table.roll(f'attack Rojo Masilla maneuver="{move}" {extra} dice=18').total == total
    masilla = table["Masilla"]
    assert (30 - masilla.health, 60 - masilla.stamina, table["Rojo"].stamina) == (*lost, 58)
    assert masilla.conditions == ["prone"] * (move == "Barrido Frontal")
    assert "m at most" in table.refused(f'attack Rojo Masilla maneuver="{move}" distance=7')


@pytest.mark.parametrize(
    ("move", "before", "line", "total"),
    [
        ("Bloqueo", "attack Masilla Rojo defense=open dice=5", "block Rojo", 14),
        ("Esquivar y Derribar", "wait", "takedown Rojo Masilla", 8),
        ("Desarme", "wait", "disarm Rojo Masilla", 14),
        ("Presa", "wait", "grab Rojo Masilla", 14),
        ("Sacrificar la Defensa", "wait", "grab Rojo Masilla", 14),
        ("Zafarse", "grab Masilla Rojo dice=15", "escape Rojo", 15),
        ("Salto Especial", "wait", "check Rojo leap", 8),
        ("Lanzar Armas Ninja", "item Rojo Star kind=thrown", "attack Rojo Masilla weapon=Star", 7),
    ],
)
def test_moves_add_to_their_rolls(table, move, before, line, total):
    table.do(f'learn Rojo "{move}"', "item Masilla Axe damage=3", "ready Masilla Axe", before)
    assert table.roll(f'{line} maneuver="{move}" dice=5').total == total + 5


def test_traits_work_by_themselves(table):
    table.do('learn Rojo "Musculatura Mejorada" "Sangre Fría" "Siempre Alerta" Reflejos')
    table.do('learn Rojo "Resistir el Dolor" "Armas Marciales"', "edit Rojo health=5")
    lines = ("des atletismo", "vol coraje", "vol concentracion", "per alerta", '"avoid surprise"')
    assert [table.roll(f"check Rojo {x} dice=5").total for x in lines] == [14, 11, 11, 10, 11]
    table.do("item Rojo Bo damage=1 kind=blunt", "attack Rojo Masilla weapon=Bo dice=11")
    assert table["Masilla"].stamina == 57
    assert table.roll("combat start Rojo initiative dice=5").total == 14
    table.do("ambush Rojo dice=2")
    assert table["Rojo"].defense == 23


def test_stances_last_the_combat(table):
    stances = ('"Pose Defensiva"', '"Agilidad Felina"', '"Escudo de Chi"')
    table.do(f"learn Rojo {' '.join(stances)}", "combat start Rojo Masilla")
    table.do(*(f"stance Rojo {each}" for each in stances), "next")
    assert (table["Rojo"].stamina, table["Rojo"].defense) == (54, 25)
    assert table.roll("check Rojo per dice=5").total == 11
    table.do("attack Rojo Masilla dice=16", "attack Masilla Rojo dice=19", "next")
    assert (table["Masilla"].stamina, table["Rojo"].stamina) == (60 - 3 - 1, 54 - 1 - 3)
    assert table.do("attack Masilla Rojo defense=dodge dice=5,5").rolls[1].total == 12 + 3 + 4 + 5
    table.do("combat end")
    assert table["Rojo"].conditions == []


def test_rolling_with_a_fall(table):
    table.do("learn Rojo rodar", "fall Rojo 4 maneuver=rodar")
    assert (table["Rojo"].health, table["Rojo"].stamina) == (26, 58)


def test_a_throw_needs_a_hold_and_deals_fue(table):
    table.do("learn Rojo judo")
    assert "needs a hold" in table.refused("throw Rojo Masilla")
    table.do("grab Rojo Masilla dice=10", "throw Rojo Masilla")
    assert (table["Masilla"].stamina, table["Masilla"].conditions) == (54, ["prone"])


def test_a_failed_sacrifice_unbalances_and_a_good_dodge_topples(table):
    table.do("learn Rojo judo", 'grab Rojo Masilla maneuver="sacrificar la defensa" dice=2')
    assert (table["Rojo"].defense, table.roll("check Rojo fue dice=5").total) == (21, 10)
    table.do("wait", "attack Masilla Rojo defense=open dice=10")
    table.do('dodge Rojo maneuver="esquivar y derribar" dice=8')
    assert table["Masilla"].conditions == ["prone"]


def test_a_counterattack_is_free_and_out_of_turn(table):
    table.do("learn Rojo contraataque", "combat start Masilla Rojo initiative dice=15,5")
    counter = "attack Rojo Masilla maneuver=contraataque dice=5"
    assert "answers an attack" in table.refused(counter)
    table.do("attack Masilla Rojo dice=2", counter)
    assert "answers an attack" in table.refused(counter), "one for each attack"
    table.do("next")
    assert table.roll("attack Rojo Masilla dice=5").total == 16


def test_a_twin_blow_is_no_second_action(table):
    table.do('learn Rojo "golpe coordinado"', "combat start Rojo Masilla")
    twin = 'attack Rojo Masilla maneuver="golpe coordinado" dice=5'
    assert "follows an unarmed blow" in table.refused(twin)
    table.do("attack Rojo Masilla dice=5")
    assert table.roll(twin).total == 17
    assert "once in a turn" in table.refused(twin)


def test_a_combo_costs_one_an_action_and_two_turns_if_it_fails(table):
    table.do("learn Rojo combo", "combat start Rojo Masilla")
    totals = [table.roll(f"attack Rojo Masilla maneuver=combo dice={d}").total for d in (12, 12, 2)]
    assert totals == [24, 23, 12]
    table.do("next", "next")
    assert table["Rojo"].conditions == ["stunned"]
    table.do("next")
    assert table["Rojo"].conditions == []


def test_a_side_kick_is_announced_for_initiative(table):
    table.do('learn Rojo "patada lateral"', 'ready Rojo maneuver="patada lateral"')
    table.do("combat start Azul Rojo initiative dice=6,5")
    assert table.combat.current == "Rojo"


def test_whoever_knows_how_rolls_with_a_throw(table):
    table.do("learn Rojo judo", "learn Masilla rodar", "edit Rojo fue=11")
    table.do("grab Rojo Masilla dice=10")
    assert "back" not in table.do("throw Rojo Masilla").text
    assert table["Masilla"].stamina == 60 - (11 - 8) - 2


def test_parry_stops_no_shot(table):
    table.do("learn Rojo bloqueo", "item Masilla Gun damage=3 ammo=5")
    table.do("attack Masilla Rojo weapon=Gun defense=open dice=5")
    assert "close quarters" in table.refused("block Rojo maneuver=bloqueo")


def test_martial_weapons_disarm_with_brawl(table):
    table.do("item Rojo Bo damage=1", "ready Rojo Bo", "item Azul Axe damage=3", "ready Azul Axe")
    assert table.roll("disarm Rojo Azul dice=2").total == 7 + 0 + 2
    table.do('learn Rojo "armas marciales"')
    assert table.roll("disarm Rojo Azul dice=2").total == 7 + 5 + 2
