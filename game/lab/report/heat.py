"""Counts by cell, to be laid over a picture of the map."""

import base64
import io
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from matplotlib import colormaps
from matplotlib.colors import to_hex
from PIL import Image

from ..batch import Arena
from ..survey import by_cell
from ..tally import Tally
from .charts import GOOD

# Draws a map as a PNG, with cells of so many pixels. The art belongs to the window, which the lab cannot see.
Backdrop = Callable[[Arena, int], bytes]

_PICTURE_PIXELS = 1000
_FAINTEST = 0.005  # of the busiest cell; fainter ones would only dust the map


@dataclass(frozen=True)
class Mark:
    x: int
    y: int
    size: float  # in cells; its area follows the count
    colour: str  # or none, for a ring
    share: float
    game: int | None


@dataclass(frozen=True)
class Layer:
    title: str
    note: str
    marks: list[Mark]


@dataclass(frozen=True)
class Atlas:
    width: int
    height: int
    picture: str  # a JPEG, in base64
    zone: str  # an SVG path round it
    layers: list[Layer]


def atlas(backdrop: Backdrop, arena: Arena, tally: Tally) -> Atlas:
    board = arena.board
    fire = colormaps["YlOrRd_r"]

    def marks(measure: str, *within: int, colour: str | None = None) -> list[Mark]:
        counts = by_cell(tally, measure, *within)
        most, total = max(counts.values(), default=1), counts.total()
        return [
            Mark(
                *board.xy(cell),
                size=0.94 * (count / most) ** 0.5,
                colour=to_hex(fire(0.2 + 0.7 * count / most)) if colour is None else colour,
                share=count / total,
                game=tally.example(measure, *within, cell),
            )
            for cell, count in counts.items()
            if count >= most * _FAINTEST
        ]

    stood = marks("stood", 0, colour=GOOD) + marks("stood", 1, colour="")
    layers = [
        Layer(
            "Where mechs stand",
            "Green discs came from the first spawn, and white rings from the second.",
            stood,
        ),
        Layer("Where attacks come from", "The attacker's cell.", marks("fired")),
        Layer("Where hits land", "The target's cell.", marks("struck")),
        Layer("Where mechs fall", "Each leaves a wreck that gives cover.", marks("fell")),
    ]
    picture = io.BytesIO()
    with Image.open(io.BytesIO(backdrop(arena, _PICTURE_PIXELS // max(board.width, board.height)))) as image:
        image.convert("RGB").save(picture, "JPEG", quality=85)
    outline = _outline([board.xy(cell) for cell in board.zone])
    return Atlas(board.width, board.height, base64.b64encode(picture.getvalue()).decode(), outline, layers)


def _outline(cells: list[tuple[int, int]]) -> str:
    edges = Counter(
        edge
        for x, y in cells
        for edge in (f"M{x} {y}h1", f"M{x} {y + 1}h1", f"M{x} {y}v1", f"M{x + 1} {y}v1")
    )
    return "".join(edge for edge, sides in edges.items() if sides == 1)
