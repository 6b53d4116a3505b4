"""Makes dist/Dicemech, a folder that runs with no Python, for the system that this is run on."""

import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent


def build(work: Path) -> None:
    # Setuptools keeps an old build/, and PyInstaller takes whatever it can import, so both start afresh.
    leftovers = shutil.ignore_patterns(".venv", ".git", "build", "dist", "*.egg-info", "*.so", "*.pyd")
    source = shutil.copytree(ROOT, work / "source", ignore=leftovers)
    venv.create(work / "venv", with_pip=True)
    python = Path(sysconfig.get_path("scripts", "venv", {"base": work / "venv"}), "python")
    subprocess.run([python, "-I", "-m", "pip", "install", f"{source}[standalone]"], check=True)
    places = ["--workpath", work / "build", "--distpath", ROOT / "dist"]
    spec = ROOT / ".build" / "standalone.spec"
    subprocess.run([python, "-I", "-m", "PyInstaller", "--noconfirm", *places, spec], check=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        build(Path(folder))
