"""How often each group of players has beaten one another, and the file that keeps count."""

from typing import Annotated

from msgspec import Meta, Struct

from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.narration import Names
from dicemech.game.narration.names import numbered
from dicemech.game.ui.players import player_name
from dicemech.game.ui.stored import StoredFile

VERSION = 1
MOST_GROUPS = 500  # Those that have played least lately are forgotten.
MOST_SEEDS = 100

Count = Annotated[int, Meta(ge=0)]


class Group(Struct, forbid_unknown_fields=True):
    wins: dict[str, Count]  # by each player's name in lower case
    draws: Count = 0
    seeds: list[str] = []  # of its latest battles, so that one which is finished again counts once


class Tallies(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1)] = VERSION
    groups: list[Group] = []


TALLIES = StoredFile("tally.json", Tallies, VERSION)


def players_of(save: Save) -> list[str]:
    """A scenario's sides are roles and not people, so there each role has a count of its own."""
    setup = save.record.setup
    seated = [
        (name, player_name(seat, name)) for seat, name in zip(save.seats, Names(setup).sides, strict=True)
    ]
    if setup.scenario:
        return [name if player == name else f"{name} ({player})" for name, player in seated]
    return numbered([player for _, player in seated])


def _keys(save: Save) -> list[str]:
    names = numbered([name.lower() for name in players_of(save)])
    scenario = save.record.setup.scenario
    return [f"{scenario.name.lower()}: {name}" for name in names] if scenario else names


def _group_of(save: Save, tallies: Tallies) -> Group:
    keys = _keys(save)
    known = (group for group in tallies.groups if set(group.wins) == set(keys))
    return next(known, Group(dict.fromkeys(keys, 0)))


def standing(save: Save) -> tuple[list[int], int]:
    """The wins of each side's player against these same opponents, and their draws. Raises InputError."""
    group = _group_of(save, TALLIES.read())
    return [group.wins[key] for key in _keys(save)], group.draws


def count_result(save: Save) -> None:
    """Add a finished battle that a person played in. Raises InputError."""
    outcome, seed = save.record.snapshot.turn.outcome, str(save.record.seed)[:20]
    if outcome is None or HUMAN not in save.seats:
        return
    tallies = TALLIES.read()
    group = _group_of(save, tallies)
    if seed in group.seeds:
        return
    group.seeds = [*group.seeds, seed][-MOST_SEEDS:]
    if outcome.winner is None:
        group.draws += 1
    else:
        for side in save.record.setup.team_of(outcome.winner):
            group.wins[_keys(save)[side]] += 1
    others = [each for each in tallies.groups if each is not group]
    TALLIES.write(Tallies(groups=[*others, group][-MOST_GROUPS:]))
