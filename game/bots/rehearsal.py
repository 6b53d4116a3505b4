"""Plays one idea out on a fork, and says how well it went."""

from collections.abc import Generator
from math import fsum
from random import Random
from typing import NamedTuple

from dicemech.game.battle.actions import Activate
from dicemech.game.battle.controller import View
from dicemech.game.battle.objective import goals
from dicemech.game.battle.state import State
from dicemech.rules import SeededRoller

from . import travel
from .evaluator import rival_points
from .move_scorer import MoveChoice
from .tactics import Tactics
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
    random = Random(seed)
    player = Tactics(state, weights, random, {})
    score = 0.0
    for place, share in enumerate(_HORIZON):
        activate = player.choose() if place else Activate(mech)
        assert isinstance(activate, Activate)
        random.seed(luck.deal(turn.round, activate.mech))
        sign = 1 if turn.side in state.setup.team_of(side) else -1
        before = _standing(state, side, weights)
        player.promised = 0.0
        fork.apply(activate)
        if not place:
            player.commit(state.by_id[mech], choice)
        while (turn.active is not None or turn.agenda) and not turn.outcome:
            fork.apply(player.choose())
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
    to_win = state.ruleset.points_to_win
    ours, theirs = (
        fsum(weights.point + weights.last_point / max(1, to_win - scored) ** 2 for scored in range(points))
        for points in (turn.points[side], rival_points(state, side))
    )
    return bonus + ours - theirs + (_ground_gained(state, side, weights) if state.setup.scenario else 0.0)


def _ground_gained(state: State, side: int, weights: Weights) -> float:
    """How near its runners are to where they must get, less how near the enemy's are."""
    value = 0.0
    for mechs in state.mechs_of:
        for goal in goals(state, mechs[0].side) if mechs else ():
            for mech in mechs if goal.kind == "reach" else ():
                if not goal.mechs or mech.id in goal.mechs:
                    cost = travel.to_cells(state.ground, mech.design.mobility.gait, goal.cells)[mech.cell]
                    value += weights.run_pull * cost * (-1 if mech.team == state.setup.teams[side] else 1)
    for mech in state.by_id.values():
        # Picking cargo up swaps a short way for a long one, and is a gain all the same.
        steps = mech.status.escaped + bool(mech.status.carrying) * 2
        value += weights.arrival * steps * (1 if mech.team == state.setup.teams[side] else -1)
    return value
