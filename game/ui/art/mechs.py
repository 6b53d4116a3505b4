"""Mechs, assembled from their parts' drawings in a side's colour, and structures."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import pygame

from dicemech.game.battle.squad import Design, Part, Slot
from dicemech.game.ui import palette
from dicemech.game.ui.art import own_pictures, rig, svg
from dicemech.game.ui.art.rig import Condition, Piece
from dicemech.game.ui.palette import Colour
from dicemech.rules import Chain

# A picture is a square of this many drawing units, and wider than a cell because weapons overhang.
_SPAN = 168
_CELL = 104
_BOX = (-_SPAN / 2, -146, _SPAN, _SPAN)
# Where the mech stands, as fractions of its picture.
FEET = (0.5, -_BOX[1] / _SPAN)
_WRECK = Piece("fittings/wreck", scale=(1.1, 1.2))
# Flames that go out when their part is wrecked.
_LIT = re.compile(r'<path class="lit"[^>]*/>')
# A structure's paths that show only from a stage of wear, or only until one.
_STAGED = re.compile(r'<path class="(?:from-(\d))? ?(?:until-(\d))?"[^>]*/>')
WEAR_STAGES = 3
HUGE_SCALE = 1.7


@dataclass(frozen=True)
class Figure:
    """All that decides how a mech looks. Build one with `Figure.of`."""

    parts: tuple[tuple[str, str, Condition], ...]
    colour: Colour
    facing_left: bool = False
    out: bool = False
    wear: int | None = None  # a structure's, from 0 to WEAR_STAGES
    pictures: tuple[tuple[str, str], ...] = ()  # by slot, for the parts that have their own

    @property
    def scale(self) -> float:
        """How much larger than other mechs it is on the board."""
        return HUGE_SCALE if any(part[:2] == ("core", rig.HUGE_CORE) for part in self.parts) else 1

    @classmethod
    def of_design(
        cls,
        design: Design,
        side: int,
        chains: Mapping[Slot, Chain] | None = None,
        *,
        facing_left: bool = False,
        out: bool = False,
    ) -> Self:
        """With the `chains` that it has left, or as built."""
        colour, parts = palette.SIDE_COLOURS[side], design.parts
        left = {slot: part.chain for slot, part in parts.items()} | dict(chains or {})
        if design.is_structure:
            wear = math.ceil(WEAR_STAGES * (1 - left["core"].faces / design.core.chain.faces))
            return cls((("core", design.core.look, "whole"),), colour, out=out, wear=wear)
        conditions: dict[str, Condition] = {
            slot: "damaged" if chain else "wrecked"
            for slot, chain in left.items()
            if chain != parts[slot].chain
        }
        looks: dict[str, str] = {slot: look_of(part) for slot, part in parts.items()}
        pictures = tuple((slot, part.picture) for slot, part in parts.items() if part.picture)
        return replace(cls.of(looks, colour, conditions, facing_left=facing_left, out=out), pictures=pictures)

    @classmethod
    def of(
        cls,
        looks: Mapping[str, str],
        colour: Colour,
        conditions: Mapping[str, Condition] | None = None,
        *,
        facing_left: bool = False,
        out: bool = False,
    ) -> Self:
        """`looks` and `conditions` are keyed by slot. Leave empty slots out; parts are whole by default."""
        conditions = conditions or {}
        parts = tuple((slot, looks[slot], conditions.get(slot, "whole")) for slot in sorted(looks))
        return cls(parts, colour, facing_left, out)


def look_of(part: Part) -> str:
    """With a picture and no look, a weapon or a shield is held as one in any slot."""
    return part.look or ({"weapon": "rifle", "shield": "shield"}.get(part.kind, "") if part.picture else "")


@svg.keep(megabytes=48)
def mech(figure: Figure, size: int, highlight: str | None = None, shadow: bool = True) -> pygame.Surface:
    """A square picture of a mech. `highlight` names a slot to outline in amber, dimming the rest."""
    picture = svg.render(_shadow(figure) if shadow else "", _BOX, (size, size))
    if figure.out or figure.wear is not None:
        whole = _outlined([_part_piece(figure, "core")], figure.colour, size / _SPAN)
        picture.blit(svg.render(_worn(whole, figure.wear or 0), _BOX, (size, size)))
    else:
        _draw_parts(picture, figure, highlight)
    return pygame.transform.flip(picture, True, False) if figure.facing_left else picture


def mech_rect(cell: pygame.Rect | pygame.FRect, scale: float = 1) -> pygame.Rect:
    """Where to draw a mech that stands on `cell`. Its width is the size to ask `mech` for."""
    size = round(scale * cell.width * _SPAN / _CELL)
    feet_y = cell.top + cell.height * 0.82
    return pygame.Rect(round(cell.centerx - size * FEET[0]), round(feet_y - size * FEET[1]), size, size)


def anchor(figure: Figure, slot: str, rect: pygame.Rect) -> svg.Point:
    """Where hits land on a slot's part, for a mech drawn in `rect`. An empty slot gives the core's."""
    return _on_screen(_part_piece(figure, slot).mark("scorch"), figure, rect)


def muzzle(figure: Figure, slot: str, rect: pygame.Rect) -> svg.Point:
    """Where a slot's shots start (or its blade ends), for a mech drawn in `rect`."""
    return _on_screen(_part_piece(figure, slot).mark("muzzle"), figure, rect)


