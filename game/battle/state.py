"""A battle's state: its world, and the views of it that rules and bots read. It holds no dice roller."""

from functools import lru_cache
from operator import eq, index
from typing import Final, SupportsIndex

from .board import Cell, Terrain
from .components import BATTLE, Allegiance, Component, Fire, Position, Region, Smoke, TerrainChange
from .grid import Grid, grid_for
from .ground import Ground, ground_for
from .loadout import loadout_for
from .mech import FIELDS, Mech, Status
from .progress import Progress
from .routes import Route, Stride
from .setup import Setup
from .snapshot import Snapshot
from .statuses import Out

_GROUND: Final[dict[type, type[Component]]] = {Position: TerrainChange, TerrainChange: Position}
_INDEXED: Final = {Out, Allegiance, Region, Smoke, Fire, *_GROUND}
# Any other component concerns only its own entity's view in `State.statuses`.
SHARED: Final = _INDEXED | FIELDS

# Regions key the bots' caches, which are much quicker to match the very same set.
_cell_set = lru_cache(maxsize=64)(frozenset[Cell])


class State:
    def __init__(self, setup: Setup, snapshot: Snapshot) -> None:
        # Reading a ruleset imports the effects, and so this module, but needs no esper.
        from .world import World

        self.setup = setup
        self.ruleset = setup.ruleset
        self.board = setup.board
        self.grid: Grid = grid_for(setup.board.width, setup.board.height)
        self.objectives = setup.objectives
        self.world = World(snapshot)
        self.turn: Progress = snapshot.turn
        self.by_id = {
            entity: Mech(entity, design, loadout_for(design, self.ruleset), snapshot.entities[entity])
            for entity, (_, design) in setup.fielded.items()
        }
        self.statuses: dict[int, Progress | Status] = {BATTLE: self.turn}
        self.statuses |= {entity: mech.status for entity, mech in self.by_id.items()}
        self.last_routes: tuple[int, Stride, dict[Cell, Route]] | None = None  # a mech's, at one stride
        self._reindex_sides()
        self._reindex_ground()
        self._reindex_regions()

    def __reduce__(self) -> tuple[type["State"], tuple[Setup, Snapshot]]:
        # A copy needs a world of its own, or its changes would reach the original.
        return State, (self.setup, self.snapshot())

    def snapshot(self) -> Snapshot:
        return self.world.snapshot()

    def see(self, entity: int, kind: type, component: Component | None) -> None:
        """Bring the views in step with one of `SHARED` that the world has just gained, or with None lost."""
        if entity in self.by_id:
            self.by_id[entity].see(kind, component)
        if kind in _INDEXED:
            self._reindex(entity, kind)

    def _reindex(self, entity: int, kind: type) -> None:
        self.last_routes = None
        if entity in self.by_id:
            if kind is not Position:
                self._reindex_sides()
        elif kind is Region:
            self._reindex_regions()
        elif kind is Smoke or kind is Fire or (kind in _GROUND and self.world.get(entity, _GROUND[kind])):
            self._reindex_ground()

    def _reindex_sides(self) -> None:
        """For each side, who is still in the fight: its own mechs, its team's, and the others.

        A structure takes up a cell and can be attacked, so it is among `fighting` and `enemies_of` only.
        """
        self.fighting = fighting = tuple([mech for mech in self.by_id.values() if not mech.status.out])
        mechs = [mech for mech in fighting if not mech.loadout.is_structure]
        teams = self.setup.teams
        self.mechs_of = [[mech for mech in mechs if mech.side == side] for side in range(len(teams))]
        self.allies_of = [[mech for mech in mechs if mech.team == team] for team in teams]
        self.enemies_of = [[mech for mech in fighting if mech.team != team] for team in teams]
        self.shields = [
            [(mech, slot) for mech in allies for slot in mech.loadout.shields] for allies in self.allies_of
        ]
        self.fighting_teams = sorted({mech.team for mech in mechs})

    def _reindex_ground(self) -> None:
        query = self.world.query
        newest = {at.cell: new.terrain for _, at, new in query(Position, TerrainChange)}
        # A fire outlasts whatever falls or is flattened in it.
        for _, fire in query(Fire):
            for cell in fire.cells:
                if newest.get(cell, self.board.terrain[cell]) != "wall":
                    newest[cell] = "hazard"
        smoke = frozenset([cell for _, cloud in query(Smoke) for cell in cloud.cells])
        self.ground: Ground = ground_for(self.board, self.ruleset, tuple(sorted(newest.items())), smoke)

    def _reindex_regions(self) -> None:
        self.regions = {region.name: _cell_set(region.cells) for _, region in self.world.query(Region)}
        self.zone: frozenset[Cell] = self.regions.get("zone", frozenset())

    def occupant(self, cell: Cell) -> Mech | None:
        for mech in self.fighting:
            if mech.cell == cell:
                return mech
        return None

    # These are public. They give copies, so that a user's bot cannot change the battle through them, and take
    # NumPy's integers, which compiled code would refuse as an `int`.

    @property
    def mechs(self) -> dict[int, Mech]:
        return self.by_id.copy()

    @property
    def allies(self) -> list[list[Mech]]:
        return [mechs.copy() for mechs in self.allies_of]

    @property
    def enemies(self) -> list[list[Mech]]:
        return [mechs.copy() for mechs in self.enemies_of]

    @property
    def active(self) -> Mech | None:
        return None if self.turn.active is None else self.by_id[self.turn.active]

    def terrain(self, cell: SupportsIndex) -> Terrain:
        return self.ground.terrain[index(cell)]

    def mech_at(self, cell: object) -> Mech | None:
        # Compiled, == refuses NumPy's answer.
        return next((mech for mech in self.fighting if eq(mech.cell, cell)), None)

    def sees(self, a: SupportsIndex, b: SupportsIndex) -> bool:
        return self.ground.sees(index(a), index(b))

    def distance(self, a: Mech, b: Mech) -> int:
        return self.grid.distance(a.cell, b.cell)
