"""Counts by cell, to be laid over a picture of the map."""

import base64
import io
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from matplotlib import colormaps
from matplotlib.colors import to_hex
from PIL import Image

from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.objectives.carry import Carry

from ..batch import Arena, Batch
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
class Landmark:
    """Ground that an objective is about."""

    name: str
    outline: str  # an SVG path
    x: float  # of its label, in cells
    y: float
    anchor: str  # which keeps the label on the map


@dataclass(frozen=True)
class Atlas:
    width: int
    height: int
    picture: str  # a JPEG, in base64
    landmarks: list[Landmark]
    layers: list[Layer]


def atlas(backdrop: Backdrop, batch: Batch, tally: Tally) -> Atlas:
    arena, board = batch.arena, batch.arena.board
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

    if batch.others:
        stands = [
            Layer(
                f"Where spawn {side + 1}'s mechs stand",
                "Whichever squad began there.",
                marks("stood", side, colour=GOOD),
            )
            for side in range(len(batch.entrants))
        ]
    else:
        note = "Green discs came from the first spawn, and white rings from the second."
        if batch.scenario:
            note = f"Green discs are {batch.name('a')}, and white rings are {batch.name('b')}."
        stands = [
            Layer("Where mechs stand", note, marks("stood", 0, colour=GOOD) + marks("stood", 1, colour=""))
        ]
    layers = [
        *stands,
        Layer("Where attacks come from", "The attacker's cell.", marks("fired")),
        Layer("Where hits land", "The target's cell.", marks("struck")),
        Layer("Where mechs fall", "Each leaves a wreck that gives cover.", marks("fell")),
    ]
    picture = io.BytesIO()
    with Image.open(io.BytesIO(backdrop(arena, _PICTURE_PIXELS // max(board.width, board.height)))) as image:
        image.convert("RGB").save(picture, "JPEG", quality=85)
    encoded = base64.b64encode(picture.getvalue()).decode()
    return Atlas(board.width, board.height, encoded, _landmarks(batch), layers)


def _landmarks(batch: Batch) -> list[Landmark]:
    board = batch.arena.board
    areas = [("", board.zone)] if board.zone else []
    if batch.scenario:
        objectives = team_objectives(batch.setup(0))
        areas = [(place.name, place.cells) for each in objectives for place in each.places()]
        areas += [(each.cargo, (each.cell,)) for each in objectives if isinstance(each, Carry)]
        areas += [(each.name, (each.cell,)) for each in batch.scenario.structures]
    landmarks = []
    for name, area in dict.fromkeys(areas):
        cells = [board.xy(cell) for cell in area]
        columns, rows = zip(*cells, strict=True)
        left, right = min(columns), max(columns) + 1
        x, anchor = (left + right) / 2, "middle"
        if x < board.width / 6:
            x, anchor = left + 0.1, "start"
        elif x > board.width * 5 / 6:
            x, anchor = right - 0.1, "end"
        landmarks.append(Landmark(name, _outline(cells), x, max(min(rows) - 0.15, 0.5), anchor))
    return landmarks


def _outline(cells: list[tuple[int, int]]) -> str:
    edges = Counter(
        edge
        for x, y in cells
        for edge in (f"M{x} {y}h1", f"M{x} {y + 1}h1", f"M{x} {y}v1", f"M{x + 1} {y}v1")
    )
    return "".join(edge for edge, sides in edges.items() if sides == 1)
