"""The ruleset's smaller switches. `wear` and `weapon_effects` are tested with their rules."""

import pytest

from dicemech.game.battle.actions import Attack, End, Hold, Push, Stunt
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import DamageRolled, Scored, Squeezed
from dicemech.game.battle.systems.targeting import contest_for
from tests.battle.support import Scene, d3, d4, d6, d8, draw_setup, every, gun, launcher, mech, only, shield


@pytest.mark.parametrize(("opens", "points"), [(1, [1, 2, 3]), (3, [0, 0, 1])])
def test_the_zone_scores_from_the_round_in_which_it_opens(opens, points):
    scene = Scene("*A # X", zone_opens=opens)
    for total in points:
        assert bool(every(scene.finish_round(), Scored)) == bool(total)
        assert scene.turn.points == (total, 0)


@pytest.mark.parametrize(("jam_range", "reached"), [(0, {2, 3}), (2, {2}), (1, set())])
def test_a_jam_reaches_as_far_as_its_range_or_with_0_any_distance(jam_range, reached):
    scene = Scene("A . X Y", jam_range=jam_range)
    assert {stunt.target for stunt in scene.offered(Stunt) if stunt.target} == reached
    for target in {2, 3} - reached:
        assert scene.refusal(Stunt("wil", target)) == "out_of_range"


@pytest.mark.parametrize(("least", "exposed"), [(8, True), (9, False), (0, False)])
def test_a_jam_exposes_on_a_face_or_with_0_never(least, exposed):
    scene = Scene("A . X", jam_exposes_on=least)
    scene.do(Stunt("wil", 2), d8(8))
    assert (scene.X.status.activation_jammed, scene.X.exposed) == (True, exposed)


@pytest.mark.parametrize("shaken", [True, False])
def test_harm_to_the_core_shakes_the_pilot_only_with_the_switch(shaken):
    scene = Scene("A . X", A=mech(left_arm=gun(damage=1)), shaken=shaken, damage={"X": {"right_arm": ""}})
    events = scene.strike(Attack("left_arm", 2, "core"), d8(5), d8(8), d8(8), *(d3(1), d6(5)) * shaken)
    assert len(every(events, Squeezed)) == shaken


@pytest.mark.parametrize(("adds", "bonus"), [(True, 14), (False, 0)])
def test_the_dice_that_pushes_cost_are_added_to_the_damage_only_with_the_switch(adds, bonus):
    scene = Scene("A . X", A=mech(left_arm=gun(damage=1)), push_adds_damage=adds)
    scene.do(Attack("left_arm", 2, "mobility"), d8(3))
    scene.do(Push(), d6(2))
    scene.script.roll = lambda die: 3
    assert only(scene.do(Push()), DamageRolled).bonus == bonus


def test_a_push_adds_nothing_to_a_blast():
    scene = Scene("A . X", A=mech(left_arm=launcher()), push_adds_damage=True)
    scene.do(Attack("left_arm", 2, None), d8(3))
    scene.do(Push(), d6(2))
    assert {each.bonus for each in every(scene.do(Hold(), *[d6(1), d8(8)] * 3), DamageRolled)} == {0}


def test_a_glancing_hit_gains_nothing_from_the_push():
    scene = Scene("A . X", A=mech(left_arm=gun(damage=1)), push_adds_damage=True, glancing_dice=1)
    scene.do(Attack("left_arm", 2, "mobility"), d8(2))
    scene.do(Push(), d6(6))
    assert only(scene.do(Hold(), d6(1), d8(8)), DamageRolled).bonus == 0


@pytest.mark.parametrize(
    ("loses", "ally_has", "out"), [(True, "", True), (True, "d4", False), (False, "", False)]
)
def test_a_side_may_lose_with_its_last_weapon(loses, ally_has, out):
    scene = Scene("A . X Y", A=mech(left_arm=gun(damage=1)), disarmed_sides_lose=loses, pilots=False)
    scene.wear(scene.X, left_arm="d4", right_arm="")
    scene.wear(scene.Y, left_arm=ally_has, right_arm="")
    scene.strike(Attack("left_arm", scene.X.id, "left_arm"), d8(5), d8(2), d4(2))
    assert (scene.X.status.out, scene.Y.status.out, bool(scene.battle.outcome)) == (out,) * 3


def test_without_the_guard_action_a_shield_guards_its_own_mech_and_each_neighbour():
    scene = Scene("A Z Y X", X=mech(left_arm=shield()), guard_action=False)
    guarded = [bool(contest_for(scene.state, each, False)) for each in (scene.X, scene.Y, scene.Z)]
    assert guarded == [True, True, False]


@pytest.mark.parametrize(("turns_back", "first_round"), [(True, "ABBAAB"), (False, "ABABAB")])
def test_round_one_may_turn_back(turns_back, first_round):
    battle = Battle(draw_setup("A B C . X Y Z", first_round_turns_back=turns_back), 1)
    for expected in (first_round, "ABABAB"):
        opener, turns = battle.side, ""
        for _ in expected:
            turns += "AB"[battle.side != opener]
            battle.apply(battle.legal_actions()[0])
            battle.apply(End())
        assert turns == expected
