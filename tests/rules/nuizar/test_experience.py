import pytest


@pytest.fixture
def trio(table):
    """S 6, 5 and 3. Only Cy is a child, with nE 2; the adults' nE is 4."""
    table.do("edit Ana age=mature ne=4", "add Cy age=child s=3 ne=2")
    return table


def pexp(table, *names):
    return [table[name].xp for name in names or ("Ana", "Bo", "Cy")]


def test_a_challenge_is_not_split_and_children_add_ne(table):
    entry = table.do("edit Ana ne=4", "edit Bo s=6", "challenge 3 Ana Bo")
    assert pexp(table, "Ana", "Bo") == [55, 51]
    assert "Ana: level 3 × 15 + S 6 + nE 4 = 55; Bo: level 3 × 15 + S 6 = 51" in entry.text


def test_a_lone_kill(table):
    table.do("defeat 4 Ana")
    assert pexp(table, "Ana", "Bo") == [68, 0]


def test_adolescents_add_no_ne(table):
    table.do("level Ana age=adolescent", "defeat 4 Ana")
    assert table["Ana"].xp == 66


@pytest.mark.parametrize("enemy", ["4", "Wolf"])
def test_a_shared_kill_is_one_pool_and_each_share_rounds_up(trio, enemy):
    entry = trio.do(f"defeat {enemy} Ana Bo Cy")
    assert pexp(trio) == [26, 26, 26]
    assert "level 4 × 15 + S 6 + S 5 + S 3 + nE 2 = 76" in entry.text
    assert "76 / 3 = 25.33…, rounded up to 26" in entry.text


@pytest.mark.parametrize(("weights", "shares"), [("2,1,1", [38, 19, 19]), ("3,1,1", [46, 16, 16])])
def test_weighted_shares(trio, weights, shares):
    trio.do(f"defeat 4 Ana Bo Cy weights={weights}")
    assert pexp(trio) == shares


@pytest.mark.parametrize(("weights", "shares"), [("2,2", [53, 50]), ("3,1", [80, 25])])
def test_a_weighted_challenge_scales_each_by_the_mean_weight(table, weights, shares):
    table.do(f"challenge 3 Ana Bo weights={weights}")
    assert pexp(table, "Ana", "Bo") == shares


def test_s_and_ne_can_be_given_for_the_occasion(table):
    table.do("challenge 1 Ana Bo s=1,2 ne=10,20")
    assert pexp(table, "Ana", "Bo") == [26, 17]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("defeat 4 Ana Bo weights=2", "a number for each character named: 2"),
        ("challenge 4 Ana s=2,3", "a number for each character named: 1"),
        ("defeat -1 Ana", "from 0 to 1000"),
        ("defeat Wolf Wolf", "own defeat"),
    ],
)
def test_nonsense_is_refused(table, line, reason):
    assert reason in table.refused(line)


def test_a_level_falls_due_at_its_threshold_and_waits(table):
    table.do("xp Ana 699")
    assert table["Ana"].due == []
    table.do("xp Ana 1")
    assert (table["Ana"].due, table["Ana"].level) == (["level_up"], 4)
    table.do("level Ana")
    assert (table["Ana"].due, table["Ana"].level, table["Ana"].next_level) == ([], 5, 1000)


def test_two_levels_earned_fall_due_one_after_the_other(table):
    table.do("xp Ana 1000", "level Ana")
    assert table["Ana"].due == ["level_up"]
    table.do("level Ana")
    assert table["Ana"].due == []


def test_a_waived_level_returns_with_more_pexp_alone(table):
    table.do("xp Ana 700", "waive Ana", "damage Ana 1")
    assert table["Ana"].due == []
    table.do("challenge 1 Ana")
    assert table["Ana"].due == ["level_up"]
    table.do("edit Ana xp=10")
    assert table["Ana"].due == []


def test_nothing_falls_due_for_an_npc(table):
    table.do("xp Wolf 5000")
    assert table["Wolf"].due == []
