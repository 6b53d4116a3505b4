"""An element of a user's file that knows where it is, so that every refusal can say so."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from dicemech.game.content.tiled.limits import MAX_COORDINATE
from dicemech.game.content.tiled.picture import Colour
from dicemech.game.errors import InputError

RESAVE = "Correct it, or open the file in Tiled and save it again."


def fold(name: str) -> str:
    """Letter case and surrounding spaces never matter."""
    return name.strip().casefold()


def quote(text: str) -> str:
    """A user's text, short and free of control characters."""
    return repr(text if len(text) <= 80 else text[:77] + "...")


@dataclass(frozen=True, slots=True)
class Node:
    element: Element
    file: Path  # references are relative to it
    place: str

    def at(self, detail: str) -> "Node":
        return Node(self.element, self.file, f"{self.place}, {detail}")

    def error(self, cause: str, fix: str = RESAVE) -> InputError:
        return InputError(f"{self.place}: {cause}. {fix}")

    def children(self, *tags: str) -> list["Node"]:
        return [Node(child, self.file, self.place) for child in self.element if child.tag in tags]

    def child(self, tag: str) -> "Node | None":
        element = self.element.find(tag)
        return None if element is None else Node(element, self.file, self.place)

    def text(self, key: str, default: str = "") -> str:
        return self.element.get(key, default)

    def number(
        self, key: str, default: float | None = 0, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE
    ) -> float:
        """With no default the attribute is required."""
        text = self.text(key).strip()
        if not text:
            if default is None:
                raise self.error(f"{key} is missing")
            return default
        try:
            value = float(text)
        except ValueError:
            raise self.error(f"{key} is {quote(text)}, which is not a number") from None
        if not low <= value <= high:
            raise self.error(f"{key} is {quote(text)}, but must be from {low:,} to {high:,}")
        return value

    def integer(
        self, key: str, default: int | None = 0, low: int = -MAX_COORDINATE, high: int = MAX_COORDINATE
    ) -> int:
        value = self.number(key, default, low, high)
        if value != int(value):
            raise self.error(f"{key} is {value}, which is not a whole number")
        return int(value)

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = fold(self.text(key)) or default
        if value not in choices:
            raise self.error(f"{key} is {quote(value)}, but must be one of {', '.join(choices)}")
        return value

    def flag(self, key: str, default: bool) -> bool:
        return self.choice(key, ("0", "1", "false", "true"), str(int(default))) in ("1", "true")

    def colour(self, key: str) -> Colour | None:
        digits = self.text(key).strip().removeprefix("#")
        if not digits:
            return None
        if not re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", digits):
            raise self.error(f"{key} is {quote(self.text(key))}, not a colour such as #rrggbb or #aarrggbb")
        alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
        return red, green, blue, alpha

    @property
    def kind(self) -> str:
        """Its class. Tiled 1.9 writes `class`; earlier and later versions write `type`."""
        return fold(self.text("class")) or fold(self.text("type"))

    def custom(self, name: str) -> str:
        """A custom property as text, or "" if it is unset or blank."""
        values = set()
        for element in self.element.iterfind("properties/property"):
            if fold(element.get("name", "")) != name:
                continue
            if element.get("type") in ("class", "list"):
                raise self.error(f"the property {name} is a {element.get('type')}", "Make it a string.")
            values.add(element.get("value", element.text or "").strip())
        values.discard("")
        if len({fold(value) for value in values}) > 1:
            raise self.error(f"the property {name} is set twice, to different values", "Remove one.")
        return min(values, default="")


def add_element(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_properties(parent: Element, **values: str) -> None:
    properties = SubElement(parent, "properties")
    for name, value in values.items():
        if value:
            SubElement(properties, "property", name=name, value=value)
