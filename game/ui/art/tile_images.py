"""A map's images, cut, flipped, tinted and scaled into surfaces, and kept in bounded memory."""

import math
import warnings
from collections import OrderedDict
from typing import NamedTuple

import pygame
from PIL import Image, ImageChops

from dicemech.game.content.tiled.files import IMAGE_ERRORS, IMAGE_FORMATS
from dicemech.game.content.tiled.picture import WHITE, Colour, ImageFile, Sprite
from dicemech.game.errors import InputError

CACHE_BYTES = 96_000_000
_SURFACE_OVERHEAD = 1000  # bytes, so that a great many tiny surfaces are bounded too
_MISSING = (120, 40, 90, 160)


class Look(NamedTuple):
    """A sprite as it appears on the screen."""

    sprite: Sprite
    width: int
    height: int
    rotation: float
    tint: Colour
    opacity: float
    copies: tuple[int, int] = (1, 1)  # across and down, within that size

    @property
    def bounds(self) -> tuple[int, int]:
        """Its size once turned."""
        sine, cosine = abs(math.sin(math.radians(self.rotation))), abs(math.cos(math.radians(self.rotation)))
        width, height = self.width * cosine + self.height * sine, self.width * sine + self.height * cosine
        return math.ceil(round(width, 6)), math.ceil(round(height, 6))


class TileImages:
    """Surfaces are opaque, or else hold premultiplied alpha: draw them with `blend_flags`."""

    def __init__(self, pixel_art: bool, strict: bool) -> None:
        """When not `strict`, an image that can no longer be read is drawn as a flat colour."""
        self._pixel_art, self._strict = pixel_art, strict
        self._decoded: dict[tuple[str, int, int], Image.Image] = {}
        self._surfaces: OrderedDict[Look, pygame.Surface] = OrderedDict()
        self._last_large: tuple[Look, Image.Image] | None = None  # so that panning does not cut it again
        self.cached_bytes = 0

    def whole(self, look: Look) -> pygame.Surface:
        if look in self._surfaces:
            self._surfaces.move_to_end(look)
            return self._surfaces[look]
        image = self._resize(self._cut(look), look.width, look.height)
        if look.rotation:
            image = self._window(image, look, pygame.Rect((0, 0), look.bounds))
        surface = self._surfaces[look] = _to_surface(_tinted(image, look))
        self.cached_bytes += _cost(surface)
        while self.cached_bytes > CACHE_BYTES:
            self.cached_bytes -= _cost(self._surfaces.popitem(last=False)[1])
        return surface

    def part(self, look: Look, area: pygame.Rect) -> pygame.Surface:
        """Part of something too large to scale whole."""
        if self._last_large is None or self._last_large[0] != look:
            self._last_large = look, self._cut(look).convert("RGBa")
        return _to_surface(_tinted(self._window(self._last_large[1], look, area).convert("RGBA"), look))

    def _resize(self, image: Image.Image, width: int, height: int) -> Image.Image:
        if width < image.width or height < image.height:
            return image.resize((width, height), Image.Resampling.HAMMING)
        if self._pixel_art:
            # Whole multiples first, so that pixels stay even and only their shared edges blend.
            larger = (
                math.ceil(width / image.width) * image.width,
                math.ceil(height / image.height) * image.height,
            )
            return image.resize(larger, Image.Resampling.NEAREST).resize(
                (width, height), Image.Resampling.HAMMING
            )
        return image.resize((width, height), Image.Resampling.BICUBIC)

    def _window(self, image: Image.Image, look: Look, area: pygame.Rect) -> Image.Image:
        """An area of `look.bounds`, with the image stretched and turned to fill the look."""
        sine, cosine = math.sin(math.radians(look.rotation)), math.cos(math.radians(look.rotation))
        across, down = image.width / look.width, image.height / look.height
        x, y = area.x - look.bounds[0] / 2, area.y - look.bounds[1] / 2
        to_source = (
            *(cosine * across, sine * across, (x * cosine + y * sine) * across + image.width / 2),
            *(-sine * down, cosine * down, (y * cosine - x * sine) * down + image.height / 2),
        )
        resample = Image.Resampling.NEAREST if self._pixel_art else Image.Resampling.BILINEAR
        return image.transform(area.size, Image.Transform.AFFINE, to_source, resample)

    def _cut(self, look: Look) -> Image.Image:
        sprite = look.sprite
        left, top, width, height = sprite.rect
        image = self._decode(sprite.image).crop((left, top, left + width, top + height))
        if sprite.image.colour_key:
            difference = ImageChops.difference(image, Image.new("RGBA", image.size, sprite.image.colour_key))
            red, green, blue, _ = difference.split()
            keyed = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([255] + [0] * 255)
            image.paste((0, 0, 0, 0), mask=keyed)
        for wanted, flip in (
            (sprite.flip_diagonal, Image.Transpose.TRANSPOSE),
            (sprite.flip_x, Image.Transpose.FLIP_LEFT_RIGHT),
            (sprite.flip_y, Image.Transpose.FLIP_TOP_BOTTOM),
        ):
            if wanted:
                image = image.transpose(flip)
        return image if look.copies == (1, 1) else _repeat(image, *look.copies)

    def _decode(self, file: ImageFile) -> Image.Image:
        key = file.path, file.width, file.height
        if key not in self._decoded:
            try:
                self._decoded[key] = _read(file)
            except IMAGE_ERRORS:
                if self._strict:
                    raise InputError(
                        f"{file.path}: the image is damaged, or has changed since the map was read. "
                        "Save it again as a PNG."
                    ) from None
                self._decoded[key] = Image.new("RGBA", (file.width, file.height), _MISSING)
        return self._decoded[key]


