"""Every effect and objective, by the name that files give it. Importing this loads them all."""

from importlib import import_module
from pkgutil import iter_modules

from . import effects, objectives
from .effect import Effect
from .objective import Objective, TeamObjective
from .tagged import AnyObjective, members
from .traits import AnyEffect

for _package in (effects, objectives):
    for _module in iter_modules(_package.__path__):
        import_module(f"{_package.__name__}.{_module.name}")


def effect_types() -> dict[str, type[Effect]]:
    return members(AnyEffect)


def objective_types() -> dict[str, type[Objective]]:
    """Those that a ruleset can name."""
    return {name: kind for name, kind in members(AnyObjective).items() if not issubclass(kind, TeamObjective)}


def team_objective_types() -> dict[str, type[TeamObjective]]:
    """Those that only a scenario can."""
    return {name: kind for name, kind in members(AnyObjective).items() if issubclass(kind, TeamObjective)}
