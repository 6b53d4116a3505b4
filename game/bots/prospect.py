"""What one weapon could do to one enemy, from any cell."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from dicemech.game.battle.board import Cell
from dicemech.game.battle.displacement import heading_to
from dicemech.game.battle.impact import Impact
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.systems import targeting
from dicemech.game.battle.weapon import Weapon

from .chances import landing
from .effects import worth_of
from .evaluator import Evaluator

# What effects might add from the right cell, as a share of a hit: those that move the target, and the rest.
_HOPE_OF_MOVING: Final = 0.5
_HOPE: Final = 0.1
_FACTS_OF_A_CELL: Final = 32


@mypyc_attr(acyclic=True)
class Prospect:
    def __init__(
        self, evaluator: Evaluator, mech: Mech, weapon: Weapon, enemy: Mech, lines: list[int]
    ) -> None:
        """`lines` are the sightlines to the enemy, from each cell that will be asked about."""
        state = evaluator.state
        self._evaluator = evaluator
        self._mech = mech
        self._weapon = weapon
        self._enemy = enemy
        self._lines = lines
        self._reach = weapon.standing_reach + weapon.charge
        self._needs_sight = not (weapon.indirect and enemy.status.spotted_by)
        self._facts = targeting.facts_of(state, mech, enemy)
        covered = targeting.in_cover(state, enemy)
        contest = targeting.contest_for(state, enemy, covered or weapon.melee)
        self._contest_die: int = contest.die if contest else 0
        self._chances = [-1.0] * _FACTS_OF_A_CELL

        appraisal = evaluator.appraise(enemy)
        effects: tuple[Any, ...] = weapon.effects
        if weapon.aimed:
            dice, added, taken = targeting.damage_terms(state.ruleset, weapon, enemy.exposed, covered)
            self.hit = appraisal.best_hit(max(dice + added - taken, 1), weapon.top) * evaluator.priority(
                enemy
            )
        else:
            impact = Impact(mech.id, weapon.slot, mech.cell, enemy.id, weapon.top, told=False)
            self.hit = worth_of(evaluator, tuple([each for each in effects if not each.aimed]), impact)
        self.hope = 0.0  # how much its other effects might add to that, from the right cell
        self._by_cell = self._by_heading = False
        self._known: dict[int, float] = {}
        for effect in effects:
            if effect.aimed and effect.triggers and (not effect.measure or weapon.power(effect)):
                self.hope = max(self.hope, _HOPE_OF_MOVING if effect.moves_target else _HOPE)
                self._by_cell = self._by_cell or effect.depends_on == "cell"
                self._by_heading = self._by_heading or effect.depends_on == "heading"
        self.hope *= max(self.hit, appraisal.typical_hit)

    def chance(self, place: int, facts: int) -> float:
        """From the cell in this place of `lines`, with the facts of that cell. A charge may yet be barred."""
        line = self._lines[place]
        distance = abs(line)
        if distance > self._reach or (line < 0 and self._needs_sight):
            return 0.0
        facts |= targeting.range_facts(self._weapon, distance)
        chance = self._chances[facts]
        if chance < 0:
            terms = self._weapon.terms(self._facts | facts)
            chance = landing(
                terms.die, terms.item is not None, 0, self._contest_die, self._evaluator.criticals
            )
            self._chances[facts] = chance
        return chance

    def hit_from(self, cell: Cell) -> float:
        """With the weapon's effects, which are slow to weigh."""
        if not self.hope:
            return self.hit
        state, weapon, at = self._evaluator.state, self._weapon, self._enemy.cell
        key = 0
        if self._by_cell:
            key = cell
        elif self._by_heading:
            across, down = heading_to(state.grid, cell, at)
            key = 3 * across + down
        hit = self._known.get(key)
        if hit is None:
            hit = 0.0
            if not weapon.charge or targeting.charge_path(state, self._mech, weapon, cell, at):
                impact = Impact(self._mech.id, weapon.slot, cell, self._enemy.id, weapon.top, told=False)
                hit = worth_of(self._evaluator, weapon.effects, impact) + (self.hit if weapon.aimed else 0.0)
            self._known[key] = hit
        return hit
