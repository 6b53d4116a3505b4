"""Turning what was typed, in a file or after `--set`, into the fields of a frozen value."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct, ValidationError, convert, json

from dicemech.game.battle.squad import TAGS
from dicemech.game.battle.vocabulary import effect_types, objective_types
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_TEXT
from dicemech.game.names import folded, match, quoted, unknown
from dicemech.rules import LADDER, USAGE_LADDER, Chain, DiceError, parse_dice, parse_die

from .document import Mistakes, PathText, Table, known_keys
from .idle import looks
from .pictures import read_picture

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "on", "yes", "1"), True),
    **dict.fromkeys(("false", "off", "no", "0"), False),
}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_LARGEST_NUMBER = 10**9
_T = TypeVar("_T")

# Gives a field's value from what was typed. It raises Unreadable, or adds to the mistakes, which are
# already placed at its key. For a table inside the value, it may call `read_fields`.
FieldReader = Callable[[object, Mistakes], object]


class Unreadable(ValueError):
    """A value that is not what its key takes. `stand_in` lets the rest of the file be checked."""

    def __init__(self, cause: str, stand_in: object = None) -> None:
        super().__init__(cause)
        self.stand_in = stand_in


def described(value: object) -> str:
    match value:
        case str():
            return quoted(value)
        case bool():
            return str(value).lower()
        case int() if abs(value) >= _LARGEST_NUMBER:
            return "so large a number"
        case list():
            return "a list"
        case dict():
            return "a table"
    return str(value)


def plain_text(text: str) -> str:
    """On one line, with nothing that a font or a terminal would trip over."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def read_text(value: object) -> str:
    if type(value) is int:
        value = str(read_number(value))
    if not isinstance(value, str):
        raise Unreadable(f"needs text in quotes, not {described(value)}")
    if len(value) > MAX_TEXT:
        raise Unreadable(f"is longer than the limit of {MAX_TEXT} characters")
    return plain_text(value)


def read_switch(value: object) -> bool:
    word = folded(value if isinstance(value, str) else described(value))
    if word not in _SWITCH_WORDS:
        raise Unreadable(f"needs true or false, not {described(value)}")
    return _SWITCH_WORDS[word]


def read_number(value: object) -> int:
    number = value
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,9}(\.0+)?\s*", value):
        number = float(value)
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if type(number) is not int or abs(number) > _LARGEST_NUMBER:
        raise Unreadable(f"needs a whole number, not {described(value)}")
    return number


def read_die(value: object, ladder: tuple[int, ...] = LADDER) -> int:
    """`"d8"`, or just `8`."""
    try:
        return parse_die(_as_dice(value), ladder)
    except DiceError as error:
        raise Unreadable(str(error)) from None


def read_chain(value: object) -> Chain:
    words = value if isinstance(value, list) else [value]
    sizes: list[int] = []
    try:
        sizes = parse_dice(" ".join(_as_dice(word) for word in words))
        return Chain(sizes)
    except DiceError as error:
        cheapest = Chain(size if size in LADDER else LADDER[0] for size in sizes)
        raise Unreadable(str(error), stand_in=cheapest) from None


def read_list(value: object) -> list[object]:
    """A list, a lone value, or names with commas between them."""
    if isinstance(value, str):
        return list(_words(value))
    return value if isinstance(value, list) else [value]


def _words(text: str) -> list[str]:
    words = (word.strip().strip("\"'") for word in text.strip().strip("[]").split(","))
    return [word for word in words if word]


def _as_dice(value: object) -> str:
    if type(value) is int:
        return f"d{read_number(value)}"
    if not isinstance(value, str):
        raise Unreadable(f'needs dice such as "d8", not {described(value)}')
    return " ".join(f"d{word}" if word.isdecimal() else word for word in _words(value))


def _read_usage(value: object) -> int:
    return 0 if value in (0, "0", "", "none") else read_die(value, USAGE_LADDER)


def _read_band(value: object) -> tuple[int, int]:
    """`[2, 5]`, `"2-5"`, or one distance."""
    ends = read_list(re.sub(r"[-\u2013]|\.\.|to", ",", value) if isinstance(value, str) else value)
    if len(ends) not in (1, 2):
        raise Unreadable("needs the nearest and farthest best distance, such as [2, 5]")
    return read_number(ends[0]), read_number(ends[-1])


def _read_picture(value: object, mistakes: Mistakes) -> str:
    if not isinstance(value, str):
        raise Unreadable(f"needs the name of a PNG or SVG file in quotes, not {described(value)}")
    try:
        picture, warnings = read_picture(str(value), value.folder if isinstance(value, PathText) else Path())
    except InputError as error:
        raise Unreadable(str(error)) from None
    mistakes.warn(*warnings)
    return picture


def _read_choice(value: object, choices: tuple[str, ...]) -> str:
    text = read_text(value)
    choice = match(text, choices)
    if choice is None:
        raise Unreadable(unknown("value", text, choices))
    return choice


