"""What a hit does: soaking, breach, overflow, blasts, dropped items and a shaken pilot."""

import pytest

from dicemech.game.battle import statuses
from dicemech.game.battle.actions import Attack, Hold, Push, Stunt
from dicemech.game.battle.components import Cockpit
from dicemech.game.battle.events import Breached, Harmed, Hit, ItemLost, MechOut, PartWrecked, Squeezed
from tests.battle.support import (
    Scene,
    d2,
    d3,
    d4,
    d6,
    d8,
    dice,
    every,
    gun,
    item,
    launcher,
    mech,
    only,
    sensor,
    shield,
)

AT_ARM = Attack("left_arm", 2, "left_arm")
AT_CORE = Attack("left_arm", 2, "core")
BLAST = Attack("left_arm", 2, None)
SEVEN_DAMAGE = d8(5), d8(3), d8(4)
ONE_DIE_LOST = d8(5), d8(1), d8(1), d8(2)


@pytest.mark.parametrize(
    ("order", "soak", "left"),
    [
        ("highest", [d8(3), d8(2), d6(5)], "d4/d6"),
        ("highest", [d8(3), d8(4)], "d4/d6"),
        ("highest", [d8(8)], "d4/d6/d8/d8"),
        ("lowest", [d4(3), d6(2), d8(5)], "d8/d8"),
        ("lowest", [d4(3), d6(5)], "d6/d8/d8"),
    ],
)
def test_the_worked_cases_in_both_soak_orders(order, soak, left):
    scene = Scene("A . X", X=mech(left_arm=gun("d4/d6/d8/d8")), soak_order=order)
    scene.strike(AT_ARM, *SEVEN_DAMAGE, *soak)
    assert dice(scene.X, "left_arm") == left


def test_the_core_can_be_aimed_at_only_after_a_breach():
    scene = Scene("A . X")
    assert scene.refusal(AT_CORE) == "not_breached"
    events = scene.strike(AT_ARM, *SEVEN_DAMAGE, d8(3), d6(3), d4(1))
    assert only(events, PartWrecked) == PartWrecked(2, "left_arm")
    assert only(events, Breached) == Breached(2)
    scene.activate(scene.A)
    assert {attack.aim for attack in scene.offered(Attack)} == {"core", "right_arm", "mobility"}
    assert scene.refusal(AT_ARM) == "aim_wrecked"


def test_a_wrecked_extra_is_a_breach_too():
    scene = Scene("A . X", X=mech(extras=(sensor("d4/d4"),)))
    events = scene.strike(Attack("left_arm", 2, "extra_1"), *SEVEN_DAMAGE, d4(3), d4(4))
    assert every(events, Breached)


def test_an_aimed_attack_needs_a_part_that_the_target_has():
    scene = Scene("A . X")
    assert scene.refusal(BLAST) == "needs_aim"
    assert scene.refusal(Attack("left_arm", 2, "extra_1")) == "no_such_part"


def test_overflow_goes_to_the_core():
    scene = Scene("A . X", pilots=False)
    events = scene.strike(AT_ARM, *SEVEN_DAMAGE, d8(1), d6(1), d4(1), d8(3), d6(2))
    overflow = every(events, Harmed)[1]
    assert (overflow.slot, overflow.cause, overflow.harm.damage) == ("core", "overflow", 4)
    assert dice(scene.X, "core") == "d4/d6"


def test_a_wrecked_core_puts_the_mech_out_for_good():
    scene = Scene("A . X Y")
    scene.wear(scene.X, mobility="", core="d4")
    events = scene.strike(AT_CORE, *SEVEN_DAMAGE, d8(1), d4(4))
    assert only(events, MechOut) == MechOut(2, 2, "core_wrecked")
    assert scene.refusal(Attack("core", 2, "left_arm")) == "mech_out"
    scene.skip()
    assert [action.mech for action in scene.battle.legal_actions()] == [scene.Y.id]


def test_the_ruleset_sets_the_extra_damage_dice():
    scene = Scene("A . %X", critical_dice=2, exposed_dice=4, cover_dice=3)
    scene.wear(scene.X, mobility="")
    scene.strike(AT_ARM, d8(8), *[d8(1)] * 5, d8(8))


def breached(design=None, **rules):
    scene = Scene("A . X Y", X=design or mech(), **rules)
    scene.wear(scene.X, right_arm="")
    return scene


