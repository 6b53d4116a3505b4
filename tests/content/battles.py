"""Saved battles to test with. Run this as a module to write the stored save of today's format."""

import json
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.bots import make_bot
from dicemech.game.content.library import Library
from dicemech.game.content.saves import FORMAT, Save, encode_save, write_save
from tests.battle.support import draw_setup, gun, item, launcher, mech, sensor, shield

STORED = Path(__file__).parent / "stored"


def drawn_setup(**changes):
    """A small fight in which anything can happen, and that owes nothing to the shipped content."""
    return draw_setup(
        """
        A  !  %  X
        B  *  !  Y
        ^  !  :  .
        """,
        A=mech(left_arm=gun(usage=4), items=(item("Charm", "attack"),), knack=("shot",)),
        B=mech(left_arm=shield(), extras=(sensor(),), stats=(8, 8, 4)),
        X=mech(left_arm=launcher(), knack=("initiative",), stats=(4, 8, 8)),
        Y=mech(right_arm=shield(), items=(item("Spanner", "repair"),) * 3, knack=("block",)),
        **changes,
    )


def shipped_setup(sides=2):
    library = Library.open()
    board = next(entry.value.board for entry in library.list_maps() if len(entry.value.board.spawns) >= sides)
    return Setup(library.ruleset, board, tuple(Side(f"Side {n}", library.squad()) for n in range(sides)))


def played(setup=None, seed=1, bot="random", until=lambda battle: False):
    """A save of a battle that bots have played to its end, or until the test says."""
    battle = Battle(setup or drawn_setup(), seed)
    player = make_bot(bot, seed)
    while not battle.outcome and not until(battle):
        battle.apply(player.choose(battle.view))
    return Save(seats=("human",) * len(battle.state.setup.sides), record=battle.record())


def mid_push(seed=1):
    save = played(seed=seed, until=lambda battle: len(battle.steps) > 30 and battle.state.turn.pending)
    assert save.record.snapshot.turn.pending
    return save


def renamed(save, *names):
    setup = save.record.setup
    sides = tuple(replace(side, name=name) for side, name in zip(setup.sides, names, strict=True))
    return replace(save, record=replace(save.record, setup=replace(setup, sides=sides)))


def as_json(save):
    return json.loads(encode_save(save))


def stored_at(path, save):
    write_save(path, save)
    return path


def eventful():
    """In the middle of a push, with teams, starting damage and a wreck."""
    setup = draw_setup(
        "A ! % X\nB * ! Y\n^ ! : M",
        allied="AM",
        damage={"Y": {"core": "d4", "right_arm": ""}},
        A=mech(left_arm=gun(usage=4), items=(item("Charm", "attack"),), knack=("shot",)),
        B=mech(left_arm=shield(), extras=(sensor(),)),
        X=mech(left_arm=launcher()),
    )

    def ready(battle):
        return battle.state.turn.round > 1 and battle.state.turn.pending and len(battle.state.fighting) < 5

    saves = (played(setup, seed, until=ready) for seed in count())
    return next(save for save in saves if save.record.snapshot.turn.pending)


if __name__ == "__main__":
    write_save(STORED / f"format-{FORMAT}.json", eventful())
