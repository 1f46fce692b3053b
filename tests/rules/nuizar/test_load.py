def test_the_load_is_the_weight_of_the_items(table):
    table.do("item Ana Rations 3", "item Ana Sword", "item Ana Rope weight=2,25")
    assert table["Ana"].load == {"kg": "5.25", "max": "30", "band": "light_load"}
    table.do("use Ana Rations")
    assert table["Ana"].load["kg"] == "4.75"


def test_over_ten_kg_past_the_maximum_is_refused(table):
    assert "40.1 of 30 kg" in table.refused("item Ana Sack weight=40.1")
    assert "overloaded" in table.do("item Ana Sack weight=40").text
    table.refused("item Ana Dagger")
    table.do("item Bo Dagger")
    table.refused("give Bo Ana Dagger")
    table.do("give Bo Ana Dagger force")


def test_carrying_nothing_is_never_near_the_limit(table):
    table.do("edit Ana carry=2")
    assert table["Ana"].load["band"] == "light_load"


def test_armour_that_is_handed_over_has_to_be_put_on(table):
    table.do('item Ana "Chain mail"', 'give Ana Bo "Chain mail"')
    assert table["Bo"].items[0]["traits"] == "12 kg, not worn"
    assert "Bo puts on" in table.do('wear Bo "Chain mail"').text


def test_only_armour_is_worn(table):
    table.do("item Ana Sword")
    assert "only its weight counts" in table.refused("wear Ana Sword")
