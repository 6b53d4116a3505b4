"""A pack's `pack.toml`: what it is called, and who made it."""

from pathlib import Path

import tomli_w
from msgspec import Struct, structs

from dicemech.game.content.document import FORMAT, Mistakes, read_toml
from dicemech.game.content.fields import read_fields
from dicemech.game.content.pack_folders import MANIFEST
from dicemech.game.names import match, title_of


class Manifest(Struct, frozen=True):
    name: str
    version: str = ""
    author: str = ""
    description: str = ""


def read_manifest(root: Path, unnamed: str) -> tuple[Manifest, list[str]]:
    """It and its warnings. The file and each of its keys may be left out. Raises InputError."""
    path = root / MANIFEST
    table, mistakes = read_toml(path) if path.exists() else {}, Mistakes(str(path))
    if (key := match("version", table)) and isinstance(table[key], float):
        table[key] = str(table[key])
        mistakes.at("version").warn(f"this is read as {table[key]}; put it in quotes to keep every digit")
    texts = read_fields(table, Manifest, mistakes, also=["format"])
    mistakes.refuse_if_any()
    fields = {key: " ".join(text.split()) for key, text in texts.items()}
    return Manifest(**fields | {"name": fields.get("name") or title_of(unnamed)}), mistakes.warnings


def manifest_toml(manifest: Manifest) -> bytes:
    given = {key: text for key, text in structs.asdict(manifest).items() if text}
    return tomli_w.dumps({"format": FORMAT, **given}).encode()
