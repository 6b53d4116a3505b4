"""An attack from the choice of target to the roll: range, sight, steps, criticals, items and pushes."""

import pytest

from dicemech.game.battle.actions import Attack, End, Hold, Move, Push
from dicemech.game.battle.events import DamageRolled, Exposed, Hit, ItemLost, Missed, Pushed, UsageRolled
from dicemech.rules import Damage, odds
from tests.battle.support import (
    Scene,
    causes,
    core,
    d4,
    d6,
    d8,
    d10,
    d12,
    dice,
    every,
    gun,
    item,
    mech,
    only,
    shield,
    sword,
)

SHOT = Attack("left_arm", 2, "right_arm")
SCOPED = Attack("left_arm", 2, "right_arm", "item")
SCOPE = item("Scope", "shot")
# Two damage dice, and a soak that loses nothing.
GRAZE = d8(1), d8(1), d8(8)


def test_four_hits_and_three_misses():
    assert only(Scene("A . X").strike(SHOT, d8(4), *GRAZE), Hit).aim == "right_arm"
    assert every(Scene("A . X").strike(SHOT, d8(3)), Missed)


def test_each_part_acts_once_in_any_order():
    scene = Scene("A . X")
    scene.strike(SHOT, d8(2))
    assert scene.refusal(SHOT) == "part_acted"
    scene.do(Move(1))
    scene.strike(Attack("core", 2, "right_arm"), d8(2))
    scene.strike(Attack("right_arm", 2, "right_arm"), d8(2))
    assert scene.battle.legal_actions() == [End()]
    scene.activate(scene.A)
    assert SHOT in scene.offered(Attack)


def test_an_extra_weapon_is_an_extra_attack():
    scene = Scene("A . X", A=mech(extras=(shield(), gun("d4/d10"))))
    scene.strike(SHOT, d8(2))
    scene.strike(Attack("extra_2", 2, "mobility"), d10(2))
    assert scene.refusal(Attack("extra_1", 2, "mobility")) == "wrong_part"


def test_a_lost_arm_is_a_lost_action():
    scene = Scene("A . X")
    scene.wear(scene.A, left_arm="")
    assert scene.refusal(SHOT) == "part_wrecked"


def test_allies_cannot_be_attacked():
    scene = Scene("A . B X")
    assert scene.refusal(Attack("left_arm", scene.B.id, "mobility")) == "not_an_enemy"


@pytest.mark.parametrize(
    ("distance", "die", "why"),
    [(1, 6, ["too_close"]), (2, 8, []), (4, 8, []), (5, 6, ["too_far"]), (6, 6, ["too_far"])],
)
def test_outside_its_band_a_weapon_is_impaired(distance, die, why):
    scene = Scene("A " + ". " * (distance - 1) + "X")
    assert causes(scene.plan("left_arm", scene.X).impairments) == why
    scene.strike(SHOT, (die, 2))


def test_distance_counts_both_directions_and_ends_at_the_longest_range():
    scene = Scene(
        """
        A . . . . . .
        . . . . . Y X
        """
    )
    assert scene.refusal(SHOT) == "out_of_range"
    assert {attack.target for attack in scene.offered(Attack)} == {scene.Y.id}


def test_only_walls_block_sight():
    assert Scene("A # X").refusal(SHOT) == "out_of_sight"
    scene = Scene("A B Y % ^ X")
    assert scene.X.id in {attack.target for attack in scene.offered(Attack)}


def test_sight_grazes_one_corner_but_does_not_pass_between_two():
    assert SHOT in Scene("A #\n. X").offered(Attack)
    assert Scene("A #\n# X").refusal(SHOT) == "out_of_sight"


@pytest.mark.parametrize(
    ("drawing", "slot", "die"),
    [
        ("^A . X", "left_arm", 10),
        ("^A . ^X", "left_arm", 8),
        ("A . ^X", "left_arm", 8),
        ("^A X", "right_arm", 8),
    ],
)
def test_shots_from_high_ground_at_lower_cells_have_advantage(drawing, slot, die):
    Scene(drawing).strike(Attack(slot, 2, "mobility"), (die, 2))


def test_advantages_never_stack():
    scene = Scene("^A . X", A=mech(knack=("shot",)))
    assert causes(scene.plan("left_arm", scene.X).advantages) == ["ability", "high_ground"]
    scene.strike(SHOT, d10(2))


def test_any_amount_of_advantage_and_impairment_cancels():
    Scene("^A X", A=mech(knack=("shot",))).strike(SHOT, d8(2))


def test_the_ladder_stops_at_both_ends():
    Scene("^A . X", A=mech(left_arm=gun("d4/d12"))).strike(SHOT, d12(2))
    Scene("A X", A=mech(left_arm=gun("d4/d4"))).strike(SHOT, d4(2))