def blend_flags(surface: pygame.Surface) -> int:
    # Plain alpha blending goes wrong where a translucent tile lies over a translucent background.
    return pygame.BLEND_PREMULTIPLIED if surface.get_masks()[3] else 0


def straighten_alpha(surface: pygame.Surface) -> pygame.Surface:
    """A surface drawn with premultiplied alpha, as image files want it."""
    image = Image.frombytes("RGBa", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
    return pygame.image.frombytes(image.convert("RGBA").tobytes(), image.size, "RGBA")


def _read(file: ImageFile) -> Image.Image:
    with warnings.catch_warnings(action="ignore"), Image.open(file.path, formats=IMAGE_FORMATS) as image:
        if image.size != (file.width, file.height):  # only that size was held to the limits
            raise ValueError(image.size)
        if image.mode == "I;16":  # conversion alone would clip 16-bit greys to white
            return image.point(lambda grey: grey / 257).convert("RGBA")
        return image.convert("RGBA")


def _repeat(image: Image.Image, across: int, down: int) -> Image.Image:
    row = Image.new("RGBA", (image.width * across, image.height))
    for left in range(0, row.width, image.width):
        row.paste(image, (left, 0))
    sheet = Image.new("RGBA", (row.width, image.height * down))
    for top in range(0, sheet.height, image.height):
        sheet.paste(row, (0, top))
    return sheet


def _tinted(image: Image.Image, look: Look) -> Image.Image:
    if look.tint != WHITE:
        # Tiled tints a translucent pixel as though it lay on white.
        flattened = Image.alpha_composite(Image.new("RGBA", image.size, WHITE), image)
        flattened.putalpha(image.getchannel("A"))
        image = flattened
    red, green, blue, alpha = look.tint
    factor = red, green, blue, round(alpha * look.opacity)
    return image if factor == WHITE else ImageChops.multiply(image, Image.new("RGBA", image.size, factor))


def _to_surface(image: Image.Image) -> pygame.Surface:
    opaque = image.getchannel("A").getextrema()[0] == 255
    surface = pygame.Surface(image.size, 0 if opaque else pygame.SRCALPHA, 32)
    pixels = pygame.image.frombuffer(image.convert("RGBa").tobytes(), image.size, "RGBA")
    surface.blit(pixels, special_flags=pygame.BLEND_RGBA_MAX)  # a copy into the fastest pixel format
    return surface


def _cost(surface: pygame.Surface) -> int:
    return 4 * surface.get_width() * surface.get_height() + _SURFACE_OVERHEAD
