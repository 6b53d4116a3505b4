import importlib
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from dicemech.game.api import Activate, Attack, Battle, End, IllegalActionError, Move, Push, Stunt
from dicemech.game.battle.board import TERRAINS
from dicemech.game.battle.components import BATTLE, Fire, Points
from dicemech.game.battle.effects.held_shot import HeldShot
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.statuses import Acted, Holding
from dicemech.game.battle.systems.consequences import ChangeGround, Linger
from dicemech.game.env import BattleEnv, env
from tests.battle.random_battles import crowded_setup, pick, random_battle, random_setup
from tests.battle.support import arranging, draw_setup, gun, mech, shield, wear
from tests.manual import example, table

DRAWINGS = ["A B . * % X Y", "A . X\n. * .\nM . !", "A . X\n. * #\nM ~ P"]
CROWDED = crowded_setup(1)


def started(drawing, version=0, **changes):
    """An environment in which A has just been activated."""
    game = BattleEnv(draw_setup(drawing, **changes), render_mode="ansi", version=version)
    game.reset(seed=0)
    while game.agent_selection != "side_0":
        game.reset()
    game.step(game.number_of(Activate(1)))
    return game


# PettingZoo's own games are exempt by name from these two, which any observation with a mask draws.
@pytest.mark.filterwarnings("error", "ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize(
    ("setup", "version"), [(None, 0), *[(draw_setup(each), 0) for each in DRAWINGS], (None, 1), (CROWDED, 1)]
)
def test_pettingzoos_own_tests(setup, version):
    game = env(setup, version=version)
    assert game.metadata["name"] == f"dicemech_v{version}"
    for number, agent in enumerate(game.possible_agents):
        game.action_space(agent).seed(number)
    api_test(game, num_cycles=150)
    seed_test(lambda: env(setup, version=version), num_cycles=60)


@pytest.mark.parametrize("setup", [*map(random_setup, range(2)), *map(draw_setup, DRAWINGS)])
def test_an_episode_is_the_battle_of_its_seed_with_exact_masks_and_one_reward_each(setup):
    game, battle, random = env(setup), Battle(setup, 7), Random(0)
    game.reset(seed=7)
    rewards = {}
    for agent in game.agent_iter():
        seen, reward, terminated, _, _ = game.last()
        assert game.observation_space(agent).contains(seen)
        allowed = {game.actions[number] for number in np.flatnonzero(seen["action_mask"])}
        if terminated:
            assert not allowed
            rewards[agent] = reward
            game.step(None)
        else:
            assert (agent, reward, allowed) == (f"side_{battle.side}", 0, set(battle.legal_actions()))
            action = pick(battle, random)
            battle.apply(action)
            game.step(game.number_of(action))
    assert game.battle.record() == battle.record()
    assert len(rewards) == len(setup.sides)
    assert battle.outcome.winner is not None
    winners = {f"side_{side}": 1 for side in setup.team_of(battle.outcome.winner)}
    assert rewards == dict.fromkeys(rewards, -1) | winners


def test_allies_share_the_reward_even_if_one_of_them_is_out():
    game = started("A M X", allied="AM")
    _, _, ally, enemy = game.observe("side_0")["observation"][11 + 6 : 11 + 10]
    assert (ally, enemy) == (1, 0)
    game.battle.concede(2)
    game.step(game.number_of(End()))
    assert not any(game.terminations.values())
    with arranging(game.battle) as context:
        context.add(BATTLE, Points((5, 0, 5)))
    game.step(game.number_of(Activate(2)))
    assert (game.rewards, all(game.terminations.values())) == ({"side_0": 1, "side_1": -1, "side_2": 1}, True)


def test_the_observation_shows_the_ground_as_it_is_now():
    game = started("A . X")
    with arranging(game.battle) as context:
        ChangeGround(1, "wall").run(context)
    assert game.observe("side_0")["observation"][11:18].tolist() == [0, 0, 0, 1, 0, 0, 0]


def test_a_side_leaves_when_it_is_out_and_the_rest_may_draw():
    game = started("A . X M", A=mech(left_arm=gun("d12", damage=50)), round_limit=1, pushing=False)
    while game.battle.state.allies[1]:
        with arranging(game.battle) as context:
            context.remove(1, Acted)
        game.step(game.number_of(Attack("left_arm", 2, "mobility")))
    assert (game.agent_selection, game.last()[1:3]) == ("side_1", (-1, True))
    game.step(None)
    assert (game.agents, game.agent_selection) == (["side_0", "side_2"], "side_0")
    for action in (End(), Activate(3), End()):
        game.step(game.number_of(action))
    assert (game.rewards, all(game.terminations.values())) == ({"side_0": 0, "side_2": 0}, True)


