"""What a map looks like, as plain values. Lengths are the map's own pixels, from the board's top left."""

from msgspec import Struct

Rect = tuple[int, int, int, int]  # left, top, width, height
Colour = tuple[int, int, int, int]  # red, green, blue, alpha
WHITE: Colour = (255, 255, 255, 255)


class ImageFile(Struct, frozen=True):
    path: str
    width: int
    height: int
    colour_key: Colour | None = None  # drawn as transparent


class Sprite(Struct, frozen=True, cache_hash=True):
    """A piece of an image. The diagonal flip comes before the other two."""

    image: ImageFile
    rect: Rect
    flip_x: bool = False
    flip_y: bool = False
    flip_diagonal: bool = False


class Stamp(Struct, frozen=True):
    """A sprite stretched over a box, which is then turned clockwise about its centre."""

    sprite: Sprite
    left: float
    top: float
    width: float
    height: float
    rotation: float = 0.0
    opacity: float = 1.0


class Layer(Struct, frozen=True, tag=True):
    """Opacity and tint include those of the groups around the layer."""

    name: str
    opacity: float
    tint: Colour


class TileLayer(Layer, frozen=True):
    offset: tuple[int, int]  # of the first cell
    rows: tuple[tuple[int, ...], ...]  # keys of `tiles`; 0 is an empty cell
    tiles: dict[int, Stamp]  # each placed from the top left of its cell


class ObjectLayer(Layer, frozen=True):
    stamps: tuple[Stamp, ...]  # bottom first


class ImageLayer(Layer, frozen=True):
    stamp: Stamp
    repeat_x: bool
    repeat_y: bool


class MapPicture(Struct, frozen=True):
    width: int  # in cells
    height: int
    cell_width: int
    cell_height: int
    background: Colour | None
    render_order: str  # "right-down", "right-up", "left-down" or "left-up"
    layers: tuple[TileLayer | ObjectLayer | ImageLayer, ...]  # the visible ones, bottom first
    frame: Rect  # what Tiled exports: the board, grown by layer offsets and an infinite map's chunks

    def image_paths(self) -> set[str]:
        stamps: list[Stamp] = []
        for layer in self.layers:
            if isinstance(layer, TileLayer):
                stamps += layer.tiles.values()
            else:
                stamps += layer.stamps if isinstance(layer, ObjectLayer) else [layer.stamp]
        return {stamp.sprite.image.path for stamp in stamps}
