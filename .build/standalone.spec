"""What PyInstaller puts in the standalone build. `standalone.py` runs it, with the game installed."""

import compileall
import sys
from importlib.metadata import version
from pathlib import Path
from py_compile import PycInvalidationMode

import pygame
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from dicemech import game
from dicemech.game.ui.art.title import logo_mark

HERE = Path(CONF["specpath"])
PACKAGE = Path(game.__file__).parent.parent
# The first needs PettingZoo. Libraries mention the others, and the game never comes to them.
LEFT_OUT = [
    "dicemech.game.env",
    "PIL._avif",
    "readline",
    "setuptools",
    "sqlite3",
    "tkinter",
    "zstandard._cffi",
]
# A newer system's graphics drivers need its own copies of these.
SYSTEM_LIBRARIES = ("libgcc_s.so", "libstdc++.so")

icon = Path(CONF["workpath"], "icon.png")
pygame.image.save(logo_mark(512), icon)

# The game lies on disk as pip left it, since it hashes its sources and lists its own folders.
# Unzipping changes files' times, which would make ordinary bytecode stale.
compileall.compile_dir(
    PACKAGE,
    force=True,
    quiet=1,
    stripdir=PACKAGE.parent,
    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
)
analysis = Analysis(
    [HERE / "launcher.py"],
    hiddenimports=[
        *collect_submodules("dicemech.game", lambda name: name not in LEFT_OUT),
        *collect_submodules("dicemech.rules"),
    ],
    datas=[
        (PACKAGE, "dicemech"),
        *collect_data_files("fontpkg_fira_sans"),
        *collect_data_files("fontpkg_russo_one"),
        *copy_metadata("dicemech", recursive=True),  # with the libraries' licences
    ],
    excludes=LEFT_OUT,
    module_collection_mode={"dicemech": "py"},
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
)
libraries = [each for each in analysis.binaries if not each[0].startswith(SYSTEM_LIBRARIES)]
modules = PYZ(analysis.pure)


def program(name: str, *, console: bool) -> EXE:
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=str(icon))


programs = [program("dicemech", console=True)]
if sys.platform != "linux":
    # Elsewhere a program either opens a console or cannot print. A Mac's bundle starts the first.
    programs.insert(0, program("Play Dicemech", console=False))
folder = COLLECT(*programs, libraries, analysis.datas, name="Dicemech")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Dicemech.app",
        icon=str(icon),
        version=version("dicemech"),
        # PyInstaller would hide the window of a bundle whose last program has a console.
        info_plist={"LSBackgroundOnly": False, "NSHighResolutionCapable": True},
    )
