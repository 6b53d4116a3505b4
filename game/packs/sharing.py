"""A squad as one file that another machine can open, whatever it has installed."""

from dicemech.game.battle.squad import Squad
from dicemech.game.content.catalogue import shipped_catalogue
from dicemech.game.content.pack_archive import zipped
from dicemech.game.content.pack_folders import MANIFEST
from dicemech.game.content.writing import squad_toml, without_pictures
from dicemech.game.storage import file_stem

from .manifest import Manifest, manifest_toml


def exported(squad: Squad) -> tuple[str, bytes]:
    """A file's name and its bytes: a squad file, or a pack if the squad has pictures of its own."""
    text, pictures = without_pictures(squad_toml(squad, shipped_catalogue()))
    stem = file_stem(squad.name)
    if not pictures:
        return f"{stem}.toml", text.encode()
    manifest = manifest_toml(Manifest(squad.name, description=squad.flavour))
    return f"{stem}.zip", zipped({MANIFEST: manifest, f"squads/{stem}.toml": text.encode(), **pictures})
