"""Scores every cell that a mech could move to."""

from math import inf
from random import Random
from typing import Final

from mypy_extensions import mypyc_attr

from dicemech.game.battle.actions import Move
from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.routes import Route
from dicemech.game.battle.sight import Sightlines
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.systems import movement, targeting
from dicemech.game.battle.weapon import Weapon

from .evaluator import Evaluator
from .footing import Bearing, Footing
from .prospect import Prospect
from .ties import unbiased

# For each choice that is asked for, the cells from which effects are weighed.
_CELLS_TRIED: Final = 5


@mypyc_attr(acyclic=True)
class MoveChoice:
    """A place to end up, and the weapons that do better before going there."""

    def __init__(self, score: float, move: Move | None, fire_first: list[Slot]) -> None:
        self.score = score
        self.move = move
        self.fire_first = fire_first


@mypyc_attr(acyclic=True)
class _Attacks:
    """One weapon's."""

    def __init__(self, slot: Slot, prospects: list[Prospect]) -> None:
        self.slot: Slot = slot
        self._prospects = prospects
        self.before = 0.0  # the best, before moving

    def hoped(self, place: int, facts: int) -> float:
        best = self.before
        for prospect in self._prospects:
            best = max(best, prospect.chance(place, facts) * (prospect.hit + prospect.hope))
        return best

    def weighed(self, place: int, facts: int, cell: Cell) -> float:
        best = self.before
        for prospect in self._prospects:
            chance = prospect.chance(place, facts)
            if chance * (prospect.hit + prospect.hope) > best:
                best = max(best, chance * prospect.hit_from(cell))
        return best


@mypyc_attr(acyclic=True)
class _Candidate:
    def __init__(self, place: int, cell: Cell, slot: Slot, route: Route | None) -> None:
        self.place = place
        self.cell = cell
        self.slot: Slot = slot
        self.route = route
        self.facts = 0
        self.pull = 0.0
        self.safety = 0.0
        self.luck = 0.0
        self.attacks = 0.0  # hoped for, until it is weighed
        self.fire_first: list[Slot] | None = None  # once it is weighed


@mypyc_attr(acyclic=True)
class MoveScorer:
    """A cell's score is its footing, plus the attacks that it allows.

    Effects are slow to weigh, so each cell is first scored hopefully, and only the best are looked into.
    """

    def __init__(
        self, evaluator: Evaluator, mech: Mech, random: Random, dash: bool, heed_cover: bool
    ) -> None:
        self._evaluator = evaluator
        self._state = state = evaluator.state
        self._mech = mech
        self._dash = dash
        self._candidates = self._find_candidates()
        points = movement.stride(state, mech, mech.parts_left.mobility, dash)[1]
        bearings = self._take_bearings(points)
        self._attacks = self._find_attacks(bearings, points)

        for attacks in self._attacks:
            attacks.before = attacks.weighed(0, targeting.facts_at(state, mech, mech.cell), mech.cell)
        armed = False
        for candidate in self._candidates:
            candidate.facts = targeting.facts_at(state, mech, candidate.cell)
            for attacks in self._attacks:
                candidate.attacks += attacks.hoped(candidate.place, candidate.facts)
            armed = armed or candidate.attacks > 0

        footing = Footing(evaluator, mech, bearings, heed_cover)
        if not armed and not evaluator.wins_by_waiting(mech.side):
            enemies = unbiased(random, state, state.enemies_of[mech.side])
            distances = [state.distance(mech, enemy) for enemy in enemies]
            footing.close_with(enemies[distances.index(min(distances))])
        tie_margin, draw = evaluator.tie_margin(), random.random
        for candidate in self._candidates:
            candidate.pull = footing.pull(candidate.cell)
            candidate.safety = footing.safety(candidate.place, candidate.cell, candidate.route)
            candidate.luck = tie_margin * draw()
        # A mech that shuffles between equal cells wastes the players' time.
        self._candidates[0].luck += evaluator.weights.tie_margin

    def next_best(self, more_pull: float = 0.0, more_safety: float = 0.0) -> MoveChoice | None:
        """The best that has not been given yet, to one who leans this way. Its score is the usual one."""
        tries = _CELLS_TRIED
        while True:
            best, most = None, -inf
            for each in self._candidates:
                score = (
                    each.attacks + (1 + more_pull) * each.pull + (1 + more_safety) * each.safety + each.luck
                )
                if score > most and (tries > 0 or each.fire_first is not None):
                    best, most = each, score
            if best is None:
                return None
            if best.fire_first is not None:
                self._candidates.remove(best)
                move = Move(best.cell, best.slot, self._dash) if best.route else None
                return MoveChoice(best.attacks + best.pull + best.safety, move, best.fire_first)
            self._weigh(best)
            tries -= 1

    def best(self) -> MoveChoice:
        choice = self.next_best()
        assert choice is not None
        return choice

    def _weigh(self, candidate: _Candidate) -> None:
        candidate.attacks = 0.0
        candidate.fire_first = first = []
        for attacks in self._attacks:
            value = attacks.weighed(candidate.place, candidate.facts, candidate.cell)
            candidate.attacks += value
            if candidate.route and value == attacks.before and value > 0:
                first.append(attacks.slot)

    def _find_candidates(self) -> list[_Candidate]:
        """Staying put comes first. Of two parts that can get to a cell, the safer is taken."""
        mech = self._mech
        candidates = [_Candidate(0, mech.cell, "mobility", None)]
        for slot in movement.moving_slots(mech):
            earlier = {each.cell: each for each in candidates}
            for route in movement.routes(self._state, mech, slot, self._dash).values():
                other = earlier.get(route.cell) if len(earlier) > 1 else None
                if other is None:
                    candidates.append(_Candidate(len(candidates), route.cell, slot, route))
                elif other.route and route.hazards < other.route.hazards:
                    other.slot, other.route = slot, route
        return candidates

    def _lines(self, sightlines: Sightlines) -> list[int]:
        return [sightlines[candidate.cell] for candidate in self._candidates]

    def _take_bearings(self, points: int) -> list[Bearing]:
        evaluator, state, mech = self._evaluator, self._state, self._mech
        reach = evaluator.appraise(mech).threat.reach
        return [
            Bearing(evaluator, mech, enemy, self._lines(state.ground.sightlines(enemy.cell)))
            for enemy in state.enemies_of[mech.side]
            if state.distance(mech, enemy) - points <= max(reach, evaluator.appraise(enemy).threat.reach)
        ]

    def _find_attacks(self, bearings: list[Bearing], points: int) -> list[_Attacks]:
        weapons = targeting.ready_weapons(self._mech)
        # The core has other uses, so a ram is no reason to go anywhere unless it is all there is.
        if len(weapons) > 1 and weapons[-1].slot == "core":
            weapons.pop()
        return [_Attacks(weapon.slot, self._prospects(weapon, bearings, points)) for weapon in weapons]

    def _prospects(self, weapon: Weapon, bearings: list[Bearing], points: int) -> list[Prospect]:
        """The most promising comes first, so that the others can often be passed over."""
        state, mech = self._state, self._mech
        prospects: list[Prospect] = []
        for bearing in bearings:
            enemy, lines = bearing.enemy, bearing.lines
            if state.distance(mech, enemy) - points <= weapon.standing_reach + weapon.charge:
                if weapon.breaks_walls:
                    lines = self._lines(targeting.sight_of(state, weapon).lines(enemy.cell))
                prospect = Prospect(self._evaluator, mech, weapon, enemy, lines)
                prospects.insert(
                    0 if prospects and prospect.hit > prospects[0].hit else len(prospects), prospect
                )
        return prospects
