"""The build backend: setuptools, with the engine and the bots compiled by mypyc if there is a C compiler.

DICEMECH_COMPILED=0 skips compiling, and 1 makes a failure to compile an error.
"""

import os
import runpy
import shutil
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import setuptools
from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403
from setuptools.errors import BaseError, CCompilerError

COMPILED = runpy.run_path("game/compiled.py")
WANTED = os.environ.get(COMPILED["SWITCH"])


def _with_setup(**arguments: object) -> AbstractContextManager[object]:
    """There is no setup.py to give them in."""
    return patch("setuptools.setup", partial(setuptools.setup, **arguments))


def _try_compiler(stage: str) -> None:
    """So that a machine with none, or without Python's headers, does not wait for mypyc first."""
    Path(stage, "probe.c").write_text(
        "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n"
    )
    with chdir(stage):
        probe = setuptools.Distribution({"ext_modules": [setuptools.Extension("probe", ["probe.c"])]})
        probe.run_command("build_ext")


def _extensions(stage: str) -> list[setuptools.Extension]:
    from mypyc.build import mypycify

    # mypy needs the folders to lie inside one named `dicemech`.
    for folder in ("game", "rules"):
        shutil.copytree(
            folder, Path(stage, "dicemech", folder), ignore=shutil.ignore_patterns("*.so", "*.pyd")
        )
    modules = [COMPILED["BUILT"], *(f"dicemech.game.{module}" for module in COMPILED["MODULES"])]
    files = [f"{module.replace('.', '/')}.py" for module in modules]
    Path(stage, files[0]).write_text(f"FINGERPRINT = {COMPILED['fingerprint']()!r}\n")
    with chdir(stage):
        extensions = mypycify(
            ["--explicit-package-bases", *files],
            opt_level="3",
            debug_level="0",
            group_name="dicemech.game.engine",
            target_dir=str(Path(stage, "c")),
        )
    if sys.platform != "win32":
        # A fused multiply and add rounds otherwise than Python does, and could change a bot's choice.
        flags = [flag for flag in extensions[0].extra_compile_args if flag != "-Werror"]
        extensions[0].extra_compile_args = [*flags, "-ffp-contract=off"]
    if sys.platform == "linux":
        extensions[0].extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
    return extensions


def _compiling(build: Callable[..., str]) -> Callable[..., str]:
    def hook(*arguments: Any, **keywords: Any) -> str:
        if WANTED != "0":
            try:
                with TemporaryDirectory() as stage:
                    _try_compiler(stage)
                    with _with_setup(ext_modules=_extensions(stage)):
                        return build(*arguments, **keywords)
            except (BaseError, CCompilerError, SystemExit) as error:
                if WANTED == "1":
                    raise
                print(f"Dicemech will run uncompiled: {error}", file=sys.stderr)
        return build(*arguments, **keywords)

    return hook


build_wheel = _compiling(build_meta.build_wheel)
build_editable = _compiling(build_meta.build_editable)


def build_sdist(*arguments: Any, **keywords: Any) -> str:
    with _with_setup(data_files=[("", [".build/backend.py"])]):
        return build_meta.build_sdist(*arguments, **keywords)
