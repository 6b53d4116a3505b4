"""Sides that are allies. A and M are on different sides of one team, against X."""

import pytest

from dicemech.game.battle.actions import Activate, Attack, End, Guard, Repair, Spot, Stunt
from dicemech.game.battle.events import Activated, Outcome, Scored
from dicemech.game.errors import InputError
from tests.battle.support import Scene, d6, d8, dice, every, mech, only, shield


def allied(drawing, **changes):
    return Scene(drawing, allied="AM", **changes)


def test_an_ally_cannot_be_attacked_spotted_or_jammed():
    scene = allied("A M X")
    assert scene.state.allies[0] == scene.state.allies[2] == scene.state.enemies[1] == [scene.A, scene.M]
    for action in (
        Attack("right_arm", scene.M.id, "mobility"),
        Spot("core", scene.M.id),
        Stunt("wil", scene.M.id),
    ):
        assert scene.refusal(action) == "not_an_enemy"


def test_an_ally_lets_a_mech_pass():
    assert (allied("A M . X").reach(), Scene("A M . X").reach()) == ({2}, set())


def test_each_side_takes_its_own_turn_with_its_own_mechs():
    scene = allied("A M X", initiative=[d8(3), d8(2), d8(1)])
    assert scene.refusal(Activate(scene.M.id)) == "not_yours"
    events = [event for _ in range(5) for event in scene.skip()]
    assert [event.mech for event in every(events, Activated)] == [scene.A.id, scene.X.id, scene.M.id]


def test_a_shield_guards_an_ally():
    scene = allied("A M . X", A=mech(left_arm=shield()))
    assert scene.offered(Guard) == [Guard("left_arm", scene.M.id)]
    scene.do(Guard("left_arm", scene.M.id))
    scene.activate(scene.X)
    assert scene.plan("left_arm", scene.M).contest.mech == scene.A.id


def test_a_spot_helps_an_ally_and_no_third_side():
    for scene, helped in ((allied("A . X . M"), True), (Scene("A . X . M"), False)):
        scene.do(Spot("core", scene.X.id))
        scene.activate(scene.M)
        assert (Attack("left_arm", scene.X.id, "mobility", "help") in scene.offered(Attack)) == helped


def test_an_ally_can_be_repaired():
    scene = allied("A M . X", damage={"M": {"left_arm": "d8"}})
    assert scene.offered(Repair) == [Repair(scene.M.id, "left_arm")]
    scene.do(Repair(scene.M.id, "left_arm"), d8(5), d6(6))
    assert dice(scene.M, "left_arm") == "d4/d8"


@pytest.mark.parametrize(
    ("drawing", "points"),
    [("*A *M *X", (1, 0, 1)), ("A *M X", (1, 0, 1)), ("*A *M *X *Y", (0, 0, 0)), ("A M *X", (0, 1, 0))],
)
def test_allies_hold_the_zone_together(drawing, points):
    assert only(allied(drawing).finish_round(), Scored).points == points


def test_the_team_wins_under_its_first_side_even_if_that_one_is_out():
    scene = allied("A *M X", points_to_win=1)
    scene.concede(0)
    assert not scene.battle.outcome
    scene.finish_round()
    assert scene.battle.outcome == Outcome(0, "zone")


def test_the_battle_ends_when_only_allies_are_left():
    scene = allied("A M X P")
    scene.concede(1)
    assert End() in scene.battle.legal_actions()
    scene.concede(3)
    assert scene.battle.outcome == Outcome(0, "concession")


@pytest.mark.parametrize(("enemy_has", "winner"), [("d4/d6/d8", 1), ("d4/d8", None), ("d8", 0)])
def test_at_the_round_limit_a_team_is_measured_as_one(enemy_has, winner):
    scene = allied("A M X", round_limit=1)
    scene.wear(scene.M, left_arm="d6")
    scene.wear(scene.X, left_arm=enemy_has)
    scene.finish_round()
    assert scene.battle.outcome == Outcome(winner, "round_limit")


def test_one_team_alone_is_refused():
    with pytest.raises(InputError, match="nobody to fight"):
        Scene("A X", allied="AX")