@svg.keep(megabytes=16)
def part(
    look: str, slot: str, colour: Colour, size: int, condition: Condition = "whole", picture: str = ""
) -> pygame.Surface:
    """One part by itself, filling a square, for a card. A wrecked one is burnt grey."""
    piece = Piece(rig.drawing_name(look, slot), picture=picture)
    _, _, width, height = piece.drawing.box
    span = max(width, height) + 4
    x, y = piece.centre
    box = (x - span / 2, y - span / 2, span, span)
    return _layer((piece,), palette.STEEL if condition == "wrecked" else colour, condition, box, (size, size))


@svg.keep(megabytes=4)
def severed(figure: Figure, slot: str, size: int) -> pygame.Surface:
    """A slot's part as it flies off, cropped, at the scale of `mech(figure, size)`."""
    pieces = rig.assemble({name: (look, "whole") for name, look, _ in figure.parts}, dict(figure.pictures))
    if figure.wear is not None:
        pieces = {"core": [Piece("fittings/stump", (0, -40))]}
    picture = _layer(tuple(pieces.get(slot, pieces["core"])), figure.colour, "damaged", _BOX, (size, size))
    return pygame.transform.flip(picture.subsurface(picture.get_bounding_rect()), figure.facing_left, False)


@svg.keep(megabytes=2)
def cargo(size: int) -> pygame.Surface:
    """A square picture of the crate that stands for any cargo."""
    shapes = svg.drawing("props/cargo").shapes
    ink = palette.to_hex(palette.INK)
    outlined = "".join(f'<g stroke="{ink}" stroke-width="{width}">{shapes}</g>' for width in (6, 1.4))
    return svg.render(outlined, (-30, -49, 60, 60), (size, size))


def cargo_rect(cell: pygame.Rect) -> pygame.Rect:
    """Where cargo lies on a cell."""
    size = max(1, round(cell.w * 0.66))
    return pygame.Rect(0, 0, size, size).move_to(center=cell.center)


def _worn(shapes: str, wear: int) -> str:
    def shown(path: re.Match[str]) -> str:
        return path[0] if int(path[1] or 0) <= wear < int(path[2] or WEAR_STAGES + 1) else ""

    return _STAGED.sub(shown, shapes)


def _pieces(figure: Figure) -> dict[str, list[Piece]]:
    parts = {slot: (look, condition) for slot, look, condition in figure.parts}
    return rig.assemble(parts, dict(figure.pictures))


def _part_piece(figure: Figure, slot: str) -> Piece:
    if figure.wear is not None:
        return rig.structure(figure.parts[0][1], ruined=figure.out)
    if figure.out:
        return _WRECK
    pieces = _pieces(figure)
    return pieces.get(slot, pieces["core"])[-1]


def _on_screen(point: svg.Point, figure: Figure, rect: pygame.Rect) -> svg.Point:
    x, y = point
    if figure.facing_left:
        x = -x
    return rect.left + (x - _BOX[0]) * rect.width / _SPAN, rect.top + (y - _BOX[1]) * rect.height / _SPAN


def _shadow(figure: Figure) -> str:
    width = 53 if figure.out else 40
    return f'<ellipse cy="1" rx="{width}" ry="12" fill="{palette.to_hex(palette.INK)}" fill-opacity="0.4"/>'


