"""The public face of the game, for bots and scripts. docs/api.md says what is promised."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

from .battle.actions import (
    Action,
    Activate,
    Attack,
    End,
    Guard,
    Hold,
    IllegalActionError,
    Move,
    Push,
    Repair,
    Spot,
    Stunt,
)
from .battle.controller import Battle, View
from .battle.events import Outcome
from .battle.forecast import Forecast
from .battle.mech import Mech
from .battle.setup import Setup, Side
from .battle.state import State
from .bots import Bot, make_bot, play_out
from .content import scenarios
from .content.library import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD, Library
from .content.saves import HUMAN, Save, write_save
from .content.search_path import SCENARIOS
from .errors import InputError

__all__ = [
    "Action",
    "Activate",
    "Attack",
    "Battle",
    "Bot",
    "End",
    "Forecast",
    "Guard",
    "Hold",
    "IllegalActionError",
    "InputError",
    "Mech",
    "Move",
    "Outcome",
    "Push",
    "Repair",
    "Setup",
    "Spot",
    "State",
    "Stunt",
    "View",
    "load_scenario",
    "load_setup",
    "make_bot",
    "play_out",
    "save_battle",
]


def load_setup(
    map: str | Path = DEFAULT_MAP,
    squads: Sequence[str | Path] = (DEFAULT_SQUAD, DEFAULT_SQUAD),
    *,
    rules: str | Path = DEFAULT_RULES,
    overrides: Mapping[str, object] | None = None,
) -> Setup:
    """What any number of battles can start from, by name or path. `overrides` takes the keys of `--set`.

    Raises InputError. What the command line would warn of is a UserWarning.
    """
    if isinstance(squads, str | Path):
        raise InputError(f"squads is a list with one for each side, such as {[str(squads)] * 2}")
    library = Library.open(rules, _changes(overrides), squads=squads)
    loaded = library.map(map)
    sides = tuple(Side(f"Side {number}", library.squad(squad)) for number, squad in enumerate(squads, 1))
    setup = Setup(library.ruleset, loaded.board, sides)
    setup.starting_cells()  # refuses sides that do not fit the map
    for warning in (*library.warnings, *loaded.warnings):
        warnings.warn(warning, stacklevel=2)
    return setup


def load_scenario(
    scenario: str | Path,
    squads: Mapping[int, str | Path] | None = None,
    *,
    rules: str | Path = DEFAULT_RULES,
    overrides: Mapping[str, object] | None = None,
) -> Setup:
    """As `load_setup`. `squads` go by side, counting from 0, and are for sides that have a budget."""
    chosen, path = dict(squads or {}), SCENARIOS.find(scenario)
    library = Library.open(rules, _changes(overrides), squads=[path, *chosen.values()])
    loaded = scenarios.load_scenario(library, path)
    setup = loaded.with_squads(
        {side: loaded.read_squad(library, side, each) for side, each in chosen.items()}
    )
    for warning in (*library.warnings, *loaded.warnings):
        warnings.warn(warning, stacklevel=2)
    return setup


def _changes(overrides: Mapping[str, object] | None) -> list[str]:
    return [f"{key}={value}" for key, value in (overrides or {}).items()]


def save_battle(battle: Battle, path: str | Path) -> None:
    """Write a file for `dicemech replay` or `dicemech play --load`, with a person in every seat."""
    record = battle.record()
    if not record.steps or record.steps[0].action is not None:
        raise ValueError("a fork has no history, so it cannot be saved: save the battle that it came from")
    seats = (HUMAN,) * len(record.setup.sides)
    write_save(Path(path), Save(seats=seats, map=record.setup.board.name, record=record))
