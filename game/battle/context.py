"""What a system works with while one action is played out."""

from mypy_extensions import mypyc_attr

from dicemech.rules import Roller

from .components import BATTLE, Component, LastEntity, Moment, expiring
from .events import Event
from .snapshot import Change, in_order, removal
from .state import SHARED, State
from .tagged import AnyTask


@mypyc_attr(acyclic=True)
class ActionContext:
    """The only way to change a battle, so that each step holds its faces, events and changes.

    Make a change before the event that tells of it: the window shows the two together.
    """

    def __init__(self, state: State, roller: Roller) -> None:
        self.state = state
        self.agenda = list(state.turn.agenda)  # the next task is the last
        self.events: list[Event] = []
        self.faces: list[int] = []
        self.changes: list[Change] = []
        self._roller = roller

    def roll(self, die: int) -> int:
        face = self._roller.roll(die)
        self.faces.append(face)
        return face

    def queue(self, *tasks: AnyTask) -> None:
        """To be done in this order, before anything that was queued earlier."""
        for place in range(len(tasks) - 1, -1, -1):
            self.agenda.append(tasks[place])

    def add(self, entity: int, component: Component) -> None:
        state, kind = self.state, type(component)
        state.world.add(entity, component)
        if kind in SHARED:
            state.see(entity, kind, component)
        elif entity in state.statuses:
            state.statuses[entity].see(kind, component)
        self.changes.append((len(self.events), entity, component))

    def remove(self, entity: int, kind: type[Component]) -> None:
        state = self.state
        if state.world.remove(entity, kind):
            if kind in SHARED:
                state.see(entity, kind, None)
            elif entity in state.statuses:
                state.statuses[entity].see(kind, None)
            self.changes.append((len(self.events), entity, removal(kind)))

    def spawn(self, *components: Component) -> int:
        last = self.state.world.get(BATTLE, LastEntity)
        assert last is not None
        entity = last.id + 1
        self.add(BATTLE, LastEntity(entity))
        for component in components:
            self.add(entity, component)
        return entity

    def despawn(self, entity: int) -> None:
        for component in in_order(self.state.world.components(entity)):
            self.remove(entity, type(component))

    def expire(self, entity: int, moment: Moment) -> None:
        held = self.state.world.components(entity)
        for kind in expiring(moment):
            for component in held:
                if type(component) is kind:
                    self.remove(entity, kind)

    def expire_all(self, moment: Moment) -> None:
        for kind in expiring(moment):
            for entity, _ in self.state.world.query(kind):
                self.remove(entity, kind)