@pytest.mark.parametrize(
    ("tag", "fits", "does_not"),
    [
        ("close", "A X", "A . X"),
        ("far", "A . . . . X", "A . X"),
        ("in_zone", "*A . X", "A * *X"),
        ("target_covered", "A . %X", "%A . X"),
    ],
)
def test_an_ability_gives_advantage_only_where_it_fits(tag, fits, does_not):
    for drawing, expected in ((fits, ["ability"]), (does_not, [])):
        scene = Scene(drawing, A=mech(knack=("shot", tag)))
        assert causes(scene.plan("left_arm", scene.X).advantages) == expected
        assert not scene.plan("right_arm", scene.X).advantages


@pytest.mark.parametrize(("tag", "before"), [("still", True), ("moved", False)])
def test_moving_changes_which_ability_fits(tag, before):
    scene = Scene("A . . X", A=mech(knack=(tag,)))
    assert bool(scene.plan("left_arm", scene.X).advantages) is before
    scene.do(Move(1))
    assert bool(scene.plan("left_arm", scene.X).advantages) is not before


@pytest.mark.parametrize(("tag", "letter"), [("breached", "A"), ("target_breached", "X")])
def test_a_breach_changes_which_ability_fits(tag, letter):
    scene = Scene("A . X", A=mech(knack=(tag,)))
    assert not scene.plan("left_arm", scene.X).advantages
    scene.wear(getattr(scene, letter), right_arm="")
    assert scene.plan("left_arm", scene.X).advantages


def test_damage_dice_are_the_top_die_however_the_roll_was_stepped():
    events = Scene("^A . X").strike(SHOT, d10(8), *GRAZE)
    assert only(events, DamageRolled).die == 8


def test_the_largest_face_as_rolled_adds_a_damage_die():
    assert only(Scene("A X").strike(SHOT, d6(6), d8(1), *GRAZE), Hit).critical


def test_a_d4_has_no_critical_success():
    scene = Scene("A . X", A=mech(left_arm=gun("d4/d4")))
    assert not only(scene.strike(SHOT, d4(4), d4(1), d4(1), d8(8)), Hit).critical


def test_a_critical_failure_exposes_the_attacker():
    scene = Scene("A . X")
    assert only(scene.strike(SHOT, d8(1)), Exposed) == Exposed(scene.A.id, "critical_failure")


def test_with_criticals_off_a_face_is_only_a_number():
    Scene("A . X", criticals=False).strike(SHOT, d8(8), *GRAZE)
    assert not every(Scene("A . X", criticals=False).strike(SHOT, d8(1)), Exposed)
    Scene("A . X", A=mech(items=(SCOPE,)), criticals=False).strike(SCOPED, d8(1), d8(5), *GRAZE)


def test_ammunition_is_rolled_after_each_shot_until_it_runs_out():
    scene = Scene("A . X", A=mech(left_arm=gun(usage=6)))
    for usage, left in ((d6(3), 6), (d6(2), 4), (d4(1), 0)):
        assert only(scene.strike(SHOT, d8(2), usage), UsageRolled).usage.left == left
        scene.activate(scene.A)
    assert scene.refusal(SHOT) == "no_ammunition"


def test_the_last_round_of_ammunition_still_hits():
    scene = Scene("A . X", A=mech(left_arm=gun(usage=4)))
    assert every(scene.strike(SHOT, d8(5), d4(1), *GRAZE), Hit)


def test_a_ram_is_a_melee_attack_with_the_core_and_one_damage_die():
    ram = Attack("core", 2, "right_arm")
    assert Scene("A . X").refusal(ram) == "out_of_range"
    scene = Scene("A X", A=mech(core=core("d4/d10")))
    scene.strike(ram, d10(5), d8(5), d10(3), d8(3))
    assert dice(scene.X, "right_arm") == "d4/d6"


def test_a_long_melee_weapon_is_still_dodged():
    scene = Scene("A . X", A=mech(left_arm=sword(band=(2, 2), reach=2)))
    assert not every(scene.strike(SHOT, d8(4), d8(5)), Hit)


class TestItems:
    def scene(self, drawing="A . X", **rules):
        return Scene(drawing, A=mech(items=(item("Edge", "melee"), SCOPE)), **rules)

    def test_both_dice_are_stepped_and_the_higher_is_kept(self):
        assert not only(self.scene("^A . X").strike(SCOPED, d10(2), d10(10), *GRAZE), Hit).critical

    def test_using_one_is_a_choice(self):
        self.scene().strike(SHOT, d8(2))

    def test_a_single_one_is_a_plain_failure(self):
        scene = self.scene()
        assert every(scene.strike(SCOPED, d8(8), d8(1)), Missed)
        assert not scene.A.exposed
        assert SCOPE in scene.A.items

    def test_a_double_is_critical(self):
        assert only(self.scene().strike(SCOPED, d8(4), d8(4), d8(1), *GRAZE), Hit).critical

    def test_two_ones_break_it(self):
        scene = self.scene()
        assert only(scene.strike(SCOPED, d8(1), d8(1)), ItemLost) == ItemLost(1, "Scope", "broken")
        scene.activate(scene.A)
        assert scene.refusal(SCOPED) == "no_item"

    def test_a_push_saves_it_from_breaking(self):
        scene = self.scene()
        scene.do(SCOPED, d8(1), d8(1))
        scene.do(Push(), d6(1))
        scene.do(Hold())
        assert SCOPE in scene.A.items

    def test_it_must_fit(self):
        assert Scene("A . X", A=mech(items=(item("Edge", "melee"),))).refusal(SCOPED) == "no_item"

    def test_they_can_be_switched_off(self):
        assert self.scene(items=False).refusal(SCOPED) == "no_item"


