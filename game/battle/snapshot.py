"""A battle at one moment as plain values, and the changes that lead from one moment to the next."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from msgspec import Struct

from .components import BATTLE, Component
from .numbers import Amount, EntityId
from .progress import Progress
from .tagged import AnyComponent, members, tag_of

_C = TypeVar("_C", bound=Component)
_Any = TypeVar("_Any", bound=AnyComponent)

# How many of its step's events came before it, the entity, and the component that it now has.
Change = tuple[Amount, EntityId, AnyComponent]


class Removed(Component, frozen=True):
    """In a change, it stands for the loss of a component. An entity goes with its last one."""

    component: str


@cache
def removal(kind: type[Component]) -> Removed:
    return Removed(tag_of(kind))


def in_order(components: Iterable[_Any]) -> tuple[_Any, ...]:
    """Equal states then give equal snapshots, whatever led to them."""
    return tuple(sorted(components, key=tag_of))


class Snapshot(Struct, frozen=True):
    """All that changes in a battle. With the setup, it is enough to carry on."""

    entities: dict[EntityId, tuple[AnyComponent, ...]] = {}

    def get(self, entity: int, kind: type[_C]) -> _C | None:
        return next((each for each in self.entities.get(entity, ()) if type(each) is kind), None)

    @property
    def turn(self) -> Progress:
        progress = Progress()
        for component in self.entities.get(BATTLE, ()):
            progress.see(type(component), component)
        return progress

    def changed(self, changes: Iterable[Change]) -> "Snapshot":
        """It runs no rule, so it holds for a battle of any age."""
        touched: dict[int, dict[type | None, AnyComponent]] = {}
        for _, entity, component in changes:
            if entity not in touched:
                touched[entity] = {type(each): each for each in self.entities.get(entity, ())}
            if type(component) is Removed:
                touched[entity].pop(members(AnyComponent).get(component.component), None)
            else:
                touched[entity][type(component)] = component
        entities = self.entities | {entity: in_order(held.values()) for entity, held in touched.items()}
        return Snapshot({entity: held for entity, held in sorted(entities.items()) if held})
