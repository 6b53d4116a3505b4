"""A scenario's places, painted on the ground and named on signs."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import pygame

from dicemech.game.battle.board import Board, Cell, Terrain
from dicemech.game.narration.sites import Site
from dicemech.game.ui import palette, text
from dicemech.game.ui.art import svg
from dicemech.game.ui.art.icons import emblem, icon
from dicemech.game.ui.palette import Colour

CellRect = Callable[[Cell], pygame.Rect]
_SIGN_WIDTH = 14  # in ems, past which its words wrap
# What it costs a sign to lie over each.
_HIDING: dict[Terrain, float] = {"hazard": 4, "cover": 1, "high": 0.3}
_HIDING_A_SITE, _HIDING_A_MECH = 1.5, 20


def site_colour(site: Site) -> Colour:
    return palette.SIDE_COLOURS[site.sides[0]] if site.sides else palette.ACCENT


def edges(board: Board, rect_of: CellRect, cells: frozenset[Cell], width: int) -> Iterator[pygame.Rect]:
    """Strips along the inside of the cells' outline."""
    across = board.width
    for cell in cells:
        rect, column = rect_of(cell), cell % across
        if cell - across not in cells:
            yield rect.move_to(h=width)
        if cell + across not in cells:
            yield rect.move_to(h=width, bottom=rect.bottom)
        if column == 0 or cell - 1 not in cells:
            yield rect.move_to(w=width)
        if column == across - 1 or cell + 1 not in cells:
            yield rect.move_to(w=width, right=rect.right)


def paint_tape(surface: pygame.Surface, strips: Iterable[pygame.Rect], colour: Colour) -> None:
    """Dashes on ink, three to each strip."""
    clip = surface.get_clip()
    for edge in strips:
        surface.fill(palette.INK, clip.clip(edge))
        dash = max(edge.size) / 8
        for start in (dash * 0.4, dash * 3.1, dash * 5.8):
            piece = (
                (edge.x + start, edge.y, dash * 1.8, edge.h)
                if edge.w > edge.h
                else (edge.x, edge.y + start, edge.w, dash * 1.8)
            )
            surface.fill(colour, clip.clip(piece))


def paint_sites(surface: pygame.Surface, board: Board, rect_of: CellRect, sites: Sequence[Site]) -> None:
    """Tape round each, and its icon on every cell. Sites that share a cell take a corner each."""
    size = rect_of(0).w
    icons_on: dict[Cell, int] = {}
    for site in sites:
        colour = site_colour(site)
        sign = icon(site.use, max(1, size * 2 // 7), colour, outline=True)
        for cell in site.place.cells:
            icons_on[cell] = taken = icons_on.get(cell, -1) + 1
            if site.use != "arrival":
                surface.blit(_tint(size, colour), rect_of(cell))
            corner = ("topleft", "topright", "bottomleft", "bottomright")[taken % 4]
            inside = rect_of(cell).inflate(-size // 6, -size // 6)
            surface.blit(sign, sign.get_rect(**{corner: getattr(inside, corner)}))
    for site in reversed(sites):
        width = max(1, size // (24 if site.use == "arrival" else 13))
        paint_tape(surface, edges(board, rect_of, site.place.area, width), site_colour(site))


@svg.keep(megabytes=2)
def _tint(size: int, colour: Colour) -> pygame.Surface:
    tint = pygame.Surface((size, size), pygame.SRCALPHA)
    tint.fill((*colour, 44))
    return tint


def signs(
    sites: Sequence[Site],
    terrain: Sequence[Terrain],
    rect_of: CellRect,
    size: int,
    room: pygame.Rect,
    occupied: Sequence[Cell],
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """One for each place, with text of `size`, by its edge and where it hides least."""
    placed: list[tuple[pygame.Surface, pygame.Rect]] = []
    hiding = {cell: _HIDING[kind] for cell, kind in enumerate(terrain) if kind in _HIDING}
    hiding |= {cell: hiding.get(cell, 0) + _HIDING_A_SITE for site in sites for cell in site.place.cells}
    hiding |= dict.fromkeys(occupied, _HIDING_A_MECH)
    rects, costs = [rect_of(cell) for cell in hiding], list(hiding.values())

    def hidden(spot: pygame.Rect) -> float:
        shared = ((spot.clip(rects[index]), costs[index]) for index in spot.collidelistall(rects))
        return sum(both.w * both.h * cost for both, cost in shared)

    for place in dict.fromkeys(site.place for site in sites):
        picture = _sign(tuple(site for site in sites if site.place == place), size)
        cells = [rect_of(cell) for cell in place.cells]
        if not room.collidelistall(cells):
            continue
        whole = cells[0].unionall(cells).clip(room)
        # A ragged or scattered place is named by a cell of its own.
        nearest = min(cells, key=lambda cell: pygame.Vector2(cell.center).distance_to(whole.center))
        if not nearest.inflate(2, 2).collidepoint(whole.center):
            whole = nearest
        spots = [
            picture.get_rect(**where).clamp(room)
            for where in (
                {"midbottom": whole.midtop},
                {"midtop": whole.midbottom},
                {"midleft": whole.midright},
                {"midright": whole.midleft},
                {"center": whole.center},
                {"bottomleft": whole.topleft},
                {"bottomright": whole.topright},
                {"topleft": whole.bottomleft},
                {"topright": whole.bottomright},
            )
        ]
        placed.append((picture, min(spots, key=hidden)))
        rects.append(placed[-1][1])
        costs.append(_HIDING_A_MECH)
    return placed


@svg.keep(megabytes=4)
def _sign(sites: tuple[Site, ...], size: int) -> pygame.Surface:
    """The place's name, over a line for each use: whose it is, and what for."""
    widest, pad = size * _SIGN_WIDTH, max(2, size // 3)
    rows = [
        [text.render(line, size, "bold", palette.TEXT)]
        for line in text.wrap(sites[0].name, widest, size, "bold")
    ]
    for site in sites:
        colour = palette.lighten(site_colour(site), 0.35)
        marks = [*(emblem(side, size + 1) for side in site.sides), icon(site.use, size, colour)]
        for line in text.wrap(site.purpose, widest, size, "medium"):
            rows.append([*marks, text.render(line, size, "medium", colour)])
            marks = []
    widths, height = [sum(piece.width + 2 for piece in row) for row in rows], round(size * 1.2)
    picture = pygame.Surface((max(widths) + 2 * pad, height * len(rows) + pad + 1), pygame.SRCALPHA)
    pygame.draw.rect(picture, (*palette.INK, 205), picture.get_rect(), border_radius=pad)
    pygame.draw.rect(picture, site_colour(sites[0]), picture.get_rect(), 1, border_radius=pad)
    for number, (row, width) in enumerate(zip(rows, widths, strict=True)):
        x = (picture.width - width) // 2 + 1
        for piece in row:
            picture.blit(piece, piece.get_rect(midleft=(x, pad // 2 + height * (number + 0.5) + 1)))
            x += piece.width + 2
    return picture
