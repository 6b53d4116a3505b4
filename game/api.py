"""The public face of the game, for bots and scripts. docs/api.md says what is promised."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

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
from .content.squad_dicts import SquadSource, as_files, without_files
from .errors import InputError
from .limits import MAX_GAMES, MAX_JOBS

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
    "play_batch",
    "play_out",
    "price_squad",
    "save_battle",
]


def load_setup(
    map: str | Path = DEFAULT_MAP,
    squads: Sequence[SquadSource] = (DEFAULT_SQUAD, DEFAULT_SQUAD),
    *,
    rules: str | Path = DEFAULT_RULES,
    overrides: Mapping[str, object] | None = None,
) -> Setup:
    """What any number of battles can start from, by name or path. `overrides` takes the keys of `--set`.

    Raises InputError. What the command line would warn of is a UserWarning.
    """
    if isinstance(squads, str | Path):
        raise InputError(f"squads is a list with one for each side, such as {[str(squads)] * 2}")
    if isinstance(squads, Mapping):
        raise InputError("squads is a list with one for each side, and this is a dict")
    with as_files(squads) as files:
        library = Library.open(rules, _changes(overrides), squads=files)
        loaded = library.map(map)
        sides = tuple(Side(f"Side {number}", library.squad(squad)) for number, squad in enumerate(files, 1))
    setup = Setup(library.ruleset, loaded.board, sides)
    setup.starting_cells()  # refuses sides that do not fit the map
    _warn(*library.warnings, *loaded.warnings)
    return setup


def load_scenario(
    scenario: str | Path,
    squads: Mapping[int, SquadSource] | None = None,
    *,
    rules: str | Path = DEFAULT_RULES,
    overrides: Mapping[str, object] | None = None,
) -> Setup:
    """As `load_setup`. `squads` go by side, counting from 0, and are for sides that have a budget."""
    chosen, path = dict(squads or {}), SCENARIOS.find(scenario)
    with as_files(chosen.values()) as files:
        library = Library.open(rules, _changes(overrides), squads=[path, *files])
        loaded = scenarios.load_scenario(library, path)
        own = {side: loaded.read_squad(library, side, each) for side, each in zip(chosen, files, strict=True)}
    setup = loaded.with_squads(own)
    _warn(*library.warnings, *loaded.warnings)
    return setup


def price_squad(
    squad: SquadSource, *, rules: str | Path = DEFAULT_RULES, overrides: Mapping[str, object] | None = None
) -> dict[str, Any]:
    """Its `points`, the `budget`, what its `mechs` cost, its `surcharge`, `stock`, `legal` and `reasons`.

    It may break any limit on building. Raises InputError.
    """
    with as_files([squad]) as files:
        library = Library.open(rules, _changes(overrides), squads=files)
        built = library.draft(library.edition.squads.find(files[0]))
    _warn(*library.warnings)
    ruleset, marks = library.ruleset, library.marks(built)
    return {
        "points": ruleset.squad_cost(built),
        "budget": ruleset.budget,
        "mechs": [ruleset.mech_cost(design) for design in built.mechs],
        "surcharge": ruleset.surcharge(built.mechs),
        "stock": marks.stock,
        "legal": marks.legal,
        "reasons": list(marks.reasons),
    }


def play_batch(
    setup: Setup,
    bots: str | Sequence[str] = "tactician",
    *,
    games: int = 1000,
    seed: int = 1,
    spawns: Literal["swap", "fixed"] = "swap",
    figures: bool = False,
    jobs: int = 1,
) -> dict[str, Any]:
    """The battles of `dicemech sim`, and its JSON document. `bots` are specs: one for all, or one each.

    In a scenario they go by team. Raises InputError.
    """
    # Here, since a bot that imports this module needs none of them.
    from .lab.batch import Arena, Batch
    from .lab.cautions import MARGIN
    from .lab.runner import run
    from .lab.sim import plan_sim, summarise
    from .lab.workers import local_workers

    if not isinstance(setup, Setup):
        raise InputError(f"setup comes from load_setup or load_scenario, and is not a {type(setup).__name__}")
    for name, number, most in (("games", games, MAX_GAMES), ("jobs", jobs, MAX_JOBS)):
        if type(number) is not int or not 1 <= number <= most:
            raise InputError(f"{name} is a whole number from 1 to {most:,}, not {number!r}")
    if spawns not in ("swap", "fixed"):
        raise InputError(f'spawns is "swap" or "fixed", not {spawns!r}')
    count = 2 if setup.scenario else len(setup.sides)
    specs = [bots] * count if isinstance(bots, str) else bots
    if (
        not isinstance(specs, Sequence)
        or len(specs) != count
        or not all(isinstance(each, str) for each in specs)
    ):
        raise InputError(f'bots is a spec such as "py:mine.Mine", or a list of {count}, not {bots!r}')
    if setup.scenario:
        batch = Batch.of_scenario(setup, "", specs, games, seed)
    else:
        squads = [side.squad for side in setup.sides]
        batch = Batch.of_skirmish(
            setup.ruleset, Arena(setup.board), squads, specs, games, seed, spawns == "fixed"
        )
    plan = plan_sim(msgspec.structs.replace(batch, detail="events" if figures else "results"))
    with local_workers(min(jobs, (games + 1) // 2)) as workers:
        plan.check(workers)
        found = summarise(plan, run(plan, workers), MARGIN)
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(found))
    del document["marked"]  # a setup does not know which pieces are stock: `price_squad` does
    return document


def _warn(*messages: str) -> None:
    for message in messages:
        warnings.warn(without_files(message), stacklevel=3)


def _changes(overrides: Mapping[str, object] | None) -> list[str]:
    return [f"{key}={value}" for key, value in (overrides or {}).items()]


def save_battle(battle: Battle, path: str | Path) -> None:
    """Write a file for `dicemech replay` or `dicemech play --load`, with a person in every seat."""
    record = battle.record()
    if not record.steps or record.steps[0].action is not None:
        raise ValueError("a fork has no history, so it cannot be saved: save the battle that it came from")
    seats = (HUMAN,) * len(record.setup.sides)
    write_save(Path(path), Save(seats=seats, map=record.setup.board.name, record=record))
