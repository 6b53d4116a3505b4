"""The window previews, animates and asks about consequences without knowing which effect they come from."""

import pygame
import pytest

from dicemech.game.battle.actions import Activate, Attack, Choose, Hold
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Hit
from dicemech.game.battle.systems.consequences import ChangeGround, Displace, HarmPart, HazardCheck
from dicemech.game.content.saves import HUMAN, load_save
from dicemech.game.ui import saving
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle import draw_board_picture
from tests.battle.extensions import Crater, Escape, Forfeit, GivenTasks, LowSweep, installed
from tests.ui.battles import TROOPER, armed_with, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat

ROWS = ("1..2..#", "...!...")
SHOT = Attack("right_arm", 2, "right_arm")
SLIDE = Displace(2, (3, 4, 5), (1, 0), None)
CRASH = Displace(2, (3, 4, 5), (1, 0), "wall"), HarmPart(2, "mobility", 2, 6, "collision")
INTO_HAZARD = Displace(2, (3, 10), (0, 1), None), HazardCheck(2)


@pytest.fixture(autouse=True)
def extended():
    with installed():
        yield


def setup_with(*tasks):
    return drawn_setup(ROWS, (armed_with(GivenTasks(tasks)),))


def about_to_hit(*tasks):
    """With the push prompt up, since the shield might yet stop it."""

    def just_hit(battle):
        held = battle.steps[-1].events
        return any(isinstance(event, Hit) for event in held) and battle.steps[-2].events[0].roll.total < 6

    battle = blue_first(setup_with(*tasks), Activate(1), SHOT, Hold(), such_that=just_hit)
    return Battle.resume(battle.record().until(3))


@pytest.mark.parametrize(
    ("tasks", "words", "badge"),
    [
        ((SLIDE,), "Moves it 2 cells.", None),
        (CRASH, "2 cells into a wall and does 2d6 to its Legs.", None),
        (INTO_HAZARD, "1 cell and forces a hazard check.", "Hazard"),
        ((ChangeGround(6, "open"),), "ground to open ground.", "Open ground"),
    ],
)
def test_a_hit_is_previewed_while_aiming_and_while_pushing(tasks, words, badge):
    def check(seat):
        assert seat.shows(words)
        assert badge is None or badge in seat.texts
        assert seat.marks().shoves == [task for task in tasks if isinstance(task, Displace)]

    battle = about_to_hit(*tasks)
    with Seat.at(Battle.resume(battle.record().until(2))) as seat:
        seat.aim(SHOT)
        check(seat)
        seat.use("aim:right_arm")
        seat.settle()
        assert "push" in seat.ids
        check(seat)


def test_what_a_miss_would_do_is_said_too():
    with Seat.at(blue_first(drawn_setup(ROWS, (armed_with(Crater()),)), Activate(1))) as seat:
        seat.aim(SHOT)
        assert seat.shows("On a hit or a miss")
        assert seat.shows("Turns the marked ground to hazard.")


def test_the_goal_of_any_objective_is_marked_and_announced():
    def save(cell):
        return save_of(Battle(drawn_setup(ROWS, (TROOPER,), objectives=(Escape(cell),))))

    assert draw_board_picture(save(4)).get_buffer().raw != draw_board_picture(save(5)).get_buffer().raw
    with Seat(lambda app: Fight(save(5), deploy=True)) as seat:
        assert seat.shows("Win by escaping.")


def test_an_attack_with_no_aim_may_leave_parts_alone():
    with Seat.at(blue_first(drawn_setup(ROWS, (armed_with(LowSweep()),)), Activate(1))) as seat:
        seat.aim(SHOT)
        assert {"Damage 3d4", "low sweep", "Click any part: it aims at none."} <= set(seat.texts)
        seat.use("aim:left_arm")
        assert seat.battle.steps[2].action == Attack("right_arm", 2, None)


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("tasks", [(SLIDE,), CRASH])
def test_a_displaced_mech_slides_and_is_heard_to_be_stopped(tasks, calm, monkeypatch):
    with Seat.at(about_to_hit(*tasks), speed="normal") as seat:
        seat.app.change_settings(reduced_motion=calm)
        playback, sounds, places, texts = seat.scene.playback, [], set(), set()
        monkeypatch.setattr(seat.app.sound, "play", sounds.append)
        seat.use("hold")
        while playback.busy:
            places.add(playback.cell(playback.state.mechs[2]))
            texts.update(seat.texts)
            seat.send(dt=0.15)
        assert places == {3, 4, 5}
        assert ("collision" in sounds) == ("Collision with a wall" in texts) == (tasks == CRASH)
        assert playback.state.mechs[2].cell == 5


def test_changed_ground_is_painted_as_what_it_has_become():
    def pixels(battle, cell):
        picture = draw_board_picture(save_of(battle))
        size = picture.width // 8
        inside = pygame.Rect((cell % 7 + 0.5) * size, (cell // 7 + 0.6) * size, size, size).inflate(-24, -24)
        return pygame.image.tobytes(picture.subsurface(inside), "RGB")

    battle = about_to_hit(ChangeGround(6, "open"), ChangeGround(12, "hazard"))
    mapped_so = Battle(drawn_setup(("1..2...", "...!.!."), (TROOPER,)))
    assert all(pixels(battle, cell) != pixels(mapped_so, cell) for cell in (6, 12))
    with Seat.at(battle, speed="normal") as seat:
        seat.give(Hold())
        assert all(pixels(seat.battle, cell) == pixels(mapped_so, cell) for cell in (6, 12))
        seat.hover(seat.point(12))
        assert seat.shows("Hazard. ")


def test_the_side_that_a_rule_asks_gets_a_prompt_even_from_a_save():
    with Seat.at(about_to_hit(Forfeit(2, 6))) as seat:
        seat.give(Hold())
    (path,) = saving.kept("autosaves")
    with Seat(lambda app: Fight(load_save(path)), speed="normal") as seat:
        assert (seat.battle.state.turn.side, seat.scene.playback.to_act) == (0, 1)
        assert seat.shows("You have a choice")
        assert {"Choose: forfeit, for Orange Trooper.", "Left arm", "Right arm"} <= set(seat.texts)
        seat.give(Choose("right_arm"))
        assert "end" in seat.ids


def test_a_bot_answers_for_its_own_side():
    with Seat.at(about_to_hit(Forfeit(2, 6)), (HUMAN, "brawler")) as seat:
        seat.give(Hold())
        assert isinstance(seat.battle.steps[-1].action, Choose)
        assert "end" in seat.ids
