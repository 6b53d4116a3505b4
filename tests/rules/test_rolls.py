"""The rules with scripted dice."""

import copy
import pickle
from collections import Counter

import pytest

from dicemech.rules import (
    LADDER,
    STANDARD_CHAINS,
    Chain,
    Damage,
    DiceError,
    ScriptedRoller,
    SeededRoller,
    Stat,
    can_push,
    check,
    harm,
    is_starting_build,
    item_limit,
    opposed,
    push,
    squeeze,
    use,
)

D8 = Chain("d4/d6/d8")


def rolled(chain, *faces, **options):
    roller = ScriptedRoller(faces)
    roll = check(chain, roller, **options)
    assert roller.remaining == 0
    return roll


def verdict(roll):
    return ("critical " if roll.critical else "") + ("success" if roll.success else "failure")


def test_a_chain_is_a_bag_in_any_order():
    chain = Chain("d8/d4/d8/d6")
    assert chain == Chain([4, 6, 8, 8])
    assert (chain.top, chain.faces, len(chain), item_limit(chain)) == (8, 26, 4, 4)
    assert Chain("d4/d8").lost_from(chain) == Chain("d6/d8")
    assert D8.with_die(8) == chain
    assert pickle.loads(pickle.dumps(chain)) == copy.deepcopy(chain) == chain


def test_a_chain_cannot_be_changed():
    with pytest.raises(AttributeError):
        D8.top = 12
    with pytest.raises(AttributeError):
        del Chain("d4/d4/d4/d12").faces


def test_the_standard_chains():
    assert [str(chain) for chain in STANDARD_CHAINS] == [
        "d4/d6/d8/d8/d8",
        "d4/d6/d8/d10",
        "d4/d6/d6/d6/d6/d6",
    ]


@pytest.mark.parametrize(
    ("face", "expected"),
    [(1, "critical failure"), (3, "failure"), (4, "success"), (7, "success"), (8, "critical success")],
)
def test_a_check_rolls_the_top_die(face, expected):
    assert verdict(rolled(D8, face)) == expected


def test_a_critical_is_the_largest_face_of_the_die_as_rolled_but_never_on_a_d4():
    assert verdict(rolled(D8, 8, advantage=True)) == "success"
    assert verdict(rolled(D8, 6, impaired=True)) == "critical success"
    assert verdict(rolled(Chain("d6"), 4, impaired=True)) == "success"
    assert verdict(rolled(D8, 8, criticals=False)) == "success"
    assert verdict(rolled(D8, 1, criticals=False)) == "failure"


def test_steps_cancel_and_stop_at_the_ends_of_the_ladder():
    assert rolled(D8, 2, advantage=True, impaired=True).dice == (8,)
    assert rolled(Chain("d12"), 2, advantage=True).dice == (12,)
    assert rolled(Chain("d4"), 2, impaired=True).dice == (4,)


@pytest.mark.parametrize("aid", [{"item": True}, {"helper": D8}])
@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ((2, 5), "success"),
        ((8, 2), "success"),
        ((1, 8), "failure"),
        ((1, 1), "critical failure"),
        ((3, 3), "failure"),
        ((4, 4), "critical success"),
    ],
)
def test_items_and_help_read_a_pair(aid, faces, expected):
    assert verdict(rolled(D8, *faces, **aid)) == expected


def test_the_rulings_on_pairs():
    assert verdict(rolled(Chain("d4"), 4, 4, item=True)) == "critical success"
    assert rolled(D8, 1, 8, item=True, criticals=False).total == 8
    assert rolled(D8, 2, 2, item=True, advantage=True).dice == (10, 10)
    assert rolled(D8, 2, 2, helper=D8, advantage=True).dice == (10, 8)
    with pytest.raises(DiceError, match="not both"):
        rolled(D8, 2, 2, item=True, helper=D8)


def test_the_worked_push():
    chain, roller = Chain("d6/d8/d10/d10"), ScriptedRoller([1, 2, 8])
    roll, chain = push(check(chain, roller), chain, roller)
    assert (roll.total, verdict(roll), chain) == (3, "failure", Chain("d6/d8/d10"))
    roll, chain = push(roll, chain, roller)
    assert (roll.total, verdict(roll), chain) == (11, "success", Chain("d6/d8"))


