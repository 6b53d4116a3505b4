"""How many clicks a battle takes, and how long its animations last: python -m tests.benchmarks.pace

A person, who chooses as the tactician would and takes the shortest way with the mouse, plays the default
battle against the tactician at normal speed, and skips nothing. Time is simulated, so a busy machine gives
the same figures.
"""

import os
import statistics
import tempfile
from collections import Counter, defaultdict

from dicemech.game.battle.actions import Activate, Attack, Hold, Move, Push
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.bots import make_bot
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.attack_preview import best_attack
from tests.ui.battles import save_of
from tests.ui.scenes.battle.seat import Seat

SEEDS = range(5)
TICK = 1 / 60


class CountingSeat(Seat):
    """Counts the clicks and the seconds of animation, by the number of the step that they belong to."""

    def __init__(self, battle):
        self.clicks, self.seconds, self._step = Counter(), Counter(), 0
        super().__init__(lambda app: Fight(save_of(battle, (HUMAN, "tactician"))), speed="normal")

    def click(self, target):
        self.clicks[self._step] += 1
        super().click(target)

    def settle(self):
        scene = self.scene
        while scene.playback.busy or scene.panel is None or scene.working:
            self.seconds[len(self.battle.steps) - 1] += TICK * scene.playback.busy
            scene.update(TICK)
        # A person takes a moment to decide.
        scene.update(1)
        self.app.redraw()
        self.send(dt=0)

    def give(self, action):
        self._step = len(self.battle.steps)
        super().give(action)

    def aim(self, attack):
        state = self.battle.state
        target = state.mechs[attack.target]
        if best_attack(state, state.active, target, state.active.cell).slot == attack.slot:
            self.choose_cell(target.cell)
        else:
            self.use("order:ram" if attack.slot == "core" else f"order:attack:{attack.slot}")
        while self.scene.panel.plan.target != attack.target:
            self.use("target")
        while self.scene.panel.aid != attack.aid:
            self.use("aid")


def play(seed):
    library = Library.open()
    sides = tuple(Side(name, library.squad()) for name in ("Blue", "Orange"))
    person = make_bot("tactician", seed)
    with CountingSeat(Battle(Setup(library.ruleset, library.map().board, sides), seed)) as seat:
        seat.settle()
        while not seat.battle.outcome:
            seat.give(person.choose(seat.battle.view))
        return seat.battle, seat.clicks, seat.seconds


def activations(battle):
    """Each one's side, and the numbers of its steps."""
    found = []
    for number, step in enumerate(battle.steps[1:], 1):
        if isinstance(step.action, Activate):
            found.append((battle.state.mechs[step.action.mech].side, []))
        found[-1][1].append(number)
    return found


def measure(seed, figures):
    battle, clicks, seconds = play(seed)
    kinds = [type(step.action) for step in battle.steps]
    figures["Clicks in a battle"].append(clicks.total())
    figures["Seconds of animation in a battle"].append(seconds.total())
    for side, steps in activations(battle):
        attacks = []
        for number in steps:
            if kinds[number] is Attack:
                attacks.append([number])
            elif kinds[number] in (Hold, Push):
                attacks[-1].append(number)
        figures["Seconds for an attack"] += [sum(seconds[number] for number in each) for each in attacks]
        moves = [number for number in steps if kinds[number] is Move]
        if side:
            figures["Seconds for a bot's activation"].append(sum(seconds[number] for number in steps))
            continue
        figures["Clicks for an activation"].append(sum(clicks[number] for number in steps))
        figures["Push prompts for an attack"] += [
            sum(clicks[number] for number in each[1:]) for each in attacks
        ]
        if moves and attacks:
            figures["Clicks to choose a mech, move and attack, with any push"].append(
                sum(clicks[number] for number in (steps[0], moves[0], *attacks[0]))
            )


def main():
    figures = defaultdict(list)
    for seed in SEEDS:
        measure(seed, figures)
    for name, values in sorted(figures.items()):
        print(
            f"{name:<58}mean {statistics.mean(values):6.2f}  median {statistics.median(values):6.2f}  "
            f"most {max(values):6.2f}  of {len(values)}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DICEMECH_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main()
