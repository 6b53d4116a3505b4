"""Plays one idea out on a fork, and says how well it went."""

from collections.abc import Generator

from dicemech.game.battle.actions import Activate
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.state import State

from .footwork import Stand
from .tactician import Tactician
from .weights import Weights

# How many activations are played, the idea's own included.
_HORIZON = 7
_VICTORY = 6.0


def rehearse(
    fork: Battle, mech: int, stand: Stand, seed: int, weights: Weights
) -> Generator[None, None, float]:
    """Tacticians play every side. The score is in worth, for the side that had the idea.

    An attack counts for what it promised, not for what it rolled. That takes most of the luck out,
    so a few rehearsals tell ideas apart.
    """
    state, turn = fork.state, fork.state.turn
    side = turn.side
    player = Tactician(seed)
    player.weights = weights
    score = -_standing(state, side, weights)

    fork.apply(Activate(mech))
    player.commit(state, state.mechs[mech], stand)
    activations = 1
    while not turn.outcome:
        if turn.active is None:
            if activations == _HORIZON:
                break
            activations += 1
            yield
        player.promised = 0.0
        acting = turn.side
        action = player.choose(fork.view)
        score += player.promised * (1 if acting == side else -1)
        fork.apply(action)
    return score + _standing(state, side, weights)


def _standing(state: State, side: int, weights: Weights) -> float:
    """The value of a side's lead on points, each of which counts for more than the last."""
    turn = state.turn
    winner = turn.outcome.winner if turn.outcome else None
    bonus = 0.0 if winner is None else _VICTORY if winner == side else -_VICTORY
    values = [weights.point * points * (1 + points / state.ruleset.points_to_win) for points in turn.points]
    return bonus + values.pop(side) - max(values)
