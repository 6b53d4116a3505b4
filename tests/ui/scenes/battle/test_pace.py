"""Few clicks, short animations, and no input lost to one. Time is simulated."""

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, End, Hold, Move, Push
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.splash import Splash
from dicemech.game.battle.events import Harmed, PartWrecked
from dicemech.game.battle.setup import StartingDamage
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui.scenes.battle.panels.aiming import Aiming
from dicemech.rules import Chain
from tests.ui.battles import RIFLE, TROOPER, armed_with, blue_first, drawn_setup
from tests.ui.scenes.battle.seat import Seat

GUNNER = replace(TROOPER, items=())
ROWS = ("1.......2", "1.......2")
SHOT = Attack("right_arm", 3, "right_arm")


def actions(seat):
    return [step.action for step in seat.battle.steps[1:]]


def rolled(total):
    return lambda battle: battle.state.turn.pending and battle.state.turn.pending.roll.total == total


def seconds_to_show(battle, steps):
    with Seat.at(Battle.resume(battle.record().until(len(battle.steps) - steps))) as seat:
        playback, seconds = seat.scene.playback, 0
        seat.scene.animator.cut_to(battle.record().until(len(battle.steps) - steps).snapshot)
        for step in battle.steps[-steps:]:
            seat.scene.animator.play(step)
            while playback.busy:
                playback.advance(0.01)
                seconds += 0.01
        return seconds


@pytest.mark.parametrize("pushing", [False, True])
def test_a_move_and_an_attack_take_four_clicks_or_five_with_a_push_and_the_activation_ends_itself(pushing):
    setup = drawn_setup(ROWS, (GUNNER,) * 2, pushing=pushing, jam_range=2)
    opening = Activate(1), Move(3), SHOT
    seed = blue_first(setup, *opening, such_that=rolled(3) if pushing else lambda battle: True).seed
    with Seat.at(Battle(setup, seed)) as seat:
        for target in (seat.point(0), seat.point(3), seat.point(8), "part:right_arm", *["hold"] * pushing):
            seat.click(target)
            seat.settle()
        assert actions(seat) == [*opening, *[Hold()] * pushing, End()]


@pytest.mark.parametrize(("moves", "jam_range"), [([Move(1)], 2), ([Move(3), SHOT], 0)])
def test_an_activation_stays_open_while_there_is_something_to_undo_or_an_enemy_to_jam(moves, jam_range):
    setup = drawn_setup(ROWS, (GUNNER,) * 2, pushing=False, jam_range=jam_range)
    with Seat.at(blue_first(setup, Activate(1), *moves)) as seat:
        assert seat.battle.state.turn.active == 1


def test_a_hit_that_takes_dice_is_shown_in_a_second_and_a_half_and_a_wreck_lingers():
    def harms(battle):
        return [event for event in battle.steps[-1].events if isinstance(event, Harmed | PartWrecked)]

    setup = drawn_setup(("1...2",) * 2, (GUNNER,) * 2, pushing=False)
    hit = blue_first(
        setup, Activate(1), SHOT, such_that=lambda b: [each.harm.lost for each in harms(b)] == [1]
    )
    weak = replace(setup.sides[1], damage=(StartingDamage(0, "right_arm", Chain("d4")),))
    setup = replace(setup, sides=(setup.sides[0], weak))
    wreck = blue_first(setup, Activate(1), SHOT, such_that=lambda b: PartWrecked(3, "right_arm") in harms(b))
    assert seconds_to_show(hit, 1) <= 1.5 < seconds_to_show(wreck, 1)


def test_a_splash_on_two_mechs_is_shown_in_under_three_seconds():
    def splashed(battle):
        harms = [event for event in battle.steps[-1].events if isinstance(event, Harmed)]
        wrecked = any(not each.harm.left for each in harms)
        return not wrecked and len({each.mech for each in harms if each.cause == "splash"}) >= 2

    setup = drawn_setup(("1...2", "1...2", "1...2"), (armed_with(Splash(cells=1)),) * 3, pushing=False)
    battle = blue_first(setup, Activate(1), Attack("right_arm", 5, "right_arm"), such_that=splashed)
    assert seconds_to_show(battle, 1) <= 2.75


def test_a_click_or_a_key_during_a_move_finishes_it_and_is_acted_on():
    for interrupt in (lambda seat: seat.choose_cell(8), lambda seat: seat.press(pygame.K_3)):
        with Seat.at(blue_first(drawn_setup(ROWS, (GUNNER,) * 2), Activate(1)), speed="slow") as seat:
            seat.ask_for(Move(3))
            assert seat.scene.playback.busy
            interrupt(seat)
            assert seat.scene.playback.state.mechs[1].cell == 3
            assert isinstance(seat.scene.panel, Aiming)


def test_a_key_during_the_roll_answers_the_push_prompt():
    setup = drawn_setup(ROWS, (GUNNER,) * 2)
    battle = blue_first(setup, Activate(1), Move(3), SHOT, such_that=rolled(3))
    with Seat.at(Battle.resume(battle.record().until(3)), speed="slow") as seat:
        seat.ask_for(SHOT)
        seat.press(pygame.K_p)
        assert actions(seat)[-2:] == [SHOT, Push()]


def test_a_mech_that_is_clicked_while_a_bot_acts_goes_next():
    battle = blue_first(drawn_setup(ROWS + ROWS[:1], (GUNNER,) * 3), Activate(1))
    with Seat.at(battle, (HUMAN, "brawler"), speed="slow") as seat:
        seat.ask_for(End())
        seat.run_until(lambda: seat.scene.playback.busy, dt=0.02)
        seat.choose_cell(18)
        seat.settle()
        assert actions(seat)[-1] == Activate(3)


def test_input_for_one_person_is_not_given_to_the_next():
    setup = drawn_setup(("1.......2",), (GUNNER,), pushing=False, jam_range=2)
    with Seat.at(blue_first(setup, Activate(1), Move(3)), speed="slow") as seat:
        seat.ask_for(replace(SHOT, target=2))
        seat.choose_cell(7)
        assert actions(seat)[-2:] == [End(), Activate(2)]


@pytest.mark.parametrize(
    ("total", "damage", "better"), [(3, 4, Push()), (3, 1, Hold()), (6, 2, Push()), (6, 6, Hold())]
)
def test_enter_takes_the_choice_that_is_marked_better(total, damage, better):
    design = replace(GUNNER, right_arm=replace(RIFLE, damage=damage))
    setup = drawn_setup(("1...2",) * 2, (design,) * 2, push_adds_damage=damage > 1)
    with Seat.at(blue_first(setup, Activate(1), SHOT, such_that=rolled(total))) as seat:
        texts = seat.texts
        hold, push = (
            float(texts[place - 1]) for place, text in enumerate(texts) if text.startswith("dice off")
        )
        assert (push - hold > 1) == (better == Push())
        assert texts[texts.index("Better") - 1] == type(better).__name__
        seat.press(pygame.K_RETURN)
        assert actions(seat)[2] == better


def test_no_prompt_opens_for_a_push_that_could_gain_nothing():
    design = replace(GUNNER, right_arm=replace(RIFLE, chain=Chain("d4/d12"), damage=6))
    # Six d12s are worth more than six d4s and the 12 that a push adds.
    setup = drawn_setup(("1...2",) * 2, (design,) * 2, push_adds_damage=True)
    with Seat.at(blue_first(setup, Activate(1), SHOT, such_that=rolled(9))) as seat:
        assert actions(seat)[2] == Hold()
