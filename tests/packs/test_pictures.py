"""A part's own picture: reading it as people save it, and drawing it as ours are drawn."""

import base64
import io
import random

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from dicemech.game.content.library import Library
from dicemech.game.content.pictures import PNG, SVG, picture_bytes, read_picture
from dicemech.game.content.squad_checks import defects
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_PICTURE_BYTES
from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs, rig, svg
from dicemech.game.ui.art.mechs import Figure
from dicemech.rules import Chain
from tests.packs.samples import GUN, folder_of, png

ORANGE = palette.SIDE_COLOURS[1]
BAR = 'width="60" height="20"'
AS_SAVED = {
    "png": png("#3fa7ff"),
    "large png": png("#3fa7ff", (1500, 500)),
    "no viewBox": f'<svg width="2in" height="30mm"><rect {BAR} fill="#3FA7FF"/></svg>',
    "utf-16": f'<?xml version="1.0"?><svg viewBox="0,0,60,20"><rect {BAR} fill="#3fa7ff"/></svg>'.encode(
        "utf-16"
    ),
    "illustrator": (
        '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;" viewBox="0 0 60 20">'
        f'<defs><style>.a,.b{{fill:#3fa7ff;}}</style></defs><rect class="b" {BAR}/></svg>'
    ),
    "inkscape": (
        '<svg xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 210 297"><defs><linearGradient id="a">'
        '<stop offset="0" style="stop-color:#3fa7ff"/><stop offset="1" style="stop-color:#3fa7ff"/>'
        '</linearGradient><linearGradient id="b" xlink:href="#a"/></defs>'
        f'<g transform="translate(50,90)"><rect {BAR} style="fill:url(#b)"/></g></svg>'
    ),
}


def read(tmp_path, data):
    return read_picture("gun", folder_of(tmp_path, {"gun": data}))


def armed(picture, slot="right_arm"):
    warden = Library.open().mech("warden")
    return replace(warden, **{slot: replace(warden.parts[slot], picture=picture)})


def drawn(design, side=0, chains=None):
    return pygame.image.tobytes(mechs.mech(Figure.of_design(design, side, chains), 120), "RGBA")


def middle(picture, condition="whole"):
    return pygame.Vector3(
        mechs.part("rifle", "right_arm", ORANGE, 64, condition, picture).get_at((12, 32))[:3]
    )


@pytest.mark.parametrize("data", AS_SAVED.values(), ids=AS_SAVED)
def test_blue_becomes_the_sides_colour_however_it_was_saved(tmp_path, data):
    picture, warnings = read(tmp_path, data)
    assert (middle(picture).distance_to(ORANGE) < 8, warnings) == (True, [])
    assert read(tmp_path, picture_bytes(picture))[0] == picture


def test_other_colours_stay_unless_there_is_no_blue(tmp_path):
    green = '<svg viewBox="0 0 60 20"><rect width="60" height="20" fill="#00c000"/>{}</svg>'
    with_blue = read(tmp_path, green.format('<rect x="40" width="20" height="20" fill="#3fa7ff"/>'))[0]
    assert middle(with_blue) == (0, 192, 0)
    red, green, _ = middle(read(tmp_path, green.format(""))[0])
    assert red > green


@pytest.mark.parametrize("slot", ["core", "left_arm", "right_arm", "mobility"])
@pytest.mark.parametrize("data", [GUN, png("#3fa7ff")], ids=["svg", "png"])
def test_it_is_drawn_worn_and_wrecked(tmp_path, slot, data):
    own, ours = armed(read(tmp_path, data)[0], slot), armed("", slot)
    worn, wrecked = {slot: Chain("d4")}, {slot: Chain()}
    assert len({drawn(ours), drawn(own), drawn(own, 1), drawn(own, 0, worn), drawn(own, 0, wrecked)}) == 5
    if slot.endswith("arm"):
        assert drawn(own, 0, wrecked) == drawn(ours, 0, wrecked)


def test_a_copy_of_our_drawing_sits_where_ours_does():
    picture, _ = read_picture("flamer.svg", svg.FOLDER / "mech" / "arms")
    assert rig.Piece("arms/rifle", picture=picture).mark("muzzle") == rig.Piece("arms/flamer").mark("muzzle")


def test_what_cannot_be_drawn_is_dropped_with_a_warning(tmp_path):
    extras = '<text>Hi</text><script>go()</script><image href="secret.png"/></svg>'
    picture, warnings = read(tmp_path, GUN.replace("</svg>", extras))
    assert picture == read(tmp_path, GUN)[0]
    assert ["text" in warnings[0], "images" in warnings[1]] == [True, True]


def test_any_png_is_made_small_enough_for_a_save(tmp_path):
    data = io.BytesIO()
    Image.frombytes("RGBA", (300, 300), random.Random(1).randbytes(360_000)).save(data, "png")
    assert len(picture_bytes(read(tmp_path, data.getvalue())[0])) <= MAX_PICTURE_BYTES


BAD = {
    "cut short": (png("red")[:50], "damaged"),
    "clear": (png((0, 0, 0, 0)), "transparent"),
    "wide": (png("red", (5000, 1)), "4,096 a side"),
    "jpeg": (b"\xff\xd8\xff\xe0\0\x10JFIF", "neither a PNG nor an SVG"),
    "only text": ('<svg viewBox="0 0 9 9"><text>Hi</text></svg>', "no shapes"),
    "no size": (f"<svg><rect {BAR}/></svg>", "viewBox"),
    "entities": ('<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg/>', "entities"),
    "deep": (f'<svg viewBox="0 0 9 9">{"<g>" * 50}{"</g>" * 50}</svg>', "40 deep"),
    "busy": (f'<svg viewBox="0 0 9 9">{f"<rect {BAR}/>" * 3000}</svg>', "64 KB"),
    "busier": (f'<svg viewBox="0 0 9 9">{"<g/>" * 5001}</svg>', "5,000 elements"),
}


@pytest.mark.parametrize(("data", "cause"), BAD.values(), ids=BAD)
def test_a_bad_picture_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, data)


@pytest.mark.parametrize("picture", ["gun.png", PNG + "?", SVG + base64.b64encode(b"<svg").decode()])
def test_a_save_cannot_hold_a_bad_one(picture):
    assert "its picture" in defects(armed(picture))[0]
