"""`dicemech pack`: making a pack to send, and adding or removing one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import JsonOption
from .output import print_json, print_table, say, shell_word, warn

if TYPE_CHECKING:
    from dicemech.game.packs import Pack

app = typer.Typer(help="Make, add or remove a pack of parts, squads, maps and more.", no_args_is_help=True)


def pack_json(pack: "Pack") -> dict[str, Any]:
    manifest = pack.manifest
    return {
        "name": pack.name,
        "title": manifest.name,
        "version": manifest.version,
        "author": manifest.author,
        "description": manifest.description,
        **pack.holds,
    }


def print_pack(pack: "Pack") -> None:
    author = f", by {pack.manifest.author}" if pack.manifest.author else ""
    say(f"{pack.title}{author}: a pack of {pack.summary}.")
    if pack.manifest.description:
        say(pack.manifest.description)
    say()
    print_table(("", ""), [(kind, ", ".join(names)) for kind, names in pack.holds.items() if names])


def _report(pack: "Pack", as_json: bool, words: str, **more: object) -> None:
    for warning in pack.warnings:
        warn(warning)
    if as_json:
        print_json({**pack_json(pack), **more})
    else:
        say(words)


@app.command()
def make(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Laid out like the data folder.")],
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE.zip", help="By default, it is named after the folder."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check everything in a folder, and zip it as one file to send."""
    from dicemech.game.errors import InputError
    from dicemech.game.packs import make_pack

    if out is None:
        out = Path(f"{folder.resolve().name}.zip")
        if out.exists():
            raise InputError(f"{out}: this exists already; name the pack with --out")
    pack = make_pack(folder, out)
    _report(pack, as_json, f"Wrote {out}: {pack.title}, with {pack.summary}.", file=str(out))


@app.command()
def add(
    source: Annotated[Path, typer.Argument(metavar="FILE.zip", help="A pack's zip, or its folder.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Take the place of a pack of the same name, and not keep both.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check a pack, and copy it into your data folder."""
    from dicemech.game.packs import add_pack
    from dicemech.game.storage import file_stem

    pack, path, outcome = add_pack(source, "replace" if replace else "keep both")
    words = {
        "added": f"Added {pack.title} as {pack.name}, with {pack.summary}.",
        "replaced": f"Replaced {pack.name} with {pack.title}, which has {pack.summary}.",
        "unchanged": f"{pack.title} is here already, as {pack.name}.",
    }[outcome]
    if outcome == "added" and pack.name != file_stem(pack.manifest.name):
        words += (
            "\nAnother pack has its name, and both are kept. To update that one instead, run"
            f"\n  dicemech pack remove {pack.name}\n  dicemech pack add --replace {shell_word(str(source))}"
        )
    _report(pack, as_json, words, path=str(path), outcome=outcome)


@app.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As `list packs` gives it.")],
    as_json: JsonOption = False,
) -> None:
    """Delete a pack from your data folder. Saves that used it still open."""
    from dicemech.game.packs import find_pack, remove_pack

    entry = find_pack(name)
    remove_pack(entry.path)
    if as_json:
        print_json({"name": entry.name, "path": str(entry.path)})
    else:
        say(f"Removed {entry.name}.")
