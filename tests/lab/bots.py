"""Users' bots that misbehave, for `py:tests.lab.bots.NAME`."""

import itertools
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from dicemech.game.api import Bot


class Wanderer(Bot):
    def choose(self, view):
        return self.random.choice(view.legal_actions())


class Faulty(Wanderer):
    """Raises in about half of its battles."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.doomed = self.random.random() < 0.5

    def choose(self, view):
        if self.doomed and view.state.turn.round == 2:
            raise RuntimeError("<i>lost</i> the plot")
        return super().choose(view)


class Broken(Bot):
    def choose(self, view):
        raise SystemExit


class Chatty(Wanderer):
    def __init__(self, seed=0):
        super().__init__(seed)
        print("ready")

    def choose(self, view):
        print("thinking")
        return super().choose(view)


class Sleeper(Faulty):
    """Never answers where `Faulty` raises."""

    def choose(self, view):
        try:
            return super().choose(view)
        except RuntimeError:
            return self.fail()

    def fail(self):
        threading.Event().wait()


class Spinner(Sleeper):
    """Stuck in C code, which no signal or thread of its process can interrupt."""

    def fail(self):
        sum(itertools.repeat(0))


class Deserter(Sleeper):
    def fail(self):
        os._exit(3)


class Unmakeable(Wanderer):
    def __init__(self, seed=0):
        os._exit(3)


def die(watch):
    os._exit(3)


class Fickle(Wanderer):
    """Stands for a bot whose code is edited between runs."""

    edits: ClassVar[int] = 0

    def __init__(self, seed=0):
        super().__init__(seed + self.edits)


class Staller(Wanderer):
    """Never finishes the battle that gives it the seed in $STALLING_SEED."""

    def __init__(self, seed=0):
        super().__init__(seed)
        if str(seed) == os.environ.get("STALLING_SEED"):
            threading.Event().wait()


class Mortal(Wanderer):
    """The first to reach round 2 makes the file $GRAVE, and kills its own process."""

    def choose(self, view):
        if view.state.turn.round == 2:
            with suppress(FileExistsError):
                Path(os.environ["GRAVE"]).touch(exist_ok=False)
                os.kill(os.getpid(), 9)
        return super().choose(view)


class Steady(Bot):
    """Plays the same whatever order the engine lists its actions in."""

    def choose(self, view):
        return self.random.choice(sorted(view.legal_actions(), key=repr))
