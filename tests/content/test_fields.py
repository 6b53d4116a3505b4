from typing import Annotated

from msgspec import Meta, Struct

from dicemech.game.content.document import Mistakes
from dicemech.game.content.fields import FIELD_READERS, read_fields, read_list


class Stage(Struct):
    cells: Annotated[int, Meta(ge=1, le=3)]


class Rocket(Struct):
    stages: tuple[Stage, ...]
    thrust: float


def read_stages(value, mistakes):
    tables = enumerate(read_list(value), 1)
    return [read_fields(table, Stage, mistakes.at(f"stage {number}")) for number, table in tables]


def test_a_field_with_its_own_reader_reports_every_mistake_in_its_place(monkeypatch):
    monkeypatch.setitem(FIELD_READERS, "stages", read_stages)
    mistakes = Mistakes("rocket.toml")
    fields = read_fields({"Stages": [{"cells": "2"}, {"cells": 4}, {"cels": 1}]}, Rocket, mistakes)
    assert fields == {"stages": [{"cells": 2}, {}, {}]}
    assert mistakes.found == [
        "stages, stage 2, cells: needs a whole number from 1 to 3, not 4",
        'stages, stage 3: unknown key "cels"; did you mean "cells"?',
    ]


def test_a_type_with_no_reader_is_left_to_msgspec():
    mistakes = Mistakes("rocket.toml")
    assert read_fields({"stages": [{"cells": 1}], "thrust": []}, Rocket, mistakes) == {"stages": (Stage(1),)}
    assert mistakes.found == ["thrust: Expected `float`, got `array`"]