def test_the_rulings_on_pushes():
    assert verdict(push(rolled(D8, 8), D8, ScriptedRoller([1]))[0]) == "success"
    assert push(rolled(D8, 1, 8, item=True), D8, ScriptedRoller([2]))[0].total == 3
    with pytest.raises(DiceError, match="a d6 cannot show 7"):
        push(rolled(D8, 2, advantage=True), D8, ScriptedRoller([7]))
    assert not can_push(Chain("d12"))
    with pytest.raises(DiceError, match="last die"):
        push(rolled(Chain("d12"), 2), Chain("d12"), ScriptedRoller([2]))


@pytest.mark.parametrize(("faces", "result"), [((5, 4), "win"), ((4, 4), "tie"), ((3, 4), "lose")])
def test_opposed_checks(faces, result):
    assert opposed(D8, Chain("d4"), ScriptedRoller(faces)).result == result


@pytest.mark.parametrize(("faces", "left"), [([3, 2, 5], "d4/d6"), ([3, 4], "d4/d6"), ([8], "d4/d6/d8/d8")])
def test_the_worked_harm(faces, left):
    result = harm(Chain("d4/d6/d8/d8"), 7, ScriptedRoller(faces))
    assert (result.left, result.faces, result.overflow) == (Chain(left), tuple(faces), 0)


def test_harm_overflows_an_emptied_chain():
    result = harm(Chain("d4/d6"), 9, ScriptedRoller([2, 3]))
    assert (result.left, result.lost, result.overflow) == (Chain(), 2, 4)


def test_harm_can_take_the_lowest_dice_first():
    assert harm(D8, 5, ScriptedRoller([2, 6]), soak_order="lowest").left == Chain("d6/d8")


def test_no_damage_rolls_nothing():
    assert harm(D8, 0, ScriptedRoller([])).left == D8


def test_damage_adds_its_dice_and_bonus():
    assert Damage.parse("2d6+1").roll(ScriptedRoller([3, 6])) == 10


@pytest.mark.parametrize(
    ("face", "result", "left"), [(2, "disaster", 6), (3, "setback", 8), (4, "setback", 8), (5, "success", 8)]
)
def test_squeezing(face, result, left):
    squeezed = squeeze(Stat(8, 10), ScriptedRoller([face]))
    assert (squeezed.result, squeezed.left) == (result, Stat(left, 10))


def test_a_stat_collapses_below_d4():
    assert Stat(4, 6).grade == "Poor"
    assert squeeze(Stat(4, 6), ScriptedRoller([1])).left.collapsed


def test_starting_builds_are_two_basic_and_a_good_with_one_step_traded():
    start = (6, 6, 8)
    trades = [(lower, higher) for lower in range(3) for higher in range(3)]
    legal = {
        tuple(sorted(die - 2 * (stat == lower) + 2 * (stat == higher) for stat, die in enumerate(start)))
        for lower, higher in trades
    }
    for build in ((a, b, c) for a in LADDER for b in LADDER for c in LADDER):
        assert is_starting_build(build) == (tuple(sorted(build)) in legal)


@pytest.mark.parametrize(("die", "face", "left"), [(20, 2, 12), (8, 3, 8), (6, 1, 4), (4, 2, 0)])
def test_usage_dice(die, face, left):
    assert use(die, ScriptedRoller([face])).left == left


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Chain([7]),
        lambda: Chain([4] * 101),
        lambda: check(Chain(), SeededRoller(0)),
        lambda: harm(D8, -1, SeededRoller(0)),
        lambda: harm(D8, 1, SeededRoller(0), soak_order="middle"),
        lambda: squeeze(Stat(0, 6), SeededRoller(0)),
        lambda: Stat(8, 6),
        lambda: use(0, SeededRoller(0)),
        lambda: ScriptedRoller([]).roll(6),
    ],
)
def test_what_the_rules_forbid_is_a_dice_error(misuse):
    with pytest.raises(DiceError):
        misuse()


def test_seeded_dice_repeat_resume_and_are_fair():
    def faces(roller, count):
        return [roller.roll(6) for _ in range(count)]

    first = faces(SeededRoller(1), 6000)
    assert first[100:200] == faces(SeededRoller(1, skip=100), 100)
    assert first[:100] != faces(SeededRoller(-1), 100)
    counts = Counter(first)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(880 < count < 1120 for count in counts.values())
