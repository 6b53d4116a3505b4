import json
import random
from collections import defaultdict

import pytest
from msgspec.structs import replace

from dicemech.game.battle import replay
from dicemech.game.battle.actions import Attack, Push
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import ItemLost
from dicemech.game.bots import make_bot, play_out
from dicemech.game.content.library import Library
from dicemech.game.content.saves import FORMAT, Save, load_save, verify_save
from dicemech.game.content.saves.checks import check_history, check_position
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SAVE_BYTES
from dicemech.game.narration import Narrator
from dicemech.game.narration.debrief import debrief
from tests.battle.random_battles import verify
from tests.battle.support import Scene, d6, d8, item, mech, only
from tests.content.battles import STORED, as_json, drawn_setup, mid_push, played, shipped_setup, stored_at


@pytest.fixture
def path(tmp_path):
    return tmp_path / "battle.json"


def finish(battle):
    return play_out(battle, [make_bot("random")] * len(battle.state.setup.sides))


def test_reloading_in_the_middle_of_a_push_does_not_reroll(path):
    save = mid_push()
    assert load_save(stored_at(path, save)) == save
    uninterrupted = replay.rewind(save.record, len(save.record.steps))
    assert Battle.resume(load_save(path).record).apply(Push()) == uninterrupted.apply(Push())


def test_a_pushed_ram_that_has_dropped_its_item_is_sound(path):
    scene = Scene("A X", A=mech(items=(item("Spare", "repair"),) * 2 + (item("Prow", "ram"),)))
    scene.do(Attack("core", scene.X.id, "mobility", "item"), d8(2), d8(2))
    assert only(scene.do(Push(), d6(1)), ItemLost).item == scene.turn.pending.plan.item
    save = Save(seats=("human",) * 2, record=scene.battle.record())
    assert finish(Battle.resume(load_save(stored_at(path, save)).record))


@pytest.mark.parametrize("seed", [-1, 10**30])
def test_any_seed_survives_saving(path, seed):
    assert load_save(stored_at(path, played(seed=seed))).record.seed == seed


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_save_of_each_format_opens_and_plays_on(version):
    battle = Battle.resume(load_save(STORED / f"format-{version}.json").record)
    assert battle.state.turn.pending
    assert finish(battle)
    verify(battle.record())


def test_a_save_from_before_a_balance_change_opens_and_verifies(path):
    today = shipped_setup()
    weapon = next(part for part in today.sides[0].squad.mechs[0].parts.values() if part.kind == "weapon")
    changes = [
        f"parts.{weapon.name}.damage={weapon.damage + 2}",
        f"exposed_dice={today.ruleset.exposed_dice + 1}",
    ]
    then = Library.open(overrides=[*changes, "budget=1"])
    sides = tuple(replace(side, squad=then.squad()) for side in today.sides)
    old = replace(today, ruleset=then.ruleset, sides=sides)
    assert old.sides != today.sides
    save = played(old, bot="brawler")
    assert load_save(stored_at(path, save)).record == save.record


