"""Each of the tactician's judgements, in a drawn position where the right answer is plain."""

from dataclasses import replace

import pytest

from dicemech.game.battle.actions import Attack, Hold, Move, Push, Repair, Spot, Stunt
from dicemech.game.battle.components import LeftArm
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.statuses import Activated
from dicemech.game.bots import make_bot
from dicemech.game.bots.weights import WEIGHTS
from dicemech.game.bots.worth import Appraiser
from dicemech.rules import SeededRoller
from tests.battle.support import Scene, activation, core, d8, d12, gun, legs, mech, sensor, shield

GUNNER = mech(right_arm=shield())


def first(actions, kind):
    return next(action for action in actions if isinstance(action, kind))


def test_it_moves_into_its_best_range_band():
    scene = Scene("A . . . . . . X", A=GUNNER, X=GUNNER, pilots=False)
    actions, after = activation(scene)
    assert scene.X.cell - after.cell in (3, 4)
    assert actions.index(first(actions, Move)) < actions.index(first(actions, Attack))


def test_it_takes_cover_unless_told_to_ignore_it():
    scene = Scene(". %o . . .\nA . . . X\n. . . . .", A=GUNNER, X=GUNNER, pilots=False)
    assert {activation(scene, seed=seed)[1].cell for seed in range(8)} == scene.marked
    assert {activation(scene, "tactician:cover=ignore", seed)[1].cell for seed in range(8)} - scene.marked


def test_cover_is_less_shelter_from_a_weapon_that_throws():
    def share_in_cover(weapon):
        scene = Scene("A . . X", X=mech(left_arm=weapon, right_arm=shield()))
        threat = Appraiser(WEIGHTS).of(scene.X.parts_left).threat
        return threat.at(3, covered=True) / threat.at(3, covered=False)

    assert share_in_cover(gun()) < share_in_cover(gun(effects=(Knockback(),))) < 1


def test_it_stays_put_among_equal_cells():
    scene = Scene(". . . .\nA . . X\n. . . .", A=GUNNER, X=GUNNER, pilots=False)
    assert {activation(scene, seed=seed)[1].cell for seed in range(8)} == {scene.A.cell}


def test_it_shoots_the_enemy_that_has_yet_to_go():
    for spent, ready in ((2, 3), (3, 2)):
        scene = Scene("X . . A . . Y", A=GUNNER, pilots=False)
        scene.give(scene.state.mechs[spent], Activated())
        assert first(activation(scene)[0], Attack).target == ready


def test_it_goes_to_the_zone():
    scene = Scene("*o . . A . . . # . . . . . . . . . X", pilots=False)
    assert {activation(scene)[1].cell} == scene.marked


def test_it_walks_round_a_hazard():
    scene = Scene("A ! * # . . . . . . . . . . X\n. . * # . . . . . . . . . . .", pilots=False)
    actions, after = activation(scene)
    assert after.cell in scene.state.board.zone
    assert scene.battle.fork(SeededRoller(0)).apply(first(actions, Move))[0].path[1] == 15


class TestAim:
    def scene(self):
        foe = mech(
            core=core("d8/d8/d8/d8/d8/d8/d8/d8"),
            left_arm=gun("d6/d6/d12", damage=4),
            right_arm=shield("d4/d4/d4/d4"),
            mobility=legs("d6/d6/d6/d6/d6"),
        )
        return Scene("A . X", A=GUNNER, X=foe, pilots=False)

    def test_it_shoots_at_the_dangerous_arm(self):
        assert first(activation(self.scene())[0], Attack).aim == "left_arm"

    def test_aim_core_takes_the_quickest_breach_and_then_the_core(self):
        scene = self.scene()
        assert first(activation(scene, "tactician:aim=core")[0], Attack).aim == "right_arm"
        scene.wear(scene.X, right_arm="")
        assert first(activation(scene, "tactician:aim=core")[0], Attack).aim == "core"

    def test_it_finishes_a_failing_core(self):
        scene = self.scene()
        scene.wear(scene.X, right_arm="", core="d4")
        assert first(activation(scene)[0], Attack).aim == "core"

    def test_it_leaves_a_gun_alone_once_that_is_out_of_ammunition(self):
        foe = mech(left_arm=gun("d6/d6/d12", damage=4, usage=12), right_arm=gun("d6/d6/d10", damage=3))
        scene = Scene("A . X", A=GUNNER, X=foe, pilots=False)
        assert first(activation(scene)[0], Attack).aim == "left_arm"
        scene.give(scene.X, LeftArm(scene.X.chain("left_arm"), usage=0))
        assert first(activation(scene)[0], Attack).aim == "right_arm"

    def test_aim_random_tries_every_part(self):
        scene = self.scene()
        aims = {first(activation(scene, "tactician:aim=random", seed)[0], Attack).aim for seed in range(20)}
        assert aims == {"left_arm", "right_arm", "mobility"}


@pytest.mark.parametrize(
    ("chain", "roll", "choices"),
    [
        ("d8/d8/d8/d8/d8", d8(3), (Push, Hold, Push)),  # a cheap die buys a certain hit
        ("d4/d12", d12(2), (Hold, Hold, Push)),  # its best die would buy a feeble one
        ("d8/d8/d8/d8/d8", d8(6), (Hold, Hold, Hold)),  # it has hit already
    ],
)
def test_pushing(chain, roll, choices):
    scene = Scene("A . . X", A=mech(left_arm=gun(chain)))
    scene.do(Attack("left_arm", scene.X.id, "left_arm"), roll)
    specs = "tactician", "tactician:push=never", "tactician:push=always"
    assert tuple(type(make_bot(spec).choose(scene.battle.view)) for spec in specs) == choices


@pytest.mark.parametrize(
    ("face", "margin", "floor", "choice"),
    [(4, 0.0, 0.0, Push), (4, 1.0, 0.0, Hold), (3, 1.0, 0.0, Push), (3, 0.0, 1.0, Hold)],
)
def test_pushing_a_hit_must_gain_a_margin_and_any_push_must_pay_for_its_exposure(face, margin, floor, choice):
    scene = Scene("A . . X", A=mech(left_arm=gun("d8/d8/d8/d8/d8", damage=1)), push_adds_damage=True)
    scene.do(Attack("left_arm", scene.X.id, "left_arm"), d8(face))
    bot = make_bot("tactician")
    bot.weights = replace(WEIGHTS, push_margin=margin, exposure_floor=floor)
    assert type(bot.choose(scene.battle.view)) is choice


def test_a_sensor_flushes_cover_before_the_shot():
    scene = Scene("A . . %X", A=mech(right_arm=sensor()), pilots=False, core_spot_strips_cover=False)
    actions, _ = activation(scene)
    assert actions.index(Spot("right_arm", scene.X.id)) < actions.index(first(actions, Attack))


def test_it_repairs_when_there_is_nothing_else_to_do():
    scene = Scene("A # X")
    scene.wear(scene.A, left_arm="d4")
    assert Repair(scene.A.id, "left_arm") in activation(scene)[0]


def test_it_never_stakes_the_pilot_on_a_stunt():
    scene = Scene("A . . X", A=mech(stats=(4, 4, 8)))
    stunts = {a.stat for seed in range(8) for a in activation(scene, seed=seed)[0] if isinstance(a, Stunt)}
    assert stunts <= {"wil"}


def test_it_copes_with_the_largest_weapon_allowed():
    scene = Scene("A . . X", A=mech(left_arm=gun(damage=100)))
    scene.wear(scene.X, mobility="")
    assert first(activation(scene)[0], Attack).slot == "left_arm"
