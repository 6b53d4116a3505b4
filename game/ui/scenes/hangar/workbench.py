"""The squad being built, the changes that can be made to it, and the files that it is kept in."""

from itertools import count, permutations
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from dicemech.game.battle.squad import SLOTS, Design, Part, Slot, Squad
from dicemech.game.content.library import Library
from dicemech.game.content.search_path import SearchPath
from dicemech.game.content.squad_checks import problems
from dicemech.game.content.writing import squad_toml, write_with_pictures
from dicemech.game.names import match
from dicemech.game.storage import data_folder, file_stem
from dicemech.rules import STAT_BUILDS

# What the shop shows.
Counter = Slot | Literal["pilot", "items"]

EXTRAS = SLOTS[4:]
LONGEST_NAME = 40
UNDO_DEPTH = 200


class Workbench:
    def __init__(self, library: Library, squad: Squad) -> None:
        self.library = library
        self.ruleset = library.ruleset
        self.squad = squad
        self.untouched: Squad | None = squad  # as it was opened or last saved
        self.place = 0  # of the mech in the bay
        self.counter: Counter = "right_arm"
        self.history: list[tuple[Squad, int]] = []
        self._typing = ""

    @property
    def design(self) -> Design:
        return self.squad.mechs[self.place]

    @property
    def unsaved(self) -> bool:
        return self.squad != self.untouched

    @property
    def spare_points(self) -> int:
        return self.ruleset.budget - self.ruleset.squad_cost(self.squad)

    def further_cost(self, design: Design) -> int:
        """What the squad would cost more with this mech in place of the one in the bay."""
        return self.ruleset.squad_cost(
            replace(self.squad, mechs=self._mechs_with(design))
        ) - self.ruleset.squad_cost(self.squad)

    def holders(self, slot: Slot, part: Part) -> set[int]:
        """The places of the mechs that have this weapon, anywhere but in this slot of the mech in the bay."""
        return {
            place
            for place, design in enumerate(self.squad.mechs)
            for where, other in design.parts.items()
            if part.kind == "weapon"
            and other.essence == part.essence
            and (place, where) != (self.place, slot)
        }

    def _mechs_with(self, design: Design) -> tuple[Design, ...]:
        return (*self.squad.mechs[: self.place], design, *self.squad.mechs[self.place + 1 :])

    def problems(self) -> list[str]:
        return problems(self.squad, self.ruleset)

    def change_squad(self, typing: str = "", **changes: Any) -> None:
        """`typing` names a text field, whose keystrokes are undone as one."""
        changed = replace(self.squad, **changes)
        if changed == self.squad:
            return
        if not typing or typing != self._typing:
            self.history = [*self.history[-UNDO_DEPTH:], (self.squad, self.place)]
        self.squad, self._typing = changed, typing
        self.place = min(self.place, len(changed.mechs) - 1)

    def change_mech(self, design: Design, typing: str = "") -> None:
        self.change_squad(typing and f"{typing} {self.place}", mechs=self._mechs_with(design))

    def change_pilot(self, typing: str = "", **changes: Any) -> None:
        self.change_mech(replace(self.design, pilot=replace(self.design.pilot, **changes)), typing)

    def add_mech(self, design: Design) -> None:
        taken = {mech.name for mech in self.squad.mechs}
        names = (f"{design.name} {number}" if number > 1 else design.name for number in count(1))
        named = replace(design, name=next(name for name in names if name not in taken))
        self.change_squad(mechs=(*self.squad.mechs, named))
        self.place = len(self.squad.mechs) - 1

    def remove_mech(self) -> None:
        self.change_squad(mechs=self.squad.mechs[: self.place] + self.squad.mechs[self.place + 1 :])

    def undo(self) -> None:
        self.squad, self.place = self.history.pop()
        self._typing = ""

    def write_draft(self) -> None:
        """Keep unsaved work for the next visit, legal or not. Raises OSError."""
        if self.unsaved:
            write_with_pictures(draft_path(), squad_toml(self.squad, self.library.catalogue))
        else:
            draft_path().unlink(missing_ok=True)


def draft_path() -> Path:
    return data_folder() / "hangar.toml"


def fitted(design: Design, slot: Slot, part: Part | None) -> Design:
    """The design with another part in a slot. Extras close up, and only they can be empty."""
    if slot not in EXTRAS:
        return replace(design, **{slot: part})
    place = EXTRAS.index(slot)
    return replace(
        design, extras=(*design.extras[:place], *([part] if part else []), *design.extras[place + 1 :])
    )


def with_stat(stats: tuple[int, ...], place: int, die: int) -> tuple[int, ...]:
    """The legal build that has this die for one stat, and changes the others least."""
    builds = sorted({order for build in STAT_BUILDS for order in permutations(build) if order[place] == die})
    return min(builds, key=lambda build: sum((a - b) ** 2 for a, b in zip(build, stats, strict=True)))


def path_for(search_path: SearchPath, name: str) -> Path:
    """The user's file of this name, if there is one. A new one never hides behind a built-in name."""
    files = search_path.files()
    stem = file_stem(name)
    if match(stem, [file.stem for file in files if search_path.is_built_in(file)]):
        stem = f"my_{stem}"
    own = (file for file in files if not search_path.is_built_in(file) and match(stem, [file.stem]))
    return next(own, search_path.user_folder / f"{stem}.toml")
