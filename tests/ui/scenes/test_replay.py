import pygame

from dicemech.game.battle.actions import Attack
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.replay import rewind
from dicemech.game.bots import make_bot, play_out
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui.scenes.battle import BattleScene
from dicemech.game.ui.scenes.replay import ReplayScene
from tests.ui.battles import drawn_setup, save_of
from tests.ui.driver import storm
from tests.ui.scenes.battle.seat import Seat


def finished():
    battle = Battle(drawn_setup(round_limit=2), 1)
    play_out(battle, [make_bot("brawler")] * 2)
    return save_of(battle, ("brawler", "brawler"))


def shows_step(seat, save, step):
    return seat.scene.playback.state.snapshot() == rewind(save.record, step).state.snapshot()


def test_it_steps_scrubs_and_plays_to_the_end():
    save = finished()
    last = len(save.record.steps)
    with Seat(lambda app: ReplayScene(app, save)) as seat:
        for widget in ("next", "next", "next", "previous"):
            seat.click(widget)
        assert shows_step(seat, save, 3)
        seat.click("scrub")
        assert abs(seat.scene.step - last / 2) <= 1
        assert shows_step(seat, save, seat.scene.step)
        seat.press(pygame.K_HOME, pygame.K_RIGHT)
        assert shows_step(seat, save, 2)
        seat.press(pygame.K_SPACE)
        seat.settle()
        assert shows_step(seat, save, last)
        assert seat.shows(seat.scene.names.outcome(save.record.snapshot.turn.outcome))


def test_a_seat_is_taken_in_the_middle_of_a_push():
    save = finished()
    step = next(step for step in range(1, 99) if rewind(save.record, step).state.turn.pending)
    with Seat(lambda app: ReplayScene(app, save, step=step)) as seat:
        seat.click("seat")
        seat.click("side:1")
        assert isinstance(seat.scene, BattleScene)
        assert seat.scene.seats == ["brawler", HUMAN]
        seat.settle()
        assert tuple(seat.battle.steps[:step]) == save.record.steps[:step]
        assert seat.battle.side == 1


def test_a_moment_to_watch_stops_on_its_dice_even_at_the_fastest_speed():
    save = finished()
    steps = save.record.steps
    start = next(number for number, step in enumerate(steps) if isinstance(step.action, Attack))
    end = next(step for step in range(start + 1, 99) if not rewind(save.record, step).state.turn.pending)
    with Seat(lambda app: ReplayScene(app, save, step=start, playing=True)) as seat:
        seat.settle()
        assert shows_step(seat, save, end)
        assert end < len(steps)
        assert "To hit" in seat.texts


def test_a_storm_of_input():
    save = finished()

    def restart(app):
        return ReplayScene(app, save, step=9)

    with Seat(restart, speed="fast") as seat:
        for gust in range(4):
            assert ReplayScene in storm(seat, gust, 15, restart)
            seat.app.reset(restart(seat.app))
            seat.send()
