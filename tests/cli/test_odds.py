import pytest

from tests.cli.run import dicemech
from tests.rules.worked_odds import WORKED_ODDS


@pytest.mark.parametrize("arguments", WORKED_ODDS)
def test_the_worked_odds(arguments):
    gives = WORKED_ODDS[arguments]
    assert dicemech("odds", *arguments.split(), "--json").json == gives
    table = dicemech("odds", *arguments.split()).out.split()
    for value in gives.get("lost", gives.values()):
        assert value in table


def test_the_table_has_percentages_and_bars():
    lines = [line.split() for line in dicemech("odds", "squeeze", "D8").out.splitlines()]
    assert ["Success", "50.0%", "1/2", "#" * 15] in lines


def test_what_is_nearly_certain_is_not_shown_as_certain():
    shown = dicemech("odds", "harm", "6d12", "--damage", "6").out
    assert "<0.1%" in shown
    assert ">99.9%" in dicemech("odds", "harm", "d6", "--damage", "4d20").out


@pytest.mark.parametrize("switch", [("--rules", "basic"), ("--set", "criticals=false")])
def test_criticals_follow_the_rules(switch):
    chances = dicemech("odds", "check", "d8", *switch, "--json").json
    assert chances == {"success": "5/8", "critical_success": "0", "critical_failure": "0"}


def test_the_largest_harm_is_answered():
    assert len(dicemech("odds", "harm", "24d12", "--damage", "100d12", "--json").json["lost"]) == 25


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check d7", "no d7"),
        ("check d8 --item --helper d6", "not both"),
        ("check d8 --pushes -1", "--pushes"),
        ("check d6/d8 --pushes 1 --rules basic", "--set pushing=true"),
        ("harm d8 --damage 101d6", "100 dice"),
        ("harm d8 --damage 7 --set soak_order=lowst", 'did you mean "lowest"'),
        ("squeeze d20", "no d20"),
        ("usage d8 --set critcals=false", 'did you mean "criticals"'),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in dicemech("odds", *arguments.split()).refusal
