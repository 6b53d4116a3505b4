"""The file that says which lessons are solved."""

from typing import Annotated

from msgspec import Meta, Struct

from dicemech.game.ui.stored import StoredFile

VERSION = 1


class Progress(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1)] = VERSION
    solved: list[str] = []  # by id, with any that only another release has


PROGRESS = StoredFile("lessons.json", Progress, VERSION)


def mark_solved(lesson: str) -> None:
    """Raises InputError."""
    solved = PROGRESS.read().solved
    if lesson not in solved:
        PROGRESS.write(Progress(solved=[*solved, lesson]))
