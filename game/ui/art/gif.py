"""Writing an animated GIF a frame at a time. Each frame holds only the pixels that have changed."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

_UNCHANGED = 255  # the one index that is no colour
_LEAVE_IN_PLACE = 1  # a frame's disposal
_SAMPLED_PIXELS = 400_000


def palette_of(frames: Iterable[pygame.Surface]) -> Image.Image:
    """One for the whole film, so that the ground is the same after a mech has passed over it."""
    seen = np.zeros(2**18, np.float64)
    for frame in frames:
        red, green, blue = np.moveaxis(np.asarray(_image(frame), np.int32) >> 2, 2, 0)
        np.maximum(seen, np.bincount((red << 12 | green << 6 | blue).ravel(), minlength=len(seen)), out=seen)
    # By a root, so that a die or a spark is not outvoted by the ground.
    weights = seen**0.6
    colours = np.repeat(np.arange(len(seen)), (weights * _SAMPLED_PIXELS / weights.sum()).round().astype(int))
    pixels = np.stack([colours >> 12, colours >> 6 & 63, colours & 63], axis=1) * 4 + 2
    sample = Image.fromarray(pixels.astype(np.uint8)[np.newaxis])
    return sample.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=2000)


def write_gif(
    file: BinaryIO, frames: Iterable[pygame.Surface], palette: Image.Image, milliseconds: int, rest: int
) -> tuple[int, float]:
    """It loops, after a `rest` of so many milliseconds. Returns its frames and its seconds."""
    colours = bytes(palette.getpalette() or ()).ljust(768, b"\0")
    shown: np.ndarray | None = None
    patch, corner, duration, written, total = Image.Image(), (0, 0), 0, 0, rest

    def flush() -> None:
        options = {"duration": duration, "disposal": _LEAVE_IN_PLACE, "transparency": _UNCHANGED}
        file.writelines(GifImagePlugin.getdata(patch, corner, **options))

    for frame in frames:
        image = _image(frame).quantize(palette=palette, dither=Image.Dither.NONE)
        indexes = np.asarray(image)
        if shown is None:
            image.putpalette(colours)
            file.writelines(GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0])
            patch, written = image, 1
        elif (changed := indexes != shown).any():
            flush()
            rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
            area = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
            patch = Image.fromarray(np.where(changed[area], indexes[area], np.uint8(_UNCHANGED)))
            corner, duration, written = (int(columns[0]), int(rows[0])), 0, written + 1
        shown, duration, total = indexes, duration + milliseconds, total + milliseconds
    duration += rest
    flush()
    file.write(b";")
    return written, total / 1000


def _image(frame: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB"))
