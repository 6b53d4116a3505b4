"""Text where a value belongs gets an error that says what to pass."""

import pytest

from dicemech import rules
from dicemech.rules import Chain, DiceError, SeededRoller, odds

TEXT, CHAIN, ROLLER = "d4/d6/d8", Chain("d4/d6/d8"), SeededRoller(1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: odds.check(TEXT),
        lambda: odds.check(CHAIN, helper=TEXT),
        lambda: odds.opposed(TEXT, CHAIN),
        lambda: odds.opposed(CHAIN, TEXT),
        lambda: odds.harm(TEXT, 3),
        lambda: odds.harm(CHAIN, 3, overflow_to=TEXT),
        lambda: odds.emptied(TEXT, 3),
        lambda: rules.check(TEXT, ROLLER),
        lambda: rules.opposed(CHAIN, TEXT, ROLLER),
        lambda: rules.push(rules.check(CHAIN, ROLLER), TEXT, ROLLER),
        lambda: rules.harm(TEXT, 3, ROLLER),
        lambda: rules.after_losing(TEXT, 1),
        lambda: rules.item_limit(TEXT),
    ],
)
def test_a_chain(call):
    with pytest.raises(DiceError, match=r"takes a Chain, such as Chain\(.*\), not 'd4/d6/d8'"):
        call()


@pytest.mark.parametrize("function", [odds.harm, odds.emptied])
def test_damage(function):
    with pytest.raises(DiceError, match=r"Damage\.parse"):
        function(CHAIN, "2d6")


@pytest.mark.parametrize("function", [odds.squeeze, odds.expected_uses, rules.stepped])
def test_a_die(function):
    with pytest.raises(DiceError, match="number of sides, such as 8, not 'd8'"):
        function("d8")
