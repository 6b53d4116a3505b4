"""A weapon that was not used fires at the first enemy to move within its best range."""

import pytest

from dicemech.game.battle.actions import Attack, End, Guard, Move, Stunt
from dicemech.game.battle.components import Expires, Smoke
from dicemech.game.battle.effects.charge import Charge
from dicemech.game.battle.effects.held_shot import HeldShot
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.events import AttackRolled, Checked, EffectBegan, Harmed, MechOut, Moved, ShotHeld
from dicemech.game.battle.replay import can_undo, undo
from dicemech.game.battle.statuses import AttackJammed, Guarding
from tests.battle.support import (
    Scene,
    arranging,
    d4,
    d6,
    d8,
    dice,
    every,
    gun,
    legs,
    mech,
    only,
    shield,
    sword,
    wings,
)

SENTRY = gun(band=(2, 3), effects=(HeldShot(),))
MISS = d8(2)
WATCHER = mech(left_arm=SENTRY)


def watched(drawing="A . . . . X", holder=WATCHER, **changes):
    """A has held its fire, and X is activated."""
    scene = Scene(drawing, **{"A": holder, "pilots": False} | changes)
    scene.activate(scene.X)
    return scene


def legs_of(events):
    return [each.path for each in every(events, Moved)]


def test_a_weapon_is_held_if_it_was_not_used_until_its_next_activation():
    scene = Scene("A . X", A=mech(left_arm=SENTRY, right_arm=SENTRY))
    scene.strike(Attack("left_arm", 2, "mobility"), MISS)
    assert only(scene.do(End()), ShotHeld) == ShotHeld(1, "right_arm")
    scene.finish_round()
    assert scene.A.status.holding == ("right_arm",)
    scene.activate(scene.A)
    assert not scene.A.status.holding
    assert undo(scene.battle).state.mechs[1].status.holding == ("right_arm",)


@pytest.mark.parametrize("changes", [{"damage": {"A": {"left_arm": "d4"}}}, {"weapon_effects": False}])
def test_not_once_it_is_worn_away_or_switched_off(changes):
    assert not watched(**changes).A.status.holding


@pytest.mark.parametrize(("chain", "rolls"), [("d4/d6/d8", (d8(5), d8(4), d8(4))), ("d4/d6", (d6(5), d6(6)))])
def test_it_fires_its_power_in_dice_at_the_mobility_and_the_move_goes_on(chain, rolls):
    scene = watched(damage={"A": {"left_arm": chain}})
    events = scene.do(Move(1), *rolls, d8(6), *[d6(6)] * (len(rolls) - 2))
    assert legs_of(events) == [(5, 4, 3), (3, 2, 1)]
    assert (only(events, EffectBegan).cells, dice(scene.X, "mobility")) == ((3,), "d4/d6")
    assert (scene.A.status.holding, scene.turn.pending, scene.state.active) == ((), None, scene.X)


@pytest.mark.parametrize(
    ("drawing", "cell"),
    [("A . . . . X", 4), ("A # . . X", 2), ("A . . X .", 4)],
    ids=["too far", "unseen", "leaving"],
)
def test_it_waits_while_no_cell_that_is_entered_is_in_its_band_and_sight(drawing, cell):
    scene = watched(drawing)
    scene.do(Move(cell))
    assert scene.A.status.holding


@pytest.mark.parametrize("smoke", [0, 1, 3])
def test_smoke_hides_the_mover(smoke):
    scene = watched()
    with arranging(scene.battle) as context:
        context.spawn(Smoke((smoke,)), Expires(1))
    assert not every(scene.do(Move(3)), AttackRolled)


def test_a_move_that_draws_it_cannot_be_undone_and_one_that_does_not_can():
    scene = watched()
    scene.do(Move(4))
    assert undo(scene.battle).state.mechs[1].status.holding
    scene = watched()
    scene.do(Move(3), MISS)
    assert not can_undo(scene.battle)


def test_it_rolls_its_plain_die_with_no_other_effect_and_ignores_cover_and_an_allys_shield():
    holder = mech(left_arm=gun(band=(2, 3), effects=(HeldShot(1), Knockback())), knack=("shot",))
    scene = watched("^A . . % X\n. . . Y .", holder, Y=mech(left_arm=shield()), pilots=True)
    scene.give(scene.A, AttackJammed())
    scene.give(scene.Y, Guarding((("left_arm", scene.X.id),)))
    scene.do(Move(3), d8(5), d8(1), d8(8))
    assert (scene.X.cell, scene.A.status.attack_jammed) == (3, True)


def test_the_movers_own_shield_answers_even_when_it_is_turned_to_an_ally():
    scene = watched("A . . . X Y", X=mech(left_arm=shield()))
    scene.do(Guard("left_arm", scene.Y.id))
    assert only(scene.do(Move(3), d8(5), d8(8), d8(1), d8(8)), Harmed).cause == "block"


