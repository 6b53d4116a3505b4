"""The screens that can be gone to, as values, so that no scene imports the one that it leads to.

`app.push`, `replace` and `reset` take these, and `scenes/router.py` makes the scene for each.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Squad
from dicemech.game.content.library import Library
from dicemech.game.content.saves import Save
from dicemech.game.content.search_path import Entry

if TYPE_CHECKING:
    from dicemech.game.campaign import CampaignFile


@dataclass(frozen=True)
class Title:
    opening: bool = False  # the game has just started


@dataclass(frozen=True)
class Fight:
    save: Save
    deploy: bool = False  # people may first rearrange their mechs


@dataclass(frozen=True)
class Results:
    save: Save
    standing: str = ""  # of its campaign, which lies beneath and is the only way on


@dataclass(frozen=True)
class Replay:
    save: Save
    step: int = 1  # how many have been played
    playing: bool = False


@dataclass(frozen=True)
class Tutorial:
    pass


@dataclass(frozen=True)
class Lessons:
    pass


@dataclass(frozen=True)
class Lesson:
    id: str
    hinted: bool = False


@dataclass(frozen=True)
class CustomBattle:
    squad: str = ""  # for the first side, in place of the one that is remembered


@dataclass(frozen=True)
class Scenarios:
    after: Save | None = None  # It opens at the scenario that follows this battle's, with like players.


@dataclass(frozen=True)
class Campaigns:
    pass


@dataclass(frozen=True)
class Campaign:
    file: "CampaignFile"


@dataclass(frozen=True)
class Hangar:
    library: Library | None = None
    on_field: Callable[[str], None] | None = None
    squad: Entry[Squad] | None = None


@dataclass(frozen=True)
class SaveAs:
    save: Save


@dataclass(frozen=True)
class Load:
    replays: bool = False


@dataclass(frozen=True)
class Packs:
    pass


@dataclass(frozen=True)
class AddPack:
    source: Path


@dataclass(frozen=True)
class Rules:
    ruleset: Ruleset | None = None


@dataclass(frozen=True)
class Settings:
    pass


@dataclass(frozen=True)
class Credits:
    pass


Route = (
    Title
    | Fight
    | Results
    | Replay
    | Tutorial
    | Lessons
    | Lesson
    | CustomBattle
    | Scenarios
    | Campaigns
    | Campaign
    | Hangar
    | SaveAs
    | Load
    | Packs
    | AddPack
    | Rules
    | Settings
    | Credits
)


def into_battle(save: Save, *, deploy: bool = False) -> tuple[Route, ...]:
    """The stack for playing on, with the title underneath. A battle that is over shows its results."""
    return Title(), Results(save) if save.record.snapshot.turn.outcome else Fight(save, deploy)
