"""Seeded battles, on what ships or crowded with effects, and what must be true at each of their steps."""

from collections import Counter
from functools import cache, partial
from itertools import pairwise
from random import Random

import msgspec
from msgspec.structs import asdict, replace

from dicemech.game.battle.actions import Attack, End, Move, Stunt
from dicemech.game.battle.components import COMPONENT_SLOTS, Cockpit, Expires, Fire, Position, Smoke, Wreck
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import BattleEnded, Displaced, Harmed, Pushed, Repaired
from dicemech.game.battle.record import Record
from dicemech.game.battle.replay import first_difference
from dicemech.game.battle.setup import Setup, Side, StartingDamage
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.battle.squad import ATTACK_TAGS, Ability, Item, Pilot
from dicemech.game.battle.state import State
from dicemech.game.battle.statuses import Out, Reserve
from dicemech.game.battle.tagged import decode_value, encode_value
from dicemech.game.battle.vocabulary import effect_types
from dicemech.game.content.library import Library
from dicemech.game.content.saves.checks import check_history, check_position
from dicemech.game.content.squad_checks import added_effect_defects
from dicemech.rules import Chain
from tests.battle import support
from tests.battle.support import RULES, draw_setup, every, gun, legs, shield, sword, treads, wings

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
    ruleset = replace(standard, **_random_switches(random))
    board = boards[seed % len(boards)]
    count = random.choice([2, *range(2, len(board.spawns) + 1), *range(3, len(board.spawns) + 1)])
    teams = random.sample(["Us", "Us", "Them", ""][:count], count) if count > 2 and seed % 3 else [""] * count
    sides = (_random_side(random, f"Side {n}", random.choice(squads), team) for n, team in enumerate(teams))
    return Setup(ruleset, board, tuple(sides))


def _random_switches(random):
    switches = {key: random.random() < 0.7 for key, value in asdict(RULES).items() if type(value) is bool}
    return switches | {
        "soak_order": random.choice(["highest", "lowest"]),
        "wear_dice": random.randint(1, 3),
        "jam_range": random.choice([0, 2, 4]),
        "jam_exposes_on": random.choice([0, 4, 8]),
        "zone_opens": random.randint(1, 3),
    }


def crowded_setup(seed):
    """A small board of every terrain, on which each weapon, shield, item and ability may have effects."""
    random = Random(f"crowded {seed}")
    letters = random.choice(["ABCXYZ", "ABXYMN"])
    cells = [random.choice(".....:%^!") + letter for letter in letters] + ["*"] * 3
    cells += random.choices("......:%%%#===~^!", k=7 * 6 - len(cells))
    random.shuffle(cells)
    drawing = "\n".join(" ".join(cells[start : start + 7]) for start in range(0, len(cells), 7))
    switches = _random_switches(random) | {"weapon_effects": seed % 8 < 7}
    designs = {letter: _crowded_mech(random) for letter in letters}
    return draw_setup(drawing, allied="AM" * (seed % 3 == 0), round_limit=6, **designs, **switches)


def _crowded_mech(random):
    def arm(*kinds):
        make, effects = random.choice(kinds), random_effects(random, 0.25)
        effects = tuple(each for each in effects if each.aimed or make is not shield)
        return make(random.choice(["d4/d6/d8", "d6/d6/d10", "d4/d6/d8/d12"]), effects=effects)

    def perk(kind):
        effects = tuple(
            each for each in random_effects(random, 0.2) if not any(added_effect_defects((each,)))
        )
        return kind(kind.__name__, (random.choice([*ATTACK_TAGS, *["attack"] * 9]),), effects=effects)

    return support.mech(
        left_arm=arm(gun, gun, partial(gun, indirect=True, usage=6)),
        right_arm=arm(sword, shield),
        mobility=random.choice([legs, legs, treads, wings])(),
        items=(perk(Item),),
        pilot=Pilot("Pilot", (8, 8, 8), (perk(Ability),)),
    )


def random_effects(random, chance):
    """Each effect that there is, with this chance, in any order, and sometimes with a power of its own."""
    kinds = [kind for _, kind in sorted(effect_types().items()) if random.random() < chance]
    random.shuffle(kinds)
    spare_movers = [kind for kind in kinds if kind.moves_target][1:]
    return tuple(
        kind(**{kind.measure: random.choice([0, 0, 1, 3])} if kind.measure else {})
        for kind in kinds
        if kind not in spare_movers
    )


def _random_side(random, name, squad, team):
    """Some of its weapons have other effects, and some of its parts start damaged."""
    mechs, damage = [], []
    for place, design in enumerate(squad.mechs):
        for slot, part in design.parts.items():
            if slot.endswith("arm") and part.kind == "weapon" and (effects := random_effects(random, 0.15)):
                design = replace(design, **{slot: replace(part, effects=effects)})
            if random.random() < 0.05:
                left = random.sample(part.chain.dice, random.randint(slot == "core", len(part.chain)))
                damage.append(StartingDamage(place, slot, Chain(left)))
        mechs.append(design)
    return Side(name, replace(squad, mechs=tuple(mechs)), team=team, damage=tuple(damage))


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


