def test_the_gm_alone_is_told_why_a_declaration_lapsed(table):
    table.do("add Uno", "add Dos", "combat start Uno Dos", "declare attack Uno Dos")
    table.do("condition Uno stunned secret", "next")
    assert "The reason is the state of Uno: Stunned." in table.told("gm")
    assert "Stunned" not in table.told()
