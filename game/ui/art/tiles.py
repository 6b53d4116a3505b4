"""Drawing a Tiled map with its own art. Nothing here needs a display."""

import math
from dataclasses import dataclass

import pygame

from dicemech.game.content.tiled.limits import MAX_RENDER_PIXELS
from dicemech.game.content.tiled.picture import ImageLayer, Layer, MapPicture, ObjectLayer, Stamp, TileLayer
from dicemech.game.errors import InputError
from dicemech.game.ui.art.tile_images import Look, TileImages, blend_flags, straighten_alpha

_BARE_GROUND = (30, 39, 53)
_LARGEST_PIXEL_ART = 64  # cells up to this many pixels are enlarged crisply, and larger ones smoothly
_LARGEST_CACHED = 3000  # pixels a side; of anything larger only the part in view is drawn


def render_tiles(picture: MapPicture) -> pygame.Surface:
    """The visible tile layers at their own pixel size, as Tiled exports them. Raises InputError."""
    left, top, width, height = picture.frame
    if width * height > MAX_RENDER_PIXELS:
        raise InputError(
            f"At the size of its tiles the map is {width} x {height} pixels, and the limit is "
            f"{MAX_RENDER_PIXELS:,} in all. Render it without --tiles-only, or use smaller tiles."
        )
    surface = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    images = TileImages(pixel_art=True, strict=True)
    view = _View(picture, images, surface, (-left, -top), (picture.cell_width, picture.cell_height))
    for layer in picture.layers:
        if isinstance(layer, TileLayer):
            view.draw_tiles(layer)
    return straighten_alpha(surface)


class TilePainter:
    """Draws a map as the game shows it. Keep one for each map: it holds the scaled tiles."""

    def __init__(self, picture: MapPicture) -> None:
        self.picture = picture
        pixel_art = max(picture.cell_width, picture.cell_height) <= _LARGEST_PIXEL_ART
        self.images = TileImages(pixel_art, strict=False)

    def paint(self, surface: pygame.Surface, origin: tuple[int, int], cell_size: int) -> None:
        """Cover the board, whose top left is at `origin`, and nothing outside it or the surface's clip."""
        picture = self.picture
        clip = surface.get_clip()
        area = clip.clip(origin, (picture.width * cell_size, picture.height * cell_size))
        if not area:
            return
        ground = pygame.Color(_BARE_GROUND)
        if picture.background:
            ground = ground.lerp(picture.background[:3], picture.background[3] / 255)
        surface.fill(ground, area)
        surface.set_clip(area)
        view = _View(picture, self.images, surface, origin, (cell_size, cell_size))
        try:
            for layer in picture.layers:
                if isinstance(layer, TileLayer):
                    view.draw_tiles(layer)
                elif isinstance(layer, ObjectLayer):
                    view.draw_objects(layer)
                else:
                    view.draw_image(layer)
        finally:
            surface.set_clip(clip)


@dataclass
class _View:
    """One drawing of a map, at one place and scale."""

    picture: MapPicture
    images: TileImages
    surface: pygame.Surface
    origin: tuple[int, int]
    cell: tuple[int, int]

    def draw_tiles(self, layer: TileLayer) -> None:
        if not layer.tiles:
            return
        placed = {gid: self._place(stamp, layer) for gid, stamp in layer.tiles.items()}
        x, y = self._scale(*layer.offset)
        x, y = x + self.origin[0], y + self.origin[1]
        width, height = self.cell
        # Tall, wide and offset tiles reach into view from cells outside it.
        first, *others = (box for _, box in placed.values())
        reach, clip = first.unionall(others), self.surface.get_clip()
        columns = _overlapping(
            clip.left - x - reach.right, clip.right - x - reach.left, width, len(layer.rows[0])
        )
        rows = _overlapping(clip.top - y - reach.bottom, clip.bottom - y - reach.top, height, len(layer.rows))
        if self.picture.render_order.startswith("left"):
            columns = columns[::-1]
        if self.picture.render_order.endswith("up"):
            rows = rows[::-1]
        for row in rows:
            gids = layer.rows[row]
            for column in columns:
                if gid := gids[column]:
                    look, box = placed[gid]
                    self._draw(look, box.move(x + column * width, y + row * height), clip)

    def draw_objects(self, layer: ObjectLayer) -> None:
        clip = self.surface.get_clip()
        for stamp in layer.stamps:
            look, box = self._place(stamp, layer)
            self._draw(look, box.move(self.origin), clip)

    def draw_image(self, layer: ImageLayer) -> None:
        picture, stamp, clip = self.picture, layer.stamp, self.surface.get_clip()
        # A tiny pattern is first repeated to a cell or more, so that there are never more copies than cells.
        copies = (
            math.ceil(picture.cell_width / stamp.width) if layer.repeat_x else 1,
            math.ceil(picture.cell_height / stamp.height) if layer.repeat_y else 1,
        )
        width, height = stamp.width * copies[0], stamp.height * copies[1]
        across, down = self.cell[0] / picture.cell_width, self.cell[1] / picture.cell_height
        view = clip.move(-self.origin[0], -self.origin[1])
        lefts = _repeats(stamp.left, width, view.left / across, view.right / across)
        tops = _repeats(stamp.top, height, view.top / down, view.bottom / down)
        for top in tops if layer.repeat_y else [stamp.top]:
            for left in lefts if layer.repeat_x else [stamp.left]:
                look, box = self._place(Stamp(stamp.sprite, left, top, width, height), layer)
                self._draw(look._replace(copies=copies), box.move(self.origin), clip)

    def _scale(self, x: float, y: float) -> tuple[int, int]:
        return (
            math.floor(x * self.cell[0] / self.picture.cell_width + 0.5),
            math.floor(y * self.cell[1] / self.picture.cell_height + 0.5),
        )

    def _place(self, stamp: Stamp, layer: Layer) -> tuple[Look, pygame.Rect]:
        # Rounding edges, not sizes, leaves no seam between things that touch.
        left, top = self._scale(stamp.left, stamp.top)
        right, bottom = self._scale(stamp.left + stamp.width, stamp.top + stamp.height)
        opacity = layer.opacity * stamp.opacity
        look = Look(stamp.sprite, right - left, bottom - top, stamp.rotation % 360, layer.tint, opacity)
        width, height = look.bounds
        box = (left + right - width) // 2, (top + bottom - height) // 2, width, height
        if max(map(abs, box)) > 2**28:  # millions of cells away or across, and too much for a Rect
            return look, pygame.Rect(0, 0, 0, 0)
        return look, pygame.Rect(box)

    def _draw(self, look: Look, box: pygame.Rect, clip: pygame.Rect) -> None:
        if not (look.width and look.height and box.colliderect(clip)):
            return
        if max(box.width, box.height, look.width, look.height) <= _LARGEST_CACHED:
            image = self.images.whole(look)
        else:
            seen = box.clip(clip)
            image, box = self.images.part(look, seen.move(-box.x, -box.y)), seen
        self.surface.blit(image, box, special_flags=blend_flags(image))


def _overlapping(start: int, stop: int, step: int, count: int) -> range:
    """Which of `count` steps fall strictly between two positions."""
    return range(max(start // step + 1, 0), min(math.ceil(stop / step), count))


def _repeats(start: float, step: float, low: float, high: float) -> list[float]:
    """Where the copies of an endless pattern begin, for those that show between two positions."""
    return [
        start + n * step for n in range(math.floor((low - start) / step), math.ceil((high - start) / step))
    ]
