"""Drawing maps. tests/benchmarks/tiled_fidelity.py holds the same code to Tiled's own renderer."""

import pygame
import pytest
from PIL import Image

from dicemech.game.content.tiled import load_picture
from dicemech.game.errors import InputError
from dicemech.game.ui.art import tile_images
from dicemech.game.ui.art.tiles import TilePainter, render_tiles
from tests.content.tiled.samples import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    ROWS,
    chunked,
    colour,
    layer,
    objects,
    spawn,
    tag,
    tileset,
    write_map,
    write_sheet,
)

INKS = {
    "r": (255, 0, 0, 255),
    "g": (0, 255, 0, 255),
    "b": (0, 0, 255, 255),
    "w": (255, 255, 255, 255),
    "k": (0, 0, 0, 255),
    ".": (0, 0, 0, 0),
}
QUARTERS = "rg bw"


def art(folder, rows, name="art.png", **attributes):
    """An image from letters, a word to a row."""
    words = rows.split()
    image = Image.new("RGBA", (len(words[0]), len(words)))
    image.putdata([INKS[letter] for letter in "".join(words)])
    image.save(folder / name)
    return tag("image", source=name, **attributes)


def letters(surface):
    names = {ink: letter for letter, ink in INKS.items()}
    width, height = surface.get_size()
    rows = (
        "".join(names.get(tuple(surface.get_at((x, y))), "?") for x in range(width)) for y in range(height)
    )
    return " ".join(rows)


def tiny(folder, tile, *layers, size=(2, 2), extra="", tileset_attributes=(), **attributes):
    """A map of 2-pixel cells on black, whose one tile has the id 1."""
    tilesets = tag("tileset", extra, tile, firstgid=1, **dict(tileset_attributes))
    shape = {
        "width": size[0],
        "height": size[1],
        "tilewidth": 2,
        "tileheight": 2,
        "backgroundcolor": "#000000",
    }
    return load_picture(write_map(folder, *layers, tilesets=tilesets, **shape | attributes))


def only_tile(folder, rows=QUARTERS, **attributes):
    return tag("tile", art(folder, rows), id=0, **attributes)


def painted(picture, cell_size=2):
    surface = pygame.Surface((picture.width * cell_size, picture.height * cell_size), depth=32)
    TilePainter(picture).paint(surface, (0, 0), cell_size)
    return surface


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, "rg bw"),
        (FLIP_X, "gr wb"),
        (FLIP_Y, "bw rg"),
        (FLIP_DIAGONAL, "rb gw"),
        (FLIP_DIAGONAL | FLIP_X, "br wg"),
        (FLIP_DIAGONAL | FLIP_Y, "gw rb"),
    ],
)
def test_flips(tmp_path, flips, expected):
    assert (
        letters(render_tiles(tiny(tmp_path, only_tile(tmp_path), layer([[1 | flips]]), size=(1, 1))))
        == expected
    )


@pytest.mark.parametrize(
    ("order", "expected"), [("right-down", "r... r... g... b..."), ("right-up", "g... b... g... b...")]
)
def test_tall_tiles_stand_on_their_cells_in_render_order(tmp_path, order, expected):
    picture = tiny(tmp_path, only_tile(tmp_path, "r r g b"), layer([[1, 0], [1, 0]]), renderorder=order)
    assert letters(render_tiles(picture)) == expected


def test_tile_offsets_and_part_of_an_image(tmp_path):
    tile = only_tile(tmp_path, x=1, y=0, width=1, height=2)
    picture = tiny(tmp_path, tile, layer([[1, 0], [0, 0]]), extra=tag("tileoffset", x=2, y=1))
    assert letters(render_tiles(picture)) == ".... ..g. ..w. ...."


def test_tiles_drawn_at_the_size_of_the_grid(tmp_path):
    fit = {"tilerendersize": "grid"}
    picture = tiny(tmp_path, only_tile(tmp_path, "r"), layer([[1]]), size=(1, 1), tileset_attributes=fit)
    assert letters(render_tiles(picture)) == "rr rr"


def test_a_colour_key(tmp_path):
    tile = tag("tile", art(tmp_path, QUARTERS, trans="00ff00"), id=0)
    assert letters(render_tiles(tiny(tmp_path, tile, layer([[1]]), size=(1, 1)))) == "r. bw"


def test_layer_offsets_grow_the_exported_image(tmp_path):
    moved = tag("group", layer([[1]], offsetx=-2), offsetx=1, offsety=1)
    assert letters(render_tiles(tiny(tmp_path, only_tile(tmp_path), moved, size=(1, 1)))) == "... rg. bw."


def test_an_infinite_map_exports_whole_chunks_and_plays_cropped(tmp_path):
    picture = tiny(tmp_path, only_tile(tmp_path), chunked({(-1, 2): [[1]]}), infinite=1)
    exported = render_tiles(picture)
    assert exported.get_size() == (32, 32)
    assert letters(exported.subsurface(30, 4, 2, 2)) == letters(painted(picture)) == QUARTERS


