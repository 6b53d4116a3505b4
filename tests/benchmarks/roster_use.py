"""How often tacticians use each action, part, item and ability. Exits 1 if any goes unused.

python -m tests.benchmarks.roster_use [BATTLES] [RULES]

An action is counted for each battle, and a piece for each battle of a mech that carries it.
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
    "shaken to no effect",
    "shaken",
    "exposed by a jam",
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
        case events.Squeezed(cause="shaken"):
            return ["shaken" if event.squeeze.result == "disaster" else "shaken to no effect"]
        case events.Exposed(cause="jam"):
            return ["exposed by a jam"]
        case events.RoundBegan(rolls=rolls):
            return [roll.ability for roll in rolls]
    return []


def switched_off(ruleset):
    on = {"guard": ruleset.guard_action, "exposed by a jam": ruleset.jam_exposes_on}
    on |= dict.fromkeys(("shaken", "shaken to no effect"), ruleset.shaken)
    return {name for name in on if not on[name]}


def count_uses(battles, rules):
    library = Library.open(rules)
    boards = [entry.value.board for entry in library.list_maps()]
    pairs = permutations([entry.value for entry in library.list_squads()], 2)
    uses, carried = Counter(), {kind: Counter() for kind in ("parts", "items", "abilities")}
    for seed, (pair, board) in enumerate(islice(zip(cycle(pairs), cycle(boards)), battles)):
        battle = Battle(Setup(library.ruleset, board, tuple(Side(squad.name, squad) for squad in pair)), seed)
        play_out(battle, [make_bot("tactician", 2 * seed + side) for side in range(2)])
        for step in battle.steps:
            uses[action_name(step.action)] += 1
            uses.update(name for event in step.events for name in pieces_used(event, battle.state.mechs))
        for mech in (mech for squad in pair for mech in squad.mechs):
            for kind, pieces in zip(
                carried, (mech.parts.values(), mech.items, mech.pilot.abilities), strict=True
            ):
                carried[kind].update(piece.name for piece in pieces)

    actions = {name: battles for name in ACTIONS if name not in switched_off(library.ruleset)}
    return {
        kind: {name: uses[name] / count for name, count in counts.items()}
        for kind, counts in ({"actions": actions} | carried).items()
    }


def main():
    uses = count_uses(
        int(sys.argv[1]) if len(sys.argv) > 1 else 630, sys.argv[2] if len(sys.argv) > 2 else "standard"
    )
    for kind, counts in uses.items():
        print(f"{kind}:", ", ".join(f"{name} {counts[name]:.2f}" for name in sorted(counts, key=counts.get)))
    sys.exit(not all(all(counts.values()) for counts in uses.values()))


if __name__ == "__main__":
    main()
