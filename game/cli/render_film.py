"""`dicemech render SAVE --out FILE.gif`: which steps are shown, and writing the file."""

import re
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_FILM_STEPS
from dicemech.game.names import quoted

if TYPE_CHECKING:
    from dicemech.game.battle.record import Record
    from dicemech.game.content.saves import Save

USUAL_WIDTH, LEAST_WIDTH, MOST_WIDTH = 960, 640, 1920
_FRAME_MILLISECONDS = 70
_REST_MILLISECONDS = 1500
_SAMPLED_FRAMES = 40


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


def stretch(record: "Record", steps: str | None, rounds: str | None) -> tuple[int, int]:
    """The first and last steps to play, counted from 1 as `replay --step` counts them."""
    if steps is not None and rounds is not None:
        raise InputError("--steps cannot go with --rounds: choose the stretch by one of them")
    first, last = 1, len(record.steps)
    if steps is not None:
        first, last = _span("--steps", steps, last)
    elif rounds is not None:
        # A step belongs to the round that it began in.
        ended_in = [max(1, snapshot.turn.round) for snapshot in record.snapshots()]
        began_in = [1, *ended_in[:-1]]
        low, high = _span("--rounds", rounds, began_in[-1])
        within = [step for step, its_round in enumerate(began_in, 1) if low <= its_round <= high]
        if not within:
            raise InputError(f"--rounds: nothing happened in {rounds}")
        first, last = within[0], within[-1]
    if last - first >= MAX_FILM_STEPS:
        raise InputError(
            f"that is {last - first + 1:,} steps, and the limit for a GIF is {MAX_FILM_STEPS:,}: "
            "choose a stretch with --rounds or --steps"
        )
    return first, last


def _span(option: str, typed: str, most: int) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{0,9})\s*(-|\u2013|\.\.|:)?\s*([0-9]{0,9})\s*", typed)
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise InputError(f"{option} takes a number or a stretch, such as 3, 2-4 or 3-, not {quoted(typed)}")
    low = int(found[1] or 1)
    high = int(found[3] or most) if found[2] else low
    if not 1 <= low <= high <= most:
        raise InputError(f"{option}: this battle has {option[2:]} 1 to {most}, so {typed} cannot be shown")
    return low, high


def write_film(save: "Save", out: Path, first: int, last: int, width: int, pace: Pace) -> dict[str, Any]:
    """Returns what `--json` prints. Raises OSError."""
    from dicemech.game.storage import open_atomically
    from dicemech.game.ui.art.gif import palette_of, write_gif
    from dicemech.game.ui.scenes.film import film

    size = width, width * 9 // 16
    shoot = partial(film, save, max(1, first - 1), last, size, pace.value, _FRAME_MILLISECONDS / 1000)
    with open_atomically(out) as file:
        palette = palette_of(shoot(every=max(3, (last - first) * 8 // _SAMPLED_FRAMES)))
        frames, seconds = write_gif(file, shoot(), palette, _FRAME_MILLISECONDS, _REST_MILLISECONDS)
    return {
        "file": str(out),
        "width": size[0],
        "height": size[1],
        "steps": [first, last],
        "frames": frames,
        "seconds": seconds,
        "bytes": out.stat().st_size,
    }
