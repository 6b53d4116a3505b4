"""How far it is to walk somewhere, ignoring mechs."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from heapq import heappop, heappush

from dicemech.game.battle.board import Board, Cell, Terrain, TerrainChanges
from dicemech.game.battle.ground import Ground
from dicemech.game.battle.routes import Router
from dicemech.game.battle.squad import Gait

# Walking round a hazard is worth a detour of about this many points.
_HAZARD_DETOUR = 2
# Over all the tables kept for one gait on one board.
_CELLS_KEPT = 300_000
# From farther than this, the middle of a mech's block of cells is as good a goal as the mech.
_FAR, _BLOCK = 32, 16

_PASSING = ("cover", "hazard", "open")

_WaysIn = Callable[[Cell], list[tuple[Cell, int]]]


def _ways_in(router: Router, terrain: tuple[Terrain, ...], gait: Gait, cell: Cell) -> list[tuple[Cell, int]]:
    """What it costs to enter a cell from each neighbour, with 0 for never."""
    detour = _HAZARD_DETOUR if terrain[cell] == "hazard" and gait != "wings" else 0
    ways = []
    for beside in router.board.neighbours(cell):
        cost = router.step_cost(gait, terrain[beside], terrain[cell])
        ways.append((beside, cost + detour if cost else 0))
    return ways


class TravelCosts(dict[Cell, int]):
    """Movement points from each cell to the nearest goal. The search spreads only as far as it is asked."""

    def __init__(self, board: Board, ways_in: _WaysIn, goals: frozenset[Cell]) -> None:
        self._board = board
        self._ways_in = ways_in
        self._goals = goals
        self._frontier = [(0, goal) for goal in sorted(goals)]

    def __missing__(self, wanted: Cell) -> int:
        board, frontier = self._board, self._frontier
        while frontier:
            cost, cell = heappop(frontier)
            if cell in self:
                continue
            self[cell] = cost
            for beside, step in self._ways_in(cell):
                # A goal may be a mech standing where this gait cannot.
                if beside not in self and (step or not cost):
                    heappush(frontier, (cost + (step or 1), beside))
            if cell == wanted:
                return cost
        # Cut off: as near as the crow flies will have to do.
        crow = min(board.distance(wanted, goal) for goal in self._goals)
        self[wanted] = board.width + board.height + crow
        return self[wanted]


@lru_cache(maxsize=12)
def _tables(router: Router, changes: TerrainChanges, gait: Gait) -> Callable[[frozenset[Cell]], TravelCosts]:
    board = router.board
    ways_in = cache(partial(_ways_in, router, board.changed(changes), gait))
    return lru_cache(maxsize=max(8, _CELLS_KEPT // len(board.terrain)))(partial(TravelCosts, board, ways_in))


def to_cells(ground: Ground, gait: Gait, cells: frozenset[Cell]) -> TravelCosts:
    # A wreck, a fire or lost cover hardly changes a walk, and each would start every search again.
    changes, mapped = ground.changes, ground.board.terrain
    if changes:
        changes = tuple([each for each in changes if each[1] not in _PASSING or mapped[each[0]] == "wall"])
    return _tables(ground.router, changes, gait)(cells)


def to_mech(ground: Ground, gait: Gait, start: Cell, goal: Cell) -> TravelCosts:
    """On a large board, distant mechs share a goal, so that each step of theirs starts no new search."""
    board = ground.board
    if board.distance(start, goal) > _FAR:
        x, y = (place // _BLOCK * _BLOCK + _BLOCK // 2 for place in board.xy(goal))
        goal = board.cell(min(x, board.width - 1), min(y, board.height - 1))
    return to_cells(ground, gait, frozenset((goal,)))
