"""Reading squad and mech files."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import structs

from dicemech.game.battle.squad import STATS, Design, Part, PartKind, Pilot, Slot, Squad
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_MECHS_A_SIDE, MAX_PERKS
from dicemech.game.names import match, shortened, title_of
from dicemech.rules import Chain

from .catalogue import Catalogue, Piece, Section
from .document import Mistakes, Table, TooManyMistakes, check_extends, known_keys, read_toml
from .fields import Unreadable, described, read_die, read_list, take_text
from .installed import seen_by
from .search_path import SearchPath
from .squad_checks import fits_slot, layout_defects

MAIN_SLOTS: dict[Slot, PartKind] = {
    "core": "core",
    "left_arm": "weapon",
    "right_arm": "weapon",
    "mobility": "mobility",
}
_SQUAD_KEYS = ("name", "flavour", "mechs", "format", "parts")
_MECH_KEYS = ("name", "flavour", "extends", *MAIN_SLOTS, "extras", "items", "pilot")
_PILOT_KEYS = ("name", *STATS, "abilities")


@dataclass(frozen=True)
class SquadReader:
    """Reads what it can and notes the rest, so its results are sound only if there are no mistakes."""

    catalogue: Catalogue
    mechs: SearchPath
    # Lays the user's `--set` over a catalogue that a file has added to.
    overridden: Callable[[Catalogue], Catalogue]
    inside: tuple[Path, ...] = ()  # the files being read, outermost first
    entered: list[Catalogue] = field(default_factory=list)  # as each file that was read saw it
    _named: dict[Path, Design | None] = field(default_factory=dict)

    def squad_file(self, path: Path, mistakes: Mistakes) -> tuple[Squad, int]:
        """The squad, and how many mechs the file lists, readable or not."""
        table = read_toml(path)
        reader = self.entering(path, table, mistakes)
        table = known_keys(table, _SQUAD_KEYS, mistakes)
        name = _take_name(table, mistakes) or title_of(path.stem)
        flavour = take_text(table, "flavour", mistakes) or ""
        entries = read_list(table.get("mechs", []))
        if not entries:
            mistakes.add('it has no mechs; list them, as in mechs = ["warden", "duellist"]')
        if len(entries) > MAX_MECHS_A_SIDE:
            mistakes.add(f"{len(entries)} mechs is more than the limit of {MAX_MECHS_A_SIDE}")
            entries = []
        return Squad(name, reader.designs(entries, mistakes), flavour), len(entries)

    def mech_file(self, path: Path, mistakes: Mistakes) -> Design | None:
        table = read_toml(path)
        return self.entering(path, table, mistakes)._mech(table, title_of(path.stem), mistakes)

    def entering(self, path: Path, table: Table, mistakes: Mistakes) -> "SquadReader":
        catalogue = self.overridden(seen_by(path, self.catalogue).with_definitions(table, mistakes))
        self.entered.append(catalogue)
        return SquadReader(catalogue, self.mechs, self.overridden, (*self.inside, path), self.entered)

    def designs(self, entries: list[object], mistakes: Mistakes) -> tuple[Design, ...]:
        designs = []
        seen: Counter[str] = Counter()
        for number, entry in enumerate(entries, 1):
            place = mistakes.at(f"mech {number}")
            design = None
            if isinstance(entry, str):
                design = self._named_mech(entry, place)
            elif isinstance(entry, dict):
                name = entry.get(match("name", entry) or "name")
                if isinstance(name, str):
                    place = mistakes.at(f"mech {number} ({shortened(name)})")
                design = self._mech(entry, f"Mech {number}", place)
            else:
                place.add(f"needs a mech's name or a table, not {described(entry)}")
            if design is None:
                continue
            seen[design.name] += 1
            if isinstance(entry, str) and seen[design.name] > 1:
                design = structs.replace(design, name=f"{design.name} {seen[design.name]}")
            designs.append(design)
        return tuple(designs)

    def _named_mech(self, reference: str, mistakes: Mistakes) -> Design | None:
        try:
            path = self.mechs.find(reference, beside=self.inside[-1].parent, reading=self.inside)
            check_extends(path, self.inside)
            if path not in self._named:
                self._named[path] = self.mech_file(path, mistakes.at(path.name))
            return self._named[path]
        except TooManyMistakes:
            raise
        except InputError as error:
            mistakes.add(str(error))
            return None

    def _mech(self, table: Table, unnamed: str, mistakes: Mistakes) -> Design | None:
        table = known_keys(table, _MECH_KEYS, mistakes)
        parent = take_text(table, "extends", mistakes)
        base = None if parent is None else self._named_mech(parent, mistakes)
        if parent is not None and base is None:
            return None
        fields: dict[str, Any] = structs.asdict(base) if base else {"name": unnamed, "pilot": Pilot("Pilot")}
        if name := _take_name(table, mistakes):
            fields["name"] = name
        if (flavour := take_text(table, "flavour", mistakes)) is not None:
            fields["flavour"] = flavour
        for slot in MAIN_SLOTS:
            if slot in table or base is None:
                fields[slot] = self._main_part(table.get(slot), slot, mistakes)
        if "extras" in table:
            fields["extras"] = _read_pieces(table["extras"], self.catalogue.parts, mistakes.at("extras"))
        if "items" in table:
            fields["items"] = _read_pieces(table["items"], self.catalogue.items, mistakes.at("items"))
        if "pilot" in table:
            fields["pilot"] = self._pilot(table["pilot"], fields["pilot"], mistakes.at("pilot"))
        design = Design(**fields)
        mistakes.add(*layout_defects(design))
        return design

    def _main_part(self, value: object, slot: Slot, mistakes: Mistakes) -> Part:
        if value is None:
            mistakes.add(f"it has no {slot}; every mech needs {', '.join(MAIN_SLOTS)}")
        else:
            before = len(mistakes.found)
            part = self.catalogue.parts.read(value, mistakes.at(slot))
            # What could not be read may be of the wrong kind only for that reason.
            if part.chain and (fits_slot(part, slot) or len(mistakes.found) == before):
                return part
        return Part(slot, MAIN_SLOTS[slot], Chain())

    def _pilot(self, value: object, base: Pilot, mistakes: Mistakes) -> Pilot:
        if not isinstance(value, dict):
            mistakes.add(f"needs a table of {', '.join(_PILOT_KEYS)}, not {described(value)}")
            return base
        table = known_keys(value, _PILOT_KEYS, mistakes, outer=_MECH_KEYS)
        strength, dexterity, will = (
            _read_stat(table.get(stat, die), mistakes.at(stat))
            for stat, die in zip(STATS, base.stats, strict=True)
        )
        abilities = base.abilities
        if "abilities" in table:
            abilities = _read_pieces(table["abilities"], self.catalogue.abilities, mistakes.at("abilities"))
        return Pilot(_take_name(table, mistakes) or base.name, (strength, dexterity, will), abilities)


def _take_name(table: Table, mistakes: Mistakes) -> str | None:
    name = take_text(table, "name", mistakes)
    return name if name and name.strip() else None


def _read_stat(value: object, mistakes: Mistakes) -> int:
    try:
        return read_die(value)
    except Unreadable as error:
        mistakes.add(str(error))
        return 0


def _read_pieces(value: object, section: Section[Piece], mistakes: Mistakes) -> tuple[Piece, ...]:
    entries = read_list(value)
    if len(entries) > MAX_PERKS:
        mistakes.add(f"too many: {len(entries)} is more than the limit of {MAX_PERKS}")
        return ()
    return tuple(section.read(entry, mistakes) for entry in entries)
