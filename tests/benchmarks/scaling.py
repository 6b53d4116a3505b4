"""Whether cost grows faster than the job: ten times the cells, and four times the mechs.

python -m tests.benchmarks.scaling

Each case has the default map's terrain, repeated to fill it, with the same spawns and zone. Times are
processor time, beside their ratio to the usual case. Loading should cost up to ten times as much with
ten times the cells, and a decision up to four times as much with four times the mechs.
"""

import gc
import tempfile
import time
from pathlib import Path

from PIL import Image

from dicemech.game.api import Battle, load_setup, make_bot, play_out
from dicemech.game.battle.board import TERRAINS
from dicemech.game.content.defaults import DEFAULT_SQUAD
from dicemech.game.content.library import Library
from dicemech.game.names import key_of

LOADS = 5
DECISIONS = {"random": 30_000, "tactician": 6_000}
CASES = {"usual": (1, 1), "10x cells": (10, 1), "4x mechs": (1, 4)}


def write_map(path, usual, times):
    width, height = (round(side * times**0.5) for side in (usual.width, usual.height))
    top = height // 2 - 3
    spawns = [(0, top, 2, 6), (width - 2, top, 2, 6)]

    def terrain(x, y):
        # The edges are open, for the spawns.
        inside = 2 <= x < width - 2
        return usual.terrain[usual.cell(x % usual.width, y % usual.height)] if inside else "open"

    def rectangle(kind, box, inside=""):
        x, y, across, down = (16 * cells for cells in box)
        return f'<object type="{kind}" x="{x}" y="{y}" width="{across}" height="{down}">{inside}</object>'

    tiles = "".join(f'<tile id="{number}" type="{name}"/>' for number, name in enumerate(TERRAINS))
    cells = ",".join(str(TERRAINS.index(terrain(x, y)) + 1) for y in range(height) for x in range(width))
    objects = rectangle("zone", (width // 2 - 2, height // 2 - 2, 4, 4)) + "".join(
        rectangle("spawn", box, f'<properties><property name="side" value="{side}"/></properties>')
        for side, box in enumerate(spawns, 1)
    )
    Image.new("RGB", (16 * len(TERRAINS), 16)).save(path.with_suffix(".png"))
    image = f'<image source="{path.stem}.png" width="{16 * len(TERRAINS)}" height="16"/>'
    size = f'width="{width}" height="{height}"'
    path.write_text(
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        f'<tileset firstgid="1" name="terrain" tilewidth="16" tileheight="16" tilecount="{len(TERRAINS)}">'
        f"{image}{tiles}</tileset>"
        f'<layer name="terrain" {size}><data encoding="csv">{cells}</data></layer>'
        f"<objectgroup>{objects}</objectgroup></map>"
    )


def write_squad(path, usual, times):
    names = [key_of(design.name) for design in usual.mechs] * times
    path.write_text(f'format = 1\nname = "Scaled"\nmechs = {names}\n')


def timed(job):
    gc.collect()
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def play(setup, bot, decisions):
    """Whole battles, until there have been enough decisions. Returns how many."""
    made = seed = 0
    while made < decisions:
        battle = Battle(setup, seed)
        play_out(battle, [make_bot(bot, 2 * seed + side) for side in range(2)])
        made, seed = made + len(battle.steps) - 1, seed + 1
    return made


def measure(map_path, squad_path):
    def load():
        return load_setup(map_path, [squad_path] * 2, overrides={"max_mechs": 24, "budget": 100_000})

    setup = load()
    costs = {"load": min(timed(load)[0] for _ in range(LOADS))}
    for bot, decisions in DECISIONS.items():
        seconds, made = timed(lambda bot=bot, decisions=decisions: play(setup, bot, decisions))
        costs[f"{bot} decision"] = seconds / made
    return setup, costs


def main():
    library = Library.open()
    board, squad = library.map().board, library.squad(DEFAULT_SQUAD)
    usual = None
    with tempfile.TemporaryDirectory() as folder:
        for case, (cells, mechs) in CASES.items():
            # A map of its own name, so that no case starts with another's routes and sightlines.
            map_path, squad_path = Path(folder, f"{case}.tmx"), Path(folder, f"{case}.toml")
            write_map(map_path, board, cells)
            write_squad(squad_path, squad, mechs)
            setup, costs = measure(map_path, squad_path)
            usual = usual or costs
            print(f"{case}: {len(setup.board.terrain)} cells, {len(setup.sides[0].squad.mechs)} mechs a side")
            for job, seconds in costs.items():
                print(f"  {job:20}{seconds * 1000:9.3f} ms {seconds / usual[job]:6.1f}x")


if __name__ == "__main__":
    main()
