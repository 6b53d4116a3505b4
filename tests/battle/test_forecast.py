"""The odds that are shown equal those of playing the attack out with every possible face."""

from collections import Counter
from fractions import Fraction
from math import inf, prod

import pytest

from dicemech.game.battle.actions import Attack, Hold, Push, Spot
from dicemech.game.battle.events import Contested, Hit
from dicemech.game.battle.systems import targeting
from dicemech.game.limits import MAX_DAMAGE_DICE
from tests.battle.random_battles import moments
from tests.battle.support import (
    Scene,
    core,
    d4,
    d6,
    every,
    gun,
    item,
    launcher,
    legs,
    mech,
    shield,
    sword,
    wear,
)


class Odometer:
    """A roller that goes through every sequence of faces. Dice after the first `depth` all show 1."""

    def __init__(self, depth):
        self.depth = depth
        self.rolls = []  # each a die and its face
        self.used = 0

    def roll(self, die):
        if self.used >= self.depth:
            return 1
        if self.used == len(self.rolls):
            self.rolls.append([die, 1])
        self.used += 1
        return self.rolls[self.used - 1][1]

    def turn(self):
        """Move on to the next sequence, if there is one."""
        self.used = 0
        while self.rolls and self.rolls[-1][0] == self.rolls[-1][1]:
            self.rolls.pop()
        if self.rolls:
            self.rolls[-1][1] += 1
        return bool(self.rolls)


def every_outcome(battle, action, depth=inf):
    """The chance of each way that an action can go with no further push, its events, and the state."""
    dice = Odometer(depth)
    while True:
        fork = battle.fork(dice)
        events = fork.apply(action)
        if fork.state.turn.pending:
            events += fork.apply(Hold())
        yield Fraction(1, prod(die for die, _ in dice.rolls)), events, fork.state
        if not dice.turn():
            return


def result_of(events):
    for hit in every(events, Hit):
        return "critical" if hit.critical else "plain"
    return "stopped" if every(events, Contested) else "miss"


def assert_chances(shown, results):
    assert results.total() == 1
    for result in ("miss", "stopped", "plain", "critical"):
        assert getattr(shown.chances, result) == results[result], result


def assert_forecast(scene, action):
    results, losses = Counter(), Counter()
    for chance, events, state in every_outcome(scene.battle, action):
        result = result_of(events)
        results[result] += chance
        for slot in scene.X.parts:
            # What a shield loses in stopping an attack is no part of the forecast.
            lost = len(scene.X.chain(slot)) - len(state.mechs[scene.X.id].chain(slot))
            losses[slot, 0 if result == "stopped" else lost] += chance

    shown = scene.battle.forecast(action)
    assert_chances(shown, results)
    for slot in scene.X.parts:
        spread = tuple(losses[slot, lost] for lost in range(len(scene.X.chain(slot)) + 1))
        assert shown.lost[slot] == spread if slot in shown.lost else spread[0] == 1
    assert any(spread[0] < 1 for spread in shown.lost.values())


def small(**changes):
    """Few and small dice, so that every face can be tried."""
    parts = {
        "core": core("d4/d4"),
        "left_arm": gun("d4/d6", damage=1),
        "right_arm": sword("d4", damage=2),
        "mobility": legs("d4"),
    }
    return mech(**parts | changes)


def scene_of(drawing, **changes):
    return Scene(drawing, **{"A": small(), "X": small(), "pilots": False} | changes)


SHOT = Attack("left_arm", 2, "right_arm")
SCOPED = small(left_arm=gun("d4/d4", damage=1), items=(item("Scope", "shot"),))
NIMBLE = small(mobility=legs("d6"))


