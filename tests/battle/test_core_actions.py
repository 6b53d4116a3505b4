"""Spotting, help and repairs."""

import pytest

from dicemech.game.battle.actions import Attack, Hold, Move, Push, Repair, Spot, Stunt
from dicemech.game.battle.events import Exposed, Hit, Missed, Repaired
from tests.battle.support import (
    Scene,
    core,
    d4,
    d6,
    d8,
    d10,
    dice,
    every,
    gun,
    item,
    mech,
    only,
    sensor,
)

SHOT = Attack("left_arm", 3, "left_arm")
HELPED = Attack("left_arm", 3, "left_arm", "help")
GRAZE = d8(1), d8(1), d8(8)


def spotted(drawing="A . X . B", **changes):
    """A has spotted X with a d6 core, and B is activated."""
    scene = Scene(drawing, A=mech(core=core("d4/d6")), **changes)
    scene.do(Spot("core", scene.X.id))
    scene.activate(scene.B)
    return scene


def test_the_core_takes_only_one_action():
    scene = Scene("A X")
    scene.wear(scene.A, mobility="d4")
    others = [Attack("core", 2, "mobility"), Repair(1, "mobility"), Stunt("str"), Spot("core", 2)]
    assert set(others) <= set(scene.battle.legal_actions())
    scene.do(Spot("core", 2))
    assert {scene.refusal(action) for action in others} == {"part_acted"}


class TestSpotting:
    def test_it_needs_sight_at_any_distance(self):
        scene = Scene("Y # A . . . . . . . . . X")
        assert scene.offered(Spot) == [Spot("core", scene.X.id)]
        assert scene.refusal(Spot("core", scene.Y.id)) == "out_of_sight"

    def test_the_target_gets_nothing_from_cover(self):
        assert every(spotted("A . %X . B").strike(SHOT, d8(5), *GRAZE), Hit)

    @pytest.mark.parametrize("strips", [True, False])
    def test_a_switch_says_whether_a_core_can_do_that(self, strips):
        scene = Scene("A . %X . B", core_spot_strips_cover=strips)
        scene.do(Spot("core", scene.X.id))
        assert (scene.plan("left_arm", scene.X).contest is None) is strips
        scene.activate(scene.B)
        assert (scene.plan("left_arm", scene.X).contest is None) is strips

    def test_indirect_weapons_need_no_sight_of_it_and_others_still_do(self):
        mortar = mech(left_arm=gun(indirect=True))
        assert SHOT in spotted("A . X # B", B=mortar).offered(Attack)
        assert spotted("A . X # B").refusal(SHOT) == "out_of_sight"
        assert Scene("B . X # A", A=mortar).refusal(SHOT) == "out_of_sight"

    def test_it_lasts_until_the_spotters_next_activation_wherever_the_target_goes(self):
        scene = Scene("A . X\n. # .")
        scene.do(Spot("core", scene.X.id))
        scene.activate(scene.X)
        scene.do(Move(5))
        assert not scene.state.sees(scene.A.cell, scene.X.cell)
        scene.finish_round()
        assert scene.X.status.spotted_by
        scene.activate(scene.A)
        assert not scene.X.status.spotted_by

    def test_it_ends_when_the_spotter_is_out(self):
        scene = Scene("A . X . B")
        scene.wear(scene.A, left_arm="", core="d4")
        scene.do(Spot("core", scene.X.id))
        scene.activate(scene.X)
        scene.strike(Attack("left_arm", 1, "core"), d8(5), d8(2), d8(2), d4(1))
        assert not scene.X.status.spotted_by

    def test_a_sensor_strips_cover_even_where_a_core_cannot(self):
        scene = Scene("A . %X . B", A=mech(extras=(sensor("d4/d4"),)), core_spot_strips_cover=False)
        assert scene.plan("left_arm", scene.X).cover_dice == 1
        scene.do(Spot("extra_1", scene.X.id))
        assert scene.plan("left_arm", scene.X).cover_dice == 0

    def test_a_sensor_spots_in_place_of_the_core_until_it_is_wrecked(self):
        scene = Scene("A . X . B", A=mech(extras=(sensor("d4/d4"),)))
        scene.do(Spot("extra_1", scene.X.id))
        assert Stunt("str") in scene.offered(Stunt)
        scene.activate(scene.X)
        scene.strike(Attack("left_arm", 1, "extra_1"), d8(5), d8(1), d8(1), d4(1), d4(1))
        assert not scene.X.status.spotted_by

    def test_a_third_side_profits_from_a_spot_but_gets_no_help(self):
        scene = Scene("A . %X . M")
        scene.do(Spot("core", scene.X.id))
        scene.activate(scene.M)
        assert scene.plan("left_arm", scene.X).contest is None
        assert scene.refusal(Attack("left_arm", scene.X.id, "mobility", "help")) == "no_help"


