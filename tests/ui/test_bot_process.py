"""Users' bots in the window: they play as they would alone, and their faults cost nothing."""

from contextlib import closing

import pygame
import pytest
from filelock import FileLock

from dicemech.game.battle.actions import Activate
from dicemech.game.battle.controller import Battle
from dicemech.game.bots import make_bot, play_out
from dicemech.game.cli import play
from dicemech.game.content.saves import HUMAN, load_save
from dicemech.game.errors import InputError
from dicemech.game.ui import bot_process, saving
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.bot_trouble import BotTrouble
from dicemech.game.ui.scenes.title import TitleScene
from dicemech.game.ui.session import Session
from tests.ui.battles import blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat

BOTS = "py:tests.ui.faulty_bots"


def against(fault):
    seats = (f"{BOTS}.Faulty:fault={fault}", HUMAN)
    return Seat(lambda app: Fight(save_of(blue_first(), seats)))


def asked(seat):
    return isinstance(seat.scene, BotTrouble)


def says(seat, words):
    return words in " ".join(seat.texts)


def saved_actions():
    (path,) = saving.kept("autosaves")
    return [step.action for step in load_save(path).record.steps]


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    monkeypatch.setattr(bot_process, "monotonic", lambda: 0)


@pytest.fixture
def stalled(data_folder, monkeypatch):
    """The dialog is up, and the bot is stuck on its second choice."""
    with against("stall") as seat:
        seat.run_until((data_folder / "stalled").exists)
        assert not asked(seat)
        monkeypatch.setattr(bot_process, "monotonic", lambda: 11)
        seat.run_until(lambda: asked(seat))
        yield seat


def test_a_users_bot_plays_as_it_would_alone():
    setup, seats = drawn_setup(round_limit=3), (f"{BOTS}.Keeper", "brawler")
    alone = Battle(setup, 5)
    play_out(alone, [make_bot(seat, 5 + side) for side, seat in enumerate(seats)])
    with closing(Session(Battle(setup, 5), seats)) as session:
        while session.bot_to_act:
            if action := session.think(0.01):
                session.apply(action)
    assert session.battle.record() == alone.record()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crash", "its process ended (exit status 3)"),
        ("leave", "SystemExit: enough (faulty_bots.py, line"),
        ("lookup", "KeyError: 'missing' (faulty_bots.py, line"),
        ("exhaust", "StopIteration"),
        ("cheat", "not legal now"),
        ("junk", "not legal now"),
        ("nothing", "not legal now"),
    ],
)
def test_a_failure_names_the_bot_and_the_cause_and_loses_nothing(fault, cause):
    with against(fault) as seat:
        seat.run_until(lambda: asked(seat))
        seat.press(pygame.K_RETURN, pygame.K_SPACE, pygame.K_ESCAPE)
        assert says(seat, f"Faulty:fault={fault} plays Blue")
        assert says(seat, cause)
        assert not seat.off_screen()
        seat.click("take")
        seat.settle()
        assert seat.scene.seats == [HUMAN, HUMAN]
        assert "end" in seat.ids
    assert saved_actions() == [None, Activate(1)]


def test_a_crashed_bot_can_be_restarted_or_replaced():
    with against("crash") as seat:
        seat.run_until(lambda: asked(seat))
        seat.click("again")
        assert not asked(seat)
        seat.run_until(lambda: asked(seat))
        seat.click("replace")
        seat.run_until(lambda: seat.battle.side == 1)
        assert seat.scene.seats == ["tactician", HUMAN]


@pytest.mark.parametrize("way", ["take", "replace", "quit", "close"])
def test_every_way_on_from_a_stalled_bot_ends_its_process(stalled, data_folder, way):
    assert says(stalled, "has been thinking for over 11 seconds")
    if way == "close":
        stalled.send(pygame.Event(pygame.QUIT))
    else:
        stalled.click(way)
    assert stalled.app.running == (way != "close")
    assert any(isinstance(scene, TitleScene) for scene in stalled.app.scenes) == (way == "quit")
    with FileLock(data_folder / "thinking.lock", timeout=30):
        stalled.app.quit()
    assert saved_actions()[:2] == [None, Activate(1)]


@pytest.mark.parametrize("keep_waiting", [True, False])
def test_a_slow_bot_plays_on_when_it_answers(stalled, data_folder, keep_waiting):
    if keep_waiting:
        stalled.click("again")
        stalled.wait(1)
        assert not asked(stalled)
    (data_folder / "go").touch()
    stalled.run_until(lambda: not asked(stalled) and len(stalled.battle.steps) > 2, most_steps=10**6)


def test_a_bot_that_crashes_as_it_loads_is_refused_before_the_window_opens():
    with pytest.raises(InputError, match=r"CrashesAtOnce, while loading, ended its process"):
        play.play(players=[f"{BOTS}.CrashesAtOnce"])
