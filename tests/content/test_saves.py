import json
import random
from collections import defaultdict
from itertools import count, islice

import pytest
from msgspec.structs import replace

from dicemech.game.battle import replay
from dicemech.game.battle.actions import Attack, Push
from dicemech.game.battle.components import BATTLE, Agenda, Expires, Fire, Smoke
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.charge import Charge
from dicemech.game.battle.effects.held_shot import HeldShot
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.events import EffectBegan, ItemLost, ShotHeld, Spread
from dicemech.game.battle.statuses import Holding
from dicemech.game.battle.systems.tasks import PushOrHold
from dicemech.game.bots import make_bot, play_out
from dicemech.game.content.library import Library
from dicemech.game.content.saves import FORMAT, Save, load_save, verify_save
from dicemech.game.content.saves.checks import check_history, check_position
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SAVE_BYTES
from dicemech.game.narration import Narrator
from dicemech.game.narration.debrief import debrief
from tests.battle.random_battles import crowded_setup, random_battle, verify
from tests.battle.support import Scene, arranging, d6, d8, gun, item, mech, only, shield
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
    assert finish(Battle.resume(load_save(stored_at(path, saved(scene.battle))).record))


def saved(battle):
    return Save(seats=("human",) * len(battle.state.setup.sides), record=battle.record())


def bashing():
    """A shield's blow waits for a push, and X's left arm can hold a shot."""
    bearer, holder = mech(left_arm=shield(effects=(Knockback(),))), mech(left_arm=gun(effects=(HeldShot(),)))
    scene = Scene("A X .", A=bearer, X=holder)
    scene.do(Attack("left_arm", 2, "mobility"), d8(2))
    return scene


def test_a_shields_blow_that_waits_for_a_push_is_sound(path):
    assert finish(Battle.resume(load_save(stored_at(path, saved(bashing().battle))).record))


@pytest.mark.parametrize(
    ("entity", "value", "cause"),
    [
        (2, Holding(("right_arm",)), "Holding that does not fit"),
        (2, Holding(("left_arm", "left_arm")), "Holding that does not fit"),
        (BATTLE, Holding(("left_arm",)), "Holding that does not fit"),
        (1, Expires(1), "Expires that does not fit"),
        (BATTLE, Expires(1), "Expires that does not fit"),
        (1, Smoke((0,)), "Smoke that does not fit"),
        (1, Fire((3,)), "cells cannot be 3"),
        (None, EffectBegan("frost", 1, "left_arm", 2, 1, 1, ()), "impossible EffectBegan"),
        (None, EffectBegan("blast", 1, "left_arm", 2, 1, 1, ()), "impossible EffectBegan"),
        (None, ShotHeld(1, "left_arm"), "impossible ShotHeld"),
        (None, Spread("fire", (9,), 1), "cells cannot be 9"),
    ],
)
def test_a_component_or_an_event_that_no_effect_could_leave_is_refused(path, entity, value, cause):
    battle = bashing().battle
    with arranging(battle) as context:
        if entity is None:
            context.events.append(value)
        else:
            context.state.world.add(entity, value)
    with pytest.raises(InputError, match=cause):
        load_save(stored_at(path, saved(battle)))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"effects": (Charge(),)}, "impossible AttackPlan"),
        ({"slot": "mobility"}, "impossible AttackPlan"),
        ({"held": True}, "cannot be finished"),
    ],
)
def test_so_is_an_unfinished_attack_that_could_not_have_been_made(path, changes, cause):
    battle = bashing().battle
    pending = battle.state.turn.pending
    with arranging(battle) as context:
        context.add(BATTLE, Agenda((PushOrHold(replace(pending, plan=replace(pending.plan, **changes))),), 0))
    with pytest.raises(InputError, match=cause):
        load_save(stored_at(path, saved(battle)))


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


def amid_effects():
    """The text of a save with smoke, fire, a held shot and a roll that waits for a push."""
    battles = (battle for seed in count() for battle in islice(random_battle(seed, crowded_setup), 80))
    waiting = (battle for battle in battles if battle.state.turn.pending)
    battle = next(each for each in waiting if all(map(each.state.world.query, (Smoke, Fire, Holding))))
    return json.dumps(as_json(saved(battle)))


@pytest.mark.parametrize("version", [*range(1, FORMAT + 1), "amid effects"])
def test_any_damage_ends_in_a_refusal_or_a_battle_that_plays_from_any_step(path, version, rounds=120):
    stored_save = STORED / f"format-{version}.json"
    vandal = Vandal(amid_effects() if version == "amid effects" else stored_save.read_text(encoding="utf-8"))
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
