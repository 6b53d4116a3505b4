"""Campaigns to test with. `python -m tests.campaign.samples` adds a stored save for a new format."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.battle.components import BATTLE, SLOT_COMPONENTS, Ended
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import MechOut, Outcome
from dicemech.game.battle.record import Step
from dicemech.game.bots import make_bot, play_out
from dicemech.game.campaign import (
    Pick,
    Player,
    begin,
    bots_managed,
    choose,
    load_campaign,
    next_save,
    with_result,
)
from dicemech.game.campaign.save_file import FORMAT, encode_progress
from dicemech.game.content.library import Library
from dicemech.game.content.saves import write_save
from dicemech.rules import Chain

STORED = Path(__file__).parent / "stored"

SCENARIO = """
map = "smelter"
round_limit = 3
[[sides]]
name = "In"
budget = 340
damage = [{ part = "core", lost = %d }]
[[sides]]
name = "Out"
budget = 340
"""
CAMPAIGN = """
name = "Short"
pay = 60
aid = 50
market = ["jackal", "hoplite"]
[[stages]]
battles = ["plain.toml"]
[[stages]]
battles = ["plain.toml", { scenario = "hurt.toml", first_team = "rival" }]
[[stages]]
stars = 2
battles = ["plain.toml", { scenario = "plain.toml", first_team = "East" }]
"""


def written(folder, text=CAMPAIGN):
    """A quick campaign that owes nothing to the shipped scenarios."""
    (folder / "plain.toml").write_text(SCENARIO.replace('damage = [{ part = "core", lost = %d }]\n', ""))
    (folder / "hurt.toml").write_text(SCENARIO % 2)
    (folder / "short.toml").write_text(text, encoding="utf-8")
    return folder / "short.toml"


@cache
def shipped(name):
    return load_campaign(Library.open(), name)


def started(campaign, seed=1, seats=("tactician", "tactician")):
    return begin(campaign, [Player("", seat) for seat in seats], seed)


def fought(progress, bot="brawler", seed=0):
    save = next_save(progress)
    battle = Battle.resume(save.record)
    play_out(battle, [make_bot(bot, seed + side) for side in (0, 1)])
    return replace(save, record=battle.record())


def ended(progress, winner, left=None, out=None):
    """After a made-up battle. `left` is by side, place and slot, and `out` gives causes by side and place."""
    record, order = next_save(progress).record, progress.option.order(progress.picker)

    def entity(side, place):
        return 1 + place + (len(progress.forces[order[0]].mechs) if side == order[1] else 0)

    changes = [(0, BATTLE, Ended(Outcome(None if winner is None else order.index(winner), "round_limit")))]
    for (side, place, slot), chain in (left or {}).items():
        changes.append((0, entity(side, place), SLOT_COMPONENTS[slot](Chain(chain or ()))))
    events = tuple(MechOut(entity(*mech), 0, cause) for mech, cause in (out or {}).items())
    steps = (*record.steps, Step(None, (), events, tuple(changes)))
    return with_result(progress, replace(record, steps=steps, snapshot=record.snapshot.changed(changes)))


def refitting(progress, option=0):
    return choose(progress, progress.picker, Pick(option))


if __name__ == "__main__":
    folder = STORED / f"format-{FORMAT}"
    folder.mkdir()
    progress = started(shipped("river_war"), seats=("human", "tactician"))
    save = fought(progress, "tactician")
    write_save(folder / "campaign-battle-1.json", save)
    progress = bots_managed(refitting(with_result(progress, save.record)))
    (folder / "campaign.json").write_bytes(encode_progress(progress))
