"""What `sim` and the `balance` commands share: their options, and running a plan."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_GAMES, MAX_JOBS

from .options import check_habits
from .output import complain, print_json, say, shell_word, warn
from .progress import showing

if TYPE_CHECKING:
    from dicemech.game.battle.board import Board
    from dicemech.game.battle.squad import Squad
    from dicemech.game.content.library import Library
    from dicemech.game.content.marks import Marks
    from dicemech.game.content.tiled import LoadedMap, MapPicture
    from dicemech.game.lab.batch import Arena, Batch
    from dicemech.game.lab.bench import Bench
    from dicemech.game.lab.field import Field, Stage
    from dicemech.game.lab.findings import Findings
    from dicemech.game.lab.plan import Plan
    from dicemech.game.lab.tally import Tally
    from dicemech.game.lab.workers import Workers

# Named here because importing the bots would slow down --help.
DEFAULT_BOT = "tactician"
BOT_SECONDS = 30
MARGIN = 5
_MOST_BOT_SECONDS = 86_400
_FAILURES_SHOWN = 5


def _check_bot_seconds(seconds: float) -> float:
    if not 0 <= seconds <= _MOST_BOT_SECONDS:
        raise InputError(f"--bot-seconds is from 0, for no limit, to {_MOST_BOT_SECONDS}, not {seconds:g}")
    return seconds


def games_option(about: str, least: int = 1, most: int = MAX_GAMES) -> object:
    return typer.Option("--games", metavar="N", min=least, max=most, help=about)


class Spawns(StrEnum):
    SWAP = "swap"
    FIXED = "fixed"


SpawnsOption = Annotated[
    Spawns | None,
    typer.Option(
        "--spawns",
        case_sensitive=False,
        help="Whether the sides change places, or A stays on spawn 1.  [default: swap]",
    ),
]
GamesOption = Annotated[int, games_option("Battles for each figure.")]
SeedOption = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same battles.")]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, max=MAX_JOBS, help="Processes.  [default: the usable cores]"),
]
OutOption = Annotated[
    Path | None,
    typer.Option("--out", metavar="DIR", help="Write the report, CSV and replays here, or resume its run."),
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
BotOption = Annotated[
    str, typer.Option("--bot", metavar="BOT", callback=check_habits, help="The bot that plays both sides.")
]
BotAOption = Annotated[
    str, typer.Option("--bot-a", metavar="BOT", callback=check_habits, help="The bot that plays A.")
]
BotBOption = Annotated[
    str, typer.Option("--bot-b", metavar="BOT", callback=check_habits, help="The bot that plays B.")
]
BotSecondsOption = Annotated[
    float,
    typer.Option(
        "--bot-seconds",
        metavar="SECONDS",
        callback=_check_bot_seconds,
        help="How long a py: bot may take to load, or over one choice. 0 is no limit.",
    ),
]
SquadAOption = Annotated[
    str, typer.Option("--a", metavar="SQUAD", help="A built-in squad's name, or a file.")
]
SquadBOption = Annotated[str, typer.Option("--b", metavar="SQUAD", help="Its opponent.")]
SquadsOption = Annotated[
    list[str] | None,
    typer.Option("--squad", metavar="SQUAD", help="May be repeated.  [default: every shipped squad]"),
]
RivalsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--squad", metavar="SQUAD", help="A rival. May be repeated.  [default: every shipped squad]"
    ),
]
MapsOption = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="MAP", help="May be repeated.  [default: every shipped map]"),
]


@dataclass
class Experiment:
    """One command's run, from loading its maps to its exit status."""

    overrides: list[str] | None
    jobs: int | None
    bot_seconds: float
    scheduler: str | None
    out: Path | None
    as_json: bool

    def __post_init__(self) -> None:
        self._pictures: dict[Board, MapPicture] = {}
        self.marked: list[Marks] = []

    def mark(self, library: "Library", squads: Iterable["Squad"]) -> None:
        """Note those that are not stock or not legal, for the answer and the report."""
        for marks in map(library.marks, squads):
            if marks.label and all(
                (marks.name, marks.label) != (each.name, each.label) for each in self.marked
            ):
                self.marked.append(marks)

    def arena(self, library: "Library", reference: str) -> "Arena":
        path, loaded = library.map_path(reference), library.map(reference)
        for warning in loaded.warnings:
            warn(warning)
        return self.arena_of(library, path, loaded)

    def arena_of(self, library: "Library", path: Path, loaded: "LoadedMap") -> "Arena":
        from dicemech.game.lab.batch import Arena

        arena = Arena(
            loaded.board, path.stem if library.edition.maps.is_built_in(path) else str(path.resolve())
        )
        self._pictures[arena.board] = loaded.picture
        return arena

    def field(
        self,
        library: "Library",
        squads: Sequence[str] | None,
        maps: Sequence[str] | None,
        bot: str,
        games: int,
        seed: int,
        priced: Sequence[str] = (),
        also: Sequence[str] = (),
    ) -> "Field":
        """Where none are named, every shipped squad and map. `also` are other squads that will play."""
        from dicemech.game.lab.field import Field

        squads = squads or [path.stem for path in library.edition.squads.shipped_files()]
        stored = self._stored_batches()
        maps = maps or _shipped_maps(library, stored)
        fielded = dict.fromkeys(map(library.squad, squads))
        self.mark(library, fielded)
        library.warn(*library.idle_changes([*squads, *also], priced))
        arenas = dict.fromkeys(self.arena(library, reference) for reference in maps)
        return Field(
            library.ruleset,
            tuple(fielded),
            tuple(arenas),
            bot,
            games,
            seed,
            scenarios=lambda: list(self._shipped_scenarios(library)),
            resumes_duels=bool(stored) and all(batch.paired for batch in stored),
            stored_labels=frozenset(batch.label for batch in stored),
            warn=warn,
        )

    def _stored_batches(self) -> Sequence["Batch"]:
        """Of any run in the folder. What is wrong with a folder is told when it is opened."""
        from dicemech.game.lab.plan_file import read_plan

        with suppress(InputError):
            return read_plan(self.out).batches if self.out else ()
        return ()

    def _shipped_scenarios(self, library: "Library") -> Iterator["Stage"]:
        from dicemech.game.content.scenarios import load_scenario
        from dicemech.game.content.search_path import SCENARIOS
        from dicemech.game.lab.field import Stage

        for path in SCENARIOS.shipped_files():
            try:
                loaded = load_scenario(library, path)
            except InputError:
                warn(
                    f"the scenario {path.stem} is left out, as it does not load under these rules: "
                    f"`dicemech sim --scenario {path.stem}` with the same --rules and --set says why"
                )
            else:
                arena = self.arena_of(library, loaded.map_path, loaded.map)
                yield Stage(path.stem, loaded.setup, arena.reference, loaded.competitive)

    @contextmanager
    def bench(
        self,
        bots: tuple[str, ...],
        games: int,
        check: Callable[["Workers"], None],
        *,
        exact: bool = True,
        noun: str = "battles",
    ) -> Iterator["Bench"]:
        """Workers for so many games, or unless `exact` at most so many. `check` comes before them."""
        from dicemech.game.lab.bench import Bench
        from dicemech.game.lab.plan import time_limit
        from dicemech.game.lab.workers import local_workers, usable_cores

        limit = time_limit(bots, self.bot_seconds)
        tasks = (games + 1) // 2 if noun == "battles" else games
        jobs = min(self.jobs or usable_cores(), tasks) if self.scheduler is None else 1
        with ExitStack() as stack:
            workers = local = stack.enter_context(local_workers(jobs, limit))
            check(local)
            if self.scheduler is not None:
                from dicemech.game.lab.cluster import dask_workers

                workers = stack.enter_context(dask_workers(self.scheduler, bots, limit, warn))
            try:
                with showing(games, noun, exact) as progress:
                    yield Bench(local, workers, progress, warn)
            except KeyboardInterrupt:
                if self.out:
                    complain("Stopped. Run the same command again to carry on.")
                raise

    def run(self, plan: "Plan", read: Callable[[Sequence["Tally"]], "Findings"]) -> None:
        """Play the plan, write the folder's files, give the answer, and exit with 1 if any battle raised."""
        from msgspec.structs import replace

        from dicemech.game.lab.plan import OtherRunError

        plan, findings = replace(plan, marked=plan.marked or tuple(self.marked)), None
        # Whoever reads the answer finds the folder whole. If writing it fails, the answer stands.
        try:
            with self.bench(plan.bots, plan.games, plan.check, exact=plan.stop_margin is None) as bench:
                tallies = bench.play(plan, self.out)
                findings = replace(read(tallies), marked=plan.marked)
                if self.out:
                    self.publish(bench, self.out, plan, tallies, findings)
        except OtherRunError as error:
            offer = f"dicemech balance rerun {shell_word(str(self.out))} --out NEW"
            raise InputError(f"{error}, or play its stored plan afresh with: {offer}") from None
        finally:
            if findings:
                self.show(plan, findings)
        self.conclude(
            sum(tally.errors for tally in tallies),
            [failure for tally in tallies for failure in tally.failures],
        )

    def publish(
        self, bench: "Bench", out: Path, plan: "Plan", tallies: Sequence["Tally"], findings: "Findings"
    ) -> None:
        from dicemech.game.lab.report import publish

        publish(out, plan, tallies, findings, self.overrides or (), self._backdrop, bench.local, warn)

    def show(self, plan: "Plan", findings: "Findings") -> None:
        import msgspec

        from .findings import show

        if self.as_json:
            print_json(msgspec.to_builtins(findings))
        else:
            show(plan, findings)
        for warning in findings.warnings:
            warn(warning)

    def conclude(self, errors: int, failures: Sequence[object], noun: str = "battles") -> None:
        """Say where the report is, and exit with 1 if any battle raised."""
        if not self.as_json:
            say(
                f"Report: {self.out / 'report.html'}"
                if self.out
                else "Add --out DIR for a report and replays."
            )
        if errors:
            complain(f"Error: {errors:,} of the {noun} raised an error.")
            for failure in failures[:_FAILURES_SHOWN]:
                complain(f"  {failure}")
            raise typer.Exit(1)

    def _backdrop(self, arena: "Arena", cell_size: int) -> bytes:
        """The map in its own art, as a PNG."""
        import io

        import pygame

        from dicemech.game.ui.art.terrain import stored_picture
        from dicemech.game.ui.art.tiles import TilePainter

        surface = pygame.Surface((arena.board.width * cell_size, arena.board.height * cell_size), depth=32)
        picture = self._pictures.get(arena.board) or stored_picture(arena.board, arena.reference)
        TilePainter(picture).paint(surface, (0, 0), cell_size)
        image = io.BytesIO()
        pygame.image.save(surface, image, "map.png")
        return image.getvalue()


def _shipped_maps(library: "Library", stored: Sequence["Batch"]) -> list[str]:
    """Classic, and a stored run over the maps that it has, take no later ones."""
    from dicemech.game.content.search_path import CLASSIC, files_in

    first = [path.stem for path in files_in(CLASSIC.maps.shipped, CLASSIC.maps.endings)]
    if library.edition is CLASSIC or {batch.arena.board.name for batch in stored} == set(first):
        return first
    return [path.stem for path in library.edition.maps.shipped_files()]


def chosen(wanted: Iterable[str] | None, known: Iterable[str], noun: str) -> list[str]:
    """What `--only` names, by commas or by repeating it. Without it, everything."""
    from dicemech.game.names import match, unknown

    choices = list(known)
    names = [name.strip() for text in wanted or () for name in text.split(",") if name.strip()]
    for name in names:
        if match(name, choices) is None:
            raise InputError(f"--only: {unknown(noun, name, choices)}")
    found = {match(name, choices) for name in names}
    return [choice for choice in choices if choice in found or not names]
