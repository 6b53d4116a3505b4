"""Scores every cell that a mech could move to."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from heapq import nlargest
from itertools import repeat
from operator import add, mul, sub
from random import Random
from typing import NamedTuple, cast

from dicemech.game.battle.actions import Move
from dicemech.game.battle.board import Cell
from dicemech.game.battle.effect import Effect, Impact
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import Goal
from dicemech.game.battle.routes import Route
from dicemech.game.battle.sight import Sight
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.systems import held_shots, movement, targeting

from . import travel
from .evaluator import Evaluator
from .ranges import Mark, Picker, ThreatTable, accuracy, landing, on_terrain, picker, stances_to
from .ties import unbiased

# About this share of hazard checks fails.
_HAZARD_RISK = 0.4

# An enemy that is near enough to matter, the nearest that a move could come to it, the stance to it from
# here, a look-up of the stance from each cell, and what it threatens.
_Bearing = tuple[Mech, int, int, Picker, ThreatTable]


class MoveChoice(NamedTuple):
    """A place to end up, and the weapons that do better before going there."""

    score: float
    move: Move | None
    fire_first: list[Slot]


class MoveScorer:
    """A cell's score is the attacks that it allows, less its danger, plus its hold on a goal.

    This is most of a battle's running time, so each step works through all the cells at once.
    """

    def __init__(
        self, evaluator: Evaluator, mech: Mech, random: Random, *, dash: bool, heed_cover: bool
    ) -> None:
        self._evaluator = evaluator
        self._state = state = evaluator.state
        self._mech = mech
        self._random = random
        self._dash = dash
        self._heed_cover = heed_cover
        self._routes: dict[Slot, Mapping[Cell, Route]] = {}
        reachable: Mapping[Cell, Route] = {}
        for slot in movement.moving_slots(mech):
            self._routes[slot] = routes = movement.routes(state, mech, slot, dash)
            reachable = {**reachable, **routes} if reachable else routes
        # Staying put comes first.
        self._cells = [mech.cell, *reachable]
        self._pick = picker(self._cells)
        self._points = movement.stride(state, mech, mech.parts_left.mobility, dash)[1]
        self._bearings = self._take_bearings()
        self._attacks = self._weigh_attacks()

        scores = self._less_dangers(self._pulls())
        for _, values in self._attacks.values():
            scores = map(add, scores, values)
        self._scores = list(scores)
        # A mech that shuffles between equal cells wastes the players' time.
        self._scores[0] += evaluator.weights.tie_margin

    def best(self) -> MoveChoice:
        """Chance settles it among the cells that are within the tie margin of the best."""
        scores, tie_margin, draw = self._scores, self._evaluator.tie_margin, self._random.random
        least = max(scores) - tie_margin
        rivals = [
            (score + tie_margin * draw(), place) for place, score in enumerate(scores) if score >= least
        ]
        return self._choice(max(rivals)[1])

    def ranked(self, count: int) -> list[MoveChoice]:
        tie_margin, draw = self._evaluator.weights.tie_margin, self._random.random
        rivals = [(score + tie_margin * draw(), place) for place, score in enumerate(self._scores)]
        return [self._choice(place) for _, place in nlargest(count, rivals)]

    def _choice(self, place: int) -> MoveChoice:
        if not place:
            return MoveChoice(self._scores[0], None, [])
        cell = self._cells[place]
        slot, *others = self._routes
        if others:
            ways = [(routes[cell].hazards, slot) for slot, routes in self._routes.items() if cell in routes]
            slot = min(ways)[1]
        first = [weapon for weapon, (before, values) in self._attacks.items() if before == values[place] > 0]
        return MoveChoice(self._scores[place], Move(cell, slot, self._dash), first)

    def _take_bearings(self) -> list[_Bearing]:
        state, cells = self._state, self._cells
        ground, reach = state.ground, self._mech.loadout.longest_reach
        lines = ground.sightlines(cells[0])
        self._changed = [(cells.index(cell), terrain) for cell, terrain in ground.changes if cell in cells]
        bearings = []
        for enemy in state.enemies_of[self._mech.side]:
            nearest, threats = (
                abs(lines[enemy.cell]) - self._points,
                self._evaluator.threats(enemy.parts_left),
            )
            if nearest <= threats.reach or nearest <= reach:
                stances = self._stances(ground.sight, enemy)
                bearings.append((enemy, nearest, stances[0], picker(stances), threats))
        return bearings

    def _stances(self, sight: Sight, enemy: Mech) -> Sequence[int]:
        table = stances_to(sight, self._state.zone, enemy.cell, self._heed_cover)
        stances: Sequence[int] = table.of(self._cells, self._pick)
        if self._changed:
            stances = list(stances)
            for place, terrain in self._changed:
                stances[place] = on_terrain(stances[place], terrain, self._heed_cover)
        return stances

    def _weigh_attacks(self) -> dict[Slot, tuple[float, list[float]]]:
        """Each weapon's best attack before moving, and its best before or after a move to each cell."""
        mech = self._mech
        loadout, moved, shooter = mech.loadout, mech.status.moved, targeting.shooter_of(mech)
        slots = targeting.ready_weapons(mech)
        # The core has other uses, so a ram is no reason to go anywhere unless it is all there is.
        if len(slots) > 1 and slots[-1] == "core":
            slots.pop()

        attacks: dict[Slot, tuple[float, list[float]]] = {}
        for slot in slots:
            weapon, top = loadout.weapons[slot], mech.parts_left.tops[slot]
            before = 0.0
            shots: list[tuple[float, Iterable[float]]] = []
            for enemy, nearest, here, by_stance, _ in self._bearings:
                if nearest <= weapon.reach:
                    if slot in loadout.wall_breakers:
                        stances = self._stances(targeting.sight_of(self._state, mech, slot), enemy)
                        here, by_stance = stances[0], picker(stances)
                    hit, mark = self._size_up(enemy, slot, top)
                    chance = accuracy(loadout, slot, top, moved, shooter, mark)[here]
                    by_cell = by_stance(accuracy(loadout, slot, top, True, shooter, mark))
                    if weapon.effects and any(cast(Effect, effect).directional for effect in weapon.effects):
                        now, *after_moving = self._by_origin(enemy, slot, top, hit, (chance, *by_cell[1:]))
                        shots.append((1.0, (now, *after_moving)))
                    else:
                        if weapon.effects:
                            hit += self._evaluator.effects(
                                weapon.effects, Impact(mech.id, slot, mech.cell, enemy.id, top)
                            )
                        now = hit * chance
                        shots.append((hit, by_cell))
                    if now > before:
                        before = now
            if shots:
                hit, factors = shots[0]
                values = [after if (after := hit * factor) > before else before for factor in factors]
                for hit, factors in shots[1:]:
                    values = [
                        after if (after := hit * chance) > best else best
                        for chance, best in zip(factors, values, strict=True)
                    ]
                values[0] = before
                if before or any(values):
                    attacks[slot] = before, values
        return attacks

    def _by_origin(
        self, enemy: Mech, slot: Slot, top: int, hit: float, chances: Iterable[float]
    ) -> list[float]:
        """An attack's value from each cell, given its chance from there and what its damage is worth."""
        state, mech, evaluator = self._state, self._mech, self._evaluator
        effects, charges = mech.loadout.weapons[slot].effects, slot in mech.loadout.chargers
        values = []
        for cell, chance in zip(self._cells, chances, strict=True):
            if not chance or (charges and not targeting.charge_path(state, mech, slot, cell, enemy.cell)):
                values.append(0.0)
            else:
                values.append(
                    chance * (hit + evaluator.effects(effects, Impact(mech.id, slot, cell, enemy.id, top)))
                )
        return values

    def _size_up(self, enemy: Mech, slot: Slot, top: int) -> tuple[float, Mark]:
        """What a hit's aimed damage would be worth, and what bears on landing it from anywhere."""
        state, weapon = self._state, self._mech.loadout.weapons[slot]
        covered = targeting.in_cover(state, enemy)
        dice, added, taken = targeting.damage_terms(state.ruleset, weapon, enemy.exposed, covered)
        hit = self._evaluator.aimed_hit(enemy, max(dice + added - taken, 1), top) if weapon.aimed else 0.0
        contest = targeting.contest_for(state, enemy, covered or weapon.melee)
        status, terrain = enemy.status, state.ground.terrain[enemy.cell]
        return hit, (terrain, status.breached, bool(status.spotted_by), contest.die if contest else 0)

    def _pulls(self) -> Iterable[float]:
        """The draw of the best goal, and of the nearest enemy while that is too far to attack."""
        state, mech, weights = self._state, self._mech, self._evaluator.weights
        gait = mech.loadout.parts[mech.parts_left.mobility].gait
        wanted = self._evaluator.goals(mech)
        pulls: Iterable[float] = repeat(0.0, len(self._cells))
        for goal in wanted:
            draws = self._draws(goal, self._pick(travel.to_cells(state.ground, gait, goal.cells)))
            pulls = draws if goal is wanted[0] else map(max, pulls, draws)
        if not self._attacks and not self._evaluator.wins_by_waiting(mech.side):
            enemies = unbiased(self._random, state, state.enemies_of[mech.side])
            nearest = min(enemies, key=partial(state.distance, mech))
            to_enemy = travel.to_mech(state.ground, gait, mech.cell, nearest.cell)
            # With no goal to fight over, caution must wear off, or two bots would wait for ever.
            pull = weights.enemy_pull * (1 if wanted else 3 * state.turn.round)
            pulls = _less(pulls, pull, self._pick(to_enemy))
        return pulls

    def _draws(self, goal: Goal, costs: Iterable[int]) -> list[float]:
        """Given the movement points from each cell."""
        weights = self._evaluator.weights
        if goal.kind == "near":
            return [-weights.near_pull * max(0, cost - weights.near_enough) for cost in costs]
        stake = self._evaluator.stake(self._mech, goal)
        pull = -weights.zone_pull * stake / weights.zone
        if goal.kind == "reach":
            pull = -weights.carry_pull if self._mech.status.carrying else -weights.run_pull
        return [pull * cost if cost else stake for cost in costs]

    def _less_dangers(self, scores: Iterable[float]) -> Iterable[float]:
        evaluator, mech = self._evaluator, self._mech
        appraisal = evaluator.appraise(mech)
        damage: Iterable[float] | None = None
        for _, nearest, _, by_stance, threats in self._bearings:
            if nearest <= threats.reach:
                dealt = by_stance(threats)
                damage = dealt if damage is None else map(add, damage, dealt)
        if damage is not None:
            cost = evaluator.weights.danger * evaluator.caution(mech.side) * appraisal.fragility
            if not self._state.ruleset.guard_action:
                damage = self._behind_shields(damage)
            scores = _less(scores, cost * appraisal.exposed if mech.exposed else cost, damage)
        if self._state.ground.has_hazards:
            ruleset = self._state.ruleset
            cost = _HAZARD_RISK * appraisal.blast(ruleset.blast_dice, ruleset.hazard_die)
            scores = _less(scores, cost, self._hazards())
        if held := held_shots.held_against(self._state, mech):
            scores = _less(scores, evaluator.weights.held_shot, self._ambushes(held))
        return scores

    def _behind_shields(self, damage: Iterable[float]) -> Iterable[float]:
        """Less is taken beside a shield, and what its own shield would save an ally counts too."""
        state, mech = self._state, self._mech
        shielded = {ally for ally, slot in state.shields[mech.side] if ally.parts_left.tops[slot]}
        partners = state.allies_of[mech.side] if mech in shielded else shielded
        beside = {
            cell
            for ally in partners
            if (ally in shielded) != (mech in shielded)
            for cell in state.board.neighbours(ally.cell)
        }
        if not beside:
            return damage
        left = 1 - self._evaluator.weights.guarded
        return [
            each * left if cell in beside else each for cell, each in zip(self._cells, damage, strict=True)
        ]

    def _ambushes(self, held: list[tuple[Mech, Slot]]) -> list[float]:
        """What a held shot would take on the way to each cell."""
        state, mech, evaluator = self._state, self._mech, self._evaluator
        costs = {}
        for holder, slot in held:
            plan, aim = held_shots.plan_held_shot(state, holder, slot, mech)
            chance = landing(
                plan.die, False, 0, plan.contest.die if plan.contest else 0, state.ruleset.criticals
            )[0]
            costs[holder, slot] = chance * evaluator.appraise(mech).hit_on(aim, plan.damage_dice(), plan.die)
        taken = dict.fromkeys(self._cells, 0.0)
        for routes in reversed(self._routes.values()):
            for cell, route in routes.items():
                ambush = held_shots.ambush_on(state, held, route.path)
                taken[cell] = costs[ambush.holder, ambush.slot] if ambush else 0.0
        return list(taken.values())

    def _hazards(self) -> list[int]:
        """The fewest checks that it takes to reach each cell."""
        fewest = {self._cells[0]: 0}
        for routes in self._routes.values():
            for cell, route in routes.items():
                if cell not in fewest or route.hazards < fewest[cell]:
                    fewest[cell] = route.hazards
        return list(fewest.values())


def _less(scores: Iterable[float], price: float, amounts: Iterable[float]) -> Iterable[float]:
    return map(sub, scores, map(mul, repeat(price), amounts))
