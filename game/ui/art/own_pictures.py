"""A part's own PNG or SVG: where it sits on a mech, and its pixels in a side's colour."""

import io
import math
from functools import lru_cache
from xml.etree import ElementTree

import numpy as np
import pygame
from PIL import Image

from dicemech.game.content.pictures import PNG, picture_bytes
from dicemech.game.content.plain_svg import plain_svg
from dicemech.game.ui import palette
from dicemech.game.ui.art import svg
from dicemech.game.ui.palette import Colour

_SVG_PIXELS = 512  # its longer side, as it is first drawn
_REACH = 100  # drawing units from the joint, beyond which an SVG cannot be in ours
_MARKS = ("muzzle", "scorch", "hip", "left_arm", "right_arm", "extra_1", "extra_2", "extra_3", "extra_4")
_LUMINANCE = np.array([0.299, 0.587, 0.114])
_LEAST_BLUE = 0.02  # the share of a picture, below which all of it takes the side's colour


@lru_cache(maxsize=128)
def placed(picture: str, look: str) -> svg.Drawing:
    """Its box and marks. Unless it marks its own points, it takes the room and the points of `look`."""
    ours = svg.drawing(look)
    width, height = _pixels(picture, True)[0].size
    left, top, room_across, room_down = ours.box
    scale = min(room_across / width, room_down / height)
    across, down = width * scale / room_across, height * scale / room_down
    box = left * across, top * down, room_across * across, room_down * down
    own: dict[str, svg.Point] = {}
    if not picture.startswith(PNG) and (own := _own_marks(picture)):
        box = _pixels(picture, True)[1]
    marks = {
        name: (box[0] + (x - left) * box[2] / room_across, box[1] + (y - top) * box[3] / room_down)
        for name, (x, y) in ours.marks.items()
    }
    return svg.Drawing("", box, marks | own)


def draw(
    picture: str, colour: Colour, lit: bool, size: tuple[float, float], degrees: float
) -> pygame.Surface:
    """Scaled to `size`, and mirrored if its width is negative, then turned clockwise about its centre."""
    image = _painted(picture, colour, lit).convert("RGBa")
    # At twice the size, so that turning does not blur it.
    image = image.resize(
        (max(1, round(abs(size[0]) * 2)), max(1, round(size[1] * 2))), Image.Resampling.HAMMING
    )
    if size[0] < 0:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    image = image.rotate(-degrees, Image.Resampling.BILINEAR, expand=True).reduce(2).convert("RGBA")
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


def stamp_outline(
    surface: pygame.Surface, picture: pygame.Surface, at: pygame.Rect, colour: Colour, pixels: float
) -> None:
    """The picture's silhouette, grown by so many pixels."""
    silhouette = picture.copy()
    pygame.surfarray.pixels3d(silhouette)[:] = colour
    for radius in (pixels / 2, pixels):
        for turn in range(16):
            offset = pygame.Vector2(radius, 0).rotate(turn * 22.5)
            surface.blit(silhouette, at.move(round(offset.x), round(offset.y)))


def _own_marks(picture: str) -> dict[str, svg.Point]:
    drawing = plain_svg(picture_bytes(picture))
    left, top, width, height = drawing.box
    if max(-left, -top, left + width, top + height) > _REACH:
        return {}
    marks = {}
    for circle in drawing.root.iter("circle"):
        if circle.get("id") in _MARKS and circle.get("r") == "0":
            try:
                x, y = float(circle.get("cx", 0)), float(circle.get("cy", 0))
            except ValueError:
                continue
            if abs(x) <= _REACH and abs(y) <= _REACH:
                marks[circle.attrib["id"]] = x, y
    return marks


@lru_cache(maxsize=32)
def _pixels(picture: str, lit: bool) -> tuple[Image.Image, svg.Box]:
    """Without its empty margins, and where that lies in the picture's own units."""
    image, (left, top, width, height) = _whole(picture, lit)
    # An unlit picture keeps the lit one's size.
    edges = (image if lit else _whole(picture, True)[0]).getbbox() or (0, 0, *image.size)
    across, down = width / image.width, height / image.height
    cropped = image.crop(edges)
    return cropped, (
        left + edges[0] * across,
        top + edges[1] * down,
        cropped.width * across,
        cropped.height * down,
    )


def _whole(picture: str, lit: bool) -> tuple[Image.Image, svg.Box]:
    if picture.startswith(PNG):
        with Image.open(io.BytesIO(picture_bytes(picture)), formats=["PNG"]) as file:
            return file.convert("RGBA"), (0, 0, *file.size)
    drawing = plain_svg(picture_bytes(picture))
    root = drawing.root
    for element in root.iter():
        if not lit and "lit" in element.get("class", "").split():
            element.set("display", "none")
    scale = _SVG_PIXELS / max(drawing.box[2:])
    size = math.ceil(drawing.box[2] * scale), math.ceil(drawing.box[3] * scale)
    shapes = "".join(ElementTree.tostring(child, encoding="unicode") for child in root)
    surface = svg.render(shapes, drawing.box, size)
    return Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA")), drawing.box


@lru_cache(maxsize=32)
def _painted(picture: str, colour: Colour, lit: bool) -> Image.Image:
    """Sky blues become tones of `colour`, by their lightness. So does all of a picture that has none."""
    image = _pixels(picture, lit)[0]
    pixels = np.array(image, dtype=np.float32)
    rgb, alpha = pixels[..., :3], pixels[..., 3]
    hue = np.asarray(image.convert("RGB").convert("HSV"))[..., 0] * (360 / 255)
    blue = np.interp(hue, [190, 198, 245, 255], [0, 1, 1, 0]) * np.interp(
        np.ptp(rgb, axis=2), [38, 60], [0, 1]
    )
    if (blue * alpha).sum() < _LEAST_BLUE * alpha.sum():
        blue[:] = 0.85
    tones = {palette.INK: palette.INK, palette.WHITE: palette.lighten(colour, 0.55)}
    tones |= {palette.from_hex(drawn): tone for drawn, tone in svg.tones(colour).items()}
    drawn = sorted(tones, key=lambda each: float(_LUMINANCE @ each))
    lightness, levels = rgb @ _LUMINANCE, np.array(drawn) @ _LUMINANCE
    for channel in range(3):
        painted = np.interp(lightness, levels, [tones[each][channel] for each in drawn])
        rgb[..., channel] += (painted - rgb[..., channel]) * blue
    return Image.fromarray(pixels.round().astype(np.uint8))
