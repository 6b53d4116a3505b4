"""A tile layer's data, in any encoding and whole or in chunks, unpacked into one grid of tile ids."""

import base64
import struct
import zlib
from dataclasses import dataclass

import zstandard

from dicemech.game.content.tiled.limits import Budget
from dicemech.game.content.tiled.nodes import Node, quote
from dicemech.game.content.tiled.picture import Rect
from dicemech.game.limits import MAX_MAP_SIDE

CHUNK = 16  # Tiled grows an infinite map by this many cells at a time
MAX_GID = 0xFFFF_FFFF
TILE_BITS = 0x0FFF_FFFF  # the rest are flips
HEXAGONAL_TURN = 0x1000_0000  # means nothing on a square grid, but pytmx takes it for part of the id
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


@dataclass(frozen=True)
class Grid:
    """Tile ids with their flips, row by row. `left` and `top` are cells as Tiled numbers them."""

    left: int
    top: int
    width: int
    height: int
    gids: list[int]

    @property
    def rect(self) -> Rect:
        return self.left, self.top, self.width, self.height

    def locate(self, gid: int) -> str:
        y, x = divmod(self.gids.index(gid), self.width)
        return f"cell ({self.left + x}, {self.top + y})"


def union(rects: list[Rect]) -> Rect:
    left = min(x for x, _, _, _ in rects)
    top = min(y for _, y, _, _ in rects)
    right = max(x + width for x, _, width, _ in rects)
    bottom = max(y + height for _, y, _, height in rects)
    return left, top, right - left, bottom - top


def check_span(node: Node, rect: Rect) -> None:
    left, top, width, height = rect
    if max(width, height) > MAX_MAP_SIDE:
        raise node.error(
            f"the painted cells run from ({left}, {top}) to ({left + width - 1}, {top + height - 1}), "
            f"which is {width} x {height}, and the limit is {MAX_MAP_SIDE} x {MAX_MAP_SIDE}",
            "Erase any stray tiles far from the rest.",
        )


def charge_cells(layer: Node, size: tuple[int, int], budget: Budget) -> list[tuple[Node, Rect]]:
    """The pieces of a layer and where they lie. Nothing is unpacked yet, so a refusal is quick."""
    data = layer.child("data")
    if data is None:
        raise layer.error("the layer has no tile data")
    chunks = data.children("chunk")
    budget.charge("chunks", len(chunks), layer.place)
    pieces = []
    for chunk in chunks:
        x, y = chunk.integer("x"), chunk.integer("y")
        chunk = chunk.at(f"chunk at ({x}, {y})")
        pieces.append((chunk, (x, y, chunk.integer("width", None, 1), chunk.integer("height", None, 1))))
    if not chunks and (len(data.element) or (data.element.text or "").strip()):
        width = layer.integer("width", size[0], 1, MAX_MAP_SIDE)
        height = layer.integer("height", size[1], 1, MAX_MAP_SIDE)
        pieces.append((data, (0, 0, width, height)))
    # Joining a row takes about as long whatever its length, so a short one counts as a usual chunk's.
    cells = sum(max(width, CHUNK) * height for _, (_, _, width, height) in pieces)
    budget.charge("layer cells", cells, layer.place)
    return pieces


def read_grid(layer: Node, pieces: list[tuple[Node, Rect]], infinite: bool, budget: Budget) -> Grid | None:
    """An infinite map's layer is cropped to its painted cells. None if it has none."""
    data = layer.children("data")[0]
    if not pieces and not infinite:
        raise layer.error("the layer's tile data is empty")
    grids = [Grid(*rect, _unpack(data, piece, rect)) for piece, rect in pieces]
    if not infinite and len(grids) == 1:
        check_span(layer, grids[0].rect)
        return grids[0]
    runs = [run for grid in grids for run in _painted_runs(layer, grid)]
    if not runs:
        return None
    left, top, width, height = rect = union([(x, y, len(gids), 1) for x, y, gids in runs])
    check_span(layer, rect)
    gaps = width * height - sum(len(grid.gids) for grid in grids)
    budget.charge("layer cells", max(gaps, 0), layer.place)
    joined = [0] * (width * height)
    for x, y, gids in runs:
        start = (y - top) * width + x - left
        joined[start : start + len(gids)] = gids
    return Grid(*rect, joined)


def _painted_runs(layer: Node, grid: Grid) -> list[tuple[int, int, list[int]]]:
    """Each row from its first tile to its last, with the cell where that starts."""
    runs = []
    painted = bytes(map(bool, grid.gids))
    first = painted.find(1)
    while first >= 0:
        y, x = divmod(first, grid.width)
        end = (y + 1) * grid.width
        runs.append((grid.left + x, grid.top + y, grid.gids[first : painted.rfind(1, first, end) + 1]))
        check_span(layer, (grid.left + x, runs[0][1], 1, grid.top + y - runs[0][1] + 1))
        first = painted.find(1, end)
    return runs


def _unpack(data: Node, piece: Node, rect: Rect) -> list[int]:
    _, _, width, height = rect
    count = width * height
    text = (piece.element.text or "").strip()

    def check_count(found: float) -> None:
        if found != count:
            amount = f"more than {count}" if found > count else f"{found:.10g}"
            raise piece.error(f"the data holds {amount} cells, but {width} x {height} needs {count}")

    encoding = data.choice("encoding", ("csv", "base64", "xml"), "xml")
    if encoding == "base64":
        packed = _decompress(data, piece, text, 4 * count + 1)
        check_count(len(packed) / 4)
        return list(struct.unpack(f"<{count}I", packed))
    if encoding == "csv":
        words = text.removesuffix(",").split(",", count)
    else:
        words = [tile.get("gid", "0") for tile in piece.element.iterfind("tile")]
    check_count(len(words))
    gids = {word: _gid(word) for word in dict.fromkeys(words)}
    for word, gid in gids.items():
        if not 0 <= gid <= MAX_GID:
            y, x = divmod(words.index(word), width)
            raise piece.at(f"cell ({rect[0] + x}, {rect[1] + y})").error(
                f"{quote(word.strip())} is not a tile id"
            )
    return [gids[word] for word in words]


def _gid(word: str) -> int:
    try:
        # Scripts that write JSON maps may spell 1 as 1.0 or "1", and Tiled reads both.
        return int(word.strip().strip("'").removesuffix(".0"))
    except ValueError:
        return -1


def _decompress(data: Node, piece: Node, text: str, most: int) -> bytes:
    """At most `most` bytes, however many the stream holds."""
    compression = data.choice("compression", ("none", "zlib", "gzip", "zstd"), "none")
    try:
        packed = base64.b64decode(text)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        if compression != "none":
            stream = zlib.decompressobj(_ZLIB_OR_GZIP)
            unpacked = stream.decompress(packed, most)
            if len(unpacked) < most and not stream.eof:
                raise EOFError  # the checksum was never reached
            return unpacked
    except (ValueError, EOFError, zlib.error, zstandard.ZstdError):
        form = "base64" if compression == "none" else f"base64 {compression}"
        raise piece.error(f"the {form} data is damaged", "Restore the map from a backup.") from None
    return packed
