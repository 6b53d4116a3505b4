"""Which maps suit how many sides, and which spawns allies take. It needs no window."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from msgspec.structs import replace

from dicemech.game.battle.board import Board, Cell


def suits(board: Board, sides: int) -> bool:
    """With three sides on four spawns, one has an enemy on each flank and the others do not."""
    return sides in (2, len(board.spawns))


def seated(board: Board, teams: Sequence[int]) -> Board:
    """For two against two, the board with its spawns renumbered so that the teams are placed alike."""
    pairs = [[side for side, own in enumerate(teams) if own == team] for team in dict.fromkeys(teams)]
    if [len(pair) for pair in pairs] != [2, 2] or len(board.spawns) != 4:
        return board
    spawn_of = dict(zip([*pairs[0], *pairs[1]], _best_pairing(board), strict=True))
    spawns = (replace(board.spawns[spawn_of[side]], side=board.spawns[side].side) for side in range(4))
    return replace(board, spawns=tuple(spawns))


def _best_pairing(board: Board) -> tuple[int, ...]:
    """Two spawns and the other two, alike in their spread and their way to the zone, and then close."""

    def middle(cells: Sequence[Cell]) -> tuple[float, float]:
        across, down = zip(*map(board.xy, cells), strict=True)
        return fmean(across), fmean(down)

    places = [middle(spawn.cells) for spawn in board.spawns]
    goal = middle(board.zone or range(len(board.terrain)))
    apart = {(a, b): math.dist(places[a], places[b]) for a, b in combinations(range(4), 2)}
    to_go = {(a, b): math.dist(places[a], goal) + math.dist(places[b], goal) for a, b in apart}

    def rank(order: tuple[int, int, int, int]) -> tuple[int, int]:
        ours, theirs = order[:2], order[2:]
        unlike = abs(apart[ours] - apart[theirs]) + abs(to_go[ours] - to_go[theirs])
        return round(unlike), round(apart[ours] + apart[theirs])

    return min(((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)), key=rank)
