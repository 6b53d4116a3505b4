"""Cover, dodges and shields."""

from dicemech.game.battle.actions import Attack, Guard, Hold, Move, Push
from dicemech.game.battle.events import Contested, DamageRolled, Hit
from tests.battle.support import (
    Scene,
    d4,
    d6,
    d8,
    d10,
    dice,
    every,
    gun,
    legs,
    mech,
    only,
    shield,
    wings,
)

SHOT = Attack("left_arm", 2, "left_arm")
SLASH = Attack("right_arm", 2, "left_arm")
SHIELDED = mech(right_arm=shield("d4/d10"))


def damage_dice(events):
    return len(only(events, DamageRolled).faces)


def test_a_shot_in_the_open_is_not_contested():
    assert not every(Scene("A . X").strike(SHOT, d8(4), d8(1), d8(1), d8(8)), Contested)


def test_mobility_contests_melee_and_a_higher_face_stops_it():
    events = Scene("A X").strike(SLASH, d8(5), d8(6))
    assert only(events, Contested).contest.kind == "dodge"
    assert not every(events, Hit)


def test_a_tie_goes_to_the_attacker():
    assert damage_dice(Scene("A X").strike(SLASH, d8(5), d8(5), *[d8(1)] * 3, d8(8))) == 3


def test_a_miss_is_not_contested():
    assert not every(Scene("A X").strike(SLASH, d8(3)), Contested)


def test_a_critical_success_can_be_stopped():
    scene = Scene("A X", X=mech(mobility=legs("d4/d10")))
    assert only(scene.strike(SLASH, d8(8), d10(9)), Contested).stopped


def test_the_defender_rolls_only_after_the_pushes_and_against_their_total():
    scene = Scene("A X")
    scene.do(SLASH, d8(4))
    scene.do(Push(), d6(3))
    assert not only(scene.do(Hold(), d8(7), *[d6(1)] * 3, d8(8)), Contested).stopped


def test_cover_lets_a_mech_dodge_a_shot_and_takes_a_damage_die():
    assert only(Scene("A . %X").strike(SHOT, d8(5), d8(6)), Contested).stopped
    assert damage_dice(Scene("A . %X").strike(SHOT, d8(5), d8(1), d8(1), d8(8))) == 1


def test_cover_never_takes_the_last_damage_die():
    scene = Scene("A . %X", A=mech(left_arm=gun(damage=1)))
    assert damage_dice(scene.strike(SHOT, d8(5), d8(1), d8(1), d8(8))) == 1


def test_cover_takes_nothing_from_melee():
    assert damage_dice(Scene("A %X").strike(SLASH, d8(5), d8(1), *[d8(1)] * 3, d8(8))) == 3


def test_a_mech_with_no_mobility_cannot_dodge_and_is_always_exposed():
    scene = Scene("A X")
    scene.wear(scene.X, mobility="")
    scene.activate(scene.X)
    scene.activate(scene.A)
    assert damage_dice(scene.strike(SLASH, d8(5), *[d8(1)] * 4, d8(8))) == 4


def test_the_better_mobility_part_dodges():
    scene = Scene("A X", X=mech(extras=(wings("d4/d10"),)))
    assert only(scene.strike(SLASH, d8(5), d10(6)), Contested).contest.slot == "extra_1"


def test_an_ability_steps_up_a_dodge_or_a_block():
    Scene("A X", X=mech(knack=("dodge",))).strike(SLASH, d8(5), d10(6))
    Scene("A . X", X=mech(knack=("block",), right_arm=shield())).strike(SHOT, d8(5), d10(6), d8(1), d8(8))


def test_a_shield_guards_its_own_mech_and_takes_one_damage_die_for_a_stop():
    scene = Scene("A . X", X=SHIELDED)
    scene.strike(SHOT, d8(5), d10(6), d8(3), d10(3))
    assert (dice(scene.X, "right_arm"), dice(scene.X, "left_arm")) == ("d4", "d4/d6/d8")


def test_a_shield_that_fails_is_unharmed():
    scene = Scene("A . X", X=SHIELDED)
    scene.strike(SHOT, d8(5), d10(5), d8(1), d8(1), d8(2))
    assert (dice(scene.X, "right_arm"), dice(scene.X, "left_arm")) == ("d4/d10", "d4/d6")


def test_a_shield_wrecked_by_a_stop_breaches_without_overflow_and_guards_no_more():
    scene = Scene("A . X", X=SHIELDED)
    scene.strike(SHOT, d8(5), d10(6), d8(8), d10(1), d4(1))
    assert scene.X.status.breached
    assert dice(scene.X, "core") == "d4/d6/d8"
    assert scene.plan("left_arm", scene.X).contest is None


def test_harm_to_shields_can_be_switched_off():
    Scene("A . X", X=SHIELDED, shield_dice=0).strike(SHOT, d8(5), d10(6))


def test_the_larger_top_die_contests_and_a_tie_spares_the_shield():
    for chain, kind in (("d4/d10", "block"), ("d4/d8", "dodge"), ("d4/d6", "dodge")):
        scene = Scene("A X", X=mech(right_arm=shield(chain)))
        assert scene.plan("right_arm", scene.X).contest.kind == kind


class TestGuardingAnAlly:
    def guarding(self):
        scene = Scene(". A B . X C", A=SHIELDED)
        scene.do(Guard("right_arm", scene.B.id))
        return scene

    def guarded(self, scene):
        scene.activate(scene.X)
        return [ally for ally in (scene.A, scene.B) if scene.plan("left_arm", ally).contest]

    def test_the_shield_leaves_its_own_mech_and_takes_the_harm(self):
        scene = self.guarding()
        assert self.guarded(scene) == [scene.B]
        scene.strike(Attack("left_arm", scene.B.id, "left_arm"), d8(5), d10(6), d8(3), d10(3))
        assert dice(scene.A, "right_arm") == "d4"

    def test_it_lasts_until_the_guards_next_activation(self):
        scene = self.guarding()
        scene.activate(scene.A)
        assert self.guarded(scene) == [scene.A]

    def test_it_holds_only_while_they_are_adjacent(self):
        scene = self.guarding()
        scene.do(Move(0))
        assert self.guarded(scene) == [scene.A]

    def test_it_needs_an_adjacent_ally_and_a_shield_that_has_not_acted(self):
        scene = Scene("B A X C", A=SHIELDED)
        assert scene.refusal(Guard("right_arm", scene.C.id)) == "not_adjacent"
        assert scene.refusal(Guard("right_arm", scene.X.id)) == "not_yours"
        assert scene.refusal(Guard("left_arm", scene.B.id)) == "wrong_part"
        scene.do(Guard("right_arm", scene.B.id))
        assert scene.refusal(Guard("right_arm", scene.B.id)) == "part_acted"