def test_opacity_and_tint_multiply_through_groups(tmp_path):
    faint = tag("group", layer([[1]], opacity=0.5, tintcolor="#ffff00"), opacity=0.8, tintcolor="#00ffff")
    picture = tiny(tmp_path, only_tile(tmp_path, "ww ww"), faint, size=(1, 1))
    assert tuple(render_tiles(picture).get_at((0, 0))) == (0, 255, 0, 102)
    assert tuple(painted(picture).get_at((0, 0)))[:3] == (0, 102, 0)


def test_a_wide_margin_and_spacing(tmp_path):
    write_sheet(tmp_path / "sheet.png", margin=20, spacing=3)
    rows = [[1, 2, 3, 4]] * 3
    surface = render_tiles(
        load_picture(write_map(tmp_path, layer(rows), tilesets=tileset(margin=20, spacing=3)))
    )
    assert [tuple(surface.get_at((16 * x, 15))) for x in range(4)] == [colour(gid) for gid in rows[0]]


def test_layers_of_every_kind_keep_their_order_and_markers_are_not_drawn(tmp_path):
    backdrop = tag("imagelayer", art(tmp_path, "b", "sky.png"), repeatx=1, offsety=1)
    things = objects(
        tag("object", gid=1, x=1, y=3), spawn(1, gid=1, x=2, y=4), tag("object", gid=1, y=4, visible=0)
    )
    picture = tiny(tmp_path, only_tile(tmp_path), backdrop, things, layer([[0, 1], [0, 0]]))
    assert letters(painted(picture)) == "kkrg brbw kbwk kkkk"
    assert letters(render_tiles(picture)) == "..rg ..bw .... .... ...."


def test_a_tile_object_is_stretched_and_turned_about_its_anchor(tmp_path):
    turned = objects(tag("object", gid=1, x=1, y=0, width=4, height=2, rotation=90))
    assert letters(painted(tiny(tmp_path, only_tile(tmp_path), turned))) == "kbrk kbrk kwgk kwgk"


def test_only_the_part_in_view_of_a_huge_object_is_scaled(tmp_path):
    huge = objects(tag("object", gid=1, x=-499_998, y=500_002, width=1_000_000, height=1_000_000))
    assert letters(painted(tiny(tmp_path, only_tile(tmp_path), huge))) == "rrgg rrgg bbww bbww"


def test_pixel_art_stays_crisp_and_large_tiles_scale_smoothly(tmp_path):
    picture = tiny(tmp_path, only_tile(tmp_path), layer([[1]]), size=(1, 1))
    assert letters(painted(picture, 4)) == "rrgg rrgg bbww bbww"
    stripes = only_tile(tmp_path, " ".join(["kw" * 64] * 128))
    picture = tiny(tmp_path, stripes, layer([[1]]), size=(1, 1), tilewidth=128, tileheight=128)
    assert painted(picture, 32).get_at((9, 9)).r == pytest.approx(128, abs=8)


@pytest.mark.parametrize("tile_size", [16, 128])
@pytest.mark.parametrize("cell_size", [1, 7, 37, 200])
def test_cells_fill_their_squares_exactly_at_any_size(tmp_path, tile_size, cell_size):
    write_sheet(tmp_path / "sheet.png", tile_size)
    size = {"tilewidth": tile_size, "tileheight": tile_size}
    picture = load_picture(write_map(tmp_path, layer(ROWS[:2]), height=2, tilesets=tileset(**size), **size))
    expected = pygame.Surface((4 * cell_size, 2 * cell_size), depth=32)
    for y, row in enumerate(ROWS[:2]):
        for x, gid in enumerate(row):
            expected.fill(colour(gid), (x * cell_size, y * cell_size, cell_size, cell_size))
    assert pygame.image.tobytes(painted(picture, cell_size), "RGB") == pygame.image.tobytes(expected, "RGB")


def test_a_clip_shows_tiles_that_reach_into_it_and_changes_nothing_else(tmp_path):
    picture = tiny(tmp_path, only_tile(tmp_path, "rrr ggg bbb www"), layer([[0, 0], [1, 0]]))
    surface = pygame.Surface((6, 4), pygame.SRCALPHA)
    surface.set_clip(3, 0, 3, 2)
    TilePainter(picture).paint(surface, (1, 0), 2)
    assert letters(surface) == "...rk. ...gk. ...... ......"
    assert surface.get_clip() == (3, 0, 3, 2)


def test_zooming_keeps_memory_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(tile_images, "CACHE_BYTES", 200_000)
    painter = TilePainter(load_picture(write_map(tmp_path, layer(ROWS))))
    for cell_size in range(40, 80):
        painter.paint(pygame.Surface((320, 240)), (0, 0), cell_size)
    assert 100_000 < painter.images.cached_bytes <= 200_000


def test_an_image_lost_after_loading_stops_an_export_but_not_a_battle(tmp_path):
    picture = load_picture(write_map(tmp_path, layer(ROWS)))
    (tmp_path / "sheet.png").unlink()
    surface = painted(picture, 8)
    assert surface.get_at((0, 0)) != surface.get_at((0, 23))  # a stand-in, and bare ground
    with pytest.raises(InputError, match=r"sheet\.png"):
        render_tiles(picture)


def test_an_export_past_the_limit_is_refused(tmp_path):
    picture = load_picture(write_map(tmp_path, width=256, height=256, tilewidth=128, tileheight=128))
    with pytest.raises(InputError, match="32768 x 32768 pixels"):
        render_tiles(picture)
