"""Players that choose among a battle's legal actions."""

from collections.abc import Sequence

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Outcome

from .bot import Bot
from .registry import BOTS, DEFAULT_BOT, make_bot

__all__ = ["BOTS", "DEFAULT_BOT", "Bot", "make_bot", "play_out"]


def play_out(battle: Battle, bots: Sequence[Bot]) -> Outcome:
    """Play a battle to its end, with one bot for each side."""
    turn, view = battle.state.turn, battle.view
    while turn.outcome is None:
        battle.apply(bots[turn.to_act].choose(view))
    return turn.outcome
