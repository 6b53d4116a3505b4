"""Everything a battle can be set up from, under one ruleset."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Ability, Design, Item, Part, Squad
from dicemech.game.errors import InputError
from dicemech.game.names import key_of, shortened

from .catalogue import Catalogue
from .defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from .document import Mistakes, read_toml
from .file_type import expecting
from .idle import switched_off, unused_rule
from .installed import Installed, changed_by
from .marks import Marks, Stock
from .overrides import Overrides
from .own_pieces import Listed, listed_pieces, own_pieces
from .rulesets import CLASSIC_RULES, STANDARD_RULES, read_ruleset
from .search_path import CLASSIC, RULESETS, Edition, Entry
from .squad_checks import budget_problems, build_problems, problems, size_problems
from .squads import SquadReader

if TYPE_CHECKING:
    from .tiled import LoadedMap

__all__ = ["DEFAULT_MAP", "DEFAULT_RULES", "DEFAULT_SQUAD", "Entry", "Library"]


@dataclass
class Library:
    """What ships, with the user's files and packs. Every method raises InputError for bad input."""

    ruleset: Ruleset
    catalogue: Catalogue
    installed: Installed
    _rules_path: Path
    _rules_as_written: Ruleset
    _catalogue_as_written: Catalogue
    _overrides: Overrides
    _warn: Callable[[str], None] | None
    warnings: list[str] = field(default_factory=list)
    stock_only: bool = False  # refuse a squad that is not stock, or not legal

    @classmethod
    def open(
        cls,
        rules: str | Path = DEFAULT_RULES,
        overrides: Iterable[str] = (),
        *,
        squads: Iterable[str | Path] = (),
        warn: Callable[[str], None] | None = None,
    ) -> "Library":
        """`overrides` are KEY=VALUE, and may also name the parts that the files of `squads` define.

        Each warning goes once to `warn`, and is kept in `warnings`.
        """
        path = RULESETS.find(rules)
        with expecting("rules", path):
            as_written, catalogue, installed = read_ruleset(path, Installed.read)
        mistakes = Mistakes("--set")
        changes = Overrides.parse(overrides, mistakes)
        ruleset = changes.ruleset(as_written, mistakes)
        paths = map(installed.edition.squads.find, squads)
        changes.check(_with_own_pieces(catalogue, paths) if changes.pieces else catalogue, mistakes)
        mistakes.refuse_if_any()
        library = cls(
            ruleset, changes.catalogue(catalogue), installed, path, as_written, catalogue, changes, warn
        )
        library.warn(*catalogue.warnings, *mistakes.warnings)
        return library

    @property
    def edition(self) -> Edition:
        return self.installed.edition

    @property
    def parts(self) -> dict[str, Part]:
        return self.catalogue.parts.pieces

    @property
    def items(self) -> dict[str, Item]:
        return self.catalogue.items.pieces

    @property
    def abilities(self) -> dict[str, Ability]:
        return self.catalogue.abilities.pieces

    @property
    def part_files(self) -> list[Entry[Catalogue]]:
        return self.installed.files

    @cached_property
    def mechs(self) -> dict[str, Design]:
        """Those that load, by key, or by path for a file whose name is taken."""
        return {
            key_of(entry.name) if entry.reference == entry.name else entry.reference: entry.value
            for entry in self._listed_mechs
            if entry.value
        }

    @property
    def reserves(self) -> tuple[Design, ...]:
        """The mechs that may join a squad to fill its budget. A pack's never join another's squad unasked."""
        return tuple(entry.value for entry in self._listed_mechs if entry.value and not entry.pack)

    @cached_property
    def _listed_mechs(self) -> list[Entry[Design]]:
        return self.list_mechs()

    def mech(self, name_or_path: str | Path) -> Design:
        path = self.edition.mechs.find(name_or_path)
        mistakes = Mistakes(str(path))
        design = self.reader.mech_file(path, mistakes)
        if design and not self.edition.mechs.is_built_in(path):
            mistakes.add(*build_problems(design, self.ruleset))
        mistakes.refuse_if_any()
        assert design is not None
        self.warn(*mistakes.warnings)
        return design

    def with_budget(self, budget: int) -> "Library":
        """For reading the squad of a side that has a budget of its own."""
        return replace(self, ruleset=structs.replace(self.ruleset, budget=budget))

    def reread(self) -> "Library":
        """With the packs and parts that are installed now."""
        _, catalogue, installed = read_ruleset(self._rules_path, Installed.read)
        changed = self._overrides.catalogue(catalogue)
        return replace(self, catalogue=changed, installed=installed, _catalogue_as_written=catalogue)

    def is_set(self, key: str) -> bool:
        """Whether `--set` gives this rule."""
        return key in self._overrides.rule_keys

    def squad(self, name_or_path: str | Path = DEFAULT_SQUAD) -> Squad:
        """One that breaks a limit only because the rules have changed is fielded anyway, with a warning."""
        path = self.edition.squads.find(name_or_path)
        with expecting("squad", path):
            squad, listed, mistakes = self._read_squad(path)
            if not listed:
                mistakes.refuse_if_any()
        excused = Mistakes(squad.name)
        released = cache(lambda: self._as_released(path) is not None)

        def note(problem: str, *place: str) -> None:
            if self.edition.squads.is_built_in(path):
                replace(excused, place=place).add(problem)
            elif released():
                replace(excused, place=place).add(
                    f"{problem} (it is legal under classic, and the game has changed since)"
                )
            else:
                replace(mistakes, place=place).add(problem)

        for problem in size_problems(listed, self.ruleset):
            note(problem)
        for design in squad.mechs:
            for problem in build_problems(design, self.ruleset):
                note(problem, shortened(design.name))
        for problem in budget_problems(squad, self.ruleset):
            (excused.add if self._affordable_before_changes(path) else note)(problem)
        mistakes.refuse_if_any()
        if self.stock_only and (marks := self.marks(squad)).label:
            raise InputError(f"{path}: only stock and legal squads may play, and {marks}")
        self.warn(*mistakes.warnings)
        self.warn(*(f"{squad.name} is fielded anyway, but: {problem}" for problem in excused.found))
        if self._overrides.pieces:
            as_set = self._overrides.catalogue(_with_own_pieces(self.catalogue, [path]))
            self.warn(*self._overrides.missed(squad, as_set))
        return squad

    def idle_changes(self, squads: Sequence[str | Path], priced: Collection[str] = ()) -> Iterator[str]:
        """A warning for each `--set` that does nothing when only these squads play.

        `priced` are the keys of pieces that are measured whether or not a squad has them, or "dice".
        """
        changes = self._overrides
        if not changes.values and not changes.pieces:
            return
        paths = [self.edition.squads.find(each) for each in squads]
        fielded, known = self._read_under(changes, paths)
        for key in changes.rule_keys:
            if why := switched_off(key, self.ruleset) or (None if priced else unused_rule(key, fielded)):
                yield f"--set {key} does nothing: {why}"
        for (heading, name), figures in changes.pieces.items():
            why = switched_off(f"{heading}.{name}", self.ruleset)
            if not why and not any(each.sections[heading].key(name) in priced for each in known):
                # Another change may hold only together with this one.
                with suppress(InputError):
                    unchanged, known_before = self._read_under(changes.without(heading, name), paths)
                    if unchanged == fielded and known_before != known:
                        why = (
                            f"it changes no {self.catalogue.sections[heading].noun} that a squad here carries"
                        )
            if why:
                yield from (f"--set {heading}.{name}.{figure} does nothing: {why}" for figure in figures)

    def priceable(self, squads: Iterable[str | Path]) -> list[Listed]:
        """The library's pieces, then those that these squads and their mechs add, change or name anew."""
        found = {(each.key, each.piece): each for each in listed_pieces(self.catalogue)}
        for reference in squads:
            (squad,), catalogues = self._read_under(self._overrides, [self.edition.squads.find(reference)])
            for each in own_pieces(squad, catalogues):
                found.setdefault((each.key, each.piece), each)
        return list(found.values())

    def draft(self, path: Path) -> Squad:
        """A squad to edit, which may break the ruleset's limits on building."""
        squad, _, mistakes = self._read_squad(path)
        mistakes.refuse_if_any()
        return squad

    def marks(self, built: Squad | Design) -> Marks:
        return self._stock.marks(built, self.ruleset)

    @cached_property
    def _stock(self) -> Stock:
        return Stock(self.catalogue, self.installed)

    def map_path(self, name_or_path: str | Path = DEFAULT_MAP) -> Path:
        return self.edition.maps.find(name_or_path)

    def map(self, name_or_path: str | Path = DEFAULT_MAP) -> "LoadedMap":
        from .tiled import load_map  # slow to import, and most commands need no map

        path = self.map_path(name_or_path)
        with expecting("map", path):
            return load_map(path)

    def list_maps(self) -> list[Entry["LoadedMap"]]:
        return self.edition.maps.entries(self.map)

    def list_squads(self) -> list[Entry[Squad]]:
        return self.edition.squads.entries(self.squad)

    def list_mechs(self) -> list[Entry[Design]]:
        return self.edition.mechs.entries(self.mech)

    def list_rules(self) -> list[Entry[Ruleset]]:
        install = cache(Installed.read)
        return RULESETS.entries(lambda path: read_ruleset(path, install)[0])

    @property
    def reader(self) -> SquadReader:
        return SquadReader(self.catalogue, self.edition.mechs, self._overrides.catalogue)

    def _read_under(self, changes: Overrides, paths: Iterable[Path]) -> tuple[list[Squad], list[Catalogue]]:
        """The squads, whatever limits they break. The catalogues are the library's, then each file's."""
        reader = SquadReader(
            changes.catalogue(self._catalogue_as_written), self.edition.mechs, changes.catalogue
        )
        squads = [reader.squad_file(path, Mistakes(str(path)))[0] for path in paths]
        return squads, [reader.catalogue, *reader.entered]

    def _affordable_before_changes(self, path: Path) -> bool:
        """Whether only changed parts or prices put this squad over the budget."""
        catalogue = self.catalogue.copy()
        for heading, section in catalogue.sections.items():
            section.pieces.update(self.installed.catalogue.sections[heading].pieces)
        squad, _ = SquadReader(catalogue, self.edition.mechs, Catalogue.copy).squad_file(
            path, Mistakes(str(path))
        )
        ruleset = structs.replace(self.ruleset, prices=self._rules_as_written.prices)
        return ruleset.squad_cost(squad) <= ruleset.budget

    def _read_squad(self, path: Path) -> tuple[Squad, int, Mistakes]:
        """With the classic pieces, if it was legal with those and its own changes do not suit today's."""
        mistakes = Mistakes(str(path))
        squad, listed = self.reader.squad_file(path, mistakes)
        if mistakes.found and not self._overrides.pieces and (released := self._as_released(path)):
            warning = f"{path}: it is read with the classic parts, since with today's: {mistakes.found[0]}"
            return released, listed, Mistakes(str(path), warnings=[warning])
        return squad, listed, mistakes

    def _as_released(self, path: Path) -> Squad | None:
        """The squad with the classic pieces, if it keeps the classic limits and any of this ruleset's own."""
        if self.edition is CLASSIC:
            return None
        classic, catalogue, _ = read_ruleset(CLASSIC_RULES, Installed.read)
        for heading, section in self.catalogue.sections.items():
            installed = self.installed.catalogue.sections[heading].pieces
            added_by_rules = {key: piece for key, piece in section.pieces.items() if key not in installed}
            catalogue.sections[heading].pieces.update(added_by_rules)
        mistakes = Mistakes(str(path))
        try:
            squad, _ = SquadReader(catalogue, CLASSIC.mechs, Catalogue.copy).squad_file(path, mistakes)
            mistakes.refuse_if_any()
        except InputError:  # It has something newer, so it was not built then.
            return None
        standard = structs.asdict(read_ruleset(STANDARD_RULES, Installed.read)[0])
        rules = structs.asdict(self.ruleset) | {"prices": self._rules_as_written.prices}
        own = {key: value for key, value in rules.items() if value != standard[key]}
        return None if problems(squad, structs.replace(classic, **own)) else squad

    def warn(self, *messages: str) -> None:
        for message in messages:
            if message not in self.warnings:
                self.warnings.append(message)
                if self._warn:
                    self._warn(message)


def _with_own_pieces(catalogue: Catalogue, squads: Iterable[Path]) -> Catalogue:
    for path in squads:
        mistakes = Mistakes(str(path))
        with expecting("squad", path):
            catalogue = changed_by(path, catalogue, read_toml(path), mistakes)
            mistakes.refuse_if_any()
    return catalogue
