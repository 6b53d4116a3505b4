"""`dicemech new`: a starter file that works as it is."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dicemech.game.errors import InputError

from .options import IdleRulesOption, IdleSetOption, JsonOption, check_idle_rules
from .output import print_json, say


class Kind(StrEnum):
    MAP = "map"
    SQUAD = "squad"
    RULES = "rules"
    SCENARIO = "scenario"
    CAMPAIGN = "campaign"


def new(
    kind: Annotated[Kind, typer.Argument(case_sensitive=False, metavar="|".join(Kind))],
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file to write. It must not exist yet.")],
    rules: IdleRulesOption = None,
    overrides: IdleSetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a commented starter map, squad, ruleset, scenario or campaign."""
    from dicemech.game.content.search_path import MAPS_FOLDER
    from dicemech.game.content.starter_map import starter_files, starter_scenario_files
    from dicemech.game.content.starters import starter_rules, starter_squad
    from dicemech.game.storage import data_folder

    check_idle_rules(rules, overrides, "a starter file is always the same")
    if os.path.isdir(path):  # noqa: PTH112 (pathlib's raises on a name that is too long)
        raise InputError(f"{path}: this is a folder; give a name for the new file")
    ending = ".tmx" if kind is Kind.MAP else ".toml"
    if not path.suffix and not os.path.lexists(path):
        path = path.with_name(path.name + ending)
    if path.suffix.lower() in {".json", ".tmj", ".tmx", ".toml"} - {ending}:
        raise InputError(f"{path}: other programs would misread it by this name; end it with {ending}")
    if kind is Kind.MAP:
        files = starter_files(path)
    elif kind is Kind.SCENARIO:
        files = starter_scenario_files(path)
    elif kind is Kind.CAMPAIGN:
        files = {path: (MAPS_FOLDER / "templates" / "campaign.toml").read_bytes()}
    else:
        files = {path: (starter_squad() if kind is Kind.SQUAD else starter_rules()).encode()}
    _create(files)
    if as_json:
        print_json({"kind": kind.value, "files": [str(file) for file in files]})
        return
    for file in files:
        say(f"Wrote {file}")
    folder = data_folder() / (kind if kind is Kind.RULES else f"{kind}s")
    say(f"Edit it in {'Tiled' if kind is Kind.MAP else 'any text editor'}, and try it with `dicemech check`.")
    say(f"What you keep in {folder} appears in the game's menus.")


def _create(files: dict[Path, bytes]) -> None:
    """All of them or none, and never over anything."""
    for path in files:
        if os.path.lexists(path):
            raise InputError(f"{path}: this exists already, and is left as it is; choose another name")
    created: list[Path] = []
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                created.append(path)
                file.write(data)
    except OSError as error:
        for unfinished in created:
            unfinished.unlink(missing_ok=True)
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
