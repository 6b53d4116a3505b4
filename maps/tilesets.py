"""Rebuild each setting's PNG sheet and Tiled tileset from its drawing in sprites/terrain.

Run it as `python -m dicemech.maps.tilesets`.
"""

from importlib.resources import files
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import pygame
from PIL import Image

from dicemech.game.content.autotile import (
    CORNERS,
    FEATURES,
    JOINED,
    NE,
    NW,
    SE,
    SETTINGS,
    SHEET_COLUMNS,
    SHEET_SIZE,
    SW,
    TILE_SIZE,
    TILES,
    VARIANTS,
    E,
    N,
    S,
    Tile,
    W,
    tile_position,
)

# A drawing has a row of tiles for each kind. A joined kind's row holds these five pieces.
ROWS = (*JOINED, *VARIANTS)
ALONE, ACROSS, DOWN, CROSSING, MIDDLE = range(5)

_BRUSH_COLOURS = ("#525e70", "#f0dc5a", "#3fa7ff", "#ff5d5d", "#a9744f", "#c9d2dd")


def draw_sheet(setting: str) -> pygame.Surface:
    drawing = pygame.image.load(str(files("dicemech.sprites") / "terrain" / f"{setting}.svg"))
    sheet = pygame.Surface(SHEET_SIZE, pygame.SRCALPHA)
    for tile_id, tile in enumerate(TILES):
        for piece, area in _cuts(tile):
            source = area.move(piece * TILE_SIZE, ROWS.index(tile.kind) * TILE_SIZE)
            target = area.move(tile_position(tile_id))
            sheet.blit(drawing, target, source, pygame.BLEND_RGBA_ADD)
    return sheet


def _cuts(tile: Tile) -> list[tuple[int, pygame.Rect]]:
    """Which piece of its row each area of a tile is cut from."""
    if tile.kind not in JOINED:
        return [(tile.form, pygame.Rect(0, 0, TILE_SIZE, TILE_SIZE))]
    half = TILE_SIZE // 2
    upper = TILE_SIZE // 4 if tile.kind == "wall" else half  # a wall's face is taller than half a tile
    quarters = {
        NW: pygame.Rect(0, 0, half, upper),
        NE: pygame.Rect(half, 0, half, upper),
        SW: pygame.Rect(0, upper, half, TILE_SIZE - upper),
        SE: pygame.Rect(half, upper, half, TILE_SIZE - upper),
    }
    return [(_piece(tile.form, corner), area) for corner, area in quarters.items()]


def _piece(shape: int, corner: int) -> int:
    if shape & corner:
        return MIDDLE
    sides = shape & CORNERS[corner]
    if sides & (E | W):
        return CROSSING if sides & (N | S) else ACROSS
    return DOWN if sides else ALONE


def _with_palette(sheet: pygame.Surface) -> Image.Image:
    """256 colours make a much smaller file. Pillow's own choice of them merges the ground's close tones."""
    pixels = np.frombuffer(pygame.image.tobytes(sheet, "RGBA"), np.uint32)
    packed, colour_of_pixel, counts = np.unique(pixels, return_inverse=True, return_counts=True)
    colours = packed.view(np.uint8).reshape(-1, 4)
    seen = colours.astype(float)
    seen[:, :3] *= seen[:, 3:] / 255
    palette = bytearray()
    entry = np.zeros(len(colours), np.uint8)
    error = np.full(len(colours), np.inf)
    for index in range(256):
        worst = np.argmax(error * counts)  # the colour that is now most wrong, over the most pixels
        palette += colours[worst].tobytes()
        distance = ((seen - seen[worst]) ** 2).sum(axis=1)
        entry[distance < error] = index
        error = np.minimum(error, distance)
    image = Image.frombytes("P", sheet.get_size(), entry[colour_of_pixel].tobytes())
    image.putpalette(palette, "RGBA")
    return image


def tileset_text(setting: str) -> str:
    size = str(TILE_SIZE)
    tileset = Element("tileset", version="1.8", name=setting, tilewidth=size, tileheight=size)
    tileset.attrib |= {"tilecount": str(len(TILES)), "columns": str(SHEET_COLUMNS)}
    SubElement(tileset, "image", source=f"{setting}.png", width=str(SHEET_SIZE[0]), height=str(SHEET_SIZE[1]))
    for tile_id, tile in enumerate(TILES):
        # Roads are decoration, so that one painted on any layer never changes the terrain.
        if tile.kind in FEATURES and tile.kind != "road":
            SubElement(tileset, "tile", id=str(tile_id), type=FEATURES[tile.kind])
    brushes = SubElement(tileset, "wangsets")
    brushes.extend(_brush(kind, colour) for kind, colour in zip(JOINED, _BRUSH_COLOURS, strict=True))
    indent(tileset, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(tileset, "unicode")}\n'


def _brush(kind: str, colour: str) -> Element:
    icon = str(TILES.index(Tile(kind)))
    brush = Element("wangset", name=kind, type="mixed", tile=icon)
    SubElement(brush, "wangcolor", name=kind, color=colour, tile=icon, probability="1")
    for tile_id, tile in enumerate(TILES):
        if tile.kind == kind and tile.form:
            joins = ",".join(str(tile.form >> bit & 1) for bit in range(8))
            SubElement(brush, "wangtile", tileid=str(tile_id), wangid=joins)
    return brush


def main() -> None:
    folder = Path(__file__).parent
    for setting in SETTINGS:
        _with_palette(draw_sheet(setting)).save(folder / f"{setting}.png", optimize=True)
        (folder / f"{setting}.tsx").write_text(tileset_text(setting), encoding="utf-8")
        print(f"Wrote {setting}.png and {setting}.tsx in {folder}")


if __name__ == "__main__":
    main()
