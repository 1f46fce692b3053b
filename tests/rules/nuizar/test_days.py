import pytest


def test_a_day_of_travel_leaves_three_quarters_rounded_up(table):
    entry = table.do("travel Ana")
    assert (table["Ana"].energy, table["Bo"].energy) == (10, 13)
    assert "13 × 75 % = 9.75, rounded up to 10" in entry.text
    assert "Day 2 begins" in entry.text


def test_an_overloaded_traveller_is_then_halved(table):
    table.do("item Ana Sack weight=31", "travel party")
    assert (table["Ana"].energy, table["Bo"].energy) == (5, 10)


def test_any_overloaded_day_halves(table):
    table.do("item Ana Sack weight=31", "item Bo Sack weight=30", "day")
    assert (table["Ana"].energy, table["Bo"].energy) == (7, 13)
    table.do("day 2")
    assert table["Ana"].energy == 2


@pytest.mark.parametrize(("days", "left"), [(2, 8), (3, 6), (3650, 3)])
def test_days_in_a_row_each_cut_what_is_left(table, days, left):
    table.do(f"travel Ana days={days}")
    assert table["Ana"].energy == left


@pytest.mark.parametrize("line", ["travel Ana", "rest Ana"])
def test_nobody_travels_or_rests_in_a_combat(fight, line):
    assert "still in a combat" in fight.refused(line)


@pytest.mark.parametrize(("tests", "lost"), [(3, 0), (4, 1), (7, 1), (8, 2)])
def test_every_fourth_test_costs_a_point(table, tests, lost):
    table.do("test Bo", *["test Ana"] * tests)
    assert (table["Ana"].energy, table["Bo"].energy) == (13 - lost, 13)


def test_a_hard_test_costs_more_and_still_counts(table):
    table.do("test Ana", "test Ana", "test Ana cost=1", "test Ana cost=2")
    assert table["Ana"].energy == 13 - 1 - 2 - 1


def test_tests_in_a_combat_are_not_counted(fight):
    fight.do(*["test Bo"] * 4)
    assert fight["Bo"].energy == 13


def test_a_test_has_an_outcome_only_against_a_number(table):
    assert table.roll("test Ana dice=9").outcome is None
    assert table.roll("test Ana vs=12 modifier=3 dice=9").outcome == "success"
    assert table.roll("test Ana vs=12 modifier=2 dice=9").outcome == "failure"


def test_rest_restores_pe_and_not_pv_as_often_as_the_gm_allows(table):
    table.do("damage Ana 5", "drain Ana 13", "rest Ana", "drain Ana 2", "rest Ana")
    assert (table["Ana"].health, table["Ana"].energy) == (55, 13)


def test_rest_restarts_the_count_of_tests(table):
    table.do(*["test Ana"] * 3, "rest Ana", *["test Ana"] * 3)
    assert (table["Ana"].energy, table["Ana"].tests) == (13, 3)
