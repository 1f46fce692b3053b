HIT, MISS = "1,1,1", "6,6,6"


def test_a_rival_found_by_ear_is_easier_to_fight_for_a_phase(table, until):
    table.do("item Bruto,Lobo Pistol", "combat start Bruto Lobo Ash")
    assert "can see" in table.refused("listen Bruto Lobo")
    table.do("condition Bruto blinded", "edit Bruto int=15 vcd=8")
    assert table.roll("listen Bruto Lobo dice=4,4,4").target == 9 + 3
    assert table.roll(f"attack Bruto Lobo dice={MISS}").target == 11 + 3 - 5
    blow, shot = (
        f"attack Lobo Bruto weapon={each} force dice={MISS}" for each in ("unarmed", "pistol")
    )
    assert [table.roll(line).target for line in (blow, shot)] == [11 + 5 - 7, 11 + 5 - 8]
    assert table.roll(f"attack Ash Bruto force dice={MISS}").target == 11 + 3 - 4
    until(4, "Bruto")
    table.do("listen Bruto Lobo dice=4,4,5")
    assert table.roll(f"attack Bruto Lobo dice={MISS}").target == 11 + 0 - 5


def test_the_deafened_lose_the_rival_and_cannot_listen(table):
    table.do("build Clap damage=no_damage blinding=1 sense=hearing", "condition Lobo blinded")
    table.do(f"listen Lobo Bruto dice={HIT}")
    assert table.roll(f"maneuver Bruto Clap Lobo dice={HIT},6").target == 11 + 6 - 4
    assert table.roll(f"attack Bruto Lobo dice={MISS}").target == 11 + 6 - 3
    assert "cannot hear" in table.refused("listen Lobo Bruto")


def test_one_sense_is_sight_or_hearing(table):
    table.do("build Clap damage=no_damage blinding=1 sense=hearing")
    table.do(f"maneuver Bruto Clap Lobo dice={HIT},6")
    assert table["Lobo"].conditions == ["deafened"]
    assert "do nothing" in table.refused("build X blinding=1 senses=2 sense=hearing")


def test_players_do_not_get_an_npcs_int(table):
    table.do("edit Ash int=37", "condition Ash blinded", f"listen Ash Bruto dice={HIT}")
    assert "Ash finds Bruto by ear." in table.told()
    assert not any(letter.isdigit() for letter in table.told())
