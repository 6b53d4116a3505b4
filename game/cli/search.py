"""`balance search`: its options, running it, and showing what it finds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_RULES
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_KEPT_SQUADS, MAX_SEARCH_GAMES, MIN_SEARCH_GAMES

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
    from dicemech.game.lab.search.space import Lineup, PieceKey, Space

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
    from msgspec.structs import replace

    from dicemech.game.lab.search.run import search as run_search
    from dicemech.game.lab.search.space import Space
    from dicemech.game.lab.search.spec import SearchSpec

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, [*(rivals or ()), *(starts or ())])
    space = Space(library.ruleset, library.catalogue)
    field = experiment.field(
        library, rivals, maps, bot, games, seed, ["dice", *(key for _, key in space.pieces)]
    )
    spec = SearchSpec(
        space,
        field,
        starts=[*starting_lineups(library, space, starts), *filter(None, map(space.lineup, field.squads))],
        using=named_pieces(space, using, "--using"),
        mechs=mechs,
        keep=keep,
        installed=library.installed.catalogue,
    )
    searched = findings = None
    try:
        with experiment.bench((bot,), games, spec.check) as bench:
            searched = run_search(spec, bench, out)
            findings = replace(searched.findings, marked=tuple(experiment.marked))
            experiment.publish(bench, out, searched.plan, searched.tallies, findings)
    finally:
        if searched and findings:
            experiment.show(searched.plan, findings)
    experiment.conclude(findings.errors, searched.failures)


def starting_lineups(library: "Library", space: "Space", names: Sequence[str] | None) -> Iterator["Lineup"]:
    """One that is over the budget is cut down to it."""
    for name in names or ():
        squad = library.draft(library.edition.squads.find(name))
        if lineup := space.lineup(squad):
            yield lineup
        else:
            warn(
                f"--start {name} does nothing: it has a piece that the hangar does not offer. "
                "Define that in a ruleset, or in the data folder's parts/"
            )


def named_pieces(space: "Space", typed: Sequence[str] | None, flag: str) -> list["PieceKey"]:
    """By commas, or by repeating the flag. `parts.NAME` tells a part from an item of that name."""
    from dicemech.game.lab.search.space import PieceKey
    from dicemech.game.names import quoted, unknown

    found: list[PieceKey] = []
    sections = space.catalogue.sections
    for name in (name.strip() for text in typed or () for name in text.split(",") if name.strip()):
        first, _, rest = name.partition(".")
        places = {first: rest} if first in sections and rest else dict.fromkeys(sections, name)
        known = [PieceKey(each, key) for each, text in places.items() if (key := sections[each].key(text))]
        if not known:
            raise InputError(f"{flag}: {unknown('piece', name, (key for _, key in space.pieces))}")
        if not (offered := [each for each in known if each in space.pieces]):
            raise InputError(f"{flag}: {quoted(name)} is retired, or switched off in these rules")
        found.append(offered[0])
    return list(dict.fromkeys(found))