def test_the_observation_is_laid_out_as_documented():
    game = started("^A . %*X", X=mech(left_arm=shield("d4/d10")))
    wear(game.battle, game.battle.state.mechs[2], right_arm="")
    game.step(game.number_of(Attack("left_arm", 2, "mobility")))
    roll = game.battle.state.turn.pending.roll
    seen = game.observe("side_1")
    assert not seen["action_mask"].any()

    cell, head, slot, turn = (int(row[1].split(",")[0]) for row in table("api.md", "Block"))
    cells, mechs, rest = np.split(seen["observation"], [3 * cell, -turn])
    assert cells.reshape(3, cell).tolist() == [
        [0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1],
        [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0],
    ]
    heads, slots = np.split(mechs.reshape(2, head + 6 * slot), [head], axis=1)
    assert heads.tolist() == [
        [0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 6, 8, 0],
        [1, 0, 1, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 6, 6, 8, 0],
    ]
    a, x = slots.reshape(2, 6, slot).tolist()
    assert a[1] == [0, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 2, 4, 6, 2, 0, 0, 0, 0, 1, 0]
    assert x[1] == [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0]
    assert x[3] == [0, 0, 0, 1, 0, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]
    assert not any(x[4] + x[5])
    assert rest.tolist() == [0, 1, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 1, roll.total, roll.critical, 10]


def test_version_1_adds_its_blocks_as_documented():
    sentry = mech(left_arm=gun(band=(1, 3), effects=(HeldShot(), Knockback(3))))
    game = started("A . . X = .", version=1, X=sentry, damage={"X": {"left_arm": "d4/d6"}})
    with arranging(game.battle) as context:
        context.add(2, Holding(("left_arm",)))
        for task in (Linger("smoke", (0,), 2), Linger("smoke", (0,), 1), Linger("fire", (0, 5), 3)):
            task.run(context)
    cell, slot = (int(row[1]) for row in table("api.md", "Added block"))

    def added(agent):
        _, cells, slots = np.split(game.observe(agent)["observation"], [-6 * cell - 12 * slot, -12 * slot])
        return cells.reshape(6, cell).T.tolist(), slots.reshape(12, slot).tolist()

    cells, slots = added("side_0")
    assert cells == [[0, 0, 0, 0, 1, 0], [2, 0, 0, 0, 0, 0], [3, 0, 0, 0, 0, 3], [0, 1, 1, 0, 0, 0]]
    assert slots.pop(6 + 1) == [1, 2, 0, 0, 0, 0, 0, 0, 0, 1]
    assert not np.any(slots)
    assert not any(added("side_1")[0][3])


def test_amid_effects_version_0_shows_the_true_ground_and_mask_and_version_1_begins_with_it():
    def burns(seed):
        return any(battle.state.world.query(Fire) for battle in random_battle(seed, crowded_setup))

    seed = next(filter(burns, range(20)))
    old, new = (BattleEnv(crowded_setup(seed), version=version) for version in (0, 1))
    for battle in random_battle(seed, crowded_setup):
        old.battle = new.battle = battle
        agent, terrain = f"side_{battle.side}", battle.state.ground.terrain
        seen, more = old.observe(agent), new.observe(agent)
        assert old.observation_space(agent).contains(seen) and new.observation_space(agent).contains(more)
        assert np.array_equal(seen["observation"], more["observation"][: len(seen["observation"])])
        assert {old.actions[each] for each in np.flatnonzero(seen["action_mask"])} == set(
            battle.legal_actions()
        )
        shown = seen["observation"][: 11 * len(terrain)].reshape(-1, 11)[:, :7].argmax(axis=1)
        assert tuple(TERRAINS[each] for each in shown) == terrain


@pytest.mark.parametrize("version", [2, "1", True, None])
def test_an_unknown_version_is_refused(version):
    with pytest.raises(ValueError, match="version is 0 or 1"):
        env(version=version)


def test_the_numbering_of_actions_never_changes():
    game = BattleEnv(draw_setup("A . X"))
    samples = [End(), Push(), Activate(2), Move(1), Attack("left_arm", 2, None, "help"), Stunt("wil", 2)]
    assert [game.number_of(action) for action in samples] == [0, 2, 4, 11, 106, 326]


@pytest.mark.parametrize("action", [2, -1, 10**6, None, 0.0, "end"])
def test_an_action_that_the_mask_forbids_is_refused(action):
    game = started("A . X")
    before = game.battle.record()
    with pytest.raises(IllegalActionError):
        game.step(action)
    assert game.battle.record() == before


def test_one_seed_fixes_a_series_of_different_battles():
    def seeds():
        game = env(draw_setup("A . X"))
        for seed in (5, None, None):
            game.reset(seed=seed)
            yield game.battle.seed

    assert list(seeds()) == list(seeds())
    assert len(set(seeds())) == 3


def test_it_renders_the_log_of_the_last_step():
    game = started("A . X")
    game.step(game.number_of(Move(1)))
    assert "moves" in game.render()
    with pytest.raises(ValueError, match="ansi"):
        env(render_mode="human")


def test_the_documented_example(capsys):
    exec(example("api.md", "agent_iter"), {})
    assert sorted(capsys.readouterr().out.split()[::2]) == ["side_0", "side_1"]


def test_without_pettingzoo_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "dicemech.game.env")
    with pytest.raises(ModuleNotFoundError, match="pettingzoo extra"):
        importlib.import_module("dicemech.game.env")
