"""Scores every cell that a mech could move to."""

from collections.abc import Iterable
from functools import lru_cache
from operator import add
from random import Random
from typing import NamedTuple

from dicemech.game.battle.actions import Move
from dicemech.game.battle.board import Cell
from dicemech.game.battle.grid import Grid
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.battle.systems import movement, targeting

from . import travel
from .judge import Judge
from .ranges import COVER, GROUNDS, HIGH, ZONE, Mark, accuracy

# About this share of hazard checks fails.
_HAZARD_RISK = 0.4
# An exposed mech takes about this many times the damage.
_EXPOSED = 1.4


class Stand(NamedTuple):
    """A place to end up, and the weapons that do better before going there."""

    score: float
    move: Move | None
    fire_first: list[Slot]


@lru_cache(maxsize=32)
def _grounds(grid: Grid, wrecks: tuple[Cell, ...], heed_cover: bool) -> list[int]:
    ground = {"cover": COVER * heed_cover, "high": HIGH}
    grounds = [ground.get(terrain, 0) for terrain in grid.board.terrain]
    for cell in wrecks:
        grounds[cell] = ground["cover"]
    for cell in grid.zone:
        grounds[cell] |= ZONE
    return grounds


class Footwork:
    """A cell's score is the attacks that it allows, less its danger, plus its hold on the zone."""

    def __init__(self, judge: Judge, mech: Mech, random: Random, *, dash: bool, heed_cover: bool) -> None:
        self._judge = judge
        self._state = state = judge.state
        self._mech = mech
        self._dash = dash
        self._routes = {
            slot: movement.routes(state, mech, slot, dash) for slot in movement.moving_slots(mech)
        }
        # Staying put comes first.
        self._cells = [
            mech.position.cell,
            *{cell: None for routes in self._routes.values() for cell in routes},
        ]
        grounds = _grounds(state.grid, state.turn.wrecks, heed_cover)
        self._grounds = [grounds[cell] for cell in self._cells]
        self._enemies = state.enemies[mech.side]
        self._stances = [self._stances_to(enemy) for enemy in self._enemies]
        self._attacks = self._weigh_attacks()

        whim = judge.whim
        draw = random.random
        scores = [whim * draw() + pull for pull in self._pulls()]
        self._take_off_dangers(scores)
        for before, after in self._attacks.values():
            scores = [
                score + (later if later > before else before)
                for score, later in zip(scores, after, strict=True)
            ]
        self._scores = scores

    def best(self) -> Stand:
        return self._stand(self._scores.index(max(self._scores)))

    def ranked(self, count: int) -> list[Stand]:
        places = sorted(range(len(self._cells)), key=self._scores.__getitem__, reverse=True)
        return [self._stand(place) for place in places[:count]]

    def _stand(self, place: int) -> Stand:
        if not place:
            return Stand(self._scores[0], None, [])
        cell = self._cells[place]
        slot = min(
            (slot for slot, routes in self._routes.items() if cell in routes),
            key=lambda slot: self._routes[slot][cell].hazards,
        )
        first = [
            weapon for weapon, (before, after) in self._attacks.items() if before and before >= after[place]
        ]
        return Stand(self._scores[place], Move(cell, slot, self._dash), first)

    def _stances_to(self, enemy: Mech) -> list[int]:
        lines = self._state.grid.sightlines(enemy.position.cell)
        return [
            lines[cell] * GROUNDS + ground for cell, ground in zip(self._cells, self._grounds, strict=True)
        ]

    def _weigh_attacks(self) -> dict[Slot, tuple[float, list[float]]]:
        """Each weapon's best attack before moving, and from each cell afterwards."""
        mech = self._mech
        loadout, status = mech.loadout, mech.status
        slots = targeting.ready_weapons(mech)
        # The core has other uses, so a ram is no reason to go anywhere unless it is all there is.
        if len(slots) > 1 and slots[-1] == "core":
            slots.pop()
        shooter = (
            status.breached,
            status.attack_jammed or status.activation_jammed,
            mech.dazed,
            mech.cockpit.items,
        )

        attacks: dict[Slot, tuple[float, list[float]]] = {}
        for enemy, stances in zip(self._enemies, self._stances, strict=True):
            nearest = min(map(abs, stances)) // GROUNDS
            for slot in slots:
                if loadout.weapons[slot].reach < nearest:
                    continue
                top = mech.parts[slot].chain.top
                hit, mark = self._size_up(enemy, loadout.weapons[slot], top)
                before = hit * accuracy(loadout, slot, top, status.moved, shooter, mark)[stances[0]]
                chances = accuracy(loadout, slot, top, True, shooter, mark)
                after = [hit * chances[stance] for stance in stances]
                if slot in attacks:
                    best_before, best_after = attacks[slot]
                    before = max(before, best_before)
                    after = [a if a > b else b for a, b in zip(after, best_after, strict=True)]
                after[0] = 0.0
                attacks[slot] = before, after
        return attacks

    def _size_up(self, enemy: Mech, weapon: Part, top: int) -> tuple[float, Mark]:
        """What a hit on this enemy would be worth, and what bears on landing it from anywhere."""
        state = self._state
        covered = targeting.in_cover(state, enemy)
        appraisal = self._judge.appraise(enemy)
        dice, added, taken = targeting.damage_terms(state.ruleset, weapon, enemy.exposed, covered)
        hit = (
            appraisal.blast(dice, top)
            if weapon.blast
            else appraisal.best_hit(max(dice + added - taken, 1), top)[0]
        )
        contest = targeting.contest_for(state, enemy, covered or weapon.melee)
        status, terrain = enemy.status, state.terrain(enemy.position.cell)
        return hit, (terrain, status.breached, bool(status.spotted_by), contest.die if contest else 0)

    def _pulls(self) -> Iterable[float]:
        """The draw of the zone, and of the nearest enemy while that is too far to attack."""
        state, mech, weights = self._state, self._mech, self._judge.weights
        gait = mech.loadout.parts[mech.best_mobility()].gait
        pulls = [0.0] * len(self._cells)
        if state.board.zone:
            to_zone = travel.to_zone(state.grid, gait)
            stake = self._judge.zone_stake(mech)
            pull = weights.zone_pull * stake / weights.zone
            pulls = [-pull * cost if (cost := to_zone[cell]) else stake for cell in self._cells]
        if not any(before or any(after) for before, after in self._attacks.values()):
            nearest = min(self._enemies, key=lambda enemy: state.distance(mech, enemy))
            to_enemy = travel.to_mech(state.grid, gait, mech.cell, nearest.cell)
            # With no zone to fight over, caution must wear off, or two bots would wait for ever.
            pull = weights.enemy_pull * (1 if state.board.zone else 3 * state.turn.round)
            pulls = [so_far - pull * to_enemy[cell] for so_far, cell in zip(pulls, self._cells, strict=True)]
        return pulls

    def _take_off_dangers(self, scores: list[float]) -> None:
        judge, mech = self._judge, self._mech
        appraisal = judge.appraise(mech)
        cost = judge.weights.danger * judge.caution(mech.side) * appraisal.fragility
        if mech.exposed:
            cost *= _EXPOSED
        damage: Iterable[float] = [0.0] * len(scores)
        for enemy, stances in zip(self._enemies, self._stances, strict=True):
            damage = list(map(add, damage, map(judge.menace(enemy).__getitem__, stances)))
        scores[:] = [score - cost * taken for score, taken in zip(scores, damage, strict=True)]
        if self._state.grid.has_hazards:
            ruleset = self._state.ruleset
            cost = _HAZARD_RISK * appraisal.blast(ruleset.blast_dice, ruleset.hazard_die)
            for place, cell in enumerate(self._cells[1:], 1):
                scores[place] -= cost * min([r[cell].hazards for r in self._routes.values() if cell in r])
