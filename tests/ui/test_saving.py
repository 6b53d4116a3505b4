import errno
import os
import subprocess
import sys
import threading

import pytest

from dicemech.game.content.saves import load_save, write_save
from dicemech.game.ui import saving
from dicemech.game.ui.saving import Autosave, kept, name_of, named_path
from tests.content.battles import played


def after(steps, seed=1):
    return played(seed=seed, until=lambda battle: len(battle.steps) == steps)


def keep(opening, *later):
    reports = []
    autosave = Autosave(opening, reports.append)
    for save in later:
        autosave.store(save)
    autosave.close()
    return reports


def fill_the_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


def steps_kept(folder):
    return sorted(len(load_save(path).record.steps) for path in kept(folder))


def test_a_battle_carries_on_in_its_own_file_and_ends_among_the_replays():
    keep(after(1), after(2), after(3))
    keep(after(3), after(4))
    assert steps_kept("autosaves") == [4]
    keep(after(4), played())
    assert kept("autosaves") == []
    assert [load_save(path) for path in kept("replays")] == [played()]


def test_neither_a_new_battle_nor_a_branch_destroys_an_unfinished_one():
    keep(after(1), after(20))
    keep(after(1, seed=2), after(5, seed=2))
    keep(after(9), after(10))
    assert steps_kept("autosaves") == [5, 10, 20]


def test_a_damaged_autosave_is_never_written_over():
    keep(after(1), after(2))
    (path,) = kept("autosaves")
    path.write_text("{ oops")
    keep(after(2), after(3), played())
    assert path.read_text() == "{ oops"


def test_a_full_disk_is_reported_once_and_spoils_nothing(monkeypatch):
    keep(after(1), after(2))
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        (report,) = keep(after(2), after(3), after(4), played())
    assert os.strerror(errno.ENOSPC) in report
    assert steps_kept("autosaves") == [2]


def test_a_folder_that_cannot_be_made_is_reported_until_it_can(data_folder):
    (data_folder / "autosaves").write_text("in the way")
    reports = []
    autosave = Autosave(after(1), reports.append)
    autosave.store(after(2))
    autosave.store(after(3))
    assert autosave.failing
    (data_folder / "autosaves").unlink()
    autosave.store(after(4))
    autosave.close()
    assert (len(reports), autosave.failing, steps_kept("autosaves")) == (1, False, [4])


def test_a_slow_disk_does_not_hold_up_the_frame(monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr(saving, "write_save", lambda *what: disk.wait(30) and write_save(*what))
    autosave = Autosave(after(1), pytest.fail)
    autosave.store(after(2))
    autosave.update()
    assert autosave.busy
    disk.set()
    autosave.close()
    assert steps_kept("autosaves") == [2]


@pytest.mark.parametrize("name", ["Friday", "Железо", "<b>x</b>", "../../up", ".hidden", "con", "50%41"])
def test_a_named_save_keeps_its_name_and_its_folder(name, data_folder):
    write_save(named_path(name), after(2))
    assert [(name_of(path), path.parent) for path in kept("saves")] == [(name, data_folder / "saves")]


# The real command, which says when each action has been taken and is about to be shown.
REPORTING_GAME = """
from dicemech.game.cli.main import main
from dicemech.game.ui.saving import Autosave
store = Autosave.store
def store_and_report(self, save):
    store(self, save)
    print(len(save.record.steps), flush=True)
Autosave.store = store_and_report
main(["play", "--player", "random", "--player", "random", "--seed", "1"])
"""


def test_killing_the_game_loses_at_most_the_last_action(data_folder):
    (data_folder / "settings.json").write_text('{"speed": "instant"}')
    environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = [sys.executable, "-c", REPORTING_GAME]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as game:
        shown = [game.stdout.readline() for _ in range(12)]
        game.kill()
        shown += game.stdout.readlines()
    (steps,) = steps_kept("autosaves")
    assert steps >= int(shown[-1]) - 1
