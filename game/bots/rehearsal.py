"""Plays one idea out on a fork, and says how well it went."""

from collections.abc import Generator
from typing import NamedTuple

from dicemech.game.battle.actions import Activate
from dicemech.game.battle.controller import View
from dicemech.game.battle.state import State
from dicemech.rules import SeededRoller

from .evaluator import rival_points
from .move_scorer import MoveChoice
from .tactician import Tactician
from .weights import Weights

# What each activation counts for, beginning with the idea's own. The later ones are mostly luck.
_HORIZON = 1.0, 1.0, 0.85, 0.7, 0.55, 0.4, 0.25
_VICTORY = 6.0


class Rehearsal(NamedTuple):
    score: float  # in worth, for the side that had the idea
    actions: int


class _Luck:
    """Dice that start afresh for each activation, so a mech has the same luck whatever went before it."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._roller = SeededRoller(seed)

    def deal(self, round_number: int, mech: int) -> int:
        seed = (self._seed << 32) + (round_number << 16) + mech
        self._roller = SeededRoller(seed)
        return seed

    def roll(self, die: int) -> int:
        return self._roller.roll(die)


def rehearse(
    view: View, mech: int, choice: MoveChoice, seed: int, weights: Weights
) -> Generator[None, None, Rehearsal]:
    """Tacticians play every side.

    An attack counts for what it promised, not for what it rolled. That takes most of the luck out,
    so a few rehearsals tell ideas apart.
    """
    luck = _Luck(seed)
    fork = view.fork(luck)
    state, turn, side = fork.state, fork.state.turn, view.side
    player = Tactician(seed)
    player.weights = weights
    score = 0.0
    for place, share in enumerate(_HORIZON):
        activate = player.choose(fork.view) if place else Activate(mech)
        assert isinstance(activate, Activate)
        player.random.seed(luck.deal(turn.round, activate.mech))
        sign = 1 if turn.side in state.setup.team_of(side) else -1
        before = _standing(state, side, weights)
        player.promised = 0.0
        fork.apply(activate)
        if not place:
            player.commit(state, state.by_id[mech], choice)
        while (turn.active is not None or turn.agenda) and not turn.outcome:
            fork.apply(player.choose(fork.view))
        score += share * (sign * player.promised + _standing(state, side, weights) - before)
        if turn.outcome:
            break
        yield
    return Rehearsal(score, len(fork.steps))


def _standing(state: State, side: int, weights: Weights) -> float:
    """The value of a side's lead on points, each of which counts for more than the last."""
    turn = state.turn
    winner = turn.outcome.winner if turn.outcome else None
    bonus = 0.0 if winner is None else _VICTORY if winner == state.setup.teams[side] else -_VICTORY
    ours, theirs = (
        weights.point * points * (1 + points / state.ruleset.points_to_win)
        for points in (turn.points[side], rival_points(state, side))
    )
    return bonus + ours - theirs
