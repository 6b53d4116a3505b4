"""Writing squads and mechs as the TOML files that they are read from."""

import hashlib
import re
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import structs, to_builtins

from dicemech.game.battle.squad import STATS, Design, Squad
from dicemech.game.storage import data_folder, write_atomically

from .catalogue import Catalogue, Piece, Section, shipped_catalogue
from .document import FORMAT
from .pictures import picture_bytes, picture_ending
from .squads import MAIN_SLOTS


def squad_toml(squad: Squad, catalogue: Catalogue | None = None) -> str:
    """Names what the catalogue (by default the shipped one) has, and spells out the rest."""
    lines = [f"format = {FORMAT}", *_heading_lines(squad)]
    for design in squad.mechs:
        lines += ["", "[[mechs]]", *_mech_lines(design, catalogue or shipped_catalogue())]
    return "\n".join(lines) + "\n"


def mech_toml(design: Design, catalogue: Catalogue | None = None) -> str:
    return "\n".join([f"format = {FORMAT}", *_mech_lines(design, catalogue or shipped_catalogue())]) + "\n"


def without_pictures(text: str) -> tuple[str, dict[str, bytes]]:
    """A squad or a mech that names its pictures, and those files by their paths in a pack.

    Spelt out, a few pictures would take it past the limit on a TOML file.
    """
    files = {}

    def named(found: re.Match[str]) -> str:
        data = picture_bytes(found[1])
        name = f"{hashlib.sha256(data).hexdigest()[:12]}.{picture_ending(found[1])}"
        files[f"art/{name}"] = data
        return _line("picture", name)

    return re.sub(r'picture = "(data:image/[\w+]+;base64,[\w+/=]+)"', named, text), files


def write_with_pictures(path: Path, text: str) -> None:
    """Into the data folder, with its pictures in the art folder there. Raises OSError."""
    text, pictures = without_pictures(text)
    for name, data in pictures.items():
        if not (data_folder() / name).exists():
            write_atomically(data_folder() / name, data)
    write_atomically(path, text.encode())


def as_written(piece: Piece) -> dict[str, Any]:
    """Every field, with dice as text."""
    fields = structs.asdict(piece)
    if "chain" in fields:
        fields["chain"] = str(fields["chain"])
        fields["usage"] = f"d{fields['usage']}" if fields["usage"] else "none"
    fields["effects"] = [to_builtins(effect) for effect in fields["effects"]]
    return fields


def _heading_lines(named: Squad | Design) -> list[str]:
    flavour = [_line("flavour", named.flavour)] if named.flavour else []
    return [_line("name", named.name), *flavour]


def _mech_lines(design: Design, catalogue: Catalogue) -> list[str]:
    pilot = design.pilot
    return [
        *_heading_lines(design),
        *(_line(slot, _reference(design.parts[slot], catalogue.parts)) for slot in MAIN_SLOTS),
        _line("extras", [_reference(part, catalogue.parts) for part in design.extras]),
        _line("items", [_reference(item, catalogue.items) for item in design.items]),
        _line("pilot.name", pilot.name),
        *(_line(f"pilot.{stat}", f"d{die}") for stat, die in zip(STATS, pilot.stats, strict=True)),
        _line("pilot.abilities", [_reference(ability, catalogue.abilities) for ability in pilot.abilities]),
    ]


def _reference(piece: Piece, section: Section[Piece]) -> str | dict[str, Any]:
    """The piece's key, or its differences from the one of the same name, or all of it.

    A pack's piece is spelt out, so that the file outlives the pack.
    """
    key = section.key(piece.name)
    # A part that changes its kind does not inherit the old kind's figures.
    if key is None or key in section.packed or _kind(piece) != _kind(section.pieces[key]):
        defaults = {field.name: field.default for field in structs.fields(piece)}
        return {
            name: value for name, value in as_written(piece).items() if getattr(piece, name) != defaults[name]
        }
    base = as_written(section.pieces[key])
    changes = {name: value for name, value in as_written(piece).items() if value != base[name]}
    return {"extends": key, **changes} if changes else key


def _kind(piece: Piece) -> object:
    return getattr(piece, "kind", None)


def _line(key: str, value: object) -> str:
    return f"{key} = {_inline(value)}"


def _inline(value: object) -> str:
    # tomli_w would give every table a heading of its own, which scatters a mech over the page.
    if isinstance(value, dict):
        return "{ " + ", ".join(_line(key, each) for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_inline(each) for each in value) + "]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")
