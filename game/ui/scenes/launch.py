"""The saves that battles and replays are opened from: new, rematched or loaded."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup
from dicemech.game.bots import DEFAULT_BOT, make_bot
from dicemech.game.content.saves import HUMAN, Save, load_save
from dicemech.game.errors import InputError

SIDE_NAMES = ("Blue", "Orange", "Green", "Violet")


def new_save(setup: Setup, seats: Sequence[str], map_reference: str, seed: int | None = None) -> Save:
    """A battle about to begin. Raises InputError if the sides do not fit the map."""
    battle = Battle(setup, secrets.randbelow(10**9) if seed is None else seed)
    return Save(seats=tuple(seats), map=map_reference, record=battle.record())


def rematch(save: Save, *, swap: bool) -> Save:
    """The same battle with new dice. Swapping moves each player and squad on to the next spawn."""
    setup = save.record.setup
    if not swap:
        return new_save(setup, save.seats, save.map)
    order = [(place - 1) % len(setup.sides) for place in range(len(setup.sides))]
    sides = []
    for place, old_place in enumerate(order):
        side = setup.sides[old_place]
        # Colours belong to the spawns, and a side that is named after its colour must not lie.
        name = SIDE_NAMES[place] if side.name == SIDE_NAMES[old_place] else side.name
        sides.append(replace(side, name=name, cells=()))
    return new_save(replace(setup, sides=tuple(sides)), [save.seats[place] for place in order], save.map)


def open_save(path: Path, warn: Callable[[str], object]) -> Save:
    """A checked save, with a built-in bot in place of any other that it names. Raises InputError."""
    save = load_save(path)
    seats = tuple(seat if _can_sit(seat) else DEFAULT_BOT for seat in save.safe_seats(DEFAULT_BOT))
    if seats != save.seats:
        warn(f"This save names a bot that is not built in, so the {DEFAULT_BOT} takes its seat.")
    return replace(save, seats=seats)


def _can_sit(seat: str) -> bool:
    try:
        return seat == HUMAN or bool(make_bot(seat))
    except InputError:
        return False
