"""Families of stored values that any module can add to, and msgspec's hooks for them.

A stored field is typed with one of the markers here, or with `AnyEffect`. A class that derives from the
marker is written with its name under "type", and is found again by that name, so there is no list to keep.
"""

import re
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from dicemech.rules import Chain


class AnyComponent:
    __slots__ = ()


class AnyTask:
    __slots__ = ()


class AnyObjective:
    __slots__ = ()


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name.rpartition(".")[2]).lower()


DEFINED: list[type] = []  # every class that derives from `Tagged`


class Tagged(Struct, frozen=True, tag=snake_case, tag_field="type", forbid_unknown_fields=True):
    def __init_subclass__(cls) -> None:
        DEFINED.append(cls)
        members.cache_clear()


@cache
def members(family: type) -> dict[str, Any]:
    """By name. A class that others derive from is only their base."""
    bases = {base for kind in DEFINED for base in kind.__bases__}
    return {tag_of(kind): kind for kind in DEFINED if issubclass(kind, family) and kind not in bases}


def tag_of(kind: Any) -> str:
    """The name of a member, or of its class."""
    return _tag_of_class(kind if isinstance(kind, type) else type(kind))


@cache
def _tag_of_class(kind: Any) -> str:
    return str(kind.__struct_config__.tag)


def encode_value(value: Any) -> str:
    if isinstance(value, Chain):
        return str(value)
    raise NotImplementedError(type(value))


def decode_value(kind: type, value: Any) -> Any:
    if kind is Chain:
        if not isinstance(value, str):
            raise TypeError("Expected a chain of dice")
        return Chain(value or ())
    name = value.get("type") if isinstance(value, dict) else None
    if not isinstance(name, str) or name not in members(kind):
        raise ValueError(f"there is no {kind.__name__.removeprefix('Any').lower()} called {name!r}")
    return msgspec.convert(value, members(kind)[name], dec_hook=decode_value)
