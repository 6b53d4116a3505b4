"""A battle as a PettingZoo AEC environment. docs/api.md describes its actions and observations."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        "dicemech.game.env needs PettingZoo: install Dicemech with its pettingzoo extra, "
        "or run `pip install pettingzoo`",
        name="pettingzoo",
    )

from ._env import BattleEnv, env

__all__ = ["BattleEnv", "env"]
