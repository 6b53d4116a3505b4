"""A part's own picture. The part holds all of it, as a data URI, so that a save needs no other file."""

import base64
import hashlib
import io
import os
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from cachetools import LRUCache, cached

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_PICTURE_BYTES, MAX_PICTURE_FILE_BYTES, MAX_PICTURE_SIDE
from dicemech.game.names import quoted
from dicemech.game.storage import data_folder

from .pack_folders import file_within, root_of
from .plain_svg import plain_svg

PNG, SVG = "data:image/png;base64,", "data:image/svg+xml;base64,"
# A larger picture is scaled down to the first of these at which it is small enough.
_KEPT_SIDES = (512, 256, 128)


def picture_bytes(picture: str) -> bytes:
    return base64.b64decode(picture.partition(",")[2], validate=True)


def picture_ending(picture: str) -> str:
    return "png" if picture.startswith(PNG) else "svg"


def read_picture(reference: str, folder: Path) -> tuple[str, list[str]]:
    """The picture that a file in `folder` names, and any warnings. Raises InputError."""
    if not reference or reference.startswith((PNG, SVG)):
        return reference, []
    path = _find(reference, folder)
    try:
        with path.open("rb") as file:
            picture, left_out = _from_bytes(file.read(MAX_PICTURE_FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"{quoted(reference)} cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{quoted(reference)}: {error}") from None
    advice = "turn that into plain paths, or export the picture as a PNG"
    return picture, [f"{quoted(reference)} is drawn without its {each}; {advice}" for each in left_out]


def picture_defects(picture: str) -> Iterator[str]:
    if picture and (defect := _defect(picture)):
        yield f"its picture: {defect}"


@lru_cache(maxsize=1024)
def _defect(picture: str) -> str:
    try:
        if not picture.startswith((PNG, SVG)):
            return "it is neither a PNG nor an SVG"
        data = picture_bytes(picture)
        if len(data) > MAX_PICTURE_BYTES:
            return f"it is larger than the limit of {MAX_PICTURE_BYTES // 1024} KB"
        if picture.startswith(PNG):
            _plain_png(data, _KEPT_SIDES[0])
        else:
            plain_svg(data)
    except ValueError as error:
        return str(error)
    return ""


def _find(reference: str, folder: Path) -> Path:
    root = root_of(folder)
    top = root or folder.absolute().parent
    for start in (folder, top / "art", top, *([] if root else [data_folder() / "art"])):
        if root:
            found = file_within(root, start, reference)
        elif reference.replace("\\", "/").startswith("//"):  # on Windows even looking at it calls that host
            raise InputError(f"{quoted(reference)} is a network path; copy it beside this file")
        else:
            path = start / reference.replace("\\", "/")
            found = path if os.path.isfile(path) else None  # noqa: PTH113 (pathlib's raises on a long name)
        if found:
            return found
        if ".." in reference:
            break
    raise InputError(f"there is no picture {quoted(reference)} beside this file, or in the art folder")


@cached(LRUCache(1024), key=lambda data: hashlib.sha256(data).digest())  # so as not to hold the files
def _from_bytes(data: bytes) -> tuple[str, tuple[str, ...]]:
    if len(data) > MAX_PICTURE_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_PICTURE_FILE_BYTES // 2**20} MB")
    if data.startswith(b"\x89PNG"):
        return PNG + base64.b64encode(_plain_png(data, MAX_PICTURE_SIDE)).decode(), ()
    drawing = plain_svg(data)
    if len(drawing.document) > MAX_PICTURE_BYTES:
        raise ValueError(
            f"its shapes are past the limit of {MAX_PICTURE_BYTES // 1024} KB; export it as a PNG"
        )
    return SVG + base64.b64encode(drawing.document).decode(), drawing.left_out


def _plain_png(data: bytes, longest_side: int) -> bytes:
    """As it is if it is small, so that it is the same on every machine."""
    from PIL import Image  # slow to import, and few parts have a picture

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG"]) as file:
            size = file.size
            image = file.convert("RGBA") if max(size) <= longest_side else None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise ValueError("the PNG is damaged, or far too large; save it again") from None
    if image is None:
        raise ValueError(f"it is {size[0]} x {size[1]} pixels, and the limit is {longest_side:,} a side")
    if not image.getbbox():
        raise ValueError("every pixel of it is transparent")
    if len(data) <= MAX_PICTURE_BYTES and max(size) <= _KEPT_SIDES[0]:
        return data
    image = image.crop(image.getbbox())
    for side in _KEPT_SIDES:
        image.thumbnail((side, side))
        encoded = io.BytesIO()
        (image.quantize() if side == _KEPT_SIDES[-1] else image).save(encoded, "png")
        if encoded.tell() <= MAX_PICTURE_BYTES:
            break
    return encoded.getvalue()
