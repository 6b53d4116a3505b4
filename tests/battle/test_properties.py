"""What holds in any battle. tests/benchmarks/soak.py checks many more."""

import copy
import gc
import pickle
from itertools import count, islice, product, zip_longest
from random import Random
from typing import get_args

import esper
import pytest
from msgspec.structs import asdict, replace

from dicemech.game.battle.actions import (
    Action,
    Activate,
    Attack,
    Choose,
    Concede,
    End,
    Guard,
    Hold,
    IllegalActionError,
    Move,
    Push,
    Repair,
    Spot,
    Stunt,
)
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Hit
from dicemech.game.battle.squad import SLOTS, STATS
from dicemech.game.battle.vocabulary import effect_types
from dicemech.game.bots import BOTS, make_bot
from dicemech.rules import SeededRoller
from tests.battle.random_battles import (
    checked_battle,
    moments,
    pick,
    random_battle,
    random_setup,
    shipped,
    verify,
)
from tests.battle.support import Scene, every


def play_on(battle, seed):
    random = Random(seed)
    while not battle.outcome:
        battle.apply(pick(battle, random))
    return battle


def test_random_battles_end_and_keep_every_invariant():
    battles = [checked_battle(seed) for seed in range(3 * len(shipped()[1]))]
    assert {type(step.action) for battle in battles for step in battle.steps} >= set(get_args(Action)) - {
        Choose
    }
    setups = [battle.state.setup for battle in battles]
    assert max(len(setup.sides) for setup in setups) > 2
    assert any(len(set(setup.teams)) < len(setup.sides) for setup in setups)
    assert any(not damage.chain for setup in setups for side in setup.sides for damage in side.damage)
    landed = {
        type(effect)
        for battle in battles
        for step in battle.steps
        for hit in every(step.events, Hit)
        for effect in battle.state.mechs[hit.attacker].design.parts[hit.slot].effects
    }
    assert landed == set(effect_types().values())


def test_every_offered_action_applies():
    for battle in moments(range(8), every=23):
        offered = battle.legal_actions()
        assert len(set(offered)) == len(offered)
        for action in offered:
            assert battle.fork(SeededRoller(0)).apply(action)


def conceivable_actions(state):
    """Every action with fields of the right types, some of them naming things that do not exist."""
    mechs = range(-1, len(state.mechs) + 2)
    slots = (*SLOTS, "tail")
    cells = range(-1, len(state.board.terrain) + 1)
    fields = {
        Activate: [mechs],
        Move: [cells, ("mobility", "extra_1", "extra_2", "core"), (False, True)],
        Attack: [slots, mechs, (*slots, None), (None, "item", "help", "luck")],
        Guard: [slots, mechs],
        Spot: [slots, mechs],
        Repair: [mechs, slots, (False, True)],
        Stunt: [(*STATS, "cha"), (*mechs, None)],
        Push: [],
        Hold: [],
        End: [],
        Choose: [("", "yes")],
    }
    assert set(fields) == set(get_args(Action))
    return [kind(*values) for kind, choices in fields.items() for values in product(*choices)]


def assert_refused(battle, actions):
    before = battle.record()
    for action in actions:
        with pytest.raises(IllegalActionError):
            battle.apply(action)
    assert battle.record() == before


def test_any_other_action_is_refused_and_changes_nothing():
    for seed in range(6):
        for battle in moments([seed], every=37):
            conceivable = conceivable_actions(battle.state)
            offered = set(battle.legal_actions())
            assert {action for action in conceivable if battle.why_not(action) is None} == offered
            assert_refused(battle, [action for action in conceivable[::19] if action not in offered])
        verify(battle.record())


def test_a_malformed_action_is_refused_even_if_it_equals_a_legal_one():
    kinds = set()
    for battle in moments(range(8), every=11):
        for action in {type(action): action for action in battle.legal_actions()}.values():
            kinds.add(type(action))
            for field, value in asdict(action).items():
                junk = [[value], {}, 1j, b"core", object()]
                if isinstance(value, int):
                    junk += [float(value), str(value), int(value) if isinstance(value, bool) else True]
                assert_refused(battle, [replace(action, **{field: wrong}) for wrong in junk])
    assert kinds >= {Activate, Move, Attack, Spot, Stunt}


def test_what_is_no_action_at_all_is_refused():
    scene = Scene("A . X")
    for junk in (None, "end", 3, [], End, {"do": "end"}, Concede(0)):
        assert scene.refusal(junk) == "not_an_action"
    for side in (True, 0.0, None, []):
        with pytest.raises(IllegalActionError):
            scene.battle.concede(side)


@pytest.mark.parametrize("first", range(6))
def test_a_fork_given_the_same_dice_plays_on_identically(first):
    battle = next(moments(count(first), every=17 + 11 * first))
    seed, done = battle.seed, len(battle.steps)
    before = battle.record()
    fork = play_on(battle.fork(SeededRoller(seed, skip=sum(len(step.faces) for step in battle.steps))), seed)
    assert battle.record() == before
    assert play_on(battle, seed).steps[done:] == fork.steps
    assert battle.state.snapshot() == fork.state.snapshot()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda battle: pickle.loads(pickle.dumps(battle))])
def test_a_deep_copy_or_a_pickle_has_its_own_world_and_dice(duplicate):
    battle = next(moments(count(), every=30))
    before = battle.record()
    twin = play_on(duplicate(battle), 0)
    assert twin.view.outcome
    assert battle.record() == before
    assert play_on(battle, 0).record() == twin.record()


@pytest.mark.parametrize("name", BOTS)
def test_thinking_moves_neither_the_state_nor_the_real_dice(name):
    for seed in range(3):
        for battle in islice(moments([seed], every=19), 4):
            before = battle.record()
            assert make_bot(name, seed).choose(battle.view) in battle.legal_actions()
            assert battle.record() == before
        # Had a bot drawn from the real dice, the rest would not follow from the seed.
        verify(play_on(battle, seed).record())


def test_interleaved_battles_do_not_disturb_each_other():
    alone = [list(random_battle(seed))[-1].record() for seed in range(3)]
    latest = {}
    for battles in zip_longest(*map(random_battle, range(3))):
        latest |= {battle.seed: battle for battle in battles if battle}
    assert [battle.record() for battle in latest.values()] == alone


def test_battles_and_forks_leave_no_worlds_behind():
    setup = random_setup(0)
    gc.collect()
    battle = Battle(setup)
    before = len(esper.list_worlds())
    for seed in range(50):
        Battle(setup, seed).fork(SeededRoller(seed))
    battle.fork(SeededRoller(0))
    assert len(esper.list_worlds()) <= before + 1
