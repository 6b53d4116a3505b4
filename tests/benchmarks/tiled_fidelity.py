"""Holds the map loader to Tiled itself. Needs `tiled` and `tmxrasterizer` on the path.

    python -m tests.benchmarks.tiled_fidelity [--random N] [MAP_OR_FOLDER]...

For the shipped maps, Tiled's own examples, seeded random maps and any that you name:
- `render_tiles` must match tmxrasterizer;
- the board and the picture must be the same after Tiled has saved the map again, as XML and as JSON.
Exits 1 if any differs. Also times loading and painting as maps grow.
"""

import argparse
import gzip
import os
import random
import shutil
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame
from PIL import Image

from dicemech import maps
from dicemech.game.content.tiled import load_map, load_picture
from dicemech.game.errors import InputError
from dicemech.game.ui.art.tiles import TilePainter, render_tiles
from tests.content.tiled.samples import FLIP_DIAGONAL, SPAWNS, chunked, layer, tag, write_map

EXAMPLES = Path("/usr/share/doc/tiled/examples")
TOLERANCE = 4  # of 255: Qt and SDL round differently each time a translucent layer is blended


def run(*command):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([str(word) for word in command], env=environment, check=True, capture_output=True)


def premultiplied(image):
    return np.asarray(image.convert("RGBA").convert("RGBa"), dtype=np.int16)


def pixels(path):
    surface = render_tiles(load_picture(path))
    return premultiplied(Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA")))


def export(path, form, target):
    run("tiled", "--export-map", form, path, target)
    return target


def difference_from_tmxrasterizer(path, resaved, scratch):
    tree = ElementTree.parse(resaved)
    others = [node.get("name", "") for kind in ("objectgroup", "imagelayer") for node in tree.iter(kind)]
    hidden = [f"--hide-layer={name}" for name in others]
    run("tmxrasterizer", "--no-smoothing", *hidden, path, scratch / "theirs.png")
    theirs, ours = premultiplied(Image.open(scratch / "theirs.png")), pixels(path)
    return int(np.abs(theirs - ours).max()) if theirs.shape == ours.shape else 255


def reading(path):
    try:
        board = load_map(path).board
        played = board.terrain, board.spawns, board.zone
    except InputError:
        played = None  # Tiled's examples have no spawns
    return played, pixels(path).tobytes()


def judge(path, scratch):
    copies = [export(path, "tmx", scratch / "again.tmx"), export(path, "json", scratch / "again.tmj")]
    difference = difference_from_tmxrasterizer(path, copies[0], scratch)
    original = reading(path)
    same = all(reading(copy) == original for copy in copies)
    print(f"{path.name:28} largest difference {difference:3}, {'same' if same else 'CHANGED'} when resaved")
    return difference <= TOLERANCE and same


def examples(scratch):
    if not EXAMPLES.is_dir():
        print("Tiled's examples are not installed.")
        return []
    folder = shutil.copytree(EXAMPLES, scratch / "examples")
    for packed in folder.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    found = sorted(folder.rglob("*.tmx"))
    return [path for path in found if ElementTree.parse(path).getroot().get("orientation") == "orthogonal"]


def noise(path, size, seed, alphas):
    generator = np.random.default_rng(seed)
    values = generator.choice([0, 90, 255], (size[1], size[0], 4)).astype(np.uint8)
    values[..., 3] = generator.choice(alphas, (size[1], size[0]))
    Image.fromarray(values).save(path)
    return tag("image", source=path.name, width=size[0], height=size[1])


def random_map(scratch, seed):
    """Every drawing feature at once: tall and offset tiles, flips, colour keys, groups, tints and chunks."""
    pick = random.Random(seed)
    folder = scratch / f"random-{seed}"
    folder.mkdir()
    width, height, margin, spacing = (pick.randint(*span) for span in ((5, 30), (5, 30), (0, 4), (0, 3)))
    size = 2 * margin + 3 * (width + spacing), 2 * margin + 2 * (height + spacing)
    sheet = noise(folder / "a.png", size, seed, [255]).replace("<image", '<image trans="ff00ff"')
    offset = tag("tileoffset", x=pick.randint(-9, 9), y=pick.randint(-9, 9))
    layout = {"tilewidth": width, "tileheight": height, "margin": margin, "spacing": spacing}
    loose = []
    for number in (0, 3):
        size = pick.randint(4, 40), pick.randint(4, 40)
        loose.append(tag("tile", noise(folder / f"{number}.png", size, seed, [0, 120, 255]), id=number))
    tilesets = tag("tileset", offset, sheet, firstgid=1, name="sheet", **layout)
    tilesets += tag("tileset", *loose, firstgid=200, name="loose", tilewidth=40, tileheight=40)
    infinite = seed % 3 == 0

    def style():
        return {
            "offsetx": pick.choice([0, 0, -7, 21, 2.2]),
            "offsety": pick.choice([0, 0, 5, -18, -3.8]),
            "opacity": pick.choice([1, 1, 0.6]),
            # No alpha: where a tile is opaque, Tiled 1.8 darkens it and later versions fade it, as we do.
            "tintcolor": pick.choice(["#ffffff", "#ffffff", "#80c0ff", "#ff8040"]),
        }

    def painted(name, **attributes):
        tiles = [1, 2, 3, 4, 5, 6, 200, 203]
        gids = [pick.choice(tiles) + pick.randrange(8) * FLIP_DIAGONAL for _ in range(35)]
        rows = [[gid * (pick.random() < 0.5) for gid in gids[start : start + 7]] for start in range(0, 35, 7)]
        if infinite:
            at = pick.randint(-30, 30), pick.randint(-30, 30)
            return chunked({at: rows}, name=name, **attributes, **style())
        return layer(rows, name=name, form=pick.choice(["csv", "zlib", "xml"]), **attributes, **style())

    return write_map(
        folder,
        painted("below"),
        tag("group", painted("inside"), painted("hidden", visible=0), name="group", **style()),
        name=f"random-{seed}.tmx",
        tilesets=tilesets,
        width=7,
        height=5,
        tilewidth=pick.choice([12, 16]),
        tileheight=pick.choice([9, 16]),
        infinite=int(infinite),
        backgroundcolor="#336699",
        renderorder=pick.choice(["right-down", "right-up", "left-down", "left-up"]),
    )


def time_growth(scratch, width, height):
    rows = [[1 + (x * y) % 3 for x in range(width)] for y in range(height)]
    path = write_map(scratch, *[layer(rows)] * 3, SPAWNS, width=width, height=height)
    loading = min(timeit.repeat(lambda: load_map(path), number=1, repeat=5))
    painter, screen = TilePainter(load_picture(path)), pygame.Surface((1920, 1080))
    painting = min(timeit.repeat(lambda: painter.paint(screen, (0, 0), 64), number=1, repeat=5))
    print(f"{width} x {height}, 3 layers: load {1000 * loading:.1f} ms, paint 1080p {1000 * painting:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--random", type=int, default=24, help="how many random maps")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        paths = examples(scratch) + [random_map(scratch, seed) for seed in range(arguments.random)]
        for path in (Path(maps.__file__).parent, *arguments.paths):
            paths += sorted(path.rglob("*.tm[xj]")) if path.is_dir() else [path]
        passed = sum(judge(path.absolute(), scratch) for path in paths)
        print(f"{passed} of {len(paths)} maps agree with Tiled.")
        for size in ((20, 14), (64, 44), (128, 128), (256, 256)):
            time_growth(scratch, *size)
    return int(passed < len(paths))


if __name__ == "__main__":
    sys.exit(main())
