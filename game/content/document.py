"""Reading a TOML file however it was saved, and gathering its mistakes."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_EXTENDS, MAX_TOML_BYTES, MAX_TOML_MARKS
from dicemech.game.names import folded, match, quoted, shortened, unknown

from .text import decode_text

FORMAT = 1

Table = dict[str, object]

_MOST_MISTAKES = 100
_MOST_IN_A_CIRCLE = 8
# tomllib's time and memory grow with the square of a dotted key's length.
_MOST_DOTS_IN_A_LINE = 100
# What word processors and web pages put in place of quotes and spaces.
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’\u00a0\u202f", '"""\'\'  ', "\u200b\ufeff")
_CODE_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")  # copied along with an example
_SYNTAX_HINTS = {
    "Invalid value": 'put text and dice in quotes, as in chain = "d4/d6"; true and false are lower case',
    "Invalid statement (at line 1, column 1)": "if the file is not text, or looks garbled, save it as UTF-8",
    "Cannot overwrite": "this key is given twice",
    "Cannot declare": "this heading is given twice; each mech of a squad starts with [[mechs]]",
    "Unescaped": "write / in a path, or put the text in 'single quotes'",
    "Invalid hex": "write / in a path, or put the text in 'single quotes'",
    "Illegal character": "a closing quote may be missing",
    "Unclosed array": "a comma or a closing ] may be missing",
    "Expected '='": "each line is key = value, with _ for a space in a key, and a comment starts with #",
    "Expected newline": "put text and dice in quotes, and one key on each line",
}


class PathText(str):
    """A path as a file gives it, which knows the folder that it starts from."""

    folder: Path


class TooManyMistakes(InputError):
    """Ends the reading of a file that is hopeless, however long it is."""


@dataclass(frozen=True)
class Mistakes:
    """Everything wrong with one source, so that it can all be reported at once."""

    source: str
    place: tuple[str, ...] = ()
    found: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # these stop nothing

    def at(self, place: str) -> "Mistakes":
        """The same list, seen from further inside the source."""
        return Mistakes(self.source, (*self.place, shortened(place)), self.found, self.warnings)

    def add(self, *causes: str) -> None:
        for cause in causes:
            self.found.append(f"{', '.join(self.place)}: {cause}" if self.place else cause)
            if len(self.found) >= _MOST_MISTAKES:
                raise TooManyMistakes(f"{self._report()}\n  and perhaps more")

    def warn(self, *causes: str) -> None:
        self.warnings.extend(f"{self.source}: {', '.join(self.place)}: {cause}" for cause in causes)

    def refuse_if_any(self) -> None:
        if self.found:
            raise InputError(self._report())

    def _report(self) -> str:
        found = list(dict.fromkeys(self.found))
        if len(found) == 1:
            return f"{self.source}: {found[0]}"
        return "\n  ".join([f"{self.source} has several mistakes:", *found])


def known_keys(table: Table, keys: Iterable[str], mistakes: Mistakes, *, outer: Iterable[str] = ()) -> Table:
    """The table with each key in its proper spelling. Other keys are mistakes.

    `outer` are the keys of the enclosing table, which land in this one when typed below its heading.
    """
    proper = {folded(key): key for key in keys}
    tidied: Table = {}
    for typed, value in table.items():
        key = proper.get(folded(typed))
        if key is None and match(typed, outer):
            mistakes.add(f"{quoted(typed)} does not belong under this heading; move its line above it")
        elif key is None:
            mistakes.add(unknown("key", typed, proper.values()))
        elif key in tidied:
            mistakes.add(f"{quoted(key)} is given twice")
        else:
            tidied[key] = value
    return tidied


def circle(names: Sequence[str]) -> str:
    """The mistake when each of these extends the next, and the last extends the first."""
    shown = [*map(quoted, names[1:_MOST_IN_A_CIRCLE]), *(["..."] if names[_MOST_IN_A_CIRCLE:] else [])]
    rest = ", which extends ".join([*shown, quoted(names[0])]) if shown else "itself"
    return f"this goes round in a circle: {quoted(names[0])} extends {rest}"


def check_extends(parent: Path, children: Sequence[Path]) -> None:
    """`children` are the files being read, each of which builds on the next."""
    resolved = [child.resolve() for child in children]
    if parent.resolve() in resolved:
        raise InputError(circle([child.name for child in children[resolved.index(parent.resolve()) :]]))
    if len(children) > MAX_EXTENDS:
        raise InputError(f"these files extend one another more than {MAX_EXTENDS} deep")


def read_toml(path: Path) -> Table:
    """The file's top table, without its `format`, which is checked here."""
    table = _parse(_read_text(path), path)
    key = match("format", table)
    version = table.pop(key) if key else FORMAT
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"{path}: this file is from a newer Dicemech, and this one reads format {FORMAT}; "
            "update Dicemech to use it"
        )
    if version not in (FORMAT, str(FORMAT)):
        raise InputError(f"{path}: format: write format = {FORMAT}, or leave the line out")
    _mark_pictures(table, path.parent)
    return table


def _mark_pictures(table: Table, folder: Path) -> None:
    """A part may be read long after its file, and from a table at any depth."""
    waiting: list[object] = [table]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            waiting += value.values()
            if (key := match("picture", value)) and isinstance(value[key], str):
                value[key] = PathText(value[key])
                value[key].folder = folder


def _read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"{path}: {'this is not a file' if path.exists() else 'there is no such file'}")
        with path.open("rb") as file:
            data = file.read(MAX_TOML_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_TOML_BYTES:
        raise InputError(f"{path}: the file is larger than the limit of {MAX_TOML_BYTES // 1024} KB")
    try:
        text = decode_text(data)
    except ValueError:
        raise InputError(f"{path}: this is not text that can be read; save it as UTF-8") from None
    return re.sub(r"\r+\n|\r+", "\n", text).rstrip("\x1a")


def _parse(text: str, path: Path) -> Table:
    if sum(text.count(mark) for mark in "=,.[") > MAX_TOML_MARKS:
        raise InputError(f"{path}: too many keys and values: the limit is {MAX_TOML_MARKS:,} of = , . and [")
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MOST_DOTS_IN_A_LINE and not line.lstrip().startswith("#"):
            raise InputError(f"{path}: line {number}: more than {_MOST_DOTS_IN_A_LINE} dots in one line")
    try:
        return _loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {_syntax_message(str(error), lines)}") from None
    except RecursionError:
        raise InputError(f"{path}: lists or tables are nested too deeply") from None
    except ValueError:
        raise InputError(f"{path}: a number has too many digits") from None


def _loads(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        plain = _CODE_FENCE.sub("", text.translate(_PLAIN_PUNCTUATION))
        if plain == text:
            raise
        return tomllib.loads(plain)


def _syntax_message(error: str, lines: list[str]) -> str:
    message = f"not valid TOML: {error[:200]}"
    hints = [hint for start, hint in _SYNTAX_HINTS.items() if error.startswith(start)]
    if place := re.search(r"\(at line (\d+),", error):
        line = lines[int(place[1]) - 1].strip()
        message += f"\n    {shortened(line)}"
        heading = re.match(r"\[(items|abilities)\.", line)
        above = "\n".join(lines[: int(place[1])]).partition("\n[")[0]
        if heading and error.startswith("Cannot") and re.search(rf"(?m)^\s*{heading[1]}\s*=", above):
            hints = ["a value above has the same key, so write this heading as [item.NAME] or [ability.NAME]"]
    return "\n  ".join([message, *hints])
