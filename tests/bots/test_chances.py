"""The bots' floats against the dice library's fractions."""

from functools import reduce
from random import Random

import pytest

from dicemech.game.bots.chances import NO_DICE, Total, damage_of
from dicemech.rules import LADDER, Chain, Damage, odds


def test_the_chance_of_taking_some_dice_is_the_exact_one():
    random = Random(1)
    for _ in range(200):
        dice = random.choices(LADDER, k=random.randint(1, 12))
        damage = Damage(random.choice([1, 2, 3, 6, 100]), random.choice(LADDER), random.choice([0, 0, 3, 40]))
        total = reduce(Total.plus, dice, NO_DICE)
        found = damage_of(damage.count, damage.die, damage.bonus).takes(total)
        assert found == pytest.approx(float(odds.emptied(Chain(dice), damage)), abs=1e-12)
