"""Any damage ends in a sound value or an InputError."""

import copy
import datetime
import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomli_w

from dicemech.game.cli.describe import rules_json, settings
from dicemech.game.content.file_type import kind_of
from dicemech.game.content.library import Library
from dicemech.game.content.squad_checks import defects, part_defects, problems
from dicemech.game.content.starters import starter_rules
from dicemech.game.errors import InputError
from tests.content.samples import MECH, PIECES, PLAIN_RULES, SQUAD, written

TRIES = 100
ODD_TEXT = ["", " ", "d7", "3d8", "\0", "..", "/", "²", "-", "1e9", "nan", "rifle", "warden", "core", "٣"]
ODD_VALUES = [
    *ODD_TEXT,
    *(0, -1, 10**30, 1.5, float("nan"), float("inf"), True, datetime.date(2000, 1, 1)),
    *([], [[]], [{}], [1, 2, 3], ["", ""], {}, {"extends": "rifle"}, {"extends": 3}, {"": {"": 1}}),
]
SAMPLES = {
    "squad": SQUAD,
    "mech": MECH.replace('items = ["charm"]', "") + PIECES,
    "rules": starter_rules() + "[parts.rifle]\ndamage = 3\nband = [1, 1]\n[item.scope]\ncost = 1",
    "parts": PIECES,
}


def with_damaged_bytes(text, random):
    data = bytearray(text.encode(random.choice(["utf-8", "utf-8", "utf-16"])))
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data))
        data[at : at + random.choice([0, 1, 1, 20])] = random.choice([b"", random.randbytes(1), b"\n", b"9"])
    return bytes(data)


def places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def with_damaged_values(text, random):
    table = tomllib.loads(text)
    for _ in range(random.randint(1, 2)):
        holder, key = random.choice(list(places(table)))
        if random.random() < 0.2 and len(holder) > 1:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(random.choice(ODD_VALUES))
    return tomli_w.dumps(table)


def faults_in(kind, path, library):
    if kind == "rules":
        return [fault for part in Library.open(path).parts.values() for fault in part_defects(part)]
    if kind == "parts":
        parts = library.installed.added_by(path).parts.pieces.values()
        return [fault for part in parts for fault in part_defects(part)]
    return problems(library.squad(path) if kind == "squad" else library.mech(path), library.ruleset)


@pytest.mark.parametrize("damage", [with_damaged_bytes, with_damaged_values])
@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file(tmp_path, kind, damage):
    library = Library.open(overrides=[*PLAIN_RULES, "budget=1000000", "prices.d4=0"])
    path = written(tmp_path / "file.toml", SAMPLES[kind])
    assert (kind_of(path), faults_in(kind, path, library)) == (kind, [])
    for seed in range(TRIES):
        written(path, damage(SAMPLES[kind], Random(seed)))
        with suppress(InputError):
            kind_of(path)
        with suppress(InputError):
            assert faults_in(kind, path, library) == [], seed


def test_any_set():
    random = Random(0)
    keys = [key for key, _ in settings(rules_json(Library.open().ruleset))]
    figures = [*Library.open().parts["rifle"].__struct_fields__, "extends"]
    keys += [f"parts.rifle.{figure}" for figure in figures] * 3 + ["items.scope.fits", "legs", "parts", "."]
    for _ in range(2 * TRIES):
        overrides = [
            f"{random.choice(keys)}={random.choice(ODD_VALUES)}" for _ in range(random.randint(1, 2))
        ]
        with suppress(InputError):
            assert defects(Library.open(overrides=overrides).squad()) == [], overrides
