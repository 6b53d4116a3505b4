"""Whole battles and every kind of action, through the events of a mouse or a keyboard."""

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import (
    Activate,
    Attack,
    Concede,
    End,
    Guard,
    Hold,
    Move,
    Push,
    Repair,
    Spot,
    Stunt,
)
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.replay import first_difference
from dicemech.game.bots import make_bot
from dicemech.game.content.saves import HUMAN, load_save
from dicemech.game.ui import saving
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.panels.prompts import Finale
from dicemech.game.ui.scenes.results import ResultsScene
from dicemech.rules import Chain
from tests.ui.battles import TROOPER, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import KeyboardSeat, Seat

SHOT = Attack("right_arm", 3, "right_arm")
both_ways = pytest.mark.parametrize("player", [Seat, KeyboardSeat])


def failing(battle):
    return battle.state.turn.pending and battle.state.turn.pending.roll.total == 1


@both_ways
def test_a_hotseat_battle_is_played_to_its_results(player):
    bot = make_bot("brawler")
    with player.at(Battle(drawn_setup(round_limit=2), 1)) as seat:
        while not seat.battle.outcome:
            seat.give(bot.choose(seat.battle.view))
        assert seat.shows(seat.scene.names.sides[seat.battle.outcome.winner] + " wins")
        assert first_difference(seat.battle.record()) is None
        seat.use("results")
        assert isinstance(seat.scene, ResultsScene)


@both_ways
def test_every_kind_of_action_can_be_given(player):
    def hurt(battle):
        return 0 < len(battle.state.mechs[3].chain("right_arm")) < 5

    opening = (Activate(1), SHOT, Hold(), End(), Activate(3))
    situations = [
        (blue_first(), [Activate(1), Guard("left_arm", 2), Spot("core", 3), End()]),
        (
            blue_first(None, Activate(2)),
            [Move(12, "extra_1"), Spot("extra_2", 3), Attack("core", 4, "mobility")],
        ),
        (blue_first(None, Activate(2)), [Move(10), Attack("left_arm", 4, None)]),
        (blue_first(None, Activate(1)), [Stunt("wil", 4), replace(SHOT, aid="item")]),
        (blue_first(None, Activate(1)), [Stunt("str")]),
        (
            blue_first(None, Activate(1), Stunt("dex"), such_that=lambda b: b.state.active.status.dash),
            [Move(1, dash=True), Move(2)],
        ),
        (
            blue_first(None, Activate(2), Spot("extra_2", 3), End(), Activate(4), End(), Activate(1)),
            [replace(SHOT, aid="help")],
        ),
        (blue_first(None, *opening, such_that=hurt), [Repair(3, "right_arm", item=True)]),
        (blue_first(None, Activate(1), SHOT, such_that=failing), [Hold()]),
    ]
    with player.at(situations[0][0]) as seat:
        for battle, actions in situations:
            seat.app.replace(Fight(save_of(battle)))
            seat.settle()
            for action in actions:
                seat.give(action)


def test_a_push_can_be_repeated_and_is_priced_each_time():
    def still_failing(battle):
        return battle.state.turn.pending and battle.state.turn.pending.roll.total == 2

    seed = blue_first(None, Activate(1), SHOT, Push(), such_that=still_failing).seed
    battle = Battle(drawn_setup(), seed)
    battle.apply(Activate(1))
    with Seat.at(battle) as seat:
        seat.give(SHOT)
        seat.give(Push())
        # On 2, a d8 makes 4 or more seven times in eight, and the d6 shield beats a 4 or a 5 now and then.
        assert {"0% to hit", "81% to hit"} <= set(seat.texts)
        seat.give(Push())
        assert seat.battle.state.mechs[1].chain("right_arm") == Chain("d4/d6/d8")


