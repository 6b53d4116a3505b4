"""From `sim`'s options to the batch that it plays: a duel, a free-for-all or a scenario."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Squad
from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_SQUAD
from dicemech.game.content.library import Library
from dicemech.game.content.scenarios import LoadedScenario, load_scenario
from dicemech.game.content.search_path import SCENARIOS
from dicemech.game.errors import InputError
from dicemech.game.lab.batch import Batch
from dicemech.game.limits import MAX_SIDES
from dicemech.game.names import key_of

from .experiment import DEFAULT_BOT, Experiment
from .options import open_library
from .output import warn

# A scenario's own objectives take their place.
_SKIRMISH_RULES = ("objectives", "points_to_win", "zone_opens")


@dataclass(frozen=True, kw_only=True)
class Matchup:
    """The options as they were typed. Its methods raise InputError."""

    scenario: str | None
    map_name: str | None
    a: str | None
    b: str | None
    squads: Sequence[str]
    bot_a: str | None
    bot_b: str | None
    bots: Sequence[str]
    spawns: str | None
    rules: str
    overrides: list[str]
    stock_only: bool = False

    def batch(self, experiment: Experiment, games: int, seed: int) -> Batch:
        if self.scenario is None:
            return self._skirmish(experiment, games, seed)
        return self._scenario(self.scenario, experiment, games, seed)

    def _skirmish(self, experiment: Experiment, games: int, seed: int) -> Batch:
        if self.squads and (self.a, self.b) != (None, None):
            raise InputError("--squad names every side, so it cannot go with --a or --b")
        names = self.squads or [DEFAULT_SQUAD if each is None else each for each in (self.a, self.b)]
        if not 2 <= len(names) <= MAX_SIDES:
            raise InputError(f"give --squad once for each of 2 to {MAX_SIDES} sides, not for {len(names)}")
        bots = self._bots(len(names), "sides")
        library = open_library(self.rules, self.overrides, names, stock_only=self.stock_only)
        place = _map_for(library, len(names)) if self.map_name is None else self.map_name
        arena = experiment.arena(library, place)
        squads = [library.squad(name) for name in names]
        experiment.mark(library, squads)
        library.warn(*library.idle_changes(names))
        if 2 < len(names) < (spawns := len(arena.board.spawns)):
            warn(f"{arena.board.name} has {spawns} spawns, and these sides take the first {len(names)}")
        return Batch.of_skirmish(library.ruleset, arena, squads, bots, games, seed, self.spawns == "fixed")

    def _scenario(self, name: str, experiment: Experiment, games: int, seed: int) -> Batch:
        if self.map_name is not None:
            raise InputError("--map cannot go with --scenario: a scenario has its own map")
        if self.squads:
            raise InputError("--squad cannot go with --scenario: give a team's squad with --a or --b")
        if self.spawns == "swap":
            raise InputError("--spawns swap cannot go with --scenario: its teams never change places")
        bots = self._bots(2, "teams")
        library, loaded, setup = self._staged(name, self.overrides, warn)
        library.warn(*loaded.warnings)
        for side, own, seat in zip(setup.sides, loaded.setup.sides, loaded.seats, strict=True):
            if side.squad != own.squad:  # a scenario's own forces are part of its rules
                experiment.mark(library.with_budget(seat.budget), [side.squad])
        self._warn_of_idle_changes(name, library, setup)
        arena = experiment.arena_of(library, loaded.map_path, loaded.map)
        return Batch.of_scenario(setup, arena.reference, bots, games, seed)

    def _staged(
        self, name: str, overrides: list[str], warn: Callable[[str], None]
    ) -> tuple[Library, LoadedScenario, Setup]:
        path = SCENARIOS.find(name)
        own = [each for each in (self.a, self.b) if each is not None]
        library = open_library(self.rules, overrides, [path, *own], warn, stock_only=self.stock_only)
        loaded = load_scenario(library, path)
        setup = loaded.setup
        squads: dict[int, Squad] = {}
        for flag, squad, team in zip(("--a", "--b"), (self.a, self.b), sorted(set(setup.teams)), strict=True):
            if squad is None:
                continue
            sides = [side for side in setup.team_of(team) if loaded.seats[side].budget]
            if not sides:
                raise InputError(
                    f"{flag}: in {loaded.scenario.name}, {setup.sides[team].team} has a fixed force, "
                    "so it takes no squad"
                )
            squads |= {side: loaded.read_squad(library, side, squad) for side in sides}
        return library, loaded, loaded.with_squads(squads)

    def _warn_of_idle_changes(self, name: str, library: Library, setup: Setup) -> None:
        if not self.overrides:
            return
        # With every piece counted as in use, the library tells only of rules that are switched off.
        library.warn(*library.idle_changes((), [each.key for each in library.priceable(())]))
        for key in filter(library.is_set, _SKIRMISH_RULES):
            warn(f"--set {key} does nothing: a scenario has its own objectives")
        for change in self.overrides:
            if key_of(change.partition(".")[0]) in library.catalogue.sections:
                # Another change may hold only together with this one.
                with suppress(InputError):
                    rest = [each for each in self.overrides if each != change]
                    if self._staged(name, rest, lambda text: None)[2] == setup:
                        key = change.partition("=")[0].strip()
                        warn(f"--set {key} does nothing: it changes no mech in this scenario")

    def _bots(self, count: int, noun: str) -> list[str]:
        bots = list(self.bots or [DEFAULT_BOT])
        if len(bots) == 1:
            bots *= count
        elif len(bots) != count:
            raise InputError(
                f"give --bot once for all {count} {noun}, or once for each, not {len(bots)} times"
            )
        elif (self.bot_a, self.bot_b) != (None, None):
            raise InputError("--bot is given for each, so it cannot go with --bot-a or --bot-b")
        for place, own in enumerate((self.bot_a, self.bot_b)):
            if own is not None:
                bots[place] = own
        return bots


def _map_for(library: Library, sides: int) -> str:
    """The first shipped map that is made for so many, or else the first with room for them."""
    if sides == 2:
        return DEFAULT_MAP
    files = library.edition.maps.shipped_files()
    spawns = {file.stem: len(library.map(file).board.spawns) for file in files}
    return min((name for name in spawns if spawns[name] >= sides), key=spawns.__getitem__)
