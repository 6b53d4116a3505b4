"""What `dicemech check` shows for each kind of file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dicemech.game.battle.board import Board, Terrain
from dicemech.game.content.file_type import Kind
from dicemech.game.content.library import Library
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.narration.prices import surcharges

from .describe import Json, mech_json, piece_json, print_mech, rules_json, settings, squad_json
from .describe_scenario import print_scenario, scenario_json
from .output import print_table, say, warn
from .pack import pack_json, print_pack

_SYMBOLS: dict[Terrain, str] = {
    "open": ".",
    "rough": ",",
    "cover": "c",
    "wall": "#",
    "water": "~",
    "high": "^",
    "hazard": "!",
}


@dataclass(frozen=True)
class Reading:
    document: Json
    show: Callable[[], None]


def _map(path: Path, library: Library) -> Reading:
    loaded = library.map(path)
    board = loaded.board
    for warning in loaded.warnings:
        warn(warning)

    def cells(found: tuple[int, ...]) -> list[tuple[int, int]]:
        return sorted(board.xy(cell) for cell in found)

    def show() -> None:
        say(f"{loaded.title}: a {board.width}x{board.height} map for up to {len(board.spawns)} sides.\n")
        _print_board(board)
        say()
        for spawn in board.spawns:
            say(f"Spawn {spawn.side} has room for {_count(len(spawn.cells), 'mech')}.")
        say(f"The zone has {_count(len(board.zone), 'cell')}." if board.zone else "There is no zone.")
        if board.cracked:
            say(f"It has {_count(len(board.cracked), 'cracked wall')}.")

    document = {
        "width": board.width,
        "height": board.height,
        "terrain": [board.terrain[y * board.width : (y + 1) * board.width] for y in range(board.height)],
        "spawns": {str(spawn.side): cells(spawn.cells) for spawn in board.spawns},
        "zone": cells(board.zone),
        "cracked": cells(board.cracked),
    }
    return Reading(document, show)


def _print_board(board: Board) -> None:
    marks = dict.fromkeys(board.zone, "z") | dict.fromkeys(board.cracked, "x")
    marks |= {cell: str(spawn.side) for spawn in board.spawns for cell in spawn.cells}
    for y in range(board.height):
        row = (board.cell(x, y) for x in range(board.width))
        say("".join(_SYMBOLS[board.terrain[cell]] + marks.get(cell, " ") for cell in row).rstrip())
    legend = [f"{symbol} {terrain}" for terrain, symbol in _SYMBOLS.items() if terrain in board.terrain]
    if board.cracked:
        legend.append("x cracked")
    say("\n" + "   ".join([*legend, "1-4 spawn", "z zone"]))


def _squad(path: Path, library: Library) -> Reading:
    squad, ruleset = library.squad(path), library.ruleset
    marks = library.marks(squad)

    def show() -> None:
        size = _count(len(squad.mechs), "mech")
        say(f"{squad.name}: a squad of {size}, for {ruleset.squad_cost(squad)} points of {ruleset.budget}.")
        for each in surcharges(squad.mechs, ruleset):
            say(f"That includes {each.points} for {each.name}.")
        say(f"It is {marks.label}:" if marks.label else "It is stock and legal.")
        for reason in marks.reasons:
            say(f"  {reason}")
        for design in squad.mechs:
            say()
            print_mech(design, ruleset)

    return Reading(squad_json(squad, ruleset, marks), show)


def _mech(path: Path, library: Library) -> Reading:
    design = library.mech(path)
    return Reading(mech_json(design, library.ruleset), lambda: print_mech(design, library.ruleset))


def _rules(_: Path, library: Library) -> Reading:
    """The library was opened with this ruleset."""
    values = rules_json(library.ruleset)
    changes = _changed_pieces(library)
    # Loading them warns of the squads that these rules put over a limit.
    library.list_squads()

    def show() -> None:
        say(f"{library.ruleset.name}: a ruleset.\n")
        standard = dict(settings(rules_json(Library.open().ruleset)))
        rows = [
            (key, value, "" if value == standard[key] else standard[key])
            for key, value in settings(values)
            if key != "name"
        ]
        print_table(("Key", "Value", "Standard, where it differs"), [*rows, *settings(changes)])

    return Reading({**values, "changes": changes}, show)


def _changed_pieces(library: Library) -> Json:
    """The figures that differ from the shipped ones, by section and key."""
    ruleset = library.ruleset
    changes: Json = {}
    for heading, section in library.catalogue.sections.items():
        shipped = library.installed.shipped.sections[heading].pieces
        for key, piece in section.pieces.items():
            before = piece_json(shipped[key], ruleset) if key in shipped else {}
            for figure, value in piece_json(piece, ruleset).items():
                if figure != "points" and value != before.get(figure):
                    changes.setdefault(heading, {}).setdefault(key, {})[figure] = value
    return changes


def _parts(path: Path, library: Library) -> Reading:
    added = library.installed.added_by(path)
    library.warn(*added.warnings)
    document = {
        heading: {key: piece_json(piece, library.ruleset) for key, piece in section.pieces.items()}
        for heading, section in added.sections.items()
    }
    return Reading(document, lambda: print_table(("Key", "Value"), settings(document)))


def _scenario(path: Path, library: Library) -> Reading:
    loaded = load_scenario(library, path)
    library.warn(*loaded.warnings)
    return Reading(scenario_json(loaded), lambda: print_scenario(loaded))


def _campaign(path: Path, library: Library) -> Reading:
    from dicemech.game.campaign import load_campaign

    from .describe_campaign import campaign_json, print_campaign

    campaign = load_campaign(library, path)
    return Reading(campaign_json(campaign), lambda: print_campaign(campaign))


def _campaign_save(path: Path, _: Library) -> Reading:
    from dicemech.game.campaign.save_file import decode_progress, read_bytes

    from .describe_campaign import print_progress, progress_json

    progress = decode_progress(read_bytes(path), path)
    return Reading(progress_json(progress), lambda: print_progress(progress))


def _save(path: Path, _: Library) -> Reading:
    from dicemech.game.content.saves import load_save, verify_save

    save = load_save(path)
    verify_save(save, path)
    record, setup = save.record, save.record.setup
    turn = record.snapshot.turn
    outcome = turn.outcome
    sides = [
        {"name": side.name, "player": seat, "squad": side.squad.name}
        for side, seat in zip(setup.sides, save.seats, strict=True)
    ]

    def show() -> None:
        say(f"A battle on {setup.board.name} under {setup.ruleset.name} rules, seed {record.seed}.\n")
        print_table(("Side", "Player", "Squad"), [list(side.values()) for side in sides])
        if outcome is None:
            say(f"\nIt is round {turn.round}, and {setup.sides[turn.to_act].name} is to play.")
        else:
            result = "A draw" if outcome.winner is None else f"{setup.sides[outcome.winner].name} won"
            say(f"\n{result} in round {turn.round} ({outcome.ending.replace('_', ' ')}).")

    document = {
        "map": setup.board.name,
        "rules": setup.ruleset.name,
        "seed": record.seed,
        "sides": sides,
        "round": turn.round,
        "finished": outcome is not None,
    }
    return Reading(document, show)


def _pack(path: Path, _: Library) -> Reading:
    from dicemech.game.packs import check_pack

    pack = check_pack(path)
    for warning in pack.warnings:
        warn(warning)
    return Reading(pack_json(pack), lambda: print_pack(pack))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


READERS: dict[Kind, Callable[[Path, Library], Reading]] = {
    "map": _map,
    "squad": _squad,
    "mech": _mech,
    "rules": _rules,
    "parts": _parts,
    "save": _save,
    "scenario": _scenario,
    "campaign": _campaign,
    "campaign save": _campaign_save,
    "pack": _pack,
}
