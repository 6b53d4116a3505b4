"""Melee and shields against guns on one chassis, and what happens in round 1, under classic and standard.

python -m tests.benchmarks.melee [BATTLES]
"""

import sys
from itertools import cycle, islice, permutations

from msgspec.structs import replace

from dicemech.game.battle import events
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Squad
from dicemech.game.bots import make_bot, play_out
from dicemech.game.content.library import Library

GUNS = "rifle", "carbine", "gyro", "run_and_gun"
BUILDS = (
    ("sword", "hammer", "hot_edge", "fencer"),
    ("shield", "lance", "hot_edge", "fencer"),
    ("shield", "rifle", "gyro", "run_and_gun"),
)


def squad_of(library, left, right, item, ability):
    gunner = library.mechs["gunner"]
    pilot = replace(gunner.pilot, abilities=(library.abilities[ability],))
    arms = {"left_arm": library.parts[left], "right_arm": library.parts[right]}
    return Squad(left, (replace(gunner, **arms, items=(library.items[item],), pilot=pilot),) * 3)


def battles(library, pairs, count):
    boards = [entry.value.board for entry in library.list_maps()]
    for seed, (pair, board) in enumerate(islice(zip(cycle(pairs), cycle(boards)), count)):
        battle = Battle(Setup(library.ruleset, board, tuple(Side(each.name, each) for each in pair)), seed)
        yield battle, [make_bot("tactician", 2 * seed + side) for side in range(2)]


def score(library, squad, rival, count):
    points = 0
    for battle, bots in battles(library, [(squad, rival), (rival, squad)], count):
        winner = play_out(battle, bots).winner
        points += 0.5 if winner is None else battle.state.setup.sides[winner].squad is squad
    return points / count


def first_round(library, count):
    seen = []
    for battle, bots in battles(
        library, permutations([each.value for each in library.list_squads()], 2), count
    ):
        while battle.state.turn.round == 1 and not battle.outcome:
            seen += map(type, battle.apply(bots[battle.side].choose(battle.view)))
    return {kind.__name__: seen.count(kind) / count for kind in (events.AttackRolled, events.Jammed)}


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 420
    for rules in ("classic", "standard"):
        library = Library.open(rules)
        guns, cost = squad_of(library, *GUNS), library.ruleset.squad_cost
        for build in BUILDS:
            squad = squad_of(library, *build)
            scored = score(library, squad, guns, count)
            print(f"{rules}: {build[0]} and {build[1]}, {cost(squad)} points v {cost(guns)}: {scored:.0%}")
        print(
            f"{rules}: in round 1,",
            {kind: round(mean, 2) for kind, mean in first_round(library, count).items()},
        )


if __name__ == "__main__":
    main()
