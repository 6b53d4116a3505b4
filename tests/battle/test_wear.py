"""With `wear`, a hit takes at most two dice from a part."""

import pytest

from dicemech.game.battle.actions import Attack
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.events import Harmed
from tests.battle.support import Scene, d4, d6, d8, dice, every, gun, launcher, mech, shield, sword


def scene_of(drawing="A . X", weapon=None, **changes):
    shooter = mech(left_arm=weapon or gun(damage=1))
    return Scene(drawing, **{"A": shooter, "wear": True, "pilots": False} | changes)


def crushing_hit(aim, target=None, **worn):
    """How many dice each part loses, in turn, to more damage than the whole mech could soak."""
    scene = scene_of(weapon=gun(damage=40), X=target or mech())
    scene.wear(scene.X, **worn)
    scene.script.roll = lambda die: 4
    events = scene.strike(Attack("left_arm", 2, aim))
    return [(each.slot, each.harm.lost) for each in every(events, Harmed)]


@pytest.mark.parametrize(("chain", "lost"), [("d8", 1), ("2d8", 2), ("3d8", 2), ("4d8", 2), ("7d8", 2)])
def test_the_most_is_two_however_long_the_chain(chain, lost):
    assert crushing_hit("left_arm", mech(left_arm=gun(chain)))[0] == ("left_arm", lost)


@pytest.mark.parametrize(
    ("aim", "worn", "lost"),
    [
        ("left_arm", {}, [("left_arm", 2), ("right_arm", 2), ("core", 2)]),
        ("right_arm", {}, [("right_arm", 2), ("left_arm", 2), ("core", 2)]),
        ("mobility", {}, [("mobility", 2)]),
        ("mobility", {"mobility": "d4/d6"}, [("mobility", 2), ("core", 2)]),
        ("left_arm", {"right_arm": "d4"}, [("left_arm", 2), ("right_arm", 1), ("core", 2)]),
        ("left_arm", {"left_arm": "d4/d6"}, [("left_arm", 2), ("core", 2)]),
        ("left_arm", {"right_arm": ""}, [("left_arm", 2), ("core", 2)]),
        ("core", {"mobility": ""}, [("core", 2)]),
    ],
)
def test_a_wrecked_limb_passes_the_rest_to_the_core_and_an_arm_that_survives_to_the_other(aim, worn, lost):
    assert crushing_hit(aim, **worn) == lost


@pytest.mark.parametrize(
    ("chain", "lost"), [("3d8", [("extra_1", 2)]), ("2d8", [("extra_1", 2), ("core", 2)])]
)
def test_an_extra_passes_damage_on_only_when_it_is_wrecked(chain, lost):
    assert crushing_hit("extra_1", mech(extras=(gun(chain),))) == lost


@pytest.mark.parametrize(
    ("order", "rolls", "left"),
    [
        ("highest", (d8(3), d6(2), d8(2), d6(2)), ("d4", "d4/d6")),
        ("lowest", (d4(3), d6(2), d4(2), d6(2)), ("d8", "d6/d8")),
    ],
)
def test_only_the_dice_that_can_be_lost_soak(order, rolls, left):
    scene = scene_of(soak_order=order)
    events = scene.strike(Attack("left_arm", 2, "left_arm"), d8(5), d8(8), *rolls)
    assert (dice(scene.X, "left_arm"), dice(scene.X, "right_arm")) == left
    assert [each.cause for each in every(events, Harmed)] == ["aimed", "overflow"]
    assert not scene.X.status.breached


def test_without_the_switch_one_hit_can_wreck_a_limb_and_spares_the_other():
    scene = scene_of(wear=False)
    scene.strike(Attack("left_arm", 2, "left_arm"), d8(5), d8(8), d8(3), d6(2), d4(2), d8(8))
    assert (scene.X.chain("left_arm").top, dice(scene.X, "right_arm")) == (0, "d4/d6/d8")


def test_a_blast_is_capped_on_each_limb_and_goes_no_further():
    scene = scene_of(weapon=launcher())
    scene.strike(Attack("left_arm", 2, None), d8(5), *[d8(8), d8(1), d6(1)] * 3)
    assert [str(chain) for chain in scene.X.chains] == ["d4/d6/d8", "d4", "d4", "d4"]


def test_so_is_the_harm_to_a_shield_that_blocks():
    scene = scene_of(X=mech(left_arm=shield()))
    scene.strike(Attack("left_arm", 2, "mobility"), d8(5), d8(8), d8(8), d8(1), d6(1))
    assert (dice(scene.X, "left_arm"), dice(scene.X, "right_arm")) == ("d4", "d4/d6/d8")


def test_a_collision_is_a_hit_of_its_own():
    scene = scene_of("A . X", gun(damage=1, effects=(Knockback(damage=1),)), X=mech(right_arm=sword("d4")))
    scene.strike(Attack("left_arm", 2, "mobility"), d8(5), d8(2), d8(1), d6(1), d8(3), d4(1), d8(2))
    assert (scene.X.parts_left.crippled, dice(scene.X, "core")) == (True, "d4/d6")


def test_the_limit_is_the_rulesets():
    scene = scene_of(weapon=gun(damage=40), wear_dice=1)
    scene.script.roll = lambda die: 4
    events = scene.strike(Attack("left_arm", 2, "left_arm"))
    assert [each.harm.lost for each in every(events, Harmed)] == [1, 1, 1]


def test_a_mech_may_be_kept_from_ramming_until_it_has_no_weapon():
    scene, ram = scene_of("A X", ram_while_armed=False), Attack("core", 2, "left_arm")
    scene.activate(scene.A)
    assert scene.battle.why_not(ram) == "still_armed"
    scene.wear(scene.A, left_arm="", right_arm="")
    assert ram in scene.battle.legal_actions()
