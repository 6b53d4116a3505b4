"""What the first release saved is listed, scrubbed, watched and played on."""

import shutil

import pygame
import pytest
from msgspec.structs import replace

from dicemech import rules
from dicemech.game.battle import referee
from dicemech.game.battle.controller import Battle
from dicemech.game.content.saves import HUMAN, load_save
from dicemech.game.ui import routes, saving
from dicemech.game.ui.opening_saves import open_save
from dicemech.game.ui.scenes.battle import BattleScene
from dicemech.game.ui.scenes.results import ResultsScene
from tests.releases.stored_files import FIRST_RELEASE
from tests.ui.scenes.battle.seat import Seat

SAVES = FIRST_RELEASE / "saves"
every_save = pytest.mark.parametrize("name", sorted(path.name for path in SAVES.iterdir()))


def copied(name, to):
    to.parent.mkdir(exist_ok=True)
    return shutil.copy(SAVES / name, to)


def forbid_the_rules(patch):
    def refuse(*_, **__):
        raise AssertionError("a rule was run")

    for owner, name in (
        (Battle, "__init__"),
        (referee, "step"),
        (rules.SeededRoller, "roll"),
        (rules, "check"),
        (rules, "harm"),
    ):
        patch.setattr(owner, name, refuse)


@every_save
def test_it_is_listed_and_scrubbed_with_no_rule_and_gives_a_seat(name, data_folder, monkeypatch):
    path = copied(name, data_folder / "saves" / name)
    record = load_save(path).record
    with monkeypatch.context() as patch:
        forbid_the_rules(patch)
        with Seat(lambda app: routes.Load(), size=(960, 540)) as seat:
            assert seat.shows(f"round {record.snapshot.turn.round}")
            if record.snapshot.turn.outcome:
                seat.click("results")
                assert isinstance(seat.scene, ResultsScene)
                seat.click("replay")
            else:
                seat.click("watch")
            for step, snapshot in enumerate(record.snapshots(), 1):
                assert seat.shows(f"{step} / {len(record.steps)}")
                assert seat.scene.playback.state.snapshot() == snapshot
                seat.press(pygame.K_RIGHT)
            seat.click("first")
            for snapshot in list(record.snapshots())[1:]:
                seat.scene.step_forward()
                seat.scene.skip()
                assert seat.scene.playback.state.snapshot() == snapshot

            seat.click("scrub")
            step = seat.scene.step
            patch.undo()
            seat.click("seat")
            seat.click("everyone")
            assert isinstance(seat.scene, BattleScene)
            seat.settle()
            seat.give(seat.battle.legal_actions()[0])
            assert tuple(seat.battle.steps[:step]) == record.steps[:step]
    assert path.read_bytes() == (SAVES / name).read_bytes()


def test_a_replay_opens_at_the_step_that_is_asked_for():
    save = load_save(SAVES / "finished.json")
    with Seat(lambda app: routes.Replay(save, 40)) as seat:
        assert seat.scene.playback.state.snapshot() == save.record.until(40).snapshot


def test_an_old_autosave_is_left_alone_until_it_is_played_on_and_then_carries_on(data_folder):
    save = load_save(SAVES / "mid-push.json")
    path = copied(
        "mid-push.json", data_folder / "autosaves" / f"2026-01-01 10.00 seed {save.record.seed}.json"
    )
    people = routes.Fight(replace(open_save(path, pytest.fail), seats=(HUMAN, HUMAN)))
    with Seat(lambda app: people) as seat:
        seat.settle()
    assert path.read_bytes() == (SAVES / "mid-push.json").read_bytes()
    with Seat(lambda app: people) as seat:
        seat.give(seat.battle.legal_actions()[0])
    assert saving.kept("autosaves") == [path]
    assert load_save(path).record.until(len(save.record.steps)) == save.record != load_save(path).record
