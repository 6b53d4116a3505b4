"""The odds that are shown equal those of playing the attack out with every possible face."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest

from dicemech.game.battle.actions import Attack, Hold, Move, Push, Spot
from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.effects.charge import Charge
from dicemech.game.battle.effects.demolish import Demolish
from dicemech.game.battle.effects.fire import Fire
from dicemech.game.battle.effects.held_shot import HeldShot
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.effects.pierce import Pierce
from dicemech.game.battle.effects.pull import Pull
from dicemech.game.battle.effects.smoke import Smoke
from dicemech.game.battle.effects.splash import Splash
from dicemech.game.battle.squad import Item
from dicemech.game.battle.statuses import Exposed, Guarding, Holding, Overdrive
from dicemech.game.battle.systems import targeting
from dicemech.game.battle.vocabulary import effect_types
from dicemech.game.limits import MAX_DAMAGE_DICE
from tests.battle.enumeration import (
    assert_chances,
    assert_forecast,
    every_outcome,
    random_attack,
    small,
    tiny,
)
from tests.battle.random_battles import moments
from tests.battle.support import Scene, core, d4, d6, gun, item, launcher, legs, mech, shield, sword


def scene_of(drawing, **changes):
    return Scene(drawing, **{"A": small(), "X": small(), "pilots": False} | changes)


SHOT = Attack("left_arm", 2, "right_arm")
SCOPED = small(left_arm=gun("d4/d4", damage=1), items=(item("Scope", "shot"),))
NIMBLE = small(mobility=legs("d6"))


@pytest.mark.parametrize(
    ("drawing", "changes", "attack"),
    [
        pytest.param("A . X", {}, SHOT, id="a shot with overflow"),
        pytest.param("^A . X", {"criticals": False}, SHOT, id="advantage without criticals"),
        pytest.param(
            "A X", {"A": small(left_arm=gun("d6", damage=1, usage=4))}, SHOT, id="impaired, ammunition"
        ),
        pytest.param("A . %X", {"X": NIMBLE}, SHOT, id="cover"),
        pytest.param("A . X", {"X": small(left_arm=shield("d6")), "criticals": False}, SHOT, id="a shield"),
        pytest.param("A X", {"X": NIMBLE}, Attack("right_arm", 2, "mobility"), id="melee"),
        pytest.param("A X", {"X": NIMBLE}, Attack("core", 2, "left_arm"), id="a ram"),
        pytest.param("A . X", {"A": SCOPED}, Attack("left_arm", 2, "right_arm", "item"), id="an item"),
        pytest.param("A . X", {}, Attack("left_arm", 2, "left_arm"), id="highest first"),
        pytest.param("A . X", {"soak_order": "lowest"}, Attack("left_arm", 2, "left_arm"), id="lowest first"),
    ],
)
def test_an_aimed_attack(drawing, changes, attack):
    assert_forecast(scene_of(drawing, **changes).battle, attack)


def test_an_overdriven_shot_at_the_core_of_an_exposed_mech_with_a_pilot():
    scene = scene_of("A X", pilots=True, X=small(stats=(4, 4, 4)))
    scene.wear(scene.X, mobility="")
    scene.give(scene.A, Overdrive(2))
    assert_forecast(scene.battle, Attack("left_arm", 2, "core"))


def test_a_helped_shot():
    scene = scene_of("A . X . B", B=small(), X=small(core=core("d4")))
    scene.do(Spot("core", scene.X.id))
    scene.activate(scene.B)
    assert_forecast(scene.battle, Attack("left_arm", scene.X.id, "right_arm", "help"))


@pytest.mark.parametrize("wrecked", [{}, {"left_arm": "", "mobility": ""}])
def test_a_blast(wrecked):
    scene = scene_of("A . X", A=small(left_arm=launcher("d4")), X=small(left_arm=gun("d4")))
    scene.wear(scene.X, **wrecked)
    assert_forecast(scene.battle, Attack("left_arm", 2, None))


@pytest.mark.parametrize(
    ("face", "answer"), [(1, Push()), (4, Push()), (4, Hold()), (6, Push()), (6, Hold())]
)
def test_a_roll_that_waits_for_a_push(face, answer):
    scene = scene_of("A . %X", A=small(left_arm=gun("d4/d6")), X=NIMBLE)
    scene.do(SHOT, d6(face))
    assert_forecast(scene.battle, answer)


def test_a_second_push():
    scene = scene_of("A . X", A=small(left_arm=gun("d4/d4/d6", damage=1)))
    scene.do(SHOT, d6(1))
    scene.do(Push(), d4(1))
    assert scene.battle.forecast(Hold()).chances.miss == 1
    assert_forecast(scene.battle, Push())


@pytest.mark.parametrize("weapon", [gun("d4/d6", damage=1), launcher("d4/d6")], ids=["aimed", "blast"])
def test_a_shield_is_harmed_by_stopping_an_attack_whoever_carries_it(weapon):
    attack = Attack("left_arm", 2, "left_arm" if weapon.aimed else None)
    bearer = small(left_arm=shield("d4/d8"))
    own = scene_of("A . X", A=small(left_arm=weapon), X=bearer).battle
    assert_forecast(own, attack)
    harmless = scene_of("A . X", A=small(left_arm=weapon), X=bearer, shield_dice=0).battle
    assert own.forecast(attack).lost["left_arm"][0] < harmless.forecast(attack).lost["left_arm"][0]

    scene = scene_of("A . X Y", A=small(left_arm=weapon), Y=bearer)
    scene.give(scene.Y, Guarding((("left_arm", scene.X.id),)))
    assert_forecast(scene.battle, attack)
    assert scene.battle.forecast(attack).others[scene.Y.id]["left_arm"][0] < 1


def test_every_number_in_the_forecast_of_any_attack_push_or_hold():
    # Splash harms too many parts at once to follow among these dice, and is tried on smaller ones below.
    kinds = [kind for kind in effect_types().values() if kind is not Splash]
    seen = {Splash}
    for seed in range(36):
        random = Random(seed)
        chosen = [kinds[seed % len(kinds)], random.choice([Blast, Knockback, Knockback, Fire])]
        chosen = list({kind.moves_target or kind: kind for kind in reversed(chosen)}.values())
        effects = tuple(kind(2) if kind.measure else kind() for kind in random.sample(chosen, len(chosen)))
        battle, action = random_attack(random, effects)
        assert_forecast(battle, action)
        shown = battle.forecast(action)
        seen |= {type(action), *map(type, effects), *shown.lost, *["an ally's shield"] * len(shown.others)}
    parts = "core", "left_arm", "right_arm", "mobility", "extra_1"
    assert seen == {Attack, Push, Hold, *effect_types().values(), *parts, "an ally's shield"}


@pytest.mark.parametrize("aim", ["left_arm", "right_arm", "mobility"])
@pytest.mark.parametrize("order", ["highest", "lowest"])
def test_wear_sends_the_rest_to_an_arm_and_the_core(aim, order):
    target = small(right_arm=sword("d4/d4/d6"), mobility=legs("d4/d4"))
    scene = scene_of("A . X", A=small(left_arm=gun("d6", damage=2)), X=target, wear=True, soak_order=order)
    assert_forecast(scene.battle, Attack("left_arm", 2, aim))


def test_a_hit_that_legs_survive_reaches_nothing_else():
    target = small(mobility=legs("d4/d4/d6"), stats=(4, 4, 4))
    scene = scene_of("A . X", A=small(left_arm=gun("d6", damage=2)), X=target, wear=True, pilots=True)
    assert_forecast(scene.battle, Attack("left_arm", 2, "mobility"))


@pytest.mark.parametrize("wear", [False, True])
@pytest.mark.parametrize("faces", [(1,), (3,), (6,), (1, 3)])
def test_a_push_that_adds_to_the_damage(faces, wear):
    shooter = small(left_arm=gun("d4/d4/d6", damage=1))
    scene = scene_of("A . %X", A=shooter, X=NIMBLE, push_adds_damage=True, wear=wear, glancing_dice=1)
    scene.give(scene.A, Overdrive(1))
    scene.do(SHOT, d6(faces[0]))
    assert_forecast(scene.battle, Hold())
    for face in faces[1:]:
        # A second push would leave one die, and so be the last.
        scene.do(Push(), d4(face))
        assert_forecast(scene.battle, Hold())
    assert_forecast(scene.battle, Push())


@pytest.mark.parametrize(
    ("drawing", "effects"),
    [
        ("A . X Y B", (Pierce(2, damage=1),)),
        ("A . X Y", (Knockback(1), Pierce(1, damage=1))),
        ("A . X Y", (Splash(1),)),
        ("A X .", (Splash(1),)),
        ("A . X", (Charge(1), Splash(1))),
        ("A ! X", (Pull(1),)),
        ("A = X", (Pull(1), Demolish(1))),
        ("A . X =", (Demolish(1), Knockback(1))),
        ("A . X .", (Fire(1), Smoke(1), Knockback(1))),
    ],
)
def test_effects_that_harm_others_or_change_the_way(drawing, effects):
    weapon = sword if Charge(1) in effects else partial(gun, band=(1, 4))
    designs = {letter: tiny() for letter in "BXY" if letter in drawing}
    scene = scene_of(
        drawing, A=tiny(left_arm=weapon("d4", damage=1, effects=effects)), hazard_die=4, **designs
    )
    assert_forecast(scene.battle, Attack("left_arm", scene.X.id, "right_arm"))


def test_a_splash_on_an_attacker_that_has_paid_for_a_push():
    shooter = tiny(left_arm=gun("d4/d6", band=(1, 4), damage=1, effects=(Splash(2),)))
    scene = scene_of("A X", A=shooter, X=tiny(), hazard_die=4)
    scene.do(SHOT, d6(3))
    assert_forecast(scene.battle, Push())


def test_a_shield_that_strikes_with_an_items_effect():
    spikes = Item("Spikes", ("melee",), effects=(Pierce(1, damage=1),))
    bearer = small(left_arm=shield("d4", effects=(Knockback(1),)), items=(spikes,))
    scene = scene_of("A X Y", A=bearer, X=tiny(), Y=tiny())
    assert_forecast(scene.battle, Attack("left_arm", 2, "right_arm", "item"))


@pytest.mark.parametrize("wear", [False, True])
@pytest.mark.parametrize(
    ("mover", "wrecked", "status"),
    [
        (small(mobility=legs("d4/d4")), {}, ()),
        (small(left_arm=shield("d4/d6")), {}, ()),
        (small(), {}, (Exposed(),)),
        (small(stats=(4, 4, 4)), {"mobility": ""}, ()),
    ],
    ids=["plain", "shielded", "exposed", "crawling"],
)
def test_a_held_shot(mover, wrecked, status, wear):
    holder = small(left_arm=gun("d6", effects=(HeldShot(),)))
    scene = scene_of("A % . X", A=mover, X=holder, wear=wear, pilots=bool(wrecked))
    scene.give(scene.X, Holding(("left_arm",)))
    scene.give(scene.A, *status)
    scene.wear(scene.A, **wrecked)
    assert_forecast(scene.battle, Move(1))


def test_merging_the_rolls_that_lead_to_one_place_changes_no_chance():
    scene = scene_of("A . X", A=small(left_arm=launcher("d4")), X=small(core=core("d4")), pilots=True)
    scene.wear(scene.X, left_arm="", mobility="")
    for battle, attack in ((scene.battle, Attack("left_arm", 2, None)), (scene_of("A . X").battle, SHOT)):
        assert every_outcome(battle, attack) == every_outcome(battle, attack, merge=False)


def test_the_chance_to_hit_in_random_battles():
    """Real chains are too long to follow through harm, so only the dice before the damage vary."""
    kinds = set()
    for battle in moments(range(8), every=3):
        state = battle.state
        for attack in [action for action in battle.legal_actions() if isinstance(action, Attack)][::3]:
            plan = targeting.plan_attack(
                state, state.active, attack.slot, state.mechs[attack.target], attack.aid
            )
            supplied = bool(state.active.loadout.weapons[attack.slot].usage)
            depth = 1 + bool(attack.aid) + supplied + bool(plan.contest)
            kind = attack.aid, plan.contest and plan.contest.kind, plan.aimed, bool(plan.advantages)
            if depth < 4 and kind not in kinds and len(kinds) < 16:
                kinds.add(kind)
                assert_chances(battle.forecast(attack), every_outcome(battle, attack, depth=depth))
    assert len(kinds) >= 8


def test_the_heaviest_weapon_allowed_has_odds():
    scene = Scene("A . X", A=mech(left_arm=gun(damage=MAX_DAMAGE_DICE)))
    assert scene.battle.forecast(SHOT).wrecks("core") == Fraction(5, 8)
