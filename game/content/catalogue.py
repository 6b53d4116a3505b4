"""The parts, items and abilities that mechs are built from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import structs

from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.squad import Ability, Item, Part
from dicemech.game.limits import MAX_DEFINITIONS
from dicemech.game.names import did_you_mean, folded, key_of, match, quoted, title_of, unknown
from dicemech.rules import Chain

from .document import Mistakes, Table, circle, known_keys, read_toml
from .fields import described, read_fields, take_switch, take_text
from .idle import idle_figures
from .search_path import DATA
from .squad_checks import idle_fields, part_defects, perk_defects

SECTIONS = ("parts", "items", "abilities")
_SINGULARS = dict(zip(("part", "item", "ability"), SECTIONS, strict=True))

Piece = TypeVar("Piece", Part, Item, Ability)


@dataclass(frozen=True)
class Definition:
    """One heading, such as `[parts.laser]`, and what stands under it."""

    name: str
    table: Table
    mistakes: Mistakes

    def text(self, key: str) -> str | None:
        """What is wrong with the value is reported when the piece is built."""
        return take_text(dict(self.table), key, Mistakes(""))


@dataclass
class Section(Generic[Piece]):
    """Pieces of one kind, by key."""

    kind: type[Piece]
    pieces: dict[str, Piece] = field(default_factory=dict)
    faulty: frozenset[Piece] = frozenset()  # already reported, so not again for what extends them
    packed: frozenset[str] = frozenset()  # the keys that came in packs, each as PACK:KEY
    personal: frozenset[str] = frozenset()  # those of the user's parts folder, which no pack sees

    def copy(self) -> "Section[Piece]":
        return replace(self, pieces=dict(self.pieces))

    @property
    def noun(self) -> str:
        return self.kind.__name__.lower()

    def key(self, name: str) -> str | None:
        """The key of the piece that has this key or this name."""
        return next(iter(self._keys(name)), None)

    def _keys(self, name: str) -> list[str]:
        if key := key_of(name) if key_of(name) in self.pieces else match(name, self.pieces):
            return [key]
        named = [key for key, piece in self.pieces.items() if folded(piece.name) == folded(name)]
        if unpacked := [key for key in named if key not in self.packed]:
            return unpacked
        # The oldest pack's, so that adding one never changes what a name means.
        found = (key for key in self.pieces if key in self.packed)
        return [key for key in found if key in named or folded(_bare(key)) == folded(name)][:1]

    def short_key(self, key: str) -> str:
        """Without its pack's name, where that means the same piece."""
        return _bare(key) if key in self.packed and self.key(_bare(key)) == key else key

    def pack_of(self, key: str) -> str:
        return key.partition(":")[0] if key in self.packed else ""

    def own_keys(self, pack: str) -> dict[str, str]:
        """For each piece of a pack, its key here, by its key in the pack's files."""
        return {_bare(key): key for key in self.pieces if self.pack_of(key) == pack}

    def seen_from(self, pack: str) -> "Section[Piece]":
        """The pack's own pieces by their own keys, and what ships."""
        hidden = self.packed | self.personal
        pieces = {key: piece for key, piece in self.pieces.items() if key not in hidden}
        pieces |= {own: self.pieces[key] for own, key in self.own_keys(pack).items()}
        return Section(self.kind, pieces, self.faulty)

    def find(self, name: str, mistakes: Mistakes) -> Piece | None:
        keys = self._keys(name)
        if not keys:
            mistakes.add(unknown(self.noun, name, map(self.short_key, self.pieces)))
            return None
        if len(keys) > 1:
            one, other, *_ = map(quoted, keys)
            mistakes.warn(f"both {one} and {other} are called {quoted(name)}, and {one} is taken")
        return self.pieces[keys[0]]

    def read(self, value: object, mistakes: Mistakes) -> Piece:
        """A piece where a mech uses it: a name, or a table that changes one or spells one out."""
        if isinstance(value, str):
            return self.find(value, mistakes) or self._stand_in(value)
        if isinstance(value, dict):
            return self._build(value, None, None, mistakes)
        mistakes.add(f"needs a name in quotes, not {described(value)}")
        return self._stand_in(described(value))

    def define(self, definitions: Iterable[Definition]) -> None:
        """Adds pieces, or changes those that already have these names, each after the one it extends."""
        earlier = dict(self.pieces)
        waiting = self._by_key(definitions)
        # Every key and name is known from the start, so that the order of the headings cannot matter.
        for key, definition in waiting.items():
            held = earlier.get(key) or self._stand_in(title_of(definition.name))
            self.pieces[key] = structs.replace(held, name=definition.text("name") or held.name)
        while waiting:
            for key in reversed(self._lineage(next(iter(waiting)), waiting, earlier)):
                each = waiting.pop(key)
                self.pieces[key] = self._build(each.table, each.name, earlier.get(key), each.mistakes)

    def _by_key(self, definitions: Iterable[Definition]) -> dict[str, Definition]:
        """Two spellings of one heading add up."""
        merged: dict[str, Definition] = {}
        for each in definitions:
            key = self._changed_by(each) or match(each.name, merged) or key_of(each.name)
            table = merged.setdefault(key, Definition(each.name, {}, each.mistakes)).table
            given = {folded(typed): typed for typed in table}
            for typed, value in each.table.items():
                earlier = given.get(folded(typed))
                if earlier is not None and table.pop(earlier, value) != value:
                    each.mistakes.warn(
                        f"{quoted(typed)} is given under two headings for {quoted(key)}, and the last counts"
                    )
                table[typed] = value
        return merged

    def _changed_by(self, definition: Definition) -> str | None:
        """One that is whole takes nothing from a pack's piece which happens to have its name."""
        key = self.key(definition.name)
        if key not in self.packed or folded(key or "") == folded(definition.name):
            return key
        parent = definition.text("extends")
        if parent is not None:
            return key if self.key(parent) == key else None
        needed = {each.name for each in structs.fields(self.kind) if each.required} - {"name"}
        return None if all(match(name, definition.table) for name in needed) else key

    def _lineage(self, first: str, waiting: dict[str, Definition], earlier: dict[str, Piece]) -> list[str]:
        """This key, then what it extends, and so on for as long as those are still to be built."""
        keys = [first]
        while (parent := self.key(waiting[keys[-1]].text("extends") or "")) in waiting:
            if parent == keys[-1] and parent in earlier:
                break  # it starts from the piece that it replaces
            if parent in keys:
                waiting[parent].mistakes.at("extends").add(circle(keys[keys.index(parent) :]))
                self.faulty |= {self.pieces[parent]}
                break
            keys.append(parent)
        return keys

    def _build(self, table: Table, key: str | None, base: Piece | None, mistakes: Mistakes) -> Piece:
        table = dict(table)
        before = len(mistakes.found)
        name = base.name if base else title_of(key or "")
        parent = take_text(table, "extends", mistakes)
        if parent is not None:
            base = self.find(parent, mistakes) or self._stand_in(parent)
            renamed = key is not None and self.key(parent) != self.key(key)
            if renamed and not isinstance(base, Part) and base not in self.faulty:
                # A new piece is on offer, whatever it starts from.
                base = structs.replace(base, retired=False)
        blast = take_switch(table, "blast", mistakes) if self.kind is Part else None
        fields = read_fields(table, self.kind, mistakes, also=["extends", *["blast"] * (self.kind is Part)])
        if base is None:
            base = self._stand_in(self.noun)
            self._require_fields(table, key, mistakes)
            if "kind" not in fields:
                fields.pop("chain", None)  # so that it stays a stand-in, which fits any slot
        if blast is not None and isinstance(base, Part):
            # Short for adding this effect to the others, or taking it from them.
            effects: tuple[object, ...] = fields.get("effects", base.effects)
            others: list[object] = [each for each in effects if not isinstance(each, Blast)]
            fields["effects"] = (Blast(), *others) if blast else tuple(others)
        piece = structs.replace(base, **{"name": name or base.name, **fields})
        if isinstance(piece, Part):
            # A part that has changed its kind leaves the old kind's figures behind.
            idle = idle_fields(piece)
            if isinstance(base, Part) and base.kind != piece.kind:
                idle |= {"damage": 1, "effects": ()}
            elif piece.kind == "shield" and not piece.effects:
                idle["damage"] = 1  # it no longer strikes
            inherited = {name: unset for name, unset in idle.items() if name not in fields}
            piece = structs.replace(piece, **inherited)
            mistakes.warn(*idle_figures(piece, fields))
        if len(mistakes.found) == before and base not in self.faulty:
            mistakes.add(*(part_defects(piece) if isinstance(piece, Part) else perk_defects(piece)))
        if key and (len(mistakes.found) > before or base in self.faulty):
            self.faulty |= {piece}
        return piece

    def _require_fields(self, table: Table, key: str | None, mistakes: Mistakes) -> None:
        needed = [each.name for each in structs.fields(self.kind) if each.required]
        missing = [name for name in needed if not match(name, table) and not (key and name == "name")]
        if missing:
            others = [each for each in self.pieces if each != key_of(key or "")]
            cause = f'a new {self.noun} needs {" and ".join(missing)}, or extends = "another {self.noun}"'
            mistakes.add(cause + did_you_mean(key or "", others))

    def _stand_in(self, name: str) -> Piece:
        """Takes the place of a piece that could not be read, so that the rest can be checked."""
        blank: dict[str, Any] = {"kind": "sensor", "chain": Chain()} if self.kind is Part else {"fits": ()}
        return self.kind(name=name, **blank)