def test_a_core_drops_the_last_items_that_it_cannot_carry():
    scene = breached(mech(items=tuple(item(name, "shot") for name in ("First", "Second", "Third"))))
    events = scene.strike(AT_CORE, d8(5), d8(1), d8(1), d8(1), d6(1), d3(1), d6(6))
    assert [lost.item for lost in every(events, ItemLost)] == ["Third", "Second"]
    assert [kept.name for kept in scene.X.items] == ["First"]


class TestShakenPilots:
    def test_a_hit_that_costs_the_core_dice_squeezes_a_random_stat(self):
        scene = breached()
        assert only(scene.strike(AT_CORE, *ONE_DIE_LOST, d3(3), d8(2)), Squeezed).cause == "shaken"
        assert scene.X.cockpit.stats == (6, 6, 6)

    def test_only_a_disaster_matters(self):
        scene = breached()
        scene.strike(AT_CORE, *ONE_DIE_LOST, d3(1), d6(3))
        assert scene.X.cockpit.stats == (6, 6, 8)
        assert not scene.X.exposed

    def test_a_hit_that_costs_nothing_shakes_nobody(self):
        assert not every(breached().strike(AT_CORE, d8(5), d8(1), d8(1), d8(3)), Squeezed)

    def test_a_poor_stat_can_put_the_mech_out(self):
        events = breached(mech(stats=(4, 8, 8))).strike(AT_CORE, *ONE_DIE_LOST, d3(1), d4(2))
        assert only(events, MechOut).cause == "pilot_dead"

    def test_a_collapsed_stat_is_never_picked(self):
        scene = breached()
        scene.give(scene.X, Cockpit((6, 6, 0), ()))
        assert only(scene.strike(AT_CORE, *ONE_DIE_LOST, d2(2), d6(5)), Squeezed).stat == "dex"

    def test_without_pilots_nobody_is_shaken(self):
        assert not every(breached(pilots=False).strike(AT_CORE, *ONE_DIE_LOST), Squeezed)


class TestBlasts:
    def scene(self, drawing="A . X", **changes):
        return Scene(drawing, A=mech(left_arm=launcher()), **changes)

    def harmed(self, events):
        return [harmed.slot for harmed in every(events, Harmed)]

    def test_one_die_is_rolled_against_each_limb_and_none_is_aimed_at(self):
        scene = self.scene()
        assert scene.refusal(AT_ARM) == "blast_has_no_aim"
        scene.strike(BLAST, d8(5), d8(2), d8(2), d8(1), d8(2), d8(3), d8(1), d6(2))
        assert [dice(scene.X, slot) for slot in scene.X.parts] == ["d4/d6/d8", "d4/d6", "d4/d6/d8", "d4"]

    def test_a_breach_that_it_makes_itself_lets_nothing_through_to_the_core(self):
        scene = self.scene()
        events = scene.strike(BLAST, d8(5), d8(8), d8(1), d6(1), d4(1), *[d8(1), d8(8)] * 2)
        assert scene.X.status.breached
        assert self.harmed(events) == ["left_arm", "right_arm", "mobility"]

    def test_an_earlier_breach_lets_it_reach_the_core(self):
        scene = self.scene()
        scene.wear(scene.X, left_arm="")
        events = scene.strike(BLAST, d8(5), *[d8(1), d8(8)] * 3)
        assert self.harmed(events) == ["right_arm", "mobility", "core"]

    def test_nothing_adds_to_its_damage_and_an_overdrive_is_kept_for_later(self):
        scene = self.scene()
        scene.give(scene.X, statuses.Exposed())
        scene.do(Stunt("str"), d6(6))
        events = scene.strike(BLAST, d8(8), *[d8(1), d8(8)] * 3)
        assert [harmed.harm.damage for harmed in every(events, Harmed)] == [1, 1, 1]
        assert scene.plan("right_arm", scene.X).bonus == 6

    def test_it_never_glances(self):
        scene = self.scene(blast_dice=2, glancing_dice=1)
        scene.do(BLAST, d8(2))
        scene.do(Push(), d6(4))
        events = scene.do(Hold(), *[d6(1), d6(2), d8(8)] * 3)
        assert [harmed.harm.damage for harmed in every(events, Harmed)] == [3, 3, 3]

    def test_cover_and_shields_contest_it(self):
        assert not every(self.scene("A . %X").strike(BLAST, d8(5), d8(6)), Hit)
        assert not every(
            self.scene(X=mech(right_arm=shield())).strike(BLAST, d8(5), d8(6), d8(1), d8(8)), Hit
        )
