"""Seeded battles across everything that ships, and what must be true at each of their steps."""

from collections import Counter
from functools import cache
from random import Random

import msgspec
from msgspec.structs import asdict, replace

from dicemech.game.battle.actions import Attack, End, Move, Stunt
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import BattleEnded, Harmed, Pushed, Repaired
from dicemech.game.battle.record import Record, decode_chain, encode_chain
from dicemech.game.battle.replay import verify
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.content.library import Library

# Evenly random play seldom meets the enemy, and loses its pilots to stunts first.
_APPETITE = {Attack: 8, Move: 8, Stunt: 0.5, End: 0.3}
_CONCESSIONS = 0.001  # for each step


@cache
def shipped():
    """The standard ruleset, and every built-in board and squad."""
    library = Library.open()
    boards = [library.map(entry.path).board for entry in library.list_maps() if entry.built_in]
    squads = [library.squad(entry.path) for entry in library.list_squads() if entry.built_in]
    return library.ruleset, boards, squads


def random_setup(seed):
    """Consecutive seeds go through the maps, and each switch of the ruleset is usually on."""
    random = Random(f"setup {seed}")
    standard, boards, squads = shipped()
    switches = {key: random.random() < 0.7 for key, value in asdict(standard).items() if type(value) is bool}
    ruleset = replace(standard, soak_order=random.choice(["highest", "lowest"]), **switches)
    board = boards[seed % len(boards)]
    count = random.randint(2, len(board.spawns))
    return Setup(ruleset, board, tuple(Side(f"Side {side}", random.choice(squads)) for side in range(count)))


def pick(view, random):
    """Any legal action, with a taste for attacking and for closing in."""
    actions = view.legal_actions()
    kinds = list(dict.fromkeys(map(type, actions)))
    (kind,) = random.choices(kinds, [_APPETITE.get(kind, 1) for kind in kinds])
    actions = [action for action in actions if type(action) is kind]
    if kind is Move and random.random() < 0.6:
        quarry = view.state.enemies[view.side][0].cell
        return min(actions, key=lambda move: view.state.board.distance(move.cell, quarry))
    return random.choice(actions)


def random_battle(seed):
    """One battle, before each of its steps and at its end."""
    random = Random(f"play {seed}")
    battle = Battle(random_setup(seed), seed)
    yield battle
    while not battle.outcome:
        if random.random() < _CONCESSIONS:
            battle.concede(random.choice(battle.state.fighting).side)
        else:
            battle.apply(pick(battle, random))
        yield battle


def moments(seeds, every):
    """Unfinished battles, each at every so many steps."""
    for seed in seeds:
        for battle in random_battle(seed):
            if (len(battle.steps) + seed) % every == 0 and not battle.outcome:
                yield battle


def through_json(record):
    text = msgspec.json.encode(record, enc_hook=encode_chain)
    return msgspec.json.decode(text, type=Record, dec_hook=decode_chain)


def checked_battle(seed):
    """Play a random battle to its end, asserting every invariant at every step."""
    before = None
    for battle in random_battle(seed):
        now = battle.state.snapshot()
        if before:
            _check_dice(battle, before)
            _check_wear(before, now)
        _check_mechs(battle.state)
        _check_turn(battle)
        before = now
    assert battle.steps[-1].events[-1] == BattleEnded(battle.outcome)
    assert battle.outcome.winner is None or battle.state.allies[battle.outcome.winner]
    verify(through_json(battle.record()))
    return battle


def _check_dice(battle, before):
    """Each chain is what it was, less the dice that events took, plus those that repairs gave back."""
    mechs = battle.state.mechs
    ledger = {
        (mech.id, slot): list(part.chain)
        for mech, saved in zip(mechs.values(), before.mechs, strict=True)
        for slot, part in zip(mech.parts, saved.parts, strict=True)
    }
    for event in battle.steps[-1].events:
        if isinstance(event, Pushed):
            ledger[event.mech, event.slot].remove(event.spent)
        elif isinstance(event, Harmed):
            for die in event.harm.dice[: event.harm.lost]:
                ledger[event.mech, event.slot].remove(die)
        elif isinstance(event, Repaired):
            held = ledger[event.mech, event.slot]
            whole = mechs[event.mech].design.parts[event.slot].chain
            assert held, "a wrecked part was repaired"
            assert event.die == min(Counter(whole) - Counter(held))
            held.append(event.die)
    for (mech, slot), held in ledger.items():
        assert tuple(sorted(held)) == mechs[mech].chain(slot).dice


def _check_wear(before, now):
    """Stats, supplies and items only run down, and points only go up."""
    for old, new in zip(before.mechs, now.mechs, strict=True):
        assert all(a >= b for a, b in zip(old.cockpit.stats, new.cockpit.stats, strict=True))
        assert all(a.usage >= b.usage for a, b in zip(old.parts, new.parts, strict=True))
        assert set(old.cockpit.items) >= set(new.cockpit.items)
        assert not old.status.out or (new.status.out and new.position == old.position)
    assert all(0 <= b - a <= 1 for a, b in zip(before.turn.points, now.turn.points, strict=True))


def _check_mechs(state):
    fighting = [mech for mech in state.mechs.values() if not mech.status.out]
    assert state.fighting == fighting
    assert len({mech.cell for mech in fighting}) == len(fighting)
    assert set(state.turn.wrecks) == {mech.cell for mech in state.mechs.values() if mech.status.out}
    for mech in fighting:
        assert state.terrain(mech.cell) != "wall"
        assert mech.chain("core") and all(mech.cockpit.stats[:2])
        assert mech.status.breached == (not all(part.chain for part in mech.parts.values()))
        assert len(mech.items) <= len(mech.chain("core"))
        for spotter, slot in mech.status.spotted_by:
            assert state.mechs[spotter] in fighting and state.mechs[spotter].chain(slot)


def _check_turn(battle):
    state = battle.state
    assert state.turn.round <= state.ruleset.round_limit
    # No activation takes more steps than its mech has dice and parts, with a few to spare.
    longest = sum(
        5 + sum(2 + len(part.chain) for part in mech.design.parts.values()) for mech in state.mechs.values()
    )
    assert len(battle.steps) <= longest * state.turn.round, "the battle does not end"
    assert bool(battle.legal_actions()) == (battle.outcome is None)
    if not battle.outcome:
        assert len({mech.side for mech in state.fighting}) > 1
        assert state.allies[battle.side]
        assert state.active is None or state.active in state.allies[battle.side]
