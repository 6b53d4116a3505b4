"""Packs to test with. The first is the manual's own example."""

import io
import re
import zipfile

from PIL import Image

from dicemech.game.content.search_path import MAPS_FOLDER
from dicemech.game.content.starter_map import starter_scenario_files
from tests.cli.run import dicemech
from tests.manual import page

STORM = dict(re.findall(r"^`storm/(\S+)`.*?```\w+\n(.*?)```", page("packs.md"), re.S | re.M))
GUN = STORM["art/thunder_gun.svg"]


def folder_of(root, files):
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return root


def zip_of(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            entry = name
            if isinstance(name, str):
                entry = zipfile.ZipInfo()
                entry.filename = name  # as it is, whatever this system's slash
            archive.writestr(entry, data, compression)
    return path


def add(tmp_path, files, *options):
    return dicemech("pack", "add", zip_of(tmp_path / "sent.zip", files), "--json", *options)


def names(kind):
    return [row["name"] for row in dicemech("list", kind, "--json").json]


def png(colour, size=(60, 20)):
    data = io.BytesIO()
    Image.new("RGBA", size, colour).save(data, "png")
    return data.getvalue()


def everything(root):
    """A pack with one of each kind of file, which refer to one another."""
    campaign = 'name = "Long Storm"\nmarket = ["thunderer"]\n[[sides]]\nsquad = "stormfront"\n[[sides]]\n'
    campaign += '[[stages]]\nbattles = ["duel"]\n' + '[[stages]]\nbattles = ["duel", "duel"]\n' * 2
    duel = 'map = "ridge"\n[[sides]]\nbudget = 340\nsquad = "stormfront"\n[[sides]]\nbudget = 340\n'
    starter = starter_scenario_files(root / "scenarios" / "raid.toml")
    tiles = {f"tilesets/{name}": (MAPS_FOLDER / name).read_bytes() for name in ("canyon.tsx", "canyon.png")}
    ridge = (MAPS_FOLDER / "templates" / "starter.tmx").read_text(encoding="utf-8")
    return folder_of(
        root,
        {
            **STORM,
            **tiles,
            **{path.relative_to(root): data for path, data in starter.items()},
            "maps/ridge.tmx": ridge.replace("../valley.tsx", "../tilesets/canyon.tsx"),
            "parts/perks.toml": '[items.rod]\nfits = ["shot"]\n[abilities.calm]\nfits = ["repair"]\n',
            "mechs/thunderer.toml": 'name = "Thunderer"\nextends = "warden"\nright_arm = "thunder_gun"\n',
            "rules/gale.toml": "budget = 500\n[parts.thunder_gun]\ndamage = 5\n",
            "scenarios/duel.toml": duel,
            "campaigns/long_storm.toml": campaign,
        },
    )
