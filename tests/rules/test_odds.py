"""Every kind of odds worked twice more: from the rules' text with icepool, and by really rolling."""

from collections import defaultdict
from dataclasses import asdict
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d

from dicemech.rules import (
    LADDER,
    STANDARD_CHAINS,
    USAGE_LADDER,
    Chain,
    Damage,
    Stat,
    can_push,
    check,
    harm,
    odds,
    opposed,
    push,
    squeeze,
    use,
)

CHAINS = [*STANDARD_CHAINS, Chain("d4"), Chain("d4/d4/d4"), Chain("d6/d12")]
STEPS = [{}, {"advantage": True}, {"impaired": True}, {"advantage": True, "impaired": True}]
AIDS = [{}, {"item": True}, {"helper": Chain("d4")}, {"helper": Chain("d4/d10")}]
DAMAGES = [Damage.parse(text) for text in ("0", "1", "7", "60", "d8", "2d6", "2d4+3")]


class OutOfFaces(Exception):
    pass


class Branch:
    """Rolls given faces, and then says which die was wanted next."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, die):
        for face in self.faces:
            return face
        raise OutOfFaces(die)


def enumerated(play):
    """The chance of each result of `play(roller)`, over every way that its dice can fall."""
    chances = defaultdict(Fraction)
    branches = [((), Fraction(1))]
    while branches:
        faces, chance = branches.pop()
        try:
            chances[play(Branch(faces))] += chance
        except OutOfFaces as wanted:
            (die,) = wanted.args
            branches += [((*faces, face), chance / die) for face in range(1, die + 1)]
    return dict(chances)


def chances_of(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def possible(chances):
    pairs = chances.items() if isinstance(chances, dict) else enumerate(chances)
    return {result: chance for result, chance in pairs if chance}


def icepool_check(chain, criticals, pushes, advantage=False, impaired=False, item=False, helper=None):
    size = LADDER[min(max(LADDER.index(chain.top) + advantage - impaired, 0), len(LADDER) - 1)]

    def single(face):
        return face, criticals and (face == 1 or (face == size and size > 4))

    def pair(one, other):
        if criticals and (one == 1 or other == 1):
            return 1, one == other
        return max(one, other), criticals and one == other and one >= 4

    def pushed(result, face):
        return result if result[0] >= 4 else (result[0] + face, False)

    if item or helper:
        result = icepool.map(pair, d(size), d(helper.top if helper else size))
    else:
        result = d(size).map(single)
    for added in sorted(chain, reverse=True)[1 : 1 + pushes]:
        result = icepool.map(pushed, result, d(added), star=False)
    return chances_of(result)


def rolled_check(chain, pushes, **options):
    def play(roller):
        roll, left = check(chain, roller, **options), chain
        while not roll.success and len(roll.pushes) < pushes and can_push(left):
            roll, left = push(roll, left, roller)
        return roll.total, roll.critical

    return enumerated(play)


@pytest.mark.parametrize("chain", CHAINS, ids=str)
def test_checks(chain):
    for step, aid, criticals, pushes in product(STEPS, AIDS, (True, False), (0, 1, 9)):
        options = {**step, **aid, "criticals": criticals, "pushes": pushes}
        results = odds.check(chain, **options).results
        assert results == icepool_check(chain, **options), options
        assert results == rolled_check(chain, **options), options


@pytest.mark.parametrize("first", LADDER)
def test_opposed_checks(first):
    for second in LADDER:
        chains = Chain([4, first]), Chain([4, second])
        chances = asdict(odds.opposed(*chains))
        margin = (d(first) - d(second)).sign()
        assert chances == chances_of(margin.map({1: "win", 0: "tie", -1: "lose"}))
        assert chances == enumerated(lambda roller, chains=chains: opposed(*chains, roller).result)


def icepool_harm(chain, damage, order):
    def soak(state, face):
        unsoaked, lost = state
        return (unsoaked - face, lost + 1) if face <= unsoaked else (0, lost)

    state = (damage.count @ d(damage.die) + damage.bonus).map(lambda total: (total, 0))
    for size in sorted(chain, reverse=order == "highest"):
        state = icepool.map(soak, state, d(size), star=False)
    return chances_of(state.marginals[1])


@pytest.mark.parametrize("order", ["highest", "lowest"])
@pytest.mark.parametrize("chain", CHAINS, ids=str)
def test_harm_with_icepool(chain, order):
    for damage in [*DAMAGES, Damage(5, 12)]:
        lost = odds.harm(chain, damage, soak_order=order).lost
        assert len(lost) == len(chain) + 1
        assert possible(lost) == icepool_harm(chain, damage, order), damage
        assert odds.emptied(chain, damage) == lost[-1]


@pytest.mark.parametrize("order", ["highest", "lowest"])
@pytest.mark.parametrize("damage", DAMAGES, ids=str)
def test_harm_and_overflow_by_rolling(damage, order):
    arm, core = Chain("d4/d6"), Chain("d4/d8")

    def play(roller):
        first = harm(arm, damage.roll(roller), roller, soak_order=order)
        return first.lost, harm(core, first.overflow, roller, soak_order=order).lost

    from_arm, from_core = defaultdict(Fraction), defaultdict(Fraction)
    for (arm_lost, core_lost), chance in enumerated(play).items():
        from_arm[arm_lost] += chance
        from_core[core_lost] += chance
    chances = odds.harm(arm, damage, soak_order=order, overflow_to=core)
    assert possible(chances.lost) == from_arm
    assert possible(chances.overflow_lost) == from_core


@pytest.mark.parametrize("die", LADDER)
def test_squeezes(die):
    chances = possible(asdict(odds.squeeze(die)))
    named = d(die).map(lambda face: "disaster" if face < 3 else "setback" if face < 5 else "success")
    assert chances == chances_of(named)
    assert chances == enumerated(lambda roller: squeeze(Stat(die, 12), roller).result)


@pytest.mark.parametrize("die", USAGE_LADDER)
def test_usage_dice(die):
    def step(rung):
        return (d(USAGE_LADDER[rung]) <= 2).if_else(rung - 1, rung) if rung >= 0 else rung

    expected = odds.expected_uses(die)
    assert expected == icepool.mean_time_to_absorb(step, USAGE_LADDER.index(die))
    after_one = enumerated(lambda roller: use(die, roller).left)
    assert expected == 1 + sum(
        chance * odds.expected_uses(left) for left, chance in after_one.items() if left
    )
