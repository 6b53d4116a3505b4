"""What a person across the table would notice of a bot: `python -m tests.benchmarks.habits [BATTLES] [BOT]`.

It plays itself, going through the pairings of the shipped squads and the shipped maps.
"""

import sys
from collections import Counter
from itertools import cycle, islice, product

from dicemech.game.api import Battle, make_bot
from dicemech.game.battle import events
from dicemech.game.battle.setup import Setup, Side
from tests.battle.random_battles import shipped

# Each is one count as a share of another.
SHARES = {
    "Activations that end alone in the open": ("alone", "activations"),
    "Activations of an armed mech that only walk away": ("wandered", "activations"),
    "Battles with a Jam in round 1": ("jammed early", "battles"),
    "Battles in which a mech rams in three rounds or more": ("kept ramming", "battles"),
    "Attacks that follow an ally's on the same target": ("focused", "followed"),
    "Activations of a shield that end beside an ally": ("screened", "shield activations"),
    "Spots that come before the spotter's own shot": ("spotted first", "spotted and shot"),
    "Spots that an attack follows up": ("spots used", "spots"),
    "Throws into an obstacle or a hazard, or out of the zone": ("set up", "throws"),
}


class Watcher:
    def __init__(self, state, counts):
        self.state, self.counts = state, counts
        self.rams, self.spots, self.last_attack, self.early_jam = set(), {}, {}, False

    def see(self, event):
        state, counts = self.state, self.counts
        match event:
            case events.RoundBegan():
                self.last_attack = {}
            case events.Activated(mech):
                self.start, self.deeds = state.by_id[mech].cell, []
                self.spots = {target: by for target, by in self.spots.items() if by != mech}
            case events.Jammed() if state.turn.round == 1:
                self.early_jam = True
            case events.Spotted(mech, _, target):
                counts["spots"] += 1
                self.spots[target] = mech
                self.deeds.append("spot")
            case events.AttackRolled(plan) if not plan.held:
                self._see_attack(state.by_id[plan.attacker], plan)
            case events.Displaced(path=path, obstacle=obstacle, willing=False):
                ousted = path[0] in state.zone and path[-1] not in state.zone
                counts["throws"] += 1
                counts["set up"] += bool(obstacle or ousted or state.terrain(path[-1]) == "hazard")
            case events.ActivationEnded(mech) if not state.by_id[mech].status.out:
                self._see_end(state.by_id[mech])

    def _see_attack(self, mech, plan):
        self.deeds.append("attack")
        self.counts["spots used"] += self.spots.pop(plan.target, None) is not None
        if plan.slot == "core":
            self.rams.add((mech.id, self.state.turn.round))
        by, target = self.last_attack.get(mech.side, (mech.id, None))
        if by != mech.id and not self.state.by_id[target].status.out:
            self.counts["followed"] += 1
            self.counts["focused"] += target == plan.target
        self.last_attack[mech.side] = mech.id, plan.target

    def _see_end(self, mech):
        state, counts, distance = self.state, self.counts, self.state.board.distance
        allies = [distance(mech.cell, each.cell) for each in state.allies[mech.side] if each is not mech]
        enemies = [each.cell for each in state.enemies[mech.side]]
        watchers = [
            cell for cell in enemies if distance(cell, mech.cell) <= 6 and state.sees(cell, mech.cell)
        ]
        counts["activations"] += 1
        counts["alone"] += (
            min(allies, default=0) > 5 and len(watchers) > 1 and state.terrain(mech.cell) != "cover"
        )
        if enemies and not (self.deeds or mech.parts_left.disarmed or mech.status.holding):
            counts["wandered"] += all(
                min(distance(mech.cell, cell) for cell in cells)
                > min(distance(self.start, cell) for cell in cells)
                for cells in (enemies, state.zone)
            )
        if allies and any(mech.chain(slot) for slot in mech.loadout.shields):
            counts["shield activations"] += 1
            counts["screened"] += min(allies) == 1
        if {"spot", "attack"} <= set(self.deeds):
            counts["spotted and shot"] += 1
            counts["spotted first"] += self.deeds[0] == "spot"

    def finish(self):
        self.counts["battles"] += 1
        self.counts["jammed early"] += self.early_jam
        self.counts["kept ramming"] += max(Counter(mech for mech, _ in self.rams).values(), default=0) >= 3


def count_habits(battles, spec):
    ruleset, boards, squads = shipped()
    counts = Counter()
    for seed, pair in enumerate(islice(cycle(product(squads, repeat=2)), battles)):
        board = boards[(seed + seed // len(squads) ** 2) % len(boards)]
        battle = Battle(Setup(ruleset, board, tuple(Side("Side", each) for each in pair)), seed)
        bots, watcher = [make_bot(spec, 2 * seed + side) for side in (0, 1)], Watcher(battle.state, counts)
        while not battle.outcome:
            for event in battle.apply(bots[battle.side].choose(battle.view)):
                watcher.see(event)
        watcher.finish()
    return counts


if __name__ == "__main__":
    found = count_habits(int(sys.argv[1]) if sys.argv[1:] else 576, (sys.argv[2:] or ["tactician"])[0])
    for label, (part, whole) in SHARES.items():
        print(f"{label}: {found[part] / found[whole]:.1%} of {found[whole]:,}")
