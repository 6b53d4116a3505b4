"""Playing whole campaigns between bots. Each depends on the plan and its index alone."""

import hashlib
import sys
from collections import Counter
from contextlib import redirect_stdout
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import digest
from dicemech.game.battle.tagged import decode_value, encode_value
from dicemech.game.bots import play_out
from dicemech.game.campaign import Campaign, Player, Progress, begin, next_setup, with_result
from dicemech.game.campaign.battles import next_seed
from dicemech.game.campaign.manager import Habit, management
from dicemech.game.content.saves import Save
from dicemech.game.worker.watch import BotFaultError, Watch, describe_error

from .batch import derive_seed
from .play import has_stalled

KIND = "dicemech campaign run"
FORMAT = 1


class CampaignPlan(Struct, frozen=True, kw_only=True):
    """It holds all its content, so a worker needs no files. A is the campaign's first side."""

    kind: str = KIND
    format: int = FORMAT
    campaign: Campaign
    bots: tuple[str, str]
    without: tuple[tuple[Habit, ...], tuple[Habit, ...]] = ((), ())
    games: int
    seed: int

    def encoded(self) -> bytes:
        return msgspec.json.encode(self, enc_hook=encode_value)

    def start(self, index: int) -> Progress:
        """Raises InputError for a squad that does not suit the campaign."""
        players = [Player("", bot) for bot in self.bots]
        return begin(self.campaign, players, derive_seed("campaign", self.seed, index))


class Fought(Struct, frozen=True):
    option: int
    picker: int
    first_team: int  # the side that took the scenario's
    winner: Literal[0, 1] | None
    ending: str
    rounds: int
    dice: tuple[int, int]  # that each side began with
    stalled: bool = False


class Played(Struct):
    """One campaign. If it raised, `error` says why and there is no winner."""

    index: int
    error: str = ""
    winner: Literal[0, 1] | None = None
    battles: list[Fought] = []
    # By side: its funds by where they came from or went, and how often it made each choice.
    ledgers: tuple[dict[str, int], dict[str, int]] = msgspec.field(default_factory=lambda: ({}, {}))
    digest: str = ""


def play_campaign(plan: CampaignPlan, index: int, watch: Watch) -> tuple[Played, list[Save]]:
    """With the save of each battle. Whatever a bot raises becomes the error."""
    played, saves = Played(index), list[Save]()
    watch.begin(index)
    try:
        # A user's bot may print, and standard output is for the answer alone.
        with redirect_stdout(sys.stderr):
            _play(plan, played, saves, watch)
        watch.end()
    except BotFaultError as error:
        return Played(index, str(error)), saves
    except (Exception, SystemExit) as error:
        return Played(index, describe_error(error)), saves
    return played, saves


def _play(plan: CampaignPlan, played: Played, saves: list[Save], watch: Watch) -> None:
    progress, ledgers, digests = plan.start(played.index), (Counter[str](), Counter[str]()), []
    while option := progress.option:
        order = option.order(progress.picker)
        battle = Battle(next_setup(progress), next_seed(progress))
        bots = [
            watch.make_bot(plan.bots[side], derive_seed("bot", battle.seed, side), "ab"[side])
            for side in order
        ]
        outcome = play_out(battle, bots)
        saves.append(
            Save(seats=tuple(plan.bots[side] for side in order), map=option.map, record=battle.record())
        )
        digests.append(digest(battle.steps, outcome))
        before, progress = progress, with_result(progress, saves[-1].record)
        result, dice = progress.results[-1], (before.forces[0].dice[0], before.forces[1].dice[0])
        played.battles.append(
            Fought(
                result.option,
                before.picker,
                order[0],
                result.winner,
                result.ending,
                battle.state.turn.round,
                dice,
                has_stalled(battle),
            )
        )
        if progress.phase != "over":
            for side in (progress.picker, 1 - progress.picker):
                progress = _managed(plan, progress, side, ledgers[side])
    played.winner = None if progress.winner is None else 1 if progress.winner else 0
    played.ledgers = dict(ledgers[0]), dict(ledgers[1])
    played.digest = hashlib.sha256(" ".join(digests).encode()).hexdigest()[:16]


def _managed(plan: CampaignPlan, progress: Progress, side: int, ledger: Counter[str]) -> Progress:
    gains = progress.results[-1].gains[side]
    ledger.update(
        refits=1,
        pay=gains.pay,
        aid=gains.aid,
        dice_lost=gains.dice_lost,
        salvaged=len(gains.salvage),
        salvaged_dice=sum(len(each.chain) for each in gains.salvage),
        refits_with_salvage=bool(gains.salvage),
    )
    made = set()
    for choice, after in management(progress, side, plan.without[side]):
        kind = type(choice).__name__
        ledger.update({kind: 1, f"{kind} funds": abs(progress.forces[side].funds - after.forces[side].funds)})
        made.add(kind)
        progress = after
    ledger.update(f"refits with {kind}" for kind in sorted(made))
    ledger.update(left_whole=not progress.forces[side].damage)
    return progress


def play_campaigns(encoded: bytes, start: int, stop: int, watch: Watch) -> list[Played]:
    """A worker's task."""
    return [play_campaign(_decoded(encoded), index, watch)[0] for index in range(start, stop)]


@lru_cache(maxsize=2)
def _decoded(encoded: bytes) -> CampaignPlan:
    """The engine's caches are quickest when they meet the very same objects again."""
    return msgspec.json.decode(encoded, type=CampaignPlan, dec_hook=decode_value)
