"""Processor time to draw the art: `python tests/benchmarks/art_speed.py`."""

import time

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.art import cues, dice, effects, mechs, title

LOOKS = {
    "core": "heavy",
    "left_arm": "cannon",
    "right_arm": "sword",
    "mobility": "treads",
    "extra_1": "mortar",
    "extra_2": "mast",
}


def measure(label, draw, times):
    start = time.process_time()
    for turn in range(times):
        draw(turn)
    print(f"{label:42}{(time.process_time() - start) / times * 1000:9.3f} ms")


def figure(turn):
    return mechs.Figure.of(LOOKS, (turn, 120, 200))


def main():
    screen = pygame.Surface((1920, 1080))
    steady = mechs.Figure.of(LOOKS, palette.SIDE_COLOURS[0])
    measure("New mech, 48 px cell", lambda turn: mechs.mech(figure(turn), 78), 30)
    measure("New mech, 400 px", lambda turn: mechs.mech(figure(turn), 400), 20)
    measure("The same, one slot highlighted", lambda turn: mechs.mech(figure(turn), 400, "core"), 20)
    measure("Cached mech, with its blit", lambda _: screen.blit(mechs.mech(steady, 78)), 2000)
    measure("New tumbling d20 frame, 80 px", lambda turn: dice.tumbling_die(20, 80, 7, 0.3, turn), 100)
    measure(
        "Explosion frame, 64 px cell", lambda turn: effects.explosion(screen, (500, 500), 64, turn / 50), 50
    )
    measure(
        "Flame frame, 64 px cell", lambda turn: effects.flame(screen, (90, 90), (300, 90), 64, turn / 50), 50
    )
    measure("First title backdrop, 1920x1080", lambda _: title.backdrop(1920, 1080), 1)
    measure("Title backdrop while resizing", lambda turn: title.backdrop(1900 - turn, 1060), 10)
    measure("First title backdrop, 3840x2160", lambda _: title.backdrop(3840, 2160), 1)
    measure("Every sound, off the main thread", lambda _: [cues.build(name) for name in cues.cue_names()], 1)


if __name__ == "__main__":
    main()
