"""Scenario files in, setups out."""

from .file import list_scenarios, load_scenario
from .loaded import LoadedScenario, Seat

__all__ = ["LoadedScenario", "Seat", "list_scenarios", "load_scenario"]
