import json

import pygame
import pytest

from dicemech.game.battle.actions import Activate, Attack, End, Move, Repair, Spot, Stunt
from dicemech.game.content.library import Library
from dicemech.game.ui import routes, saving
from dicemech.game.ui.scenes.tutorial import LessonListScene, LessonScene
from dicemech.game.ui.scenes.tutorial.lesson_scene import Verdict
from dicemech.game.ui.scenes.tutorial.lessons import LESSONS
from dicemech.game.ui.scenes.tutorial.progress import PROGRESS
from tests.ui.driver import storm
from tests.ui.scenes.battle.seat import KeyboardSeat, Seat, watching_for_cuts


def to(x, y, dash=False):
    return Move(y * 8 + x, dash=dash)


def shot(target, aim="core", aid=None):
    return Attack("right_arm", target, aim, aid)


CANNON = Attack("left_arm", 2, "core")
LAUNCHER = Attack("left_arm", 2, None)
MEND = Repair(1, "right_arm")
# What the hint says, and then the obvious wrong move. Whatever is left of the round is ended.
PLAYS = {
    "zone": ([Activate(1), to(4, 1), End(), to(3, 1)], [Activate(1), to(3, 1), End(), to(2, 1)]),
    "cover": ([to(4, 3)], [shot(2, "right_arm"), to(1, 2)]),
    "shields": ([Activate(2), to(2, 1)], [Activate(1), shot(3, "right_arm")]),
    "spotting": ([Activate(2), to(4, 3), Spot("core", 3), End(), shot(3)], [Activate(1), to(2, 1)]),
    "help": (
        [Activate(2), Spot("extra_1", 3), End(), shot(3, aid="help")],
        [Activate(2), Spot("core", 3), End(), shot(3, aid="help")],
    ),
    "items": ([to(2, 2), shot(2, aid="item")], [shot(2)]),
    "repair": ([MEND, shot(2)], [Repair(1, "mobility"), shot(2)]),
    "overdrive": ([Stunt("str"), shot(2)], [shot(2)]),
    "dash": ([to(2, 2), Stunt("dex"), to(4, 2, dash=True)], [to(2, 1), Stunt("dex"), to(3, 1, dash=True)]),
    "jam": ([to(3, 1), Stunt("wil", 2)], [to(3, 1), Stunt("str"), shot(2, "right_arm")]),
    "knockback": ([to(4, 3), shot(2, "left_arm")], [to(3, 2), shot(2, "left_arm")]),
    "pull": ([to(5, 3), shot(2, "left_arm")], [shot(2, "left_arm")]),
    "charge": ([to(3, 1), shot(2)], [to(2, 2)]),
    "pierce": ([to(2, 1), shot(2)], [shot(2)]),
    "splash": ([shot(3)], [shot(2)]),
    "blast": ([LAUNCHER, shot(2, "right_arm")], [shot(2, "left_arm"), LAUNCHER]),
    "smoke": ([to(3, 2), shot(2, "mobility")], [to(0, 1)]),
    "fire": ([to(3, 1), shot(2), CANNON], [to(3, 1), CANNON, shot(2)]),
    "demolish": ([to(2, 2), shot(2)], [to(3, 0)]),
    "held_shot": ([to(3, 1)], [to(3, 1), shot(2, "mobility")]),
    "wear": ([MEND, shot(2, "left_arm"), to(3, 1)], [shot(2, "left_arm"), to(3, 1)]),
}


def in_lesson(id, player=Seat, **options):
    seat = player(lambda app: routes.Lessons(), **options)
    seat.use(f"lesson:{id}")
    seat.settle()
    return seat


def play(seat, actions):
    for action in actions:
        seat.give(action)
    while not isinstance(seat.scene.panel, Verdict):
        seat.give(End())


@pytest.mark.parametrize("id", LESSONS)
def test_the_obvious_move_fails_and_after_a_retry_the_hinted_one_solves_it(id, monkeypatch):
    monkeypatch.delattr(Library, "open")
    cut, lesson, (right, wrong) = watching_for_cuts(monkeypatch), LESSONS[id], PLAYS[id]
    with in_lesson(id) as seat:
        assert seat.shows(lesson.rule) and seat.shows(lesson.goal.words) and not seat.shows(lesson.hint)
        play(seat, wrong)
        assert seat.shows("Not solved") and not seat.shows(lesson.why)
        assert PROGRESS.read().solved == []
        seat.use("hint")
        seat.use("continue")
        seat.settle()
        assert seat.shows(lesson.hint)
        play(seat, right)
        assert seat.shows(lesson.why)
    assert PROGRESS.read().solved == [id]
    assert not saving.kept("autosaves") + saving.kept("replays")
    assert not cut


def test_the_keyboard_goes_from_the_title_through_the_last_lessons_and_back_to_the_list():
    with KeyboardSeat(lambda app: routes.Title()) as seat:
        seat.use("lessons")
        seat.use("lesson:held_shot")
        for id in ("held_shot", "wear"):
            seat.settle()
            assert seat.scene.lesson.id == id
            play(seat, PLAYS[id][0])
            seat.press(pygame.K_RETURN)
        assert isinstance(seat.scene, LessonListScene)
        assert seat.texts.count("Solved") == 2 and seat.shows(f"2 of {len(LESSONS)} solved")
        assert not seat.off_screen()


def test_undo_and_restart_keep_the_lessons_own_dice():
    with in_lesson("items") as seat:
        seat.give(shot(2))
        seat.use("retry")
        seat.settle()
        seat.give(to(1, 1))
        seat.use("undo")
        seat.settle()
        play(seat, PLAYS["items"][0])
        assert seat.battle.steps[-1].faces[:2] == (2, 5)
        assert seat.scene.session.solved


@pytest.mark.parametrize("content", ["{not json", '{"solved": 3}', '{"version": 2, "solved": ["zone"]}'])
def test_a_damaged_or_newer_file_is_left_alone_and_the_lessons_still_play(content):
    PROGRESS.path.parent.mkdir(parents=True, exist_ok=True)
    PROGRESS.path.write_text(content)
    with in_lesson("splash") as seat:
        play(seat, PLAYS["splash"][0])
        assert seat.shows("not marked as solved") and seat.shows(LESSONS["splash"].why)
        seat.use("leave")
        assert seat.shows("Solved lessons are not marked")
    assert PROGRESS.path.read_text() == content


def test_the_file_has_a_version_and_keeps_lessons_that_this_release_lacks():
    PROGRESS.path.parent.mkdir(parents=True, exist_ok=True)
    PROGRESS.path.write_text('{"solved": ["another"]}')
    with in_lesson("splash") as seat:
        play(seat, PLAYS["splash"][0])
        seat.use("leave")
        assert seat.shows(f"1 of {len(LESSONS)} solved")
    assert json.loads(PROGRESS.path.read_text()) == {"version": 1, "solved": ["another", "splash"]}


@pytest.mark.parametrize("id", ["help", "jam", "held_shot"])
def test_a_storm_of_input(id):
    with in_lesson(id) as seat:
        assert LessonScene in storm(seat, 1, 40, LessonListScene)
