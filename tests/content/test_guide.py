"""The guide to making mechs is true."""

import re
from pathlib import Path

import pytest

from dicemech.game.battle.squad import TAGS
from dicemech.game.battle.vocabulary import effect_types
from tests.cli.run import dicemech
from tests.content.samples import written

GUIDE = (Path(__file__).parents[2] / "docs" / "mechs.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)


@pytest.mark.parametrize(
    ("example", "kind"),
    list(zip(EXAMPLES, ["squad", "squad", "parts", "parts", "rules"], strict=True)),
    ids=range(5),
)
def test_each_example_loads(tmp_path, example, kind):
    assert dicemech("check", written(tmp_path / "example.toml", example), "--json").json["kind"] == kind


def test_every_tag_and_effect_is_explained():
    assert [tag for tag in (*TAGS, *effect_types()) if f"`{tag}`" not in GUIDE] == []
