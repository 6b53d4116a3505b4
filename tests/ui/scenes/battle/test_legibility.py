"""Nothing that a player needs is hidden, cut short or out of date."""

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, Hold, Move, Spot
from dicemech.game.battle.components import Position
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.squad import Ability, Pilot
from dicemech.game.battle.statuses import Exposed
from dicemech.game.battle.systems.targeting import in_cover
from dicemech.game.ui.routes import Fight
from dicemech.rules import Chain
from tests.battle.support import arranging
from tests.ui.battles import FLYER, RIFLE, TROOPER, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat, watching_for_cuts
from tests.ui.scenes.battle.test_play import SHOT

FOUR_SIDES = ("Blue", "Orange", "Green", "Violet")


def four_sides(mechs):
    rows = [str(side) * len(mechs) for side in range(1, 5)]
    return Battle(drawn_setup(rows, mechs, FOUR_SIDES))


def test_every_card_of_four_full_sides_is_in_view_in_the_smallest_window():
    with Seat.at(four_sides((FLYER,) * 4)) as seat:
        cards = [seat.region(f"mech:{mech}") for mech in seat.battle.state.mechs]
        assert len(cards) == 16
        assert all(card.shown == card.rect and not card.scroll_area for card in cards)
        assert len({card.rect.h for card in cards}) == 1


def test_no_side_is_out_of_view_when_the_cards_must_scroll():
    with Seat.at(four_sides((FLYER,) * 8)) as seat:
        for squad in seat.battle.state.allies:
            card = seat.region(f"mech:{squad[0].id}")
            assert card.scroll_area
            assert card.shown == card.rect


def test_a_chain_too_long_for_its_row_is_counted():
    giant = replace(FLYER, core=replace(FLYER.core, chain=Chain("3d8/15d10")))
    with Seat.at(four_sides((giant,) * 4)) as seat:
        seat.hover(seat.point(15))
        assert {"×15", "×3"} <= set(seat.texts)
    with Seat.at(four_sides((FLYER,) * 4)) as seat:
        seat.hover(seat.point(15))
        assert seat.shows("Launcher")
        assert not seat.shows("×")


def test_a_mouse_left_on_a_card_hides_nothing_until_it_moves():
    save = save_of(blue_first(None, Activate(1)))
    with Seat(lambda app: Fight(save)) as seat:
        seat.hover("mech:4")
        assert seat.shows("Pilot Ada")
        seat.app.reset(Fight(save))
        seat.send()
        assert not seat.shows("Pilot Ada")
        seat.hover("mech:4")
        assert seat.shows("Rifle: d8 d8 d8 d6 d4")
        seat.press(pygame.K_3)
        assert not seat.shows("Pilot Ada")


def test_every_cause_of_a_complicated_attack_is_shown_whole(monkeypatch):
    cut_short = watching_for_cuts(monkeypatch)
    abilities = (
        Ability("Steady Aim", ("shot",)),
        Ability("Long Shot", ("far",)),
        Ability("Shield Drill", ("block",)),
    )
    veteran = replace(TROOPER, pilot=Pilot("Ada", (6, 6, 8), abilities), right_arm=replace(RIFLE, damage=6))
    setup = drawn_setup(("1....c2",), (veteran,), exposed_dice=1, cover_dice=1)
    battle = blue_first(setup, Activate(1))
    with arranging(battle) as context:
        context.add(2, Exposed())
    with Seat.at(battle) as seat:
        seat.aim(Attack("right_arm", 2, "right_arm"))
        assert seat.shows(
            "(Steady Aim + Long Shot) and a step down (too far) cancel out. Range 6, best at 2-5"
        )
        assert seat.shows("step up: Shield Drill")
        assert seat.shows("exposed: +1 die")
        seat.click("aim:right_arm")
        seat.settle()
        assert seat.shows(
            "(Steady Aim + Long Shot) and a step down (too far) cancel out. Range 6, best at 2-5"
        )
        assert not seat.shows("Shield Drill"), "that is the defender's, and not yet rolled"
    assert not cut_short


def test_the_push_prompt_compares_the_damage():
    def plain_success(battle):
        return battle.state.turn.pending and battle.state.turn.pending.roll.total == 4

    short_chain = replace(TROOPER, right_arm=replace(RIFLE, chain=Chain("d6/d10")))
    battle = blue_first(drawn_setup(mechs=(short_chain, FLYER)), Activate(1), SHOT, such_that=plain_success)
    with Seat.at(battle) as seat:
        assert seat.shows("2d10 damage")
        assert seat.shows("2d6 damage")


@pytest.mark.parametrize("core_strips", [False, True])
@pytest.mark.parametrize(("slot", "order"), [("core", "order:spot"), ("extra_2", "order:spot:extra_2")])
def test_a_spot_promises_to_strip_cover_only_when_it_does(slot, order, core_strips):
    setup = drawn_setup(("1..c2",), (FLYER,), core_spot_strips_cover=core_strips)
    battle = blue_first(setup, Activate(1))
    with arranging(battle) as context:
        context.add(2, Position(3))
    with Seat.at(battle) as seat:
        seat.hover(order)
        promised = seat.shows("gets nothing from cover")
        seat.give(Spot(slot, 2))
        stripped = not in_cover(seat.battle.state, seat.battle.state.mechs[2])
        assert promised == stripped == (core_strips or slot != "core")
        assert ("Cover stripped" in seat.inspect(2)) == stripped


def test_an_overdrive_with_no_attack_left_says_so():
    for actions, wasted in (([Activate(1)], False), ([Activate(1), SHOT, Hold()], True)):
        with Seat.at(blue_first(None, *actions)) as seat:
            seat.click("order:overdrive")
            assert seat.shows("would add nothing") == wasted


def test_nothing_of_an_earlier_frame_is_left_behind():
    def assert_clean(seat):
        seen = pygame.image.tobytes(seat.app.surface, "RGB")
        seat.app.surface.fill("magenta")
        seat.scene.covered = pygame.Rect()
        seat.app.redraw()
        seat.send(dt=0)
        assert seen == pygame.image.tobytes(seat.app.surface, "RGB")

    with Seat.at(blue_first(None, Activate(1))) as seat:
        for change in (
            lambda: seat.wheel("board", 3),
            lambda: seat.hover("mech:3"),
            lambda: seat.click("zoom_fit"),
            lambda: seat.give(Move(2)),
            lambda: seat.resize(1000, 1100),
            lambda: seat.press(pygame.K_l, pygame.K_ESCAPE),
        ):
            change()
            assert_clean(seat)
