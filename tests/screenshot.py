"""Makes the manual's picture from the real battle screen: python -m tests.screenshot [FILE]

Tacticians play a seeded battle until it is well under way. Then the mouse takes over and aims an attack.
"""

import os
import sys
import tempfile
from pathlib import Path

import pygame
from PIL import Image, ImageOps

from dicemech.game.battle.actions import Attack
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.forecast import plan_chances
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.systems.targeting import plan_attack
from dicemech.game.bots import make_bot
from dicemech.game.content.library import DEFAULT_MAP, Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.wear_preview import wear_of
from tests.ui.scenes.battle.seat import Seat

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
SIZE = (1600, 900)
SQUADS = {"Blue": "vanguard", "Orange": "raptors"}
SEEDS = range(50)


def is_telling(battle, action):
    """A good shot that would wear a part down, early in a round, with damage done but no mech out."""
    if not isinstance(action, Attack) or action.aim in (None, "core"):
        return False
    state = battle.state
    target = state.mechs[action.target]
    plan = plan_attack(state, state.active, action.slot, target, action.aid)
    return (
        len(state.fighting) == len(state.mechs)
        and sum(mech.status.breached for mech in state.fighting) >= 2
        and sum(mech.status.activated for mech in state.fighting) <= 2
        and len(target.aims()) >= 3
        and not plan.melee
        and wear_of(state, target, action.aim, battle.forecast(action).lost[action.aim])
        and plan_chances(state, plan).hit > 0.55
        and state.board.distance(state.active.cell, target.cell) >= 4
    )


def telling_moment():
    """The first such battle and attack, so that the picture can be made again after any balance change."""
    library = Library.open()
    sides = tuple(Side(name, library.squad(squad)) for name, squad in SQUADS.items())
    setup = Setup(library.ruleset, library.map().board, sides)
    for seed in SEEDS:
        battle, bot = Battle(setup, seed), make_bot("tactician", seed)
        while not battle.outcome:
            action = bot.choose(battle.view)
            if is_telling(battle, action):
                return battle, action
            battle.apply(action)
    raise AssertionError("no battle has a telling moment")


def take_screenshot(path):
    """Returns the words on the screen."""
    battle, attack = telling_moment()
    save = Save(seats=(HUMAN, HUMAN), map=DEFAULT_MAP, record=battle.record())
    with Seat(lambda app: Fight(save), SIZE) as seat:
        seat.settle()
        seat.aim(attack)
        seat.hover(f"aim:{attack.aim}")
        pixels = pygame.image.tobytes(seat.app.surface, "RGB")
        # Six bits a channel look the same, and make a much smaller file.
        ImageOps.posterize(Image.frombytes("RGB", SIZE, pixels), 6).save(path, optimize=True)
        return seat.texts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DICEMECH_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        take_screenshot(Path(sys.argv[1]) if sys.argv[1:] else PICTURE)
