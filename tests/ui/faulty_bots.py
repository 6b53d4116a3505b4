"""Users' bots for the window's tests. Each runs in a process of its own."""

import os
import sys
import time
from pathlib import Path

from filelock import FileLock

from dicemech.game.battle.actions import Push
from dicemech.game.bots import Bot


class Keeper(Bot):
    """Plays as `random` does, and relies on a mech that it keeps hold of."""

    mech = None

    def choose(self, view):
        self.mech = self.mech or view.state.mechs[1]
        assert self.mech.cell == view.state.mechs[1].cell
        actions = view.legal_actions()
        return actions[int(self.random.random() * len(actions))]


class Faulty(Bot):
    """Activates a mech, and then goes wrong as its option says."""

    options = {"fault": None}  # noqa: RUF012

    def __init__(self, seed, fault):
        super().__init__(seed)
        self.fault = fault

    def choose(self, view):
        return getattr(self, self.fault)(view) if view.state.active else view.legal_actions()[0]

    def crash(self, view):
        os._exit(3)

    def leave(self, view):
        sys.exit("enough")

    def lookup(self, view):
        return {}["missing"]

    def exhaust(self, view):
        return next(iter(()))

    def cheat(self, view):
        return Push()

    def junk(self, view):
        return lambda: None

    def nothing(self, view):
        return None

    def stall(self, view):
        """It holds a lock for as long as its process lives, and answers once the file `go` exists."""
        folder = Path(os.environ["DICEMECH_HOME"])
        with FileLock(folder / "thinking.lock"):
            (folder / "stalled").touch()
            while not (folder / "go").exists():
                time.sleep(0.01)
        return view.legal_actions()[-1]


class CrashesAtOnce(Bot):
    def __init__(self, seed):
        os._exit(3)