class TestHelp:
    def test_both_roll_and_keep_the_higher_face_with_only_the_leader_stepped(self):
        assert not only(spotted("A . X . ^B").strike(HELPED, d10(2), d6(6), *GRAZE), Hit).critical

    def test_a_double_is_critical(self):
        assert only(spotted().strike(HELPED, d8(5), d6(5), d8(1), *GRAZE), Hit).critical

    def test_a_single_one_fails_and_exposes_both(self):
        scene = spotted()
        events = scene.strike(HELPED, d8(8), d6(1))
        assert every(events, Missed)
        assert every(events, Exposed) == [Exposed(2, "failed_help"), Exposed(1, "failed_help")]

    def test_a_push_that_rescues_the_roll_spares_the_spotter(self):
        scene = spotted()
        scene.do(HELPED, d8(2), d6(2))
        scene.do(Push(), d6(2))
        scene.do(Hold(), d6(1), d6(1), d8(8))
        assert (scene.A.exposed, scene.B.exposed) == (False, True)

    def test_being_stopped_is_not_a_failed_roll(self):
        scene = spotted("A . X B")
        assert not every(
            scene.strike(Attack("right_arm", 3, "mobility", "help"), d8(4), d6(2), d8(8)), Exposed
        )

    def test_it_is_a_choice_between_help_an_item_and_neither(self):
        scene = spotted(B=mech(items=(item("Scope", "shot"),)))
        assert {attack.aid for attack in scene.offered(Attack)} == {None, "item", "help"}
        assert not every(scene.strike(SHOT, d8(2)), Exposed)

    def test_a_mech_cannot_help_itself(self):
        scene = Scene("A . X . B")
        scene.do(Spot("core", scene.X.id))
        assert scene.refusal(HELPED) == "no_help"

    def test_the_spotter_with_the_largest_die_helps(self):
        scene = spotted("A B X . C")
        scene.do(Spot("core", scene.X.id))
        scene.activate(scene.C)
        assert scene.plan("left_arm", scene.X, "help").helper.mech == scene.B.id

    def test_it_can_be_switched_off_and_spotting_still_works(self):
        scene = spotted("A . %X . B", help=False)
        assert scene.refusal(HELPED) == "no_help"
        assert scene.plan("left_arm", scene.X).contest is None


class TestRepairs:
    def scene(self, **changes):
        scene = Scene("C . A B X", **changes)
        for fighter in scene.state.mechs.values():
            scene.wear(fighter, left_arm="d4")
        return scene

    def test_a_core_check_returns_the_smallest_lost_die_and_uses_the_kit(self):
        scene = self.scene()
        assert only(scene.do(Repair(2, "left_arm"), d8(4), d6(2)), Repaired).die == 6
        assert dice(scene.B, "left_arm") == "d4/d6"
        assert scene.A.parts["core"].usage == 4

    def test_a_failure_uses_the_kit_too_and_an_empty_kit_ends_repairs(self):
        scene = self.scene(A=mech(core=core(usage=4)))
        scene.do(Repair(1, "left_arm"), d8(3), d4(2))
        assert dice(scene.A, "left_arm") == "d4"
        scene.activate(scene.A)
        assert scene.refusal(Repair(1, "left_arm")) == "no_kit"

    def test_it_takes_a_damaged_working_limb_of_this_or_an_adjacent_ally(self):
        scene = self.scene()
        scene.wear(scene.B, right_arm="", core="d4")
        assert scene.offered(Repair) == [Repair(1, "left_arm"), Repair(2, "left_arm")]
        assert scene.refusal(Repair(2, "right_arm")) == "part_wrecked"
        assert scene.refusal(Repair(2, "mobility")) == "undamaged"
        assert scene.refusal(Repair(2, "core")) == "wrong_part"
        assert scene.refusal(Repair(scene.C.id, "left_arm")) == "not_adjacent"
        assert scene.refusal(Repair(scene.X.id, "left_arm")) == "not_yours"

    def test_abilities_and_items_apply(self):
        scene = self.scene(A=mech(knack=("repair",), items=(item("Tools", "repair"),)))
        assert every(scene.do(Repair(1, "left_arm", item=True), d10(2), d10(4), d6(6)), Repaired)

    def test_a_critical_failure_exposes_the_repairer(self):
        events = self.scene().do(Repair(2, "left_arm"), d8(1), d6(6))
        assert only(events, Exposed) == Exposed(1, "critical_failure")