def test_moves_are_undone_until_a_die_is_rolled():
    with Seat.at(blue_first()) as seat:
        seat.give(Activate(1))
        seat.give(Move(1))
        seat.click("undo")
        assert seat.scene.playback.state.mechs[1].cell == seat.battle.state.mechs[1].cell == 0
        seat.give(Move(2))
        seat.give(Stunt("wil", 3))
        steps = len(seat.battle.steps)
        seat.click("undo")
        assert len(seat.battle.steps) == steps
        assert seat.shows("since the last roll")


def test_clicking_another_mech_changes_the_choice():
    with Seat.at(blue_first()) as seat:
        seat.give(Activate(1))
        seat.choose_cell(7)
        assert [step.action for step in seat.battle.steps[1:]] == [Activate(2)]


def test_steps_with_no_choice_are_skipped():
    def sure(battle):
        return battle.state.turn.pending and battle.state.turn.pending.roll.total >= 6

    with Seat.at(blue_first(None, Activate(1), SHOT, such_that=sure)) as seat:
        assert seat.battle.steps[-1].action == Hold()
    with Seat.at(blue_first(None, Activate(1), End(), Activate(3), End())) as seat:
        assert seat.battle.steps[-1].action == Activate(2)
        seat.click("undo")
        assert seat.battle.state.turn.active == 2


def test_ending_with_something_useful_left_asks_first():
    with Seat.at(blue_first(None, Activate(1))) as seat:
        seat.click("end")
        assert seat.shows("could still move, or attack with its Rifle")
        seat.press(pygame.K_ESCAPE)
        assert seat.battle.state.turn.active == 1


def test_the_autosave_resumes_mid_push_with_the_same_dice():
    battle = Battle(drawn_setup(), blue_first(None, Activate(1), SHOT, such_that=failing).seed)
    with Seat.at(battle) as seat:
        seat.give(Activate(1))
        seat.give(SHOT)
        unbroken = Battle.resume(seat.battle.record())
    (path,) = saving.kept("autosaves")
    with Seat(lambda app: Fight(load_save(path))) as seat:
        assert [die.face for die in seat.scene.playback.tray.groups[0].dice] == [1]
        seat.give(Push())
        assert seat.battle.steps[3].events == unbroken.apply(Push())


def test_a_failed_autosave_is_reported_and_play_goes_on(data_folder):
    (data_folder / "autosaves").write_text("in the way")
    with Seat.at(blue_first()) as seat:
        seat.give(Activate(1))
        seat.give(Move(1))
        assert seat.shows("could not be saved")


@both_ways
def test_people_rearrange_their_mechs_before_the_start(player):
    save = save_of(blue_first(drawn_setup(("1..2", "1..2", "1..2"))), (HUMAN, "brawler"))
    with player(lambda app: Fight(save, deploy=True)) as seat:
        for cell in (0, 4, 0, 8, 3, 11):
            seat.choose_cell(cell)
        seat.use("start")
        seat.settle()
        assert [side.cells for side in seat.battle.state.setup.sides] == [(4, 8), (3, 7)]
        assert first_difference(seat.battle.record()) is None


def test_a_seat_changes_hands_mid_battle_and_a_side_concedes():
    with Seat.at(blue_first(None, Activate(1), SHOT, such_that=failing)) as seat:
        for widget in ("menu", "seat:0:next", "resume"):
            seat.click(widget)
        seat.settle()
        assert seat.scene.session.save().seats == ("random", HUMAN)
        assert seat.battle.side == 1
        for widget in ("menu", "concede:1", "yes"):
            seat.click(widget)
        seat.settle()
        assert seat.battle.steps[-1].action == Concede(1)
        assert seat.shows("Blue wins")


def test_three_bots_are_watched_to_the_end():
    battle = Battle(drawn_setup(("1.z.2", "..3.."), (TROOPER,), "ABC", round_limit=1))
    with Seat.at(battle, ("random", "brawler", "tactician")) as seat:
        seat.run_until(lambda: isinstance(seat.scene.panel, Finale))
        assert seat.shows(seat.scene.names.outcome(seat.battle.outcome))
