"""What the screen tells a player, and when."""

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, End, Hold, Move, Push
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Harmed
from dicemech.game.battle.forecast import forecast
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.content.library import DEFAULT_MAP, Library
from dicemech.game.narration import percent
from dicemech.game.ui import palette
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle import BattleScene, draw_board_picture
from dicemech.rules import Chain
from tests.ui.battles import FLYER, RIFLE, TROOPER, blue_first, drawn_setup, save_of
from tests.ui.driver import RIGHT, storm
from tests.ui.scenes.battle.seat import Seat
from tests.ui.scenes.battle.test_play import SHOT, failing


def loses_two(battle):
    return [event.harm.lost for event in battle.steps[-1].events if isinstance(event, Harmed)] == [2]


def about_to_shoot():
    battle = Battle(drawn_setup(), blue_first(None, Activate(1), SHOT, Hold(), such_that=loses_two).seed)
    battle.apply(Activate(1))
    battle.apply(SHOT)
    return battle


def test_dice_leave_the_chain_one_by_one_as_they_are_seen_to_be_lost():
    with Seat(lambda app: Fight(save_of(about_to_shoot())), speed="normal") as seat:
        if "hold" in seat.ids:
            seat.click("hold")
        playback, seen = seat.scene.playback, []
        assert len(seat.battle.state.mechs[3].chain("right_arm")) == 3
        while playback.busy:
            spent = sum(die.state == "spent" for group in playback.tray.groups for die in group.dice)
            seen.append((spent, len(playback.chain(playback.state.mechs[3], "right_arm"))))
            seat.scene.update(0.05)
        assert list(dict.fromkeys(seen)) == [(0, 5), (1, 4), (2, 3)]


@pytest.mark.parametrize("skip", [lambda seat: seat.press(pygame.K_SPACE), lambda seat: seat.click("board")])
def test_an_animation_is_skipped_without_choosing_anything(skip):
    with Seat.at(blue_first(None, Activate(1)), speed="slow") as seat:
        seat.ask_for(Move(2))
        assert seat.scene.playback.busy
        skip(seat)
        assert not seat.scene.playback.busy
        assert seat.scene.playback.state.mechs[1].cell == 2
        assert seat.battle.steps[-1].action == Move(2)


def test_a_late_click_to_skip_does_not_push():
    battle = Battle(drawn_setup(), blue_first(None, Activate(1), SHOT, such_that=failing).seed)
    battle.apply(Activate(1))
    with Seat.at(battle, speed="normal") as seat:
        seat.ask_for(SHOT)
        seat.run_until(lambda: "push" in seat.ids, dt=0.25)
        seat.click("push")
        assert seat.battle.steps[-1].action == SHOT
        seat.wait(0.5)
        seat.give(Push())


def test_the_odds_from_a_cell_are_the_odds_after_moving_there():
    with Seat.at(blue_first(None, Activate(1))) as seat:
        seat.hover(seat.point(2))
        promised = {text for text in seat.texts if text.endswith("%")}
        seat.give(Move(2))
        assert promised == {text for text in seat.texts if text.endswith("%")} != set()


def test_pointing_at_a_cell_shows_targets_threats_and_hazards():
    with Seat.at(blue_first(None, Activate(1))) as seat:
        seat.hover(seat.point(2))
        assert seat.shows("you could attack O. Trooper (Rifle, ")
        assert seat.shows("could attack you here without moving")
        seat.hover(seat.point(9))
        assert seat.shows("1 hazard check, with a 38% risk")
        seat.hover(seat.point(6))
        assert seat.shows("Orange Trooper can move within")


def test_what_is_unavailable_says_why():
    with Seat.at(blue_first(None, Activate(1))) as seat:
        seat.hover("order:ram")
        assert seat.shows("No enemy is in the next cell")
        seat.choose_cell(6)
        seat.hover("aim:core")
        assert seat.shows("Wreck another part first")


def test_aiming_shows_the_exact_odds_their_causes_and_their_meaning():
    with Seat.at(blue_first(None, Activate(1))) as seat:
        seat.choose_cell(6)
        seat.hover("aim:right_arm")
        odds = forecast(seat.battle.state, seat.scene.panel.plan, "right_arm")
        assert f"{percent(odds.chances.hit)} to hit" in seat.texts
        assert {percent(chance) for chance in odds.lost["right_arm"] if chance} <= set(seat.texts)
        assert seat.shows("step down: too far")
        assert seat.shows("d4: blocks worse")
        seat.click("board", RIGHT)
        assert "end" in seat.ids


def test_a_stunt_that_could_kill_says_so_and_is_not_the_default():
    with Seat.at(blue_first(None, Activate(1))) as seat:
        seat.press(pygame.K_o)
        assert seat.shows("THE PILOT DIES")
        assert seat.texts.count("50%") == 2
        seat.press(pygame.K_RETURN)
        assert seat.battle.steps[-1].action == Activate(1)


def test_the_next_player_gets_a_recap_and_the_log_has_the_rolls():
    battle = about_to_shoot()
    battle.apply(Hold())
    with Seat.at(battle, speed="normal") as seat:
        seat.ask_for(End())
        seat.wait(0.4)
        assert seat.shows("Your turn")
        assert seat.shows("Rifle loses d8 and d8")
        seat.press(pygame.K_l)
        assert seat.shows("Soaking")


def test_a_large_board_pans_and_zooms_about_the_mouse():
    rows = ["." * 60] * 60
    rows[30] = "." * 20 + "11....22" + "." * 32
    with Seat.at(blue_first(drawn_setup(rows))) as seat:
        camera, cell = seat.scene.view.camera, 30 * 60 + 21
        assert camera.view.contains(camera.rect(cell))
        before, size = seat.point(cell), camera.size
        seat.wheel(before, 2)
        assert camera.size > size
        assert seat.point(cell) == pytest.approx(before, abs=3)
        seat.drag(before, (before[0] + 40, before[1] + 30))
        assert seat.point(cell) == pytest.approx((before[0] + 40, before[1] + 30), abs=4)
        seat.give(Activate(2))


@pytest.mark.parametrize("seed", range(2))
def test_a_storm_of_input_on_a_crowded_battle_with_awkward_names(seed):
    name = "<b>Железный</b> " * 12
    arm = replace(RIFLE, name=name, chain=Chain("24d12"), damage=20)
    mechs = (replace(FLYER, name=name, right_arm=arm), *[TROOPER] * 11 * seed)
    setup = drawn_setup(("1" * 12, "2" * 12, "." * 12, "3" * 12, "4" * 12), mechs, (name, "=1+1", "é\0", ""))
    save = save_of(blue_first(setup, Activate(1)))

    def restart(app):
        return Fight(save)

    with Seat(restart) as seat:
        assert not seat.off_screen()
        for gust in range(3):
            assert BattleScene in storm(seat, seed * 10 + gust, 20, restart)
            seat.app.reset(restart(seat.app))
            seat.send()


def test_the_picture_falls_back_to_plain_art_when_the_map_is_gone_or_changed():
    library = Library.open()
    setup = Setup(library.ruleset, library.map().board, (Side("A", library.squad()),) * 2)

    def pixels(save, map):
        return pygame.image.tobytes(draw_board_picture(replace(save, map=map)), "RGB")

    shipped, drawn = save_of(Battle(setup)), save_of(blue_first())
    assert pixels(shipped, DEFAULT_MAP) != pixels(shipped, "gone.tmx") == pixels(shipped, "")
    assert pixels(drawn, DEFAULT_MAP) == pixels(drawn, "")
    assert all(bytes(colour) in pixels(drawn, "") for colour in palette.SIDE_COLOURS[:2])
