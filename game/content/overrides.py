"""`--set KEY=VALUE`: changes to a ruleset and to the figures of parts, items and abilities."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Squad
from dicemech.game.names import folded, key_of, match, quoted, unknown

from .catalogue import SECTIONS, Catalogue, Definition, shipped_catalogue
from .document import Mistakes, Table
from .fields import nested_tables, read_fields
from .rulesets import changed


@dataclass(frozen=True)
class Overrides:
    values: Table  # nested as in a ruleset file
    pieces: dict[tuple[str, str], Table]  # by section and name

    @classmethod
    def parse(cls, overrides: Iterable[str], mistakes: Mistakes) -> "Overrides":
        """The last value for a key wins."""
        parsed = cls({}, {})
        seen: dict[str, str] = {}
        for override in overrides:
            key, equals, value = override.partition("=")
            if equals and key.strip():
                if earlier := seen.get(folded(key)):
                    mistakes.warnings.append(f"--set {earlier} does nothing: a later value replaces it")
                seen[folded(key)] = override
                parsed._add([key_of(word) for word in key.split(".")], value.strip().strip("\"'"), mistakes)
            else:
                mistakes.add(f"{quoted(override)} is not KEY=VALUE, such as round_limit=8")
        return parsed

    def _add(self, words: list[str], value: str, mistakes: Mistakes) -> None:
        known = [*Ruleset.__struct_fields__, "parts", "abilities"]
        first = match(words[0], known)
        if first is None:
            mistakes.add(_unknown_key(words, known))
        elif first in SECTIONS and len(words) == 3:
            self.pieces.setdefault((first, words[1]), {})[words[2]] = value
        elif first in SECTIONS and (len(words) > 1 or first not in Ruleset.__struct_fields__):
            mistakes.add(f"{quoted('.'.join(words))} needs a name and a figure, as in parts.rifle.damage=3")
        elif len(words) == 1:
            self.values[first] = value
        elif isinstance(inner := self.values.setdefault(first, {}), dict):
            inner[".".join(words[1:])] = value
        else:
            mistakes.add(f"{first} is given both as a value and as a table")

    @property
    def rule_keys(self) -> list[str]:
        """Such as `round_limit` and `prices.d8`."""
        return [
            key
            for first, value in self.values.items()
            for key in ([f"{first}.{inner}" for inner in value] if isinstance(value, dict) else [first])
        ]

    def without(self, heading: str, name: str) -> "Overrides":
        return Overrides(
            self.values, {key: each for key, each in self.pieces.items() if key != (heading, name)}
        )

    def ruleset(self, base: Ruleset, mistakes: Mistakes) -> Ruleset:
        return changed(base, read_fields(self.values, Ruleset, mistakes), mistakes)

    def check(self, catalogue: Catalogue, mistakes: Mistakes) -> None:
        """Notes the names that the catalogue lacks, and the figures that its pieces cannot have."""
        for heading, name in self.pieces:
            catalogue.sections[heading].find(name, mistakes)
        self._apply(catalogue, mistakes)

    def catalogue(self, base: Catalogue) -> Catalogue:
        """A copy with the changes to the pieces that it has."""
        mistakes = Mistakes("--set")
        catalogue = self._apply(base, mistakes)
        mistakes.refuse_if_any()
        return catalogue

    def _apply(self, base: Catalogue, mistakes: Mistakes) -> Catalogue:
        catalogue = base.copy()
        for heading, section in catalogue.sections.items():
            found: dict[str, Definition] = {}
            for (its_heading, name), figures in self.pieces.items():
                if its_heading == heading and (key := section.key(name)):
                    new = Definition(name, {}, mistakes.at(f"{heading}.{name}"))
                    found.setdefault(key, new).table.update(figures)
            section.define(found.values())
        return catalogue

    def missed(self, squad: Squad, catalogue: Catalogue) -> Iterator[str]:
        """Where a mech gives its own value for a figure, which would spoil an experiment unnoticed."""
        for (heading, name), figures in self.pieces.items():
            section = catalogue.sections[heading]
            wanted = section.pieces.get(section.key(name) or name)
            if wanted is None:
                continue
            keys = [*wanted.__struct_fields__, *["blast"] * (heading == "parts")]
            fields = [field for field in keys if match(field, figures)]
            for design in squad.mechs:
                carried: list[Any] = [*design.parts.values(), *design.items, *design.pilot.abilities]
                for piece in carried:
                    if type(piece) is section.kind and piece.name == wanted.name:
                        yield from (
                            f"--set {heading}.{name}.{field} does not reach {design.name} "
                            f"of {squad.name}, which gives its own {field}"
                            for field in fields
                            if getattr(piece, field) != getattr(wanted, field)
                        )


def _unknown_key(words: list[str], known: list[str]) -> str:
    key = ".".join(words)
    for heading, section in shipped_catalogue().sections.items():
        if len(words) == 2 and section.key(words[0]):
            return unknown("key", key, [f"{heading}.{key}"])
    return unknown("key", words[0], [*known, *_nested_keys()])


def _nested_keys() -> list[str]:
    tables = nested_tables(Ruleset)
    return [f"{key}.{field}" for key, table in tables.items() for field in table.__struct_fields__]
