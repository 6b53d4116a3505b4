"""A bot that tries its best ideas on forks of the battle before it commits to one."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import ClassVar

from dicemech.game.battle.actions import Action, Activate
from dicemech.game.battle.controller import View
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.systems import activations

from .move_scorer import MoveChoice
from .rehearsal import rehearse
from .tactician import Tactician

NODES = 3000
_IDEAS = 12
# The tactician's own opinion of a move counts as this many rehearsals.
_TRUST = 1.0


@dataclass
class _Idea:
    mech: Mech
    choice: MoveChoice
    total: float  # over its rehearsals, of which every idea still in the running has had as many


class Planner(Tactician):
    """Tries the tactician's best ideas on forks, for `nodes` actions before each activation."""

    options: ClassVar = {"nodes": None}

    def __init__(self, seed: int = 0, nodes: str = str(NODES)) -> None:
        super().__init__(seed)
        if not (nodes.isdecimal() and len(nodes) < 10 and int(nodes) > 0):
            raise ValueError(f"nodes is a whole number from 1 up, such as {NODES}, not {nodes!r}")
        self._nodes = int(nodes)

    def choose(self, view: View) -> Action:
        thought = self.think(view)
        while True:
            try:
                next(thought)
            except StopIteration as done:
                action: Action = done.value
                return action

    def think(self, view: View) -> Generator[None, None, Action]:
        state = view.state
        if state.turn.active is not None or state.turn.agenda:
            return super().choose(view)
        ideas = yield from self._gather(view)
        best = yield from self._sift(view, ideas)
        self.tactics_for(state).commit(best.mech, best.choice)
        return Activate(best.mech.id)

    def _gather(self, view: View) -> Generator[None, None, list[_Idea]]:
        """The best few moves of each mech that has yet to go."""
        waiting = activations.waiting(view.state, view.side)
        ideas = []
        for mech in waiting[:_IDEAS]:
            choices = self.tactics_for(view.state).ideas(mech, max(1, _IDEAS // len(waiting)))
            ideas += [_Idea(mech, choice, _TRUST * (choice.score - choices[0].score)) for choice in choices]
            yield
        return ideas

    def _sift(self, view: View, ideas: list[_Idea]) -> Generator[None, None, _Idea]:
        """Successive halving: each stage rehearses what is left, and drops the worse half."""
        stages = (len(ideas) - 1).bit_length()
        spent = 0
        for stage in range(1, stages + 1):
            while spent < self._nodes * stage // stages:
                # Every idea meets the same luck, so that what differs is the idea.
                seed = self.random.getrandbits(48)
                for idea in ideas:
                    rehearsal = yield from rehearse(view, idea.mech.id, idea.choice, seed, self.weights)
                    idea.total += rehearsal.score
                    spent += rehearsal.actions
            ideas = sorted(ideas, key=lambda idea: -idea.total)[: (len(ideas) + 1) // 2]
        return ideas[0]
