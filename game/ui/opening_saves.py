"""Opening a save to play or watch, whoever wrote it and wherever."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.bots import DEFAULT_BOT, make_bot
from dicemech.game.content.saves import HUMAN, Save, load_save
from dicemech.game.content.search_path import map_here
from dicemech.game.errors import InputError


def open_save(path: Path, warn: Callable[[str], object]) -> Save:
    """A checked save, with a built-in bot in place of any other that it names. Raises InputError."""
    save = load_save(path)
    seats = tuple(seat if _can_sit(seat) else DEFAULT_BOT for seat in save.safe_seats(DEFAULT_BOT))
    if seats != save.seats:
        warn(f"This save names a bot that is not built in, so the {DEFAULT_BOT} takes its seat.")
    return replace(save, seats=seats, map=map_here(save.map))


def _can_sit(seat: str) -> bool:
    try:
        return seat == HUMAN or bool(make_bot(seat))
    except InputError:
        return False