class TestPushing:
    def test_the_worked_case(self):
        scene = Scene("A . X", A=mech(left_arm=gun("d6/d8/d10/d10")))
        scene.do(SHOT, d10(1))
        assert only(scene.do(Push(), d10(2)), Pushed).roll.total == 3
        assert dice(scene.A, "left_arm") == "d6/d8/d10"
        assert only(scene.do(Push(), d8(4)), Pushed).roll.total == 7
        assert dice(scene.A, "left_arm") == "d6/d8"
        assert only(scene.do(Hold(), *GRAZE), DamageRolled).die == 8

    def test_nothing_else_can_be_done_until_the_attacker_answers(self):
        scene = Scene("A . X")
        assert scene.refusal(Push()) == scene.refusal(Hold()) == "no_push_pending"
        scene.do(SHOT, d8(2))
        assert set(scene.battle.legal_actions()) == {Push(), Hold()}
        assert scene.refusal(End()) == scene.refusal(Move(1)) == "push_pending"

    def test_the_last_die_cannot_be_pushed_and_a_miss_still_costs(self):
        scene = Scene("A . X")
        scene.do(SHOT, d8(1))
        scene.do(Push(), d6(1))
        assert every(scene.do(Push(), d4(1)), Missed)
        assert dice(scene.A, "left_arm") == "d4"

    @pytest.mark.parametrize(
        ("first", "glancing_dice", "left"),
        [(5, 1, 4), (3, 1, 4), (2, 1, 1), (1, 1, 1), (1, 2, 2), (1, 9, 4), (1, 0, 4)],
    )
    def test_a_wide_miss_only_glances(self, first, glancing_dice, left):
        scene = Scene("A . X", A=mech(left_arm=gun(damage=4)), glancing_dice=glancing_dice)
        scene.do(SHOT, d8(first))
        promised = scene.battle.forecast(Push())
        assert only(scene.do(Push(), d6(4)), Pushed).glancing == (left < 4)
        held = scene.battle.forecast(Hold()).lost["right_arm"]
        assert held == odds.harm(scene.X.chain("right_arm"), Damage(left, 6)).lost
        assert promised.wrecks("right_arm") == promised.chances.hit * held[-1]
        assert len(only(scene.do(Hold(), *[d6(1)] * left, d8(8)), DamageRolled).faces) == left

    def test_pushing_a_wide_miss_by_way_of_a_three_still_glances(self):
        scene = Scene("A . X", A=mech(left_arm=gun(damage=4)), glancing_dice=1)
        scene.do(SHOT, d8(2))
        scene.do(Push(), d6(1))
        assert only(scene.do(Push(), d4(1), d4(1), d8(8)), DamageRolled).faces == (1,)

    def test_added_dice_are_never_stepped(self):
        scene = Scene("^A . X")
        scene.do(SHOT, d10(2))
        scene.do(Push(), d6(1))

    def test_a_success_may_be_pushed_and_is_then_not_critical(self):
        scene = Scene("A . X")
        scene.do(SHOT, d8(8))
        scene.do(Push(), d6(6))
        assert not only(scene.do(Hold(), d6(1), d6(1), d8(8)), Hit).critical

    def test_a_spoiled_pair_counts_as_one(self):
        scene = Scene("A . X", A=mech(items=(SCOPE,)))
        scene.do(SCOPED, d8(7), d8(1))
        assert only(scene.do(Push(), d6(2)), Pushed).roll.total == 3

    def test_it_exposes_the_mech_until_its_next_activation(self):
        scene = Scene("A . X")
        scene.do(SHOT, d8(2))
        assert only(scene.do(Push(), d6(1)), Exposed).cause == "push"
        scene.do(Hold())
        scene.activate(scene.X)
        scene.strike(Attack("left_arm", scene.A.id, "mobility"), d8(5), d8(1), *GRAZE)
        scene.finish_round()
        assert scene.A.exposed
        scene.activate(scene.A)
        assert not scene.A.exposed

    def test_a_pushed_ram_spends_the_core_and_drops_items_but_shakes_nobody(self):
        scene = Scene("A X", A=mech(core=core("d4/d6"), items=(SCOPE, item("Edge", "melee"))))
        scene.do(Attack("core", 2, "mobility"), d6(2))
        assert only(scene.do(Push(), d4(1)), ItemLost) == ItemLost(1, "Edge", "dropped")
        assert dice(scene.A, "core") == "d4"

    def test_it_can_be_switched_off(self):
        assert every(Scene("A . X", pushing=False).do(SHOT, d8(2)), Missed)
