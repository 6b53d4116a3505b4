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
from dicemech.game.battle.events import AttackRolled, Cleared, Displaced, EffectBegan, GroundChanged, Hit
from dicemech.game.battle.impact import effects_of, impact_of, preview
from dicemech.game.battle.squad import SLOTS, STATS
from dicemech.game.battle.systems.consequences import BeginEffect
from dicemech.game.battle.systems.targeting import plan_attack
from dicemech.game.battle.vocabulary import effect_types
from dicemech.game.bots import BOTS, make_bot
from dicemech.game.content.saves.checks import check_position
from dicemech.game.narration import Narrator
from dicemech.rules import SeededRoller
from tests.battle.random_battles import (
    checked_battle,
    crowded_setup,
    moments,
    pick,
    random_battle,
    random_setup,
    shipped,
    through_json,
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


def test_so_do_battles_that_are_crowded_with_effects():
    battles = [checked_battle(seed, crowded_setup) for seed in range(16)]
    events = [event for battle in battles for step in battle.steps for event in step.events]
    with_power = {name for name, kind in effect_types().items() if kind.measure}
    assert {began.effect for began in every(events, EffectBegan)} == with_power
    assert {cleared.what for cleared in every(events, Cleared)} == {"smoke", "fire"}
    assert {changed.terrain for changed in every(events, GroundChanged)} == {"rough", "open"}
    assert {moved.obstacle for moved in every(events, Displaced)} >= {None, "edge", "wall", "mech"}
    plans = [rolled.plan for rolled in every(events, AttackRolled)]
    assert any(plan.effects and plan.item for plan in plans) and any(plan.held for plan in plans)
    for switch in ("wear", "weapon_effects", "shaken", "push_adds_damage", "jam_range", "jam_exposes_on"):
        assert {bool(getattr(battle.state.ruleset, switch)) for battle in battles} == {False, True}
    for battle in battles:
        assert Narrator(battle.state.setup).tell(event for step in battle.steps for event in step.events)


def test_a_battle_that_is_saved_and_loaded_at_every_step_plays_the_same():
    for seed in range(3):
        copy = None
        for battle in random_battle(seed, crowded_setup):
            step = battle.steps[-1]
            if copy:
                copy.concede(step.action.side) if isinstance(step.action, Concede) else copy.apply(
                    step.action
                )
                assert (copy.steps, copy.state.snapshot()) == ([step], battle.state.snapshot())
            stored = through_json(replace(battle.record(), steps=(step,)))
            check_position(stored)
            roller = SeededRoller(seed, skip=sum(len(each.faces) for each in battle.steps))
            copy = Battle(stored.setup, roller=roller, start=stored.snapshot)


def test_a_hit_does_what_was_previewed():
    compared = 0
    for battle in moments(range(28), every=2, make=crowded_setup):
        state = battle.state
        for attack in every(battle.legal_actions(), Attack)[::3]:
            plan = plan_attack(state, state.active, attack.slot, state.mechs[attack.target], attack.aid)
            tasks = preview(state, effects_of(state, plan), impact_of(state, plan, plan.chain.top))
            fork = battle.fork(SeededRoller(compared + len(battle.steps)))
            events = fork.apply(attack) + (fork.apply(Hold()) if fork.state.turn.pending else ())
            if every(events, Hit) and not fork.state.mechs[attack.target].status.out:
                assert every(events, EffectBegan) == [task.event for task in every(tasks, BeginEffect)]
                compared += bool(tasks)
    assert compared > 100


@pytest.mark.parametrize("make", [random_setup, crowded_setup])
def test_every_offered_action_applies(make):
    for battle in moments(range(8), every=23, make=make):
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


@pytest.mark.parametrize("make", [random_setup, crowded_setup])
def test_any_other_action_is_refused_and_changes_nothing(make):
    for seed in range(6):
        for battle in moments([seed], every=37, make=make):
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
    for seed, make in enumerate([random_setup] * 3 + [crowded_setup]):
        for battle in islice(moments([seed], every=19, make=make), 4):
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
