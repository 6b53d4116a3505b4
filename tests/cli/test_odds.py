from fractions import Fraction

import pytest

from dicemech.rules import Chain, Damage, odds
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
        ("check rifel", 'did you mean "rifle"'),
        ("usage legs", "no usage die"),
        ("harm d8 --damage legs", "does none"),
        ("attack legs --against legs", "cannot attack"),
        ("attack rifle --against legs --range 99", "reach"),
        ("attack rifle --against legs --shield legs", "mobility part"),
        ("squeeze d20", "no d20"),
        ("usage d8 --set critcals=false", 'did you mean "criticals"'),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in dicemech("odds", *arguments.split()).refusal


@pytest.mark.parametrize(
    ("named", "spelt"),
    [
        ("check rifle --helper sensor_mast", "check d4/d6/d8/d8/d8 --helper d6/d8"),
        ("harm legs --damage rifle", "harm d4/d6/d8/d8/d8 --damage 3d8"),
        ("opposed Rifle legs --advantage --against-impaired", "opposed d10 d6"),
        ("opposed d8 d8 --impaired --against-advantage", "opposed d6 d10"),
        ("usage rifle --set parts.rifle.usage=d6", "usage d6"),
    ],
)
def test_a_part_stands_for_its_dice(named, spelt):
    answers = (
        dicemech("odds", *each.split(), "--rules", "classic", "--json").json for each in (named, spelt)
    )
    assert next(answers) == next(answers)


def attack(*arguments):
    found = dicemech("odds", "attack", *arguments, "--rules", "classic", "--json").json
    return Fraction(found["hit"]), list(map(Fraction, found["lost"]))


def test_an_attack_is_its_check_and_then_its_harm():
    def harm(damage):
        return odds.harm(Chain("d4/d6/d8/d8/d8"), Damage.parse(damage)).lost

    lost = [plain / 2 + critical / 8 for plain, critical in zip(harm("3d8"), harm("4d8"), strict=True)]
    lost[0] += Fraction(3, 8)
    assert attack("rifle", "--against", "legs") == (Fraction(5, 8), lost)
    assert attack("rifle", "--against", "legs", "--exposed") == attack(
        "rifle", "--against", "legs", "--set", "parts.rifle.damage=4"
    )


@pytest.mark.parametrize(
    ("options", "hit"),
    [
        ("--against medium_core", "5/8"),
        ("--against legs --advantage", "7/10"),
        ("--against legs --range 7", "1/2"),
        ("--against legs --item", "45/64"),
        ("--against legs --cover", "15/32"),  # a d8 dodges by beating 4 to 8
        ("--against shield", "15/32"),
        ("--against rifle --shield shield", "15/32"),
    ],
)
def test_an_attack_follows_its_terms(options, hit):
    chance, lost = attack("rifle", *options.split())
    assert (chance, sum(lost)) == (Fraction(hit), 1)


def test_wear_limits_what_an_attack_takes():
    lost = dicemech("odds", "attack", "rifle", "--against", "legs", "--set", "wear_dice=1", "--json").json[
        "lost"
    ]
    assert lost[1] != "0"
    assert set(lost[2:]) == {"0"}
