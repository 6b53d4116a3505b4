"""`balance search` and `balance tune`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_RULES
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_KEPT_SQUADS, MAX_SEARCH_GAMES, MIN_SEARCH_GAMES, MIN_TUNE_GAMES

from .experiment import (
    BOT_SECONDS,
    DEFAULT_BOT,
    BotOption,
    BotSecondsOption,
    Experiment,
    JobsOption,
    MapsOption,
    RivalsOption,
    SchedulerOption,
    SeedOption,
    games_option,
)
from .options import JsonOption, RulesOption, SetOption, open_library
from .output import warn

if TYPE_CHECKING:
    from dicemech.game.content.library import Library
    from dicemech.game.lab.bench import Bench
    from dicemech.game.lab.findings import Findings
    from dicemech.game.lab.search.pairs import Finished
    from dicemech.game.lab.search.space import PieceKey, Space
    from dicemech.game.lab.search.spec import SearchSpec

FolderOption = Annotated[
    Path,
    typer.Option("--out", metavar="DIR", help="Write the results and the report here, or resume its run."),
]
StartsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--start", metavar="SQUAD", help="A squad to improve on, besides the rivals. May be repeated."
    ),
]


def search(
    out: FolderOption,
    using: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", help="Parts, items or abilities that every squad must have."),
    ] = None,
    mechs: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only squads of so many.")] = None,
    starts: StartsOption = None,
    keep: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_KEPT_SQUADS, help="The most kinds of squad to return.")
    ] = 6,
    each_piece: Annotated[
        bool, typer.Option("--each-piece", help="Also find the best squad with each part, item and ability.")
    ] = False,
    rivals: RivalsOption = None,
    maps: MapsOption = None,
    bot: BotOption = DEFAULT_BOT,
    games: Annotated[
        int, games_option("The most battles in all.", MIN_SEARCH_GAMES, MAX_SEARCH_GAMES)
    ] = 12_000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Look through all that the hangar can build for the strongest squads."""
    from dataclasses import replace

    from dicemech.game.lab.search.run import search as run_search

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, [*(rivals or ()), *(starts or ())])
    spec = _spec(experiment, library, starts or (), rivals, maps, bot, games, seed)
    wanted = _named_pieces(spec.space, using, "--using")
    spec = replace(spec, using=wanted, mechs=mechs, keep=keep, each_piece=each_piece)
    _run(experiment, spec, out, lambda bench: run_search(spec, bench, out))


def tune(
    out: FolderOption,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...",
            help="The prices that may change: dice, parts, items, abilities, or single ones.",
        ),
    ] = None,
    target: Annotated[
        int, typer.Option(metavar="PERCENT", min=50, max=99, help="The most that any squad should score.")
    ] = 62,
    starts: StartsOption = None,
    rivals: RivalsOption = None,
    maps: MapsOption = None,
    bot: BotOption = DEFAULT_BOT,
    games: Annotated[
        int, games_option("The most battles in all.", MIN_TUNE_GAMES, MAX_SEARCH_GAMES)
    ] = 40_000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search and reprice in turn, and write a ruleset under which no squad found is too strong."""
    from dicemech.game.lab.tune.run import tune as run_tune

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, [*(rivals or ()), *(starts or ())])
    spec = _spec(experiment, library, starts or (), rivals, maps, bot, games, seed)
    free = _named_pieces(spec.space, only, "--only", headings=True)
    _run(experiment, spec, out, lambda bench: run_tune(spec, free, target / 100, bench, out))


def _spec(
    experiment: Experiment,
    library: "Library",
    starts: Sequence[str],
    rivals: Sequence[str] | None,
    maps: Sequence[str] | None,
    bot: str,
    games: int,
    seed: int,
) -> "SearchSpec":
    """The new pieces that a squad's file defines are on offer too."""
    from dicemech.game.lab.search.space import Space
    from dicemech.game.lab.search.spec import SearchSpec

    catalogue = library.catalogue.copy()
    for each in library.priceable([*starts, *(rivals or ())]):
        catalogue.sections[each.heading].pieces.setdefault(each.key, each.piece)
    space = Space(library.ruleset, catalogue)
    field = experiment.field(
        library, rivals, maps, bot, games, seed, ["dice", *(key for _, key in space.pieces)]
    )
    lineups = []
    for name in starts:
        if lineup := space.lineup(library.draft(library.edition.squads.find(name))):
            lineups.append(lineup)
        else:
            warn(f"--start {name} does nothing: it changes a piece of the ruleset. Change that with --set")
    lineups += filter(None, map(space.lineup, field.squads))
    return SearchSpec(space, field, library.installed, lineups)


def _run(
    experiment: Experiment, spec: "SearchSpec", out: Path, study: Callable[["Bench"], "Finished[Findings]"]
) -> None:
    from msgspec.structs import replace

    done = findings = None
    # Whoever reads the answer finds the folder whole. If writing it fails, the answer stands.
    try:
        with experiment.bench((spec.field.bot,), spec.field.games, spec.check, exact=False) as bench:
            done = study(bench)
            findings = replace(done.findings, marked=tuple(experiment.marked))
            experiment.publish(bench, out, done.plan, done.tallies, findings)
    finally:
        if done and findings:
            experiment.show(done.plan, findings)
    experiment.conclude(findings.errors, done.failures)


def _named_pieces(
    space: "Space", typed: Sequence[str] | None, flag: str, *, headings: bool = False
) -> list["PieceKey"]:
    """By commas, or by repeating the flag. `parts.NAME` tells a part from an item of that name."""
    from dicemech.game.lab.search.space import PieceKey
    from dicemech.game.names import quoted, unknown

    found: list[PieceKey] = []
    sections = space.catalogue.sections
    for name in (name.strip() for text in typed or () for name in text.split(",") if name.strip()):
        whole = [each for each in space.pieces if headings and each.heading == name.lower()]
        if whole or (whole := [each for each in space.pieces if each == ("dice", name.lower())]):
            found += whole
            continue
        first, _, rest = name.partition(".")
        places = {first: rest} if first in sections and rest else dict.fromkeys(sections, name)
        known = [PieceKey(each, key) for each, text in places.items() if (key := sections[each].key(text))]
        if not known:
            raise InputError(f"{flag}: {unknown('piece', name, (key for _, key in space.pieces))}")
        if not (offered := [each for each in known if each in space.pieces]):
            raise InputError(f"{flag}: {quoted(name)} is retired, or switched off in these rules")
        found.append(offered[0])
    return list(dict.fromkeys(found))
