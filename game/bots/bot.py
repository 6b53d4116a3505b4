"""What every bot has in common."""

from collections.abc import Generator
from random import Random
from typing import ClassVar

from dicemech.game.battle.actions import Action
from dicemech.game.battle.controller import View


class Bot:
    """A player for one side of one battle. Subclass it and write `choose`."""

    # The options that may follow the bot's name, each with its values, or None for any value.
    # They reach the constructor as keyword arguments holding text.
    options: ClassVar[dict[str, tuple[str, ...] | None]] = {}

    def __init__(self, seed: int = 0) -> None:
        # Its own stream: drawing only from this keeps a run repeatable.
        self.random = Random(f"bot {seed}")

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions()`."""
        raise NotImplementedError(f"{type(self).__name__} has no choose method")

    def think(self, view: View) -> Generator[None, None, Action]:
        """`choose` in slices. A slow bot yields every few milliseconds, so that the window stays smooth."""
        yield
        return self.choose(view)


class RandomBot(Bot):
    """Takes any legal action, each as likely as the next."""

    def choose(self, view: View) -> Action:
        actions = view.legal_actions()
        return actions[int(self.random.random() * len(actions))]