def random_battle(seed, make=random_setup):
    """One battle, before each of its steps and at its end."""
    random = Random(f"play {seed}")
    battle = Battle(make(seed), seed)
    yield battle
    while not battle.outcome:
        if random.random() < _CONCESSIONS:
            mechs = [mech for mech in battle.state.fighting if not mech.design.is_structure]
            battle.concede(random.choice(mechs).side)
        else:
            battle.apply(pick(battle, random))
        yield battle


def moments(seeds, every, make=random_setup):
    """Unfinished battles, each at every so many steps."""
    for seed in seeds:
        for battle in random_battle(seed, make):
            if (len(battle.steps) + seed) % every == 0 and not battle.outcome:
                yield battle


def through_json(record):
    text = msgspec.json.encode(record, enc_hook=encode_value)
    return msgspec.json.decode(text, type=Record, dec_hook=decode_value)


def verify(record):
    assert first_difference(record) is None


def checked_battle(seed, make=random_setup):
    """Play a random battle to its end, asserting every invariant at every step."""
    before = Snapshot()
    for battle in random_battle(seed, make):
        now = battle.state.snapshot()
        assert before.changed(battle.steps[-1].changes) == now
        if before.entities:
            _check_dice(battle, before)
            _check_running_down(battle.state.setup, before, now)
            _check_effects(battle)
        _check_mechs(battle.state)
        _check_turn(battle)
        if len(battle.steps) % 5 == 0:
            assert _as_seen(battle.state) == _as_seen(State(battle.state.setup, now))
        before = now
    assert battle.steps[-1].events[-1] == BattleEnded(battle.outcome)
    winners = [mech for mech in battle.state.mechs.values() if mech.team == battle.outcome.winner]
    assert battle.outcome.winner is None or not all(mech.status.wrecked for mech in winners)
    record = through_json(battle.record())
    assert record == battle.record()
    check_position(record)
    check_history(record)
    verify(record)
    return battle


def _as_seen(state):
    """What the views say, which the state keeps in step with the world one change at a time."""
    mechs = [
        (
            mech.cell,
            mech.team,
            mech.cockpit,
            mech.parts,
            mech.chains,
            mech.parts_left.armed,
            mech.status.__getstate__(),
        )
        for mech in state.mechs.values()
    ]
    sides = [[mech.id for mech in each] for each in (*state.mechs_of, *state.allies, *state.enemies)]
    return mechs, sides, state.turn.__getstate__(), state.ground.terrain, state.ground.smoke, state.regions


def _check_dice(battle, before):
    """Each chain is what it was, less the dice that events took, plus those that repairs gave back."""
    mechs = battle.state.mechs
    ledger = {(mech, slot): list(part.chain) for mech in mechs for slot, part in _parts(before, mech).items()}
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


def _parts(snapshot, mech):
    return {
        COMPONENT_SLOTS[type(each)]: each for each in snapshot.entities[mech] if type(each) in COMPONENT_SLOTS
    }


def _check_running_down(setup, before, now):
    """Stats, supplies and items only run down, and points only go up, for a whole team at once."""
    for mech in setup.fielded:
        old, new = before.get(mech, Cockpit), now.get(mech, Cockpit)
        assert all(a >= b for a, b in zip(old.stats, new.stats, strict=True))
        assert set(old.items) >= set(new.items)
        parts = zip(_parts(before, mech).values(), _parts(now, mech).values(), strict=True)
        assert all(a.usage >= b.usage for a, b in parts)
        if before.get(mech, Out) and not before.get(mech, Reserve):
            assert now.get(mech, Out) and now.get(mech, Position) == before.get(mech, Position)
    points = now.turn.points
    zones = 2 if setup.scenario else 1
    assert all(0 <= b - a <= zones for a, b in zip(before.turn.points, points, strict=True))
    assert points == tuple(points[team] for team in setup.teams)


def _check_effects(battle):
    state, events = battle.state, battle.steps[-1].events
    for moved in every(events, Displaced):
        assert all(state.board.distance(*step) == 1 for step in pairwise(moved.path))
    for harmed in every(events, Harmed) if state.ruleset.wear else ():
        assert harmed.harm.lost <= state.ruleset.wear_dice
    for kind in (Smoke, Fire):
        for _, lingering, expires in state.world.query(kind, Expires):
            assert expires.round >= state.turn.round
            assert kind is Smoke or {state.terrain(cell) for cell in lingering.cells} == {"hazard"}
    assert not (state.active and state.active.status.holding)


def _check_mechs(state):
    fighting = [mech for mech in state.mechs.values() if not mech.status.out]
    assert list(state.fighting) == fighting
    assert len({mech.cell for mech in fighting}) == len(fighting)
    wrecks = sorted((wreck.mech, at.cell) for _, wreck, at in state.world.query(Wreck, Position))
    lost = [(mech.id, mech.cell) for mech in state.mechs.values() if mech.status.wrecked]
    # A reinforcement whose side has conceded is lost, and leaves no wreck.
    planned = range(sum(len(side.squad.mechs) for side in state.setup.sides) + 1, len(state.mechs) + 1)
    assert wrecks == [each for each in lost if each in wrecks or each[0] not in planned]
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
        assert len({mech.team for mech in state.fighting}) > 1
        assert state.mechs_of[battle.side]
        assert state.turn.agenda or state.active is None or state.active in state.mechs_of[battle.side]
