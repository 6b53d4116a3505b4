"""The environment: each side is an agent, and each of its decisions a step."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ..api import Action, Battle, IllegalActionError, Setup, load_setup
from ..narration import Narrator
from ._actions import every_action
from ._effects_observation import EffectsObserver
from ._observation import LARGEST, Observer

_OBSERVERS: dict[int, type[Observer]] = {0: Observer, 1: EffectsObserver}  # by version


def env(setup: Setup | None = None, *, render_mode: str | None = None, version: int = 0) -> AECEnv:
    """A `BattleEnv` that says so when it is used before `reset`."""
    return OrderEnforcingWrapper(BattleEnv(setup, render_mode=render_mode, version=version))


class BattleEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types
    """`battle` is the one being played, and `actions[number]` is the action that a number stands for."""

    metadata: dict[str, Any] = {  # noqa: RUF012  # an instance takes a copy, with its version's name
        "name": "dicemech_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self, setup: Setup | None = None, *, render_mode: str | None = None, version: int = 0
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode is 'ansi' or None, not {render_mode!r}")
        if type(version) is not int or version not in _OBSERVERS:
            raise ValueError(f"version is 0 or 1, not {version!r}")
        if setup and setup.scenario:
            raise ValueError("no version of the environment observes a scenario's objectives")
        self.metadata = self.metadata | {"name": f"dicemech_v{version}"}
        self.render_mode = render_mode
        self.battle = Battle(setup or load_setup())
        state = self.battle.state
        self.actions = every_action(len(state.board.terrain), len(state.mechs))
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._observer = _OBSERVERS[version](state)
        self._seeds = Random()

        self.possible_agents = [f"side_{side}" for side in range(len(state.setup.sides))]
        shape = self._observer.observe(state, 0).shape
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, LARGEST, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def number_of(self, action: Action) -> int:
        """For playing a bot's choice."""
        return self._numbers[action]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives `Battle(setup, seed)`, and fixes the battles of later resets that have none."""
        if seed is None:
            seed = self._seeds.getrandbits(48)
        else:
            self._seeds.seed(int(seed))
        self.battle = Battle(self.battle.state.setup, int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.battle.side]
        self._skip_agent_selection = None

    def observe(self, agent: str) -> dict[str, Any]:
        side = self.possible_agents.index(agent)
        mask = np.zeros(len(self.actions), np.int8)
        if side == self.battle.side:
            mask[[self._numbers[action] for action in self.battle.legal_actions()]] = 1
        return {"observation": self._observer.observe(self.battle.state, side), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Raises IllegalActionError, and changes nothing, if the mask does not allow the action."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_space(self.agent_selection).contains(action):
            raise IllegalActionError(action, "not_an_action")
        self.battle.apply(self.actions[action])
        self._clear_rewards()
        for agent in self.agents:
            reward = self._final_reward(self.possible_agents.index(agent))
            if reward is not None:
                self.rewards[agent], self.terminations[agent] = reward, True
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self.battle.side]
        self._deads_step_first()

    def _final_reward(self, side: int) -> int | None:
        """None while the side's battle goes on."""
        outcome = self.battle.outcome
        state = self.battle.state
        if not state.allies_of[side]:
            return -1
        if outcome is None:
            return None
        if outcome.winner is None:
            return 0
        return 1 if outcome.winner == state.setup.teams[side] else -1

    def render(self) -> str | None:
        """The log of the last step."""
        if self.render_mode is None:
            return None
        lines = Narrator(self.battle.state.setup).tell(self.battle.steps[-1].events)
        return "\n".join(line.text for line in lines)

    def close(self) -> None:
        """There is nothing to release."""