@dataclass(frozen=True)
class Catalogue:
    parts: Section[Part]
    items: Section[Item]
    abilities: Section[Ability]
    warnings: tuple[str, ...] = ()  # about the files that it was read from
    edition: Path = DATA  # the folder of the shipped pieces that it began with
    packs: tuple[Path, ...] = ()  # those whose pieces it has
    inside: Path | None = None  # the pack that it is seen from

    @property
    def sections(self) -> dict[str, Section[Any]]:
        return {"parts": self.parts, "items": self.items, "abilities": self.abilities}

    def copy(self) -> "Catalogue":
        return replace(
            self, parts=self.parts.copy(), items=self.items.copy(), abilities=self.abilities.copy()
        )

    def with_definitions(self, table: Table, mistakes: Mistakes) -> "Catalogue":
        """A copy with the table's `[parts.x]`, `[items.x]` and `[abilities.x]`, which it takes out."""
        extended = self.copy()
        found: dict[str, list[Definition]] = {heading: [] for heading in SECTIONS}
        for key, definitions in list(table.items()):
            heading = section_of(key, definitions)
            if heading is None:
                continue
            del table[key]
            section = extended.sections[heading]
            if not isinstance(definitions, dict):
                mistakes.at(heading).add(f"give each its own heading, such as [{heading}.my_{section.noun}]")
            elif len(definitions) > MAX_DEFINITIONS:
                mistakes.at(heading).add(f"more than the limit of {MAX_DEFINITIONS} in one file")
            else:
                found[heading] += _definitions(definitions, heading, mistakes)
        for heading, section in extended.sections.items():
            section.define(found[heading])
        return replace(extended, warnings=(*self.warnings, *mistakes.warnings))

    def with_file(self, table: Table, mistakes: Mistakes) -> "Catalogue":
        """The same for a file that may hold nothing else."""
        extended = self.with_definitions(table, mistakes)
        for heading in known_keys(table, SECTIONS, mistakes):
            mistakes.at(heading).add(f"give each its own heading, such as [{heading}.NAME]")
        return extended


def _bare(key: str) -> str:
    return key.partition(":")[2]


def section_of(key: str, value: object) -> str | None:
    """`items = false` is a switch and `items = []` a mech's, but `[items.scope]` defines an item.

    TOML cannot hold both, so the heading may also be `[item.scope]`.
    """
    heading = match(key, SECTIONS) or _SINGULARS.get(folded(key))
    return heading if heading == "parts" or isinstance(value, dict) else None


def _definitions(tables: Table, heading: str, mistakes: Mistakes) -> Iterator[Definition]:
    for name, table in tables.items():
        place = mistakes.at(f"{heading}.{name}")
        if isinstance(table, dict):
            yield Definition(name, table, place)
        else:
            place.add(f"needs a table of its figures, not {described(table)}")


@cache
def shipped_catalogue(folder: Path = DATA) -> Catalogue:
    catalogue = Catalogue(Section(Part), Section(Item), Section(Ability), edition=folder)
    for heading in SECTIONS:
        path = folder / f"{heading}.toml"
        mistakes = Mistakes(str(path))
        catalogue = catalogue.with_file(read_toml(path), mistakes)
        mistakes.refuse_if_any()
    return catalogue