@pytest.mark.parametrize("seed", range(0, 18, 2))
def test_no_true_record_is_called_unsound(seed):
    setup = drawn_setup() if seed % 8 else shipped_setup(sides=2 + seed // 8)

    def check(battle):
        if seed % 8 or len(battle.steps) % 10 == 0:
            check_position(replace(battle.record(), steps=battle.steps[-1:]))

    save = played(setup, seed, until=check)
    check_position(save.record)
    check_history(save.record)


def changed(document, route, value):
    *parents, last = route
    for key in parents:
        document = document[key]
    document[last] = value


ODDITIES = [None, -1, 0, 7, 10**30, "", "extra_2", [], {}]
MECH = ("record", "setup", "sides", 0, "squad", "mechs", 0)


@pytest.mark.parametrize(
    ("route", "value", "cause"),
    [
        (("format",), FORMAT + 1, "newer Dicemech"),
        (("format",), 0, "no version"),
        (("kind",), "shopping list", "not a Dicemech save"),
        (("seats",), ["human"], "one player for each side"),
        (("record", "seed"), "two", "damaged"),
        (("record", "steps", 9, "changes"), [[0, 1, {"type": "position", "cell": 12}]], "cell cannot be 12"),
        (("record", "steps", 9, "changes"), [[0, 1, {"type": "hat"}]], "no component called 'hat'"),
        (("record", "snapshot", "entities", "0", 2, "by_side"), [4, 0], "stored state"),
        (("record", "setup", "board", "width"), 10**6, "at most 256"),
        (("record", "setup", "board", "cracked"), [10**6], "cracked cell is not a wall"),
        ((*MECH, "left_arm", "damage"), 10**9, "damage is from 1 to 100"),
        ((*MECH, "left_arm", "chain"), "1000000d6", "damaged"),
        ((*MECH, "name"), "x" * 5000, "longer than"),
        ((*MECH, "pilot", "stats"), [7, 6, 6], "d7"),
    ],
)
def test_a_bad_save_is_refused_with_its_cause_and_left_alone(path, route, value, cause):
    document = as_json(mid_push())
    changed(document, route, value)
    path.write_text(text := json.dumps(document))
    with pytest.raises(InputError, match=cause) as refusal:
        load_save(path)
    assert str(path) in str(refusal.value)
    assert path.read_text() == text


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@pytest.mark.parametrize(
    ("route", "value", "cause"),
    [(("seed",), 1000, "opening roll"), (("steps", 9, "faces"), [3, 3, 3, 3, 3], "step 9")],
)
def test_a_save_whose_dice_were_changed_opens_and_does_not_verify_even_once_copied(
    path, version, route, value, cause
):
    document = json.loads((STORED / f"format-{version}.json").read_bytes())
    changed(document["record"], route, value)
    path.write_text(json.dumps(document))
    for _ in range(2):
        save = load_save(path)
        with pytest.raises(InputError, match=f"does not verify: .*{cause}"):
            verify_save(save, path)
        stored_at(path, save)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"\x89PNG" + bytes(range(256)), "not text"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (b" " * (MAX_SAVE_BYTES + 1), "at most 64 MB"),
    ],
    ids=["empty", "binary", "deep", "huge"],
)
def test_what_is_not_a_save_is_refused(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_save(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_saved_again_opens(path, encoding):
    path.write_text(json.dumps(as_json(mid_push()), indent=1), encoding=encoding, newline="\r\n")
    assert load_save(path) == mid_push()


def routes_in(value, route=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*route, key), child
        yield from routes_in(child, (*route, key))


class Vandal:
    """Changes one value of a save, usually to another that the decoder will accept."""

    def __init__(self, text):
        self.text = text
        self.routes, self.alike = defaultdict(list), defaultdict(list)
        for route, value in routes_in(json.loads(self.text)):
            self.routes[route[1:2]].append((route, type(value)))
            self.alike[route[-1]].append(value)
            self.alike[type(value)].append(value)

    def damaged(self, seed):
        rng = random.Random(seed)
        document = json.loads(self.text)
        part = rng.choice([("setup",), ("steps",), ("snapshot",), rng.choice(list(self.routes))])
        route, kind = rng.choice(self.routes[part])
        changed(document, route, rng.choice(rng.choice([self.alike[kind], self.alike[route[-1]], ODDITIES])))
        text = json.dumps(document)
        return text[: rng.randrange(len(text))] if seed % 25 == 0 else text


def assert_plays(record, steps):
    battle = replay.rewind(record, steps)
    finish(battle)
    assert Narrator(record.setup).tell(event for step in battle.steps for event in step.events)
    assert debrief(battle.record()).sides


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_any_damage_ends_in_a_refusal_or_a_battle_that_plays_from_any_step(path, version, rounds=120):
    vandal = Vandal((STORED / f"format-{version}.json").read_text(encoding="utf-8"))
    opened = 0
    for seed in range(rounds):
        path.write_text(vandal.damaged(seed))
        try:
            stored = load_save(path).record
        except InputError:
            continue
        opened += 1
        replay.first_difference(stored)
        for steps in (len(stored.steps), random.Random(seed).randint(1, len(stored.steps))):
            assert_plays(stored, steps)
    assert 0 < opened < rounds
