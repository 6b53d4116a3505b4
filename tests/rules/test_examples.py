"""The examples in the docstrings and the manual are true."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import dicemech.rules

MANUAL = Path(__file__).parents[2] / "docs" / "rules-library.md"


def test_the_docstrings():
    names = [module.name for module in pkgutil.iter_modules(dicemech.rules.__path__, "dicemech.rules.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_adventuring_party():
    # Without the fences, which doctest would take for expected output.
    text = MANUAL.read_text(encoding="utf-8").replace("```", "\n")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, None, 0))
    assert result.attempted > 0
    assert result.failed == 0