def test_it_uses_ammunition_and_is_not_held_without_any():
    scene = watched(holder=mech(left_arm=gun(band=(2, 3), usage=4, effects=(HeldShot(),))))
    scene.do(Move(3), MISS, d4(1))
    scene.activate(scene.A)
    assert not every(scene.do(End()), ShotHeld)


def test_it_hits_the_core_of_a_crawler_which_falls_where_it_was_shot():
    scene = watched("A . . . X Y", crawl=3, damage={"X": {"mobility": "", "core": "d4"}})
    events = scene.do(Move(1), d8(5), d8(1), d8(1), d8(1), d4(1))
    assert (only(events, MechOut).cell, legs_of(events)) == (3, [(4, 3)])
    assert (scene.state.active, scene.battle.side) == (None, 1)


def test_a_move_draws_one_shot_and_a_dash_draws_the_next():
    scene = watched(holder=mech(left_arm=SENTRY, right_arm=SENTRY), pilots=True)
    assert only(scene.do(Move(2), MISS), AttackRolled).plan.slot == "left_arm"
    scene.do(Stunt("dex"), d6(6))
    assert only(scene.do(Move(3, dash=True), MISS), AttackRolled).plan.slot == "right_arm"
    assert not scene.A.status.holding


@pytest.mark.parametrize(
    ("drawing", "rolls", "order"),
    [
        ("A . . . ! X", (d8(5), MISS), [Checked, AttackRolled]),
        ("A . . ! . X", (MISS, d8(5)), [AttackRolled, Checked]),
        ("A . ! . . X", (MISS, d8(5)), [AttackRolled, Checked]),
    ],
)
def test_it_takes_its_turn_among_the_hazards(drawing, rolls, order):
    scene = watched(drawing)
    assert list(map(type, every(scene.do(Move(1), *rolls), (Checked, AttackRolled)))) == order
    assert scene.X.cell == 1


def test_it_is_kept_if_a_hazard_puts_the_mover_out_first():
    damage = {"X": {"left_arm": "", "right_arm": "", "mobility": "", "core": "d4"}}
    scene = watched("A . . . ! X Y", crawl=3, damage=damage)
    scene.do(Move(3), d6(6), d4(1))
    assert scene.X.status.out and scene.A.status.holding


@pytest.mark.parametrize(("drawing", "mobility"), [("A . . # X", wings()), ("A . . Y X", legs())])
def test_it_does_not_fire_while_the_mover_is_over_a_wall_or_a_mech(drawing, mobility):
    scene = watched(drawing, X=mech(mobility=mobility))
    assert legs_of(scene.do(Move(1), MISS)) == [(4, 3, 2), (2, 1)]


def test_a_flier_is_shot_over_a_hazard_and_checks_only_where_it_lands():
    scene = watched("A ! . ! X", X=mech(mobility=wings()))
    assert legs_of(scene.do(Move(1), MISS, d8(5))) == [(4, 3), (3, 2, 1)]


def test_harm_to_the_holder_weakens_the_shot_or_silences_it():
    scene = watched()
    scene.wear(scene.A, left_arm="d4/d6")
    assert only(scene.do(Move(3), d6(2)), AttackRolled).plan.weapon_dice == 1
    for chain in ("d4", ""):
        scene = watched()
        scene.wear(scene.A, left_arm=chain)
        assert not every(scene.do(Move(3)), AttackRolled)


def test_a_holder_that_is_driven_back_watches_from_where_it_ends_up():
    scene = watched(". . A X .", X=mech(left_arm=gun(band=(1, 4), damage=1, effects=(Knockback(),))))
    scene.strike(Attack("left_arm", 1, "mobility"), d8(5), d8(1), d8(8))
    assert legs_of(scene.do(Move(1), MISS)) == [(3, 2), (2, 1)]


def test_a_charge_is_no_move_and_does_not_draw_it():
    scene = watched("A . . X", X=mech(left_arm=sword(effects=(Charge(),))))
    scene.strike(Attack("left_arm", 1, "mobility"), MISS)
    assert (scene.X.cell, scene.A.status.holding) == (1, ("left_arm",))


@pytest.mark.parametrize(("allied", "shots"), [("", 1), ("AM", 0)])
def test_with_three_sides_it_fires_at_any_enemy_and_never_at_an_ally(allied, shots):
    scene = watched("A . . . M X", allied=allied)
    scene.activate(scene.M)
    assert len(every(scene.do(Move(3), *[MISS] * shots), AttackRolled)) == shots


def test_the_holder_whose_band_is_entered_first_fires_and_one_that_is_out_never_does():
    for conceded, holder in ((False, "M"), (True, "A")):
        scene = Scene("A . . . . X\n. . M . . .", A=WATCHER, M=WATCHER)
        scene.finish_round()
        scene.activate(scene.X)
        if conceded:
            scene.concede(2)
        assert only(scene.do(Move(2), MISS), AttackRolled).plan.attacker == getattr(scene, holder).id