@pytest.mark.parametrize(
    ("drawing", "changes", "attack"),
    [
        pytest.param("A . X", {}, SHOT, id="a shot with overflow"),
        pytest.param("^A . X", {"criticals": False}, SHOT, id="advantage without criticals"),
        pytest.param(
            "A X", {"A": small(left_arm=gun("d6", damage=1, usage=4))}, SHOT, id="impaired, ammunition"
        ),
        pytest.param("A . %X", {"X": NIMBLE}, SHOT, id="cover"),
        pytest.param("A . X", {"X": small(left_arm=shield("d6")), "criticals": False}, SHOT, id="a shield"),
        pytest.param("A X", {"X": NIMBLE}, Attack("right_arm", 2, "mobility"), id="melee"),
        pytest.param("A X", {"X": NIMBLE}, Attack("core", 2, "left_arm"), id="a ram"),
        pytest.param("A . X", {"A": SCOPED}, Attack("left_arm", 2, "right_arm", "item"), id="an item"),
        pytest.param("A . X", {}, Attack("left_arm", 2, "left_arm"), id="highest first"),
        pytest.param("A . X", {"soak_order": "lowest"}, Attack("left_arm", 2, "left_arm"), id="lowest first"),
    ],
)
def test_an_aimed_attack(drawing, changes, attack):
    assert_forecast(scene_of(drawing, **changes), attack)


def test_an_overdriven_shot_at_the_core_of_an_exposed_mech_with_a_pilot():
    scene = scene_of("A X", pilots=True, X=small(stats=(4, 4, 4)))
    wear(scene.X, mobility="")
    scene.A.status.overdrive = 2
    assert_forecast(scene, Attack("left_arm", 2, "core"))


def test_a_helped_shot():
    scene = scene_of("A . X . B", B=small(), X=small(core=core("d4")))
    scene.do(Spot("core", scene.X.id))
    scene.activate(scene.B)
    assert_forecast(scene, Attack("left_arm", scene.X.id, "right_arm", "help"))


@pytest.mark.parametrize("wrecked", [{}, {"left_arm": "", "mobility": ""}])
def test_a_blast(wrecked):
    scene = scene_of("A . X", A=small(left_arm=launcher("d4")), X=small(left_arm=gun("d4")))
    wear(scene.X, **wrecked)
    assert_forecast(scene, Attack("left_arm", 2, None))


@pytest.mark.parametrize(
    ("face", "answer"), [(1, Push()), (4, Push()), (4, Hold()), (6, Push()), (6, Hold())]
)
def test_a_roll_that_waits_for_a_push(face, answer):
    scene = scene_of("A . %X", A=small(left_arm=gun("d4/d6")), X=NIMBLE)
    scene.do(SHOT, d6(face))
    assert_forecast(scene, answer)


def test_a_second_push():
    scene = scene_of("A . X", A=small(left_arm=gun("d4/d4/d6", damage=1)))
    scene.do(SHOT, d6(1))
    scene.do(Push(), d4(1))
    assert scene.battle.forecast(Hold()).chances.miss == 1
    assert_forecast(scene, Push())


def test_the_chance_to_hit_in_random_battles():
    """Real chains are too long to follow through harm, so only the dice before the damage vary."""
    kinds = set()
    for battle in moments(range(8), every=3):
        state = battle.state
        for attack in [action for action in battle.legal_actions() if isinstance(action, Attack)][::3]:
            plan = targeting.plan_attack(
                state, state.active, attack.slot, state.mechs[attack.target], attack.aid
            )
            supplied = bool(state.active.loadout.weapons[attack.slot].usage)
            depth = 1 + bool(attack.aid) + supplied + bool(plan.contest)
            kind = attack.aid, plan.contest and plan.contest.kind, plan.blast, bool(plan.advantages)
            if depth < 4 and kind not in kinds and len(kinds) < 16:
                kinds.add(kind)
                results = Counter()
                for chance, events, _ in every_outcome(battle, attack, depth):
                    results[result_of(events)] += chance
                assert_chances(battle.forecast(attack), results)
    assert len(kinds) >= 8


def test_the_heaviest_weapon_allowed_has_odds():
    scene = Scene("A . X", A=mech(left_arm=gun(damage=MAX_DAMAGE_DICE)))
    assert scene.battle.forecast(SHOT).wrecks("core") == Fraction(5, 8)
