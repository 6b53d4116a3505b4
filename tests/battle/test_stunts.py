"""The pilot's stunts, and the three collapses."""

import pytest

from dicemech.game.battle.actions import Attack, Move, Repair, Spot, Stunt
from dicemech.game.battle.events import Dazed, Harmed, MechOut, Missed, Outcome
from tests.battle.support import Scene, causes, d4, d6, d8, every, gun, mech, only

SHOT = Attack("left_arm", 2, "mobility")
SECOND_SHOT = Attack("right_arm", 2, "mobility")
TWO_GUNS = mech(right_arm=gun())
OVERDRIVE, DASH, JAM = Stunt("str"), Stunt("dex"), Stunt("wil", 2)


@pytest.mark.parametrize(("face", "bonus", "exposed"), [(3, 2, True), (4, 2, True), (5, 5, False)])
def test_overdrive_adds_damage_to_the_next_hit_only(face, bonus, exposed):
    scene = Scene("A . X", A=TWO_GUNS)
    scene.do(OVERDRIVE, d6(face))
    assert scene.A.exposed is exposed
    assert only(scene.strike(SHOT, d8(5), d8(1), d8(1), d8(8)), Harmed).harm.damage == 2 + bonus
    assert only(scene.strike(SECOND_SHOT, d8(5), d8(1), d8(1), d8(8)), Harmed).harm.damage == 2


def test_overdrive_outlasts_a_miss_but_not_the_activation():
    scene = Scene("A . X", A=TWO_GUNS)
    scene.do(OVERDRIVE, d6(5))
    scene.strike(SHOT, d8(2))
    assert scene.plan("right_arm", scene.X).bonus == 5
    scene.activate(scene.A)
    assert scene.plan("right_arm", scene.X).bonus == 0


@pytest.mark.parametrize(
    ("face", "drawing"), [(3, "A o . . . X"), (5, "A o o . . X"), (6, "A o o o . X"), (6, "A :o o . . X")]
)
def test_a_dash_is_one_point_on_a_setback_and_half_the_face_on_a_success(face, drawing):
    scene = Scene(drawing)
    assert scene.refusal(Move(1, dash=True)) == "no_dash"
    scene.do(DASH, d6(face))
    assert scene.reach(dash=True) == scene.marked


def test_a_dash_is_one_more_move_before_or_after_the_first():
    for first, second in ((False, True), (True, False)):
        scene = Scene("A . . . . . X")
        scene.do(DASH, d6(6))
        scene.do(Move(2, dash=first))
        scene.do(Move(5, dash=second))
        assert not scene.offered(Move)


def test_a_dash_with_wrecked_mobility_is_one_more_crawl():
    scene = Scene("A o . . X")
    scene.wear(scene.A, mobility="")
    scene.do(DASH, d6(6))
    assert scene.reach(dash=True) == scene.marked


def test_a_jam_needs_an_enemy_in_sight():
    assert Scene("A # X").refusal(JAM) == "out_of_sight"
    assert Scene("A . X").refusal(Stunt("wil")) == "no_such_mech"
    assert Scene("A . X").refusal(Stunt("str", 2)) == "takes_no_target"


def jammed(face):
    scene = Scene("A . X", X=TWO_GUNS)
    scene.do(JAM, d8(face))
    return scene


def test_a_jams_setback_impairs_one_attack_whenever_it_comes():
    scene = jammed(4)
    assert scene.A.exposed
    scene.activate(scene.X)
    scene.activate(scene.X)
    assert causes(scene.plan("left_arm", scene.A).impairments) == ["jammed"]
    scene.strike(Attack("left_arm", 1, "mobility"), d6(2))
    scene.strike(Attack("right_arm", 1, "mobility"), d8(2))


def test_a_jams_success_impairs_one_whole_activation():
    scene = jammed(7)
    assert not scene.A.exposed and not scene.X.exposed
    scene.activate(scene.X)
    scene.strike(Attack("left_arm", 1, "mobility"), d6(2))
    scene.strike(Attack("right_arm", 1, "mobility"), d6(2))
    scene.activate(scene.X)
    scene.strike(Attack("left_arm", 1, "mobility"), d8(2))


def test_a_jam_of_eight_exposes_the_target():
    assert jammed(8).X.exposed


@pytest.mark.parametrize(
    ("stunt", "roll", "stats"),
    [(OVERDRIVE, d6(2), (4, 6, 8)), (DASH, d6(1), (6, 4, 8)), (JAM, d8(2), (6, 6, 6))],
)
def test_a_disaster_gives_nothing_and_drops_the_die(stunt, roll, stats):
    scene = Scene("A . X")
    assert len(scene.do(stunt, roll)) == 1
    assert scene.A.cockpit.stats == stats
    assert not scene.A.exposed


@pytest.mark.parametrize(("stunt", "cause"), [(OVERDRIVE, "pilot_dead"), (DASH, "pilot_fainted")])
def test_a_collapse_of_str_or_dex_puts_the_mech_out_and_passes_the_turn(stunt, cause):
    scene = Scene("A B X", A=mech(stats=(4, 4, 8)))
    assert only(scene.do(stunt, d4(2)), MechOut).cause == cause
    assert scene.state.terrain(0) == "cover"
    assert (scene.turn.side, scene.turn.active) == (1, None)


def test_a_last_pilot_can_lose_the_battle_with_a_stunt():
    scene = Scene("A . X", A=mech(stats=(4, 8, 8)))
    scene.do(OVERDRIVE, d4(1))
    assert scene.turn.outcome == Outcome(1, "elimination")


def test_a_dazed_pilot_has_no_abilities_no_pushes_and_no_core_action_but_the_ram():
    scene = Scene("A X", A=mech(stats=(8, 8, 4), knack=("melee",)))
    scene.wear(scene.A, mobility="d4")
    assert every(scene.do(JAM, d4(2)), Dazed)
    scene.activate(scene.A)
    assert {scene.refusal(action) for action in (DASH, Spot("core", 2), Repair(1, "mobility"))} == {"dazed"}
    assert every(scene.do(Attack("core", 2, "mobility"), d8(2)), Missed)


def test_without_pilots_there_are_no_stunts_or_abilities():
    scene = Scene("A . X", A=mech(knack=("shot",)), pilots=False)
    assert scene.refusal(OVERDRIVE) == "no_pilots"
    scene.strike(SHOT, d8(2))


def test_the_ruleset_sets_what_stunts_give():
    def after(stunt, roll):
        scene = Scene("A . X", overdrive_setback=5, dash_setback=3, faces_per_dash=6, jam_exposes_on=5)
        scene.do(stunt, roll)
        return scene

    assert after(OVERDRIVE, d6(3)).A.status.overdrive == 5
    assert after(DASH, d6(3)).A.status.dash == 3
    assert after(DASH, d6(6)).A.status.dash == 1
    assert after(JAM, d8(5)).X.exposed
