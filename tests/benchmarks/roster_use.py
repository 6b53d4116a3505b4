"""How often tacticians use each action, part, item and ability. Exits 1 if any goes unused.

python -m tests.benchmarks.roster_use [BATTLES]
"""

import sys
from collections import Counter
from itertools import cycle, islice, permutations

from dicemech.game.battle import events
from dicemech.game.battle.actions import Attack, Move, Stunt
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.bots import make_bot, play_out
from dicemech.game.content.library import Library
from tests.battle.random_battles import shipped

ACTIONS = (
    "activate",
    "move",
    "dash move",
    "attack",
    "helped attack",
    "ram",
    "push",
    "hold",
    "guard",
    "spot",
    "repair",
    "str stunt",
    "dex stunt",
    "wil stunt",
    "end",
)


def action_name(action):
    match action:
        case Attack(slot="core"):
            return "ram"
        case Attack(aid="help"):
            return "helped attack"
        case Move(dash=True):
            return "dash move"
        case Stunt(stat=stat):
            return f"{stat} stunt"
    return type(action).__name__.lower()


def pieces_used(event, mechs):
    """The parts, items and abilities that took part in an event."""

    def part(mech, slot):
        return mechs[mech].loadout.parts[slot].name

    match event:
        case events.AttackRolled(plan=plan):
            return [part(plan.attacker, plan.slot), plan.item, *(cause.name for cause in plan.advantages)]
        case events.Checked():
            return [part(event.mech, event.slot), event.item, *(cause.name for cause in event.advantages)]
        case events.Contested(contest=contest):
            return [part(contest.mech, contest.slot), contest.ability]
        case events.Moved() | events.Spotted():
            return [part(event.mech, event.slot)]
        case events.RoundBegan(rolls=rolls):
            return [roll.ability for roll in rolls]
    return []


def count_uses(battles):
    ruleset, boards, squads = shipped()
    uses = Counter()
    for seed, (pair, board) in enumerate(islice(zip(cycle(permutations(squads, 2)), cycle(boards)), battles)):
        battle = Battle(Setup(ruleset, board, tuple(Side(squad.name, squad) for squad in pair)), seed)
        play_out(battle, [make_bot("tactician", 2 * seed + side) for side in range(2)])
        for step in battle.steps:
            uses[action_name(step.action)] += 1
            uses.update(name for event in step.events for name in pieces_used(event, battle.state.mechs))

    library = Library.open()
    pieces = {"parts": library.parts, "items": library.items, "abilities": library.abilities}
    names = {"actions": ACTIONS} | {kind: [each.name for each in pieces[kind].values()] for kind in pieces}
    return {kind: {name: uses[name] for name in names[kind]} for kind in names}


def main():
    uses = count_uses(int(sys.argv[1]) if len(sys.argv) > 1 else 630)
    for kind, counts in uses.items():
        print(f"{kind}:", ", ".join(f"{name} {count}" for name, count in counts.items()))
    sys.exit(not all(all(counts.values()) for counts in uses.values()))


if __name__ == "__main__":
    main()
