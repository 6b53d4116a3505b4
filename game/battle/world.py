"""One battle's esper world, behind ids that stay the same in a fork or a save."""

from itertools import count
from typing import Any, Final, TypeVar, overload

import esper

from .components import Component
from .snapshot import Snapshot, in_order

_A = TypeVar("_A", bound=Component)
_B = TypeVar("_B", bound=Component)

_numbers = count()
# Compiled code would look these up in esper at every change.
_add_component: Final = esper.add_component
_remove_component: Final = esper.try_remove_component
# A collector can run in the middle of an esper call, so a dead world only leaves its name here.
_abandoned: Final[list[str]] = []


class World:
    """Read it freely. Systems change it through their `ActionContext`, which records each change.

    esper's current world is global, so each method first makes sure that it is this one.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._name = f"battle {next(_numbers)}"
        esper.switch_world(self._name)
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        # esper chooses its own ids.
        self._inner = {entity: esper.create_entity(*held) for entity, held in snapshot.entities.items()}
        self._outer = {inner: entity for entity, inner in self._inner.items()}

    def __del__(self) -> None:
        _abandoned.append(self._name)

    def _enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def add(self, entity: int, component: Component) -> None:
        """It replaces any of the same type. An entity begins with its first component."""
        self._enter()
        inner = self._inner.get(entity)
        if inner is None:
            inner = self._inner[entity] = esper.create_entity()
            self._outer[inner] = entity
        _add_component(inner, component)

    def remove(self, entity: int, kind: type[Component]) -> bool:
        """Whether it had one."""
        self._enter()
        return entity in self._inner and _remove_component(self._inner[entity], kind) is not None

    def get(self, entity: int, kind: type[_A]) -> _A | None:
        self._enter()
        return esper.try_component(self._inner.get(entity, 0), kind)

    def components(self, entity: int) -> tuple[Component, ...]:
        self._enter()
        return esper.components_for_entity(self._inner[entity]) if entity in self._inner else ()

    @overload
    def query(self, a: type[_A], /) -> list[tuple[int, _A]]: ...
    @overload
    def query(self, a: type[_A], b: type[_B], /) -> list[tuple[int, _A, _B]]: ...
    def query(self, *kinds: Any) -> list[Any]:
        """Each entity that has all of these, by ascending id: esper's own order depends on history."""
        self._enter()
        if len(kinds) == 1:  # esper has a much quicker way for this
            return sorted([(self._outer[inner], held) for inner, held in esper.get_component(*kinds)])
        return sorted([(self._outer[inner], *held) for inner, held in esper.get_components(*kinds)])

    def snapshot(self) -> Snapshot:
        held = {entity: self.components(entity) for entity in sorted(self._inner)}
        return Snapshot({entity: in_order(components) for entity, components in held.items() if components})
