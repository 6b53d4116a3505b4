"""The tables and JSON of `dicemech list`. A `name` is always what the other commands take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from inspect import getdoc
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Design, Part, Squad
from dicemech.game.battle.tagged import tag_of
from dicemech.game.content.library import Entry, Library
from dicemech.game.content.pack_folders import packs_folder
from dicemech.game.content.scenarios import LoadedScenario, list_scenarios
from dicemech.game.content.search_path import (
    CAMPAIGNS,
    MAPS,
    MECHS,
    RULESETS,
    SCENARIOS,
    SQUADS,
    SearchPath,
    parts_folder,
)
from dicemech.game.narration.jobs import job

from .describe import Json, mech_json, piece_json, rules_json, squad_json
from .describe_scenario import scenario_json
from .pack import pack_json

if TYPE_CHECKING:
    from dicemech.game.content.tiled import LoadedMap

T = TypeVar("T")
Described = tuple[Json, Sequence[object]]  # for JSON, and for the table

_SWITCHES = ("pushing", "criticals", "help", "items", "pilots")


@dataclass
class Listing:
    headings: Sequence[str]
    folder: Path | None = None
    documents: list[Json] = field(default_factory=list)
    rows: list[Sequence[object]] = field(default_factory=list)

    def add(self, name: str, described: Described, **more: object) -> None:
        document, cells = described
        title = {"title": document.pop("name")} if "name" in document else {}
        self.documents.append({"name": name, **title, **more, **document})
        self.rows.append((name, *cells))

    def add_broken(self, entry: Entry[Any]) -> None:
        self.documents.append(
            {
                "name": entry.reference,
                "built_in": entry.built_in,
                "path": str(entry.path),
                "error": entry.problem,
                **_from(entry.pack),
            }
        )


def _from(pack: str) -> Json:
    return {"pack": pack} if pack else {}


def _files(
    search_path: SearchPath,
    entries: list[Entry[T]],
    headings: Sequence[str],
    describe: Callable[[T], Described],
) -> Listing:
    listing = Listing(("Name", *headings), search_path.user_folder)
    for entry in entries:
        if entry.value is None:
            listing.add_broken(entry)
        else:
            origin = {"built_in": entry.built_in, "path": str(entry.path), **_from(entry.pack)}
            listing.add(entry.reference, describe(entry.value), **origin)
    return listing


def _maps(library: Library) -> Listing:
    def describe(loaded: "LoadedMap") -> Described:
        board = loaded.board
        document = {
            "name": loaded.title,
            "description": loaded.description,
            "width": board.width,
            "height": board.height,
            "sides": len(board.spawns),
        }
        return document, (f"{board.width}x{board.height}", len(board.spawns), loaded.description)

    return _files(MAPS, library.list_maps(), ("Size", "Sides", "About"), describe)


def _squads(library: Library) -> Listing:
    def describe(squad: Squad) -> Described:
        marks = library.marks(squad)
        document = squad_json(squad, library.ruleset, marks)
        about = f"{marks.label.upper()}. {squad.flavour}" if marks.label else squad.flavour
        return document, (document["points"], ", ".join(mech.name for mech in squad.mechs), about)

    return _files(SQUADS, library.list_squads(), ("Points", "Mechs", "About"), describe)


def _mechs(library: Library) -> Listing:
    def describe(design: Design) -> Described:
        document = mech_json(design, library.ruleset)
        parts = ", ".join(part.name for part in design.parts.values())
        return document, (document["points"], parts, design.flavour)

    return _files(MECHS, library.list_mechs(), ("Points", "Parts", "About"), describe)


def _rules(library: Library) -> Listing:
    def describe(ruleset: Ruleset) -> Described:
        switches = ", ".join(switch for switch in _SWITCHES if getattr(ruleset, switch))
        return rules_json(ruleset), (ruleset.budget, switches or "none")

    return _files(RULESETS, library.list_rules(), ("Points", "Optional rules"), describe)


def _scenarios(library: Library) -> Listing:
    def describe(loaded: LoadedScenario) -> Described:
        document = scenario_json(loaded)
        types = dict.fromkeys(objective["type"] for objective in document["objectives"])
        return document, (len(loaded.seats), ", ".join(types), loaded.scenario.briefing)

    return _files(SCENARIOS, list_scenarios(library), ("Sides", "Objectives", "About"), describe)


def _campaigns(library: Library) -> Listing:
    from dicemech.game.campaign import Campaign, list_campaigns

    from .describe_campaign import campaign_json

    def describe(campaign: Campaign) -> Described:
        return campaign_json(campaign), (len(campaign.stages), campaign.briefing)

    return _files(CAMPAIGNS, list_campaigns(library), ("Stages", "About"), describe)


def _pieces(library: Library, heading: str, columns: Sequence[str]) -> Listing:
    listing = Listing(("Name", "Points", *columns), parts_folder())
    section = library.catalogue.sections[heading]
    for key, piece in section.pieces.items():
        document = piece_json(piece, library.ruleset)
        cells: tuple[str, ...]
        if isinstance(piece, Part):
            cells = (piece.kind, str(piece.chain), job(piece, library.ruleset))
        else:
            about = f"Retired. {piece.flavour}" if piece.retired else piece.flavour
            cells = (" + ".join(piece.fits), ", ".join(map(tag_of, piece.effects)), about)
        built_in = key in library.installed.shipped.sections[heading].pieces
        pack = _from(section.pack_of(key))
        listing.add(
            section.short_key(key), (document, (document["points"], *cells)), built_in=built_in, **pack
        )
    for entry in library.part_files:
        if entry.problem:
            listing.add_broken(entry)
    return listing


def _packs(_: Library) -> Listing:
    from dicemech.game.packs import list_packs

    listing = Listing(("Name", "Version", "Author", "Holds", "About"), packs_folder())
    for entry in list_packs():
        if pack := entry.value:
            document, about = pack_json(pack), pack.manifest
            del document["name"]
            cells = (about.version, about.author, pack.summary, about.description)
            listing.add(entry.name, (document, cells), built_in=False, path=str(entry.path))
        else:
            listing.add_broken(entry)
    return listing


def _bots(_: Library) -> Listing:
    from dicemech.game.bots import BOTS

    listing = Listing(("Name", "About", "Options"))
    for name, bot in BOTS.items():
        about = (getdoc(bot) or "").partition("\n")[0]
        options = {option: list(values or ()) for option, values in bot.options.items()}
        usage = " ".join(f"{option}={'|'.join(values) or 'N'}" for option, values in options.items())
        listing.add(name, ({"description": about, "options": options}, (about, usage)), built_in=True)
    return listing


LISTINGS: dict[str, Callable[[Library], Listing]] = {
    "maps": _maps,
    "squads": _squads,
    "mechs": _mechs,
    "parts": lambda library: _pieces(library, "parts", ("Kind", "Chain", "What it does")),
    "items": lambda library: _pieces(library, "items", ("Fits", "Adds", "About")),
    "abilities": lambda library: _pieces(library, "abilities", ("Fits", "Adds", "About")),
    "bots": _bots,
    "rules": _rules,
    "scenarios": _scenarios,
    "campaigns": _campaigns,
    "packs": _packs,
}