def _read_tagged(value: object, types: Mapping[str, type[Struct]], mistakes: Mistakes) -> tuple[Struct, ...]:
    """`[{ type = "NAME", KEY = 2 }, "NAME"]`: a name alone takes the usual figures."""
    if isinstance(value, str) and "{" in value:
        try:
            value = tomllib.loads(f"value = {value}")["value"]
        except (ValueError, RecursionError):
            raise Unreadable('needs a list such as [{ type = "NAME" }]') from None
    entries = [] if isinstance(value, str) and folded(value) == "none" else read_list(value)
    if len(entries) > len(types):
        raise Unreadable(f"takes each of these at most once: {', '.join(sorted(types))}")
    read = []
    for entry in entries:
        table = dict(entry) if isinstance(entry, dict) else {"type": entry}
        name = take(table, "type")
        if name is None:
            raise Unreadable(f"each needs a type, which is one of: {', '.join(sorted(types))}")
        name = _read_choice(name, tuple(sorted(types)))
        read.append(types[name](**read_fields(table, types[name], mistakes.at(name), also=["type"])))
    return tuple(read)


# By name, the fields that are more than one switch, number, text or choice.
FIELD_READERS: dict[str, FieldReader] = {
    "chain": lambda value, _: read_chain(value),
    "usage": lambda value, _: _read_usage(value),
    "band": lambda value, _: _read_band(value),
    "look": lambda value, _: match(read_text(value), looks()) or read_text(value),
    "picture": _read_picture,
    "hazard_die": lambda value, _: read_die(value),
    "fits": lambda value, _: tuple(_read_choice(tag, TAGS) for tag in read_list(value)),
    "effects": lambda value, mistakes: _read_tagged(value, effect_types(), mistakes),
    "objectives": lambda value, mistakes: _read_tagged(value, objective_types(), mistakes),
}
# What people type is looser than what msgspec takes: yes for true, "3" for 3, and 7 for a name.
_LOOSE_READERS: dict[object, Callable[[object], object]] = {
    bool: read_switch,
    int: read_number,
    str: read_text,
}


@cache
def _annotations(kind: type[Struct], *, bounds: bool = False) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=bounds)


@cache
def nested_tables(kind: type[Struct]) -> dict[str, type[Struct]]:
    """The fields that have a heading of their own, such as a ruleset's `[prices]`."""
    return {key: each for key, each in _annotations(kind).items() if hasattr(each, "__struct_fields__")}


def _read_plain(value: object, kind: type[Struct], key: str) -> object:
    plain, bounded = _annotations(kind)[key], _annotations(kind, bounds=True)[key]
    if get_origin(plain) is Literal:
        return _read_choice(value, get_args(plain))
    try:
        return convert(_LOOSE_READERS[plain](value) if plain in _LOOSE_READERS else value, bounded)
    except (Unreadable, ValidationError) as error:
        schema = json.schema(bounded)
        if plain is int and "minimum" in schema and "maximum" in schema:
            span = f"from {schema['minimum']} to {schema['maximum']}"
            raise Unreadable(f"needs a whole number {span}, not {described(value)}") from None
        raise Unreadable(str(error)) from None


def read_fields(
    table: Table,
    kind: type[Struct],
    mistakes: Mistakes,
    *,
    also: Iterable[str] = (),
    outer: Iterable[str] = (),
) -> dict[str, Any]:
    """The fields of `kind` that the table gives, with a dictionary for a nested value.

    `also` are keys that the caller has taken out, to suggest for a misspelling.
    `outer` is as for `known_keys`.
    """
    keys, tables = kind.__struct_fields__, nested_tables(kind)
    fields: dict[str, Any] = {}
    for key, value in known_keys(table, [*keys, *also], mistakes, outer=outer).items():
        try:
            if key not in keys:
                raise Unreadable("is given twice")
            if key in FIELD_READERS:
                fields[key] = FIELD_READERS[key](value, mistakes.at(key))
            elif key not in tables:
                fields[key] = _read_plain(value, kind, key)
            elif isinstance(value, dict):
                fields[key] = read_fields(value, tables[key], mistakes.at(key), outer=keys)
            else:
                raise Unreadable(
                    f"is a table: set one value, such as {key}.{tables[key].__struct_fields__[0]}"
                )
        except Unreadable as error:
            mistakes.at(key).add(str(error))
            if error.stand_in is not None:
                fields[key] = error.stand_in
    return fields


def take(table: Table, key: str) -> object:
    """Removes and returns the value of a key however it is spelt, or None."""
    typed = match(key, table)
    return None if typed is None else table.pop(typed)


def take_switch(table: Table, key: str, mistakes: Mistakes) -> bool | None:
    return _take(table, key, read_switch, mistakes)


def take_text(table: Table, key: str, mistakes: Mistakes) -> str | None:
    return _take(table, key, read_text, mistakes)


def _take(table: Table, key: str, read: Callable[[object], _T], mistakes: Mistakes) -> _T | None:
    value = take(table, key)
    try:
        return None if value is None else read(value)
    except Unreadable as error:
        mistakes.at(key).add(str(error))
        return None