def _draw_parts(picture: pygame.Surface, figure: Figure, highlight: str | None) -> None:
    conditions = {slot: condition for slot, _, condition in figure.parts}
    slots = _pieces(figure)
    scale = picture.get_width() / _SPAN
    for slot, pieces in slots.items():
        # A layer covers only its own part, which is several times quicker than the whole square.
        area = _pixels_under(pieces, scale)
        box = (_BOX[0] + area.x / scale, _BOX[1] + area.y / scale, area.w / scale, area.h / scale)
        layer = _layer(tuple(pieces), figure.colour, conditions.get(slot, "whole"), box, area.size)
        if slot == highlight:
            glow = svg.render(_stroked(pieces, palette.ACCENT, 9), box, area.size)
            for drawn, at in _own_pictures(pieces, figure.colour, True, box, area.size):
                own_pictures.stamp_outline(glow, drawn, at, palette.ACCENT, 4.5 * scale)
            picture.blit(glow, area)
        elif highlight in slots:
            layer = layer.copy()
            layer.fill((160, 165, 178), special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(layer, area)


def _pixels_under(pieces: Sequence[Piece], scale: float) -> pygame.Rect:
    xs, ys = zip(*(corner for piece in pieces for corner in piece.corners), strict=True)
    area = pygame.FRect(min(xs) - _BOX[0], min(ys) - _BOX[1], max(xs) - min(xs), max(ys) - min(ys))
    # Our drawings have a margin for their outlines, and a part's own picture has none.
    margin = 12 if any(piece.picture for piece in pieces) else 6
    area.inflate_ip(margin, margin)
    return pygame.Rect(area.x * scale, area.y * scale, area.w * scale + 2, area.h * scale + 2)


# Turning, highlighting and damage each redraw a mech, but change one layer at most.
@svg.keep(megabytes=24)
def _layer(
    pieces: tuple[Piece, ...], colour: Colour, condition: Condition, box: svg.Box, size: tuple[int, int]
) -> pygame.Surface:
    shapes = _outlined(pieces, colour, size[0] / box[2])
    layer = svg.render(_LIT.sub("", shapes) if condition == "wrecked" else shapes, box, size)
    for drawn, at in _own_pictures(pieces, colour, condition != "wrecked", box, size):
        own_pictures.stamp_outline(layer, drawn, at, palette.INK, max(1, 1.4 * size[0] / box[2]))
        layer.blit(drawn, at)
    if condition == "whole" or pieces[-1].name == "fittings/stump":
        return layer
    soot = (165, 155, 155) if condition == "wrecked" else (238, 228, 222)
    layer.fill(soot, special_flags=pygame.BLEND_RGB_MULT)
    burns = [
        Piece("fittings/scorch", piece.mark("scorch"), 70 * turn, (0.8, 0.8))
        for turn, piece in enumerate(pieces)
    ]
    burnt = layer.copy()
    burnt.blit(svg.render("".join(burn.shapes for burn in burns), box, size))
    # Scorch marks stop at the edge of the metal.
    pygame.surfarray.pixels_alpha(burnt)[:] = pygame.surfarray.pixels_alpha(layer)
    return burnt


def _own_pictures(
    pieces: Sequence[Piece], colour: Colour, lit: bool, box: svg.Box, size: tuple[int, int]
) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
    """Each as it lies in a layer that shows `box`."""
    scale = size[0] / box[2]
    for piece in pieces:
        if piece.picture:
            _, _, width, height = piece.drawing.box
            pixels = width * piece.scale[0] * scale, height * piece.scale[1] * scale
            drawn = own_pictures.draw(piece.picture, colour, lit, pixels, piece.degrees)
            x, y = piece.centre
            yield drawn, drawn.get_rect(center=(round((x - box[0]) * scale), round((y - box[1]) * scale)))


def _outlined(pieces: Sequence[Piece], colour: Colour, pixels_per_unit: float) -> str:
    """A heavy ink line round the outside, never under a pixel thick, and fine ones within."""
    outside = _stroked(pieces, palette.INK, min(6, max(3.6, 2.2 / max(pixels_per_unit, 0.01))))
    return svg.paint(outside + _stroked(pieces, palette.INK, 1.2), colour)


def _stroked(pieces: Sequence[Piece], colour: Colour, width: float) -> str:
    shapes = "".join(piece.shapes for piece in pieces)
    return f'<g stroke="{palette.to_hex(colour)}" stroke-width="{width:.2f}">{shapes}</g>'
