"""Every stored save opens whole, whatever has happened to the rules since."""

import json
import shutil
from functools import cache

import esper
import pytest
from msgspec.structs import replace

from dicemech.game.battle import referee
from dicemech.game.battle.actions import Concede
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.replay import first_difference, rewind
from dicemech.game.battle.systems.tasks import MoveLeg
from dicemech.game.bots import make_bot, play_out
from dicemech.game.content.saves import FORMAT, Save, load_save, verify_save
from dicemech.game.content.saves.format_1_state import format_1_digest
from dicemech.game.narration import Narrator
from tests.battle.extensions import Scorched, installed
from tests.battle.random_battles import verify
from tests.cli.run import dicemech
from tests.content.battles import STORED, stored_at
from tests.releases.stored_files import FIRST_RELEASE

STATES = json.loads((FIRST_RELEASE / "states.json").read_bytes())
RELEASED = sorted((FIRST_RELEASE / "saves").glob("*.json"))
RUN_REPLAYS = sorted((FIRST_RELEASE / "runs" / "finished" / "replays").glob("*.json"))
NEWEST = STORED / f"format-{FORMAT}.json"

opened = cache(load_save)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def finished(battle):
    play_out(battle, [make_bot("brawler")] * len(battle.state.setup.sides))
    return battle.record()


def test_the_state_of_every_released_save_is_on_record():
    assert sorted(STATES) == sorted(path.stem for path in RELEASED)


@each(RELEASED)
def test_every_step_has_the_state_that_the_release_had(path):
    save, released = opened(path), STATES[path.stem]
    assert [format_1_digest(snapshot)[:8] for snapshot in save.record.snapshots()] == released["steps"]
    assert save.digest == released["digest"]


@each([*RELEASED, *RUN_REPLAYS, *sorted(STORED.glob("*.json"))])
def test_it_verifies_and_is_not_rewritten(path, tmp_path):
    copy = tmp_path / path.name
    shutil.copy2(path, copy)
    facts = dicemech("replay", copy, "--verify", "--json").json
    assert (facts["verified"], facts["steps_verified"]) == (True, facts["steps"])
    assert (copy.read_bytes(), copy.stat().st_mtime_ns) == (path.read_bytes(), path.stat().st_mtime_ns)
    assert list(tmp_path.iterdir()) == [copy]


@each(RELEASED)
def test_it_resumes_at_every_step_with_the_dice_that_were_to_come(path):
    record = opened(path).record
    for steps, (snapshot, step) in enumerate(zip(record.snapshots(), record.steps[1:], strict=False), 1):
        battle = Battle.resume(replace(record, steps=record.steps[:steps], snapshot=snapshot))
        action = step.action
        events = battle.concede(action.side) if isinstance(action, Concede) else battle.apply(action)
        assert events == step.events


@each(RELEASED)
def test_it_plays_on_to_an_end_and_saves_in_the_new_format(path, tmp_path):
    save = opened(path)
    for steps in (1, len(save.record.steps) // 2, len(save.record.steps)):
        record = finished(rewind(save.record, steps))
        verify(record)
    again = load_save(stored_at(tmp_path / "again.json", Save(seats=save.seats, record=record)))
    assert (again.format, again.record) == (FORMAT, record)


@each([*RELEASED, NEWEST])
def test_opening_runs_no_rule_and_makes_no_world(path, monkeypatch):
    def forbidden(*_):
        pytest.fail("opening a save reached the engine")

    for owner, name in ((esper, "switch_world"), (referee, "step"), (referee, "why_not")):
        monkeypatch.setattr(owner, name, forbidden)
    record = load_save(path).record
    assert list(record.snapshots())[-1] == record.snapshot


@pytest.fixture
def later_rules(monkeypatch):
    """Aimed hits roll one more die, and every mech that moves gains a component that is new."""
    damage_dice, move = AttackPlan.damage_dice, MoveLeg.run

    def scorching(leg, context):
        context.add(leg.mech, Scorched(leg.mech, 1))
        move(leg, context)

    monkeypatch.setattr(AttackPlan, "damage_dice", lambda *arguments: damage_dice(*arguments) + 1)
    monkeypatch.setattr(MoveLeg, "run", scorching)
    with installed():
        yield


@each([*RELEASED, NEWEST])
def test_under_later_rules_it_opens_scrubs_and_gives_a_seat(path, request, tmp_path):
    before = opened(path)
    middle = len(before.record.steps) // 2
    position = dicemech("replay", path, "--step", middle, "--text", "--json").json
    request.getfixturevalue("later_rules")

    save = load_save(path)
    record = save.record
    assert first_difference(record), "the change of rules does not touch this battle"
    assert list(record.snapshots()) == list(before.record.snapshots())
    assert dicemech("replay", path, "--step", middle, "--text", "--json").json == position

    played_on = finished(rewind(record, middle))
    assert any(played_on.snapshot.get(mech, Scorched) for mech in record.setup.fielded)
    assert Narrator(record.setup).tell(event for step in played_on.steps for event in step.events)
    again = stored_at(tmp_path / "again.json", Save(seats=save.seats, record=played_on))
    assert load_save(again).record == played_on


@pytest.mark.usefixtures("later_rules")
def test_under_later_rules_a_save_with_a_checksum_is_called_sound():
    facts = dicemech("replay", NEWEST, "--json").json
    assert not facts["verified"]
    assert 1 < facts["steps_verified"] == verify_save(load_save(NEWEST), NEWEST).steps < facts["steps"]
    assert "the save is sound" in dicemech("replay", NEWEST, "--verify").out
    assert dicemech("check", NEWEST, "--json").json["finished"] is False


@each(RELEASED[:2])
@pytest.mark.usefixtures("later_rules")
def test_under_later_rules_a_save_without_one_is_not_called_damaged(path):
    for command in (("replay", path, "--verify"), ("replay", path, "--json"), ("check", path)):
        result = dicemech(*command)
        assert "other rules" in result.out + result.err
        assert "damaged" not in result.out + result.err
