"""Keeping a bot from picking on one side because of its number."""

from random import Random
from typing import TypeVar

from dicemech.game.battle.state import State

_T = TypeVar("_T")


def unbiased(random: Random, state: State, choices: list[_T]) -> list[_T]:
    """In a random order if there is more than one enemy side, since the first of equals is taken."""
    return random.sample(choices, len(choices)) if len(state.setup.sides) > 2 else choices
