"""What a panel or the pause menu asks for. Only the battle scene carries these out."""

from dataclasses import dataclass

from dicemech.game.battle.actions import Action
from dicemech.game.battle.board import Cell


@dataclass(frozen=True)
class Act:
    action: Action


@dataclass(frozen=True)
class Undo:
    then: Action | None = None


@dataclass(frozen=True)
class Place:
    """Start a mech on this cell."""

    mech: int
    cell: Cell


@dataclass(frozen=True)
class Start:
    """Deployment is done."""


@dataclass(frozen=True)
class Proceed:
    """Go on from a panel that is only to be read."""


@dataclass(frozen=True)
class Feedback:
    """The input was taken, and the battle stays as it is. There may be a note to show or a sound to play."""

    words: str = ""
    sound: str = ""


@dataclass(frozen=True)
class ChangeSeat:
    side: int
    seat: str


@dataclass(frozen=True)
class Concede:
    side: int


@dataclass(frozen=True)
class QuitToTitle:
    pass


MenuIntent = ChangeSeat | Concede | QuitToTitle


def refusal(reason: str = "") -> Feedback:
    return Feedback(reason, "deny")
