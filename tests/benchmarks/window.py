"""How quick and how light the window is: python tests/benchmarks/window.py

It opens a real window at 1920x1080. With no display, run it under `xvfb-run -s "-screen 0 1920x1080x24"`.
Frames are timed by the clock and in processor time; the second ignores other programs and the display server.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict

import pygame

from dicemech.game.battle.setup import Setup, Side
from dicemech.game.content.library import DEFAULT_MAP, Library
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui.app import App
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.intents import Act
from dicemech.game.ui.scenes.battle.panels.prompts import Watching
from dicemech.game.ui.scenes.launch import new_save
from dicemech.game.ui.scenes.router import scene_for

SIZE = (1920, 1080)
FRAME = 1 / 60
BUDGET_MS = 16
FRAMES = 3000
IDLE_SECONDS = 5
# The real command, which reports its first frame and then quits.
OPEN_TITLE = """
from dicemech.game.cli import main
from dicemech.game.ui.app import App

def first_frame(app):
    app.step([], 0)
    print("painted", flush=True)

App.run = first_frame
main.main([])
"""


def seconds_to_title():
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", OPEN_TITLE], stdout=subprocess.PIPE, text=True) as game:
        assert any(line.strip() == "painted" for line in game.stdout)
        return time.perf_counter() - start


def open_battle(app, seats):
    library = Library.open()
    sides = tuple(Side(name, library.squad()) for name in ("Blue", "Orange"))
    save = new_save(Setup(library.ruleset, library.map().board, sides), seats, DEFAULT_MAP, seed=1)
    app.reset(Fight(save))
    app.step([], 0)
    return app.scene


def timed_frame(app, events=()):
    """Milliseconds by the clock and of the processor."""
    pygame.event.pump()
    wall, processor = time.perf_counter(), time.thread_time()
    app.step(events, FRAME)
    return (time.perf_counter() - wall) * 1000, (time.thread_time() - processor) * 1000


def report(name, frames):
    for clock, times in zip(("clock", "processor"), zip(*frames, strict=True), strict=True):
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        within = sum(ms < BUDGET_MS for ms in times) / len(times)
        print(
            f"{name:<26}{clock:<10}{len(times):>6} frames  median {cuts[49]:4.1f}  95% {cuts[94]:4.1f}  "
            f"99% {cuts[98]:4.1f}  worst {max(times):5.1f} ms  {within:6.1%} under {BUDGET_MS} ms"
        )


def watch_bots(app, bot):
    """Every frame, and those of each wait for a bot."""
    scene = open_battle(app, (bot, bot))
    frames, waits = [], defaultdict(list)
    clock = pygame.Clock()
    while len(frames) < FRAMES and not scene.battle.outcome:
        clock.tick(1 / FRAME)
        step = len(scene.battle.steps) if isinstance(scene.panel, Watching) else None
        frames.append(timed_frame(app))
        if step:
            waits[step].append(frames[-1])
    return frames, list(waits.values())


def sweep_the_mouse(app):
    """With a mech activated, so that routes, targets and threats are worked out on the way."""
    scene = open_battle(app, (HUMAN, HUMAN))
    scene.skip()
    scene.carry_out(Act(scene.battle.legal_actions()[0]))
    board = scene.view.camera.board_rect()
    points = [(x, y) for y in range(board.y, board.bottom, 40) for x in range(board.x, board.right, 20)]
    return [timed_frame(app, [pygame.Event(pygame.MOUSEMOTION, pos=point)]) for point in points]


def idle_share(app):
    """Runs the real loop until a timer closes the window."""
    while not app.idle:
        app.step([], FRAME)
    pygame.time.set_timer(pygame.QUIT, IDLE_SECONDS * 1000, loops=1)
    wall, processor = time.perf_counter(), time.process_time()
    app.run()
    return (time.process_time() - processor) / (time.perf_counter() - wall)


def main():
    print(
        f"Title screen, from a new process: {statistics.median(seconds_to_title() for _ in range(3)):.2f} s"
    )
    app = App(scene_for, SIZE)
    app.sound.wait_until_ready()
    print(f"Video driver {pygame.display.get_driver()}, {app.surface.width}x{app.surface.height}")
    report("Tacticians fighting", watch_bots(app, "tactician")[0])
    frames, waits = watch_bots(app, "planner")
    report("Planners fighting", frames)
    report("  while one thinks", [frame for wait in waits for frame in wait])
    longest = max(sum(max(FRAME, ms / 1000) for ms, _ in wait) for wait in waits)
    print(f"Longest wait for the planner: {longest:.2f} s")
    report("Pointing at the board", sweep_the_mouse(app))
    print(f"Idle board: {idle_share(app):.1%} of a core")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DICEMECH_HOME"] = home
        main()
