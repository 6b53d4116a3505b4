"""Reads the drawings in `sprites/`, recolours them and turns them into surfaces."""

import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ParamSpec, cast
from xml.etree import ElementTree

import cachetools
import pygame

from dicemech import sprites
from dicemech.game.ui.palette import Colour, darken, lighten, to_hex

FOLDER = Path(sprites.__file__).parent

Point = tuple[float, float]
Box = tuple[float, float, float, float]
P = ParamSpec("P")


@dataclass(frozen=True)
class Drawing:
    """One SVG file: its shapes, its view box and the points that it marks with `<circle id=... r="0">`."""

    shapes: str
    box: Box
    marks: Mapping[str, Point]


@cache
def names(folder: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (FOLDER / folder).glob("*.svg")))


@cache
def drawing(name: str) -> Drawing:
    """Read `sprites/<name>.svg`. Styles on its root are for editors only: the caller supplies its own."""
    root = ElementTree.parse(FOLDER / f"{name}.svg").getroot()
    marks = {}
    for element in root.iter():
        # SDL's reader knows nothing of namespaces.
        element.tag = element.tag.rpartition("}")[2]
        if element.tag == "circle" and element.get("r") == "0":
            marks[element.attrib["id"]] = float(element.attrib["cx"]), float(element.attrib["cy"])
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    shapes = "".join(ElementTree.tostring(child, encoding="unicode") for child in root)
    return Drawing(shapes, (left, top, width, height), marks)


def recolour(shapes: str, swaps: Mapping[str, Colour]) -> str:
    def swap(match: re.Match[str]) -> str:
        colour = swaps.get(match[0].lower())
        return match[0] if colour is None else to_hex(colour)

    return re.sub(r"#[0-9a-fA-F]{6}\b", swap, shapes)


def paint(shapes: str, colour: Colour) -> str:
    return recolour(shapes, tones(colour))


def tones(colour: Colour) -> dict[str, Colour]:
    """The four blues in which sprites are drawn, and the tone of `colour` that each becomes."""
    return {
        "#9fd3ff": lighten(colour, 0.45),
        "#3fa7ff": colour,
        "#3078b6": darken(colour, 0.3),
        "#255282": darken(colour, 0.55),
    }


def render(shapes: str, box: Box, size: tuple[int, int]) -> pygame.Surface:
    """Draw the part of `shapes` that lies in `box`, stretched to exactly `size` pixels."""
    left, top, box_width, box_height = box
    width, height = max(1, size[0]), max(1, size[1])
    fit = f"scale({width / box_width:.6f} {height / box_height:.6f}) translate({-left:.3f} {-top:.3f})"
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="{fit}" stroke-linejoin="round" stroke-linecap="round">{shapes}</g></svg>'
    )
    loaded = pygame.image.load(io.BytesIO(document.encode()), "svg")
    # SDL's fast blitter wants the usual byte order, and `convert_alpha` would need a display.
    return loaded.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def _bytes_held(surface: pygame.Surface) -> int:
    overhead = 1024
    return surface.get_pitch() * surface.get_height() + overhead


def keep(megabytes: int) -> Callable[[Callable[P, pygame.Surface]], Callable[P, pygame.Surface]]:
    """Cache a function's surfaces within a memory budget. They are shared: copy one before changing it."""

    def decorate(draw: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
        store = cachetools.LRUCache[object, pygame.Surface](megabytes << 20, getsizeof=_bytes_held)
        return cast(Callable[P, pygame.Surface], cachetools.cached(store)(draw))

    return decorate
