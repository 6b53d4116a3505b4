"""Prints pip constraints that hold each dependency at the lowest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in (*project["dependencies"], *extras["dask"], *extras["pettingzoo"]):
    print(requirement.replace(">=", "=="))
