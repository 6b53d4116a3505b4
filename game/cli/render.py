"""`dicemech render`: a picture of a map, a scenario or a save, or a film of a save, with no display."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.errors import InputError

from .options import IdleRulesOption, IdleSetOption, JsonOption, check_idle_rules
from .output import print_json, say, warn
from .render_film import LEAST_WIDTH, MOST_WIDTH, USUAL_WIDTH, Pace, stretch, write_film

if TYPE_CHECKING:
    import pygame

    from dicemech.game.battle.board import Board
    from dicemech.game.content.search_path import SearchPath
    from dicemech.game.content.tiled import MapPicture

CELL_PIXELS = 64
MOST_PIXELS = 4096  # a side


def render(
    source: Annotated[str, typer.Argument(metavar="MAP|SCENARIO|SAVE", help="A built-in name, or a file.")],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", metavar="FILE", help="A .png, or a .gif of a saved battle. By default, a new PNG."
        ),
    ] = None,
    tiles_only: Annotated[
        bool,
        typer.Option("--tiles-only", help="Only the visible tile layers, at their own size, as in Tiled."),
    ] = False,
    rounds: Annotated[
        str | None,
        typer.Option("--rounds", metavar="N-M", help="For a GIF: only these, such as 3, 2-4 or 3-."),
    ] = None,
    steps: Annotated[
        str | None,
        typer.Option(
            "--steps", metavar="N-M", help="For a GIF: only these, as the replay viewer counts them."
        ),
    ] = None,
    width: Annotated[
        int | None,
        typer.Option(
            "--width",
            metavar="PIXELS",
            min=LEAST_WIDTH,
            max=MOST_WIDTH,
            help=f"For a GIF. {USUAL_WIDTH} by default.",
        ),
    ] = None,
    speed: Annotated[
        Pace | None, typer.Option("--speed", case_sensitive=False, help="For a GIF. Normal by default.")
    ] = None,
    rules: IdleRulesOption = None,
    overrides: IdleSetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Draw a map with its spawns and zone, a scenario as it opens, or a saved battle: still, or animated."""
    import pygame

    from dicemech.game.content.file_type import expecting, kind_of
    from dicemech.game.content.library import Library
    from dicemech.game.content.search_path import MAPS
    from dicemech.game.storage import write_atomically

    if source.lower().endswith(".json") and not os.path.lexists(source):
        raise InputError(f"{source}: there is no such file")
    path = _find(source, MAPS if rules is None else Library.open(rules).edition.maps)
    chose_the_map = path != _find(source, MAPS)
    check_idle_rules(None if chose_the_map else rules, overrides, "a picture is the same under any rules")
    if out is None:
        out = Path(f"{path.stem}.png")
        if os.path.lexists(out):
            raise InputError(f"{out}: this exists already; name the picture with --out")
    if out.suffix.lower() == ".gif":
        if tiles_only:
            raise InputError("--tiles-only draws a map as a PNG, so it cannot go with a GIF")
        _animate(path, out, steps, rounds, width or USUAL_WIDTH, speed or Pace.NORMAL, as_json)
        return
    if out.suffix.lower() != ".png":
        raise InputError(f"{out}: end its name with .png, or with .gif to animate a saved battle")
    for option, value in {"--rounds": rounds, "--steps": steps, "--width": width, "--speed": speed}.items():
        if value is not None:
            raise InputError(f"{option} is for an animation: give --out a name that ends with .gif")
    if (kind := kind_of(path)) == "save":
        picture, art = _save_picture(path, tiles_only)
    elif kind == "scenario":
        picture, art = _scenario_picture(path, tiles_only)
    else:
        with expecting("map", path):
            picture, art = _map_picture(path, tiles_only)
    _spare_images(art, out)
    encoded = io.BytesIO()
    pygame.image.save(picture, encoded, "png")
    try:
        write_atomically(out, encoded.getvalue())
    except OSError as error:
        raise InputError(f"{out}: cannot be written: {error.strerror}") from None
    if as_json:
        print_json({"file": str(out), "width": picture.width, "height": picture.height})
    else:
        say(f"Wrote {out}, {picture.width} x {picture.height} pixels")


def _animate(
    path: Path, out: Path, steps: str | None, rounds: str | None, width: int, pace: Pace, as_json: bool
) -> None:
    from dicemech.game.content.saves import load_save
    from dicemech.game.ui.scenes.battle.ground import map_picture

    save = load_save(path)
    first, last = stretch(save.record, steps, rounds)
    _spare_images(map_picture(save), out)
    try:
        film = write_film(save, out, first, last, width, pace)
    except OSError as error:
        raise InputError(f"{out}: cannot be written: {error.strerror}") from None
    if as_json:
        print_json(film)
    else:
        say(
            f"Wrote {out}: steps {first} to {last} of {len(save.record.steps)}, "
            f"{film['seconds']:.0f} seconds, {width} x {film['height']} pixels, {film['bytes'] / 1e6:.1f} MB"
        )


def _spare_images(art: "MapPicture", out: Path) -> None:
    if os.path.exists(out) and any(out.samefile(image) for image in art.image_paths()):  # noqa: PTH110
        raise InputError(
            f"{out}: the map is drawn from this image, so it is left as it is; choose another --out"
        )


def _find(source: str, maps: "SearchPath") -> Path:
    """A map comes before a scenario of the same name."""
    from dicemech.game.content.search_path import SCENARIOS

    try:
        return maps.find(source)
    except InputError:
        with suppress(InputError):
            return SCENARIOS.find(source)
        raise


def _room(board: "Board") -> tuple[int, int]:
    return min(MOST_PIXELS, board.width * CELL_PIXELS), min(MOST_PIXELS, board.height * CELL_PIXELS)


def _map_picture(path: Path, tiles_only: bool) -> tuple["pygame.Surface", "MapPicture"]:
    from dicemech.game.content.tiled import load_map, load_picture
    from dicemech.game.ui.art.map_picture import map_picture
    from dicemech.game.ui.art.tiles import render_tiles

    if tiles_only:
        art = load_picture(path)
        return render_tiles(art), art
    loaded = load_map(path)
    for warning in loaded.warnings:
        warn(warning)
    return map_picture(loaded, _room(loaded.board)), loaded.picture


def _scenario_picture(path: Path, tiles_only: bool) -> tuple["pygame.Surface", "MapPicture"]:
    from dicemech.game.content.library import Library
    from dicemech.game.content.scenarios import load_scenario
    from dicemech.game.ui.art.scenario_picture import scenario_picture
    from dicemech.game.ui.art.tiles import render_tiles

    loaded = load_scenario(Library.open(), path)
    art = loaded.map.picture
    if tiles_only:
        return render_tiles(art), art
    for warning in loaded.warnings:
        warn(warning)
    return scenario_picture(loaded.setup, art, _room(loaded.setup.board)), art


def _save_picture(path: Path, tiles_only: bool) -> tuple["pygame.Surface", "MapPicture"]:
    from dicemech.game.content.saves import load_save
    from dicemech.game.ui.scenes.battle import draw_board_picture
    from dicemech.game.ui.scenes.battle.ground import map_picture

    if tiles_only:
        raise InputError(f"{path}: --tiles-only draws a map, and this is a save")
    save = load_save(path)
    return draw_board_picture(save), map_picture(save)
