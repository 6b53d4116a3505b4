"""A small commented map to start from, with its own copy of a tileset."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

from .search_path import MAPS_FOLDER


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
