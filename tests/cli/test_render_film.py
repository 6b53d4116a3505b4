"""`render SAVE --out FILE.gif`."""

import numpy as np
import pygame
import pytest
from PIL import Image

from dicemech.game.cli.render_film import stretch
from dicemech.game.content.saves import write_save
from dicemech.game.ui.scenes.film import film
from tests.animation import played, render_arguments
from tests.cli.run import dicemech


@pytest.fixture(scope="module")
def save():
    return played(0)


@pytest.fixture
def replay(save, tmp_path):
    write_save(tmp_path / "replay.json", save)
    return tmp_path / "replay.json"


def test_the_readmes_stretch_loops_and_ends_as_the_window_does(save, replay, tmp_path, data_folder):
    out = tmp_path / "battle.gif"
    told = dicemech(*render_arguments(replay, out, 6), "--width", 640, "--speed", "fast", "--json").json
    first, last = told["steps"]
    *_, window = (frame.copy() for frame in film(save, first - 1, last, (640, 360), "fast", 1))
    with Image.open(out) as gif:
        assert (gif.size, gif.n_frames, gif.info["loop"]) == ((640, 360), told["frames"], 0)
        opening = np.asarray(gif.convert("RGB"), int)
        gif.seek(gif.n_frames - 1)
        ending = np.asarray(gif.convert("RGB"), int)
    wanted = pygame.surfarray.array3d(window).swapaxes(0, 1)
    assert (abs(ending - wanted).max(axis=2) > 48).mean() < 0.001 < (abs(opening - wanted) > 48).mean()
    assert (told["frames"] > 10, told["bytes"] < 500_000, list(data_folder.iterdir())) == (True, True, [])


def test_rounds_follow_one_another(save):
    record = save.record
    one, two, rest = (stretch(record, None, rounds) for rounds in ("-1", "2", "3-"))
    assert (one[0], two[0], rest[0], rest[1]) == (1, one[1] + 1, two[1] + 1, len(record.steps))
    assert list(record.snapshots())[one[1] - 1].turn.round == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rounds 99", "this battle has rounds 1 to"),
        ("--steps 9-3", "this battle has steps 1 to"),
        ("--steps soon", "such as 3, 2-4"),
        ("--steps 1 --rounds 1", "cannot go with"),
        ("--tiles-only", "cannot go with a GIF"),
        ("--out a.png --rounds 1", "for an animation"),
        ("--out replay.json/a.gif", "cannot be written"),
    ],
)
def test_bad_options_are_refused(replay, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in dicemech("render", replay, "--out", "a.gif", *options.split()).refusal
    assert list(tmp_path.iterdir()) == [replay]


def test_a_map_cannot_be_animated(tmp_path):
    assert "a save is needed" in dicemech("render", "crossing", "--out", tmp_path / "a.gif").refusal
