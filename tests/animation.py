"""Makes the README's animation from a replay: python -m tests.animation [REPLAY] [--out FILE.gif]

It shows the liveliest stretch. With no replay, tacticians play a few seeded battles, and the best is taken.
"""

import argparse
import os
import tempfile
from pathlib import Path

from dicemech.game.battle import events
from dicemech.game.battle.actions import Activate
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.bots import make_bot
from dicemech.game.cli.main import main
from dicemech.game.content.library import DEFAULT_MAP, Library
from dicemech.game.content.saves import Save, load_save, write_save
from tests.screenshot import SQUADS

ANIMATION = Path(__file__).parent.parent / "docs" / "battle.gif"
SEEDS = range(8)
STEPS = 18
# A new round only stops the action.
INTEREST = {
    events.Hit: 2,
    events.EffectBegan: 2,
    events.Displaced: 3,
    events.MechOut: 6,
    events.RoundBegan: -8,
}


def liveliest(record, most_steps=STEPS):
    """The interest, first step and last step of the best run of whole activations."""
    steps = record.steps
    starts = [number for number, step in enumerate(steps) if isinstance(step.action, Activate)]
    return max(
        (
            sum(INTEREST.get(type(each), 0) for step in steps[start:end] for each in step.events),
            start + 1,
            end,
        )
        for start in starts
        for end in (*starts, len(steps))
        if 0 < end - start <= most_steps
    )


def played(seed):
    library = Library.open()
    sides = tuple(Side(name, library.squad(squad)) for name, squad in SQUADS.items())
    battle, bot = (
        Battle(Setup(library.ruleset, library.map().board, sides), seed),
        make_bot("tactician", seed),
    )
    while not battle.outcome:
        battle.apply(bot.choose(battle.view))
    return Save(seats=("tactician", "tactician"), map=DEFAULT_MAP, record=battle.record())


def render_arguments(replay, out, most_steps=STEPS):
    _, first, last = liveliest(load_save(replay).record, most_steps)
    return ["render", str(replay), "--out", str(out), "--steps", f"{first}-{last}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replay", nargs="?", type=Path)
    parser.add_argument("--out", type=Path, default=ANIMATION)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["DICEMECH_HOME"] = home
        replay = options.replay or Path(home) / "replay.json"
        if not options.replay:
            write_save(replay, max(map(played, SEEDS), key=lambda save: liveliest(save.record)))
        main(render_arguments(replay, options.out))
