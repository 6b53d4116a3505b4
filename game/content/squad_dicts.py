"""A squad that a script gives as a dict. It is read as a file, so the two have the same keys and limits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import tomli_w

from dicemech.game.errors import InputError

SquadSource = str | Path | Mapping[str, object]  # a name, a file, or what a file would hold
_PREFIX = "dicemech-squads-"


@contextmanager
def as_files(squads: Iterable[SquadSource]) -> Iterator[list[str | Path]]:
    """Raises InputError."""
    given = list(squads)
    files = [each for each in given if not isinstance(each, Mapping)]
    if len(files) == len(given):
        yield files
        return
    with TemporaryDirectory(prefix=_PREFIX) as folder:
        try:
            yield [
                _file_for(squad, Path(folder) / f"squad_{number}.toml")
                for number, squad in enumerate(given, 1)
            ]
        except InputError as error:
            raise InputError(without_files(str(error))) from None


def _file_for(squad: SquadSource, file: Path) -> str | Path:
    if not isinstance(squad, Mapping):
        return squad
    try:
        file.write_bytes(tomli_w.dumps(squad).encode())
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{file}: it holds what a squad's file cannot: {error}") from None
    return file


def without_files(message: str) -> str:
    """A dict goes by its place among the squads."""
    if _PREFIX not in message:
        return message
    folder = re.escape(str(Path(gettempdir()) / _PREFIX))
    return re.sub(rf"{folder}\w+[/\\]squad_(\d+)\.toml", r"squad \1", message)
