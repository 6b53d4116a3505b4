"""A small commented map or scenario to start from, with its own copy of a tileset."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

import tomli_w

from .search_path import MAPS_FOLDER

_SCENARIO_MARKERS = b"""\
  <!-- A scenario knows a "region" or a "prop" by its name. -->
  <object id="6" name="South Road" type="region" x="128" y="768" width="384" height="256"/>
  <object id="7" name="Relay" type="prop" x="1088" y="448"><point/></object>
"""


def starter_scenario_files(path: Path) -> dict[Path, bytes]:
    """The scenario at `path`, and its map to write beside it."""
    text = (MAPS_FOLDER / "templates" / "scenario.toml").read_text(encoding="utf-8")
    beside = path.with_suffix(".tmx")
    text = text.replace('map = "scenario.tmx"\n', tomli_w.dumps({"map": beside.name}))
    files = starter_files(beside)
    files[beside] = files[beside].replace(b" </objectgroup>", _SCENARIO_MARKERS + b" </objectgroup>")
    files[beside] = files[beside].replace(b'nextobjectid="6"', b'nextobjectid="8"')
    return {path: text.encode(), **files}


def starter_files(path: Path) -> dict[Path, bytes]:
    """The map at `path`, and the tileset and image to write beside it."""
    # Named after the map, so that two can share a folder, but not plain .png, which a render may take.
    tileset = path.with_name(f"{path.stem}-tiles.tsx")
    image = tileset.with_suffix(".png")
    return {
        path: _pointing_at(MAPS_FOLDER / "templates" / "starter.tmx", "../valley.tsx", tileset),
        tileset: _pointing_at(MAPS_FOLDER / "valley.tsx", "valley.png", image),
        image: (MAPS_FOLDER / "valley.png").read_bytes(),
    }


def _pointing_at(template: Path, old_source: str, new_source: Path) -> bytes:
    text = template.read_text(encoding="utf-8")
    return text.replace(f'source="{old_source}"', f"source={quoteattr(new_source.name)}").encode()
