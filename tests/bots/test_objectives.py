from collections import Counter
from random import Random

import pytest

from dicemech.game import api
from dicemech.game.battle.actions import Attack
from dicemech.game.battle.components import Cargo
from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.destroy import Destroy
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.statuses import Carrying
from tests.battle.scenarios import crowded_scenario, place, scene_of, tower
from tests.battle.support import Scene, activation, arranging, cells_with

LONG = "o . . . A . . . . . . . . . . . . . X"


def targets(actions):
    return [(action.target, action.aim) for action in actions if isinstance(action, Attack)]


@pytest.mark.parametrize("objective", [Exit(0, place(LONG)), Escort(0, "A", place(LONG))])
def test_it_makes_for_the_way_out_unless_it_ignores_goals(objective):
    assert activation(scene_of(LONG, objective))[1].status.escaped
    assert activation(scene_of(LONG, objective), "tactician:goals=ignore")[1].cell > 4


def test_it_fetches_cargo():
    drawing = "+ . . . . A . . o . . . . . . . . . X"
    scene = scene_of(drawing, Carry(0, "the Box", *cells_with(drawing, "+"), place(drawing)))
    assert activation(scene)[1].status.carrying


def test_a_carrier_goes_home_though_the_enemy_must_also_be_kept_from_surviving():
    scene = scene_of(LONG, Carry(0, "the Box", 5, place(LONG)), Survive(1, 9))
    scene.give(scene.A, Carrying("the Box"))
    with arranging(scene.battle) as context:
        context.despawn(scene.state.world.query(Cargo)[0][0])
    assert activation(scene)[1].cell <= 1


def test_it_keeps_away_when_waiting_wins():
    assert activation(scene_of(LONG, Survive(0, 3)))[1].cell <= 4


def test_it_shoots_the_structure_that_it_needs_before_a_mech():
    drawing = "+ . . A . . X"

    def first_target(spec):
        scene = scene_of(drawing, Destroy(0, ("Tower 0",)), structures=[tower(drawing, "d8/d8/d8/d8")])
        return targets(activation(scene, spec)[0])[0][0]

    assert (first_target("tactician"), first_target("tactician:goals=ignore")) == (3, 2)


def test_it_shoots_at_a_runners_legs():
    drawing = "A . . X . . . . . . . . o"
    scene = scene_of(drawing, Exit(1, place(drawing)))
    assert targets(activation(scene)[0])[0] == (scene.X.id, "mobility")


@pytest.mark.parametrize("spec", ["tactician", "brawler"])
def test_it_picks_on_no_side_for_its_number(spec):
    scene = Scene("X . . A . . M", pilots=False, faces_per_move=20)
    chosen = Counter(targets(activation(scene, spec, seed)[0])[0][0] for seed in range(40))
    assert min(chosen[scene.X.id], chosen[scene.M.id]) >= 10


@pytest.mark.parametrize("seed", range(14))
def test_every_bot_plays_any_scenario_to_its_end(seed):
    specs = Random(seed).sample(["tactician", "brawler", "planner:nodes=20", "tactician:goals=ignore"], 3)
    battle = api.Battle(crowded_scenario(seed), seed)
    assert api.play_out(battle, [api.make_bot(spec, seed) for spec in specs]) == battle.outcome is not None
