"""The questions that a player asks of the board: what can I hit, who can hit me, and what would it do?"""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import Forecast, forecast, plan_chances, roll_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan, Contest
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems import movement, targeting
from dicemech.game.narration import Names, count, percent, step_words
from dicemech.game.narration.vocabulary import effect_name
from dicemech.rules import Roll, after_losing

from .consequences import unaimed_damage

# Sight costs the cube of the range, so a weapon that spans a huge map has only this much of its field drawn.
FARTHEST_SHOWN = 24


def best_plan(state: State, mech: Mech, slot: Slot, target: Mech, origin: Cell | None = None) -> AttackPlan:
    """With an item or help, if either is to be had and makes a hit likelier."""
    plans = (targeting.plan_attack(state, mech, slot, target, aid, origin) for aid in (None, "item", "help"))
    return max(plans, key=lambda plan: plan_chances(state, plan).hit)


def best_attack(state: State, mech: Mech, target: Mech, origin: Cell) -> AttackPlan | None:
    """Of the weapons that are ready and would reach from `origin`, the one that promises most damage."""
    plans = [
        best_plan(state, mech, slot, target, origin)
        for slot in targeting.ready_weapons(mech)
        if targeting.can_strike(state, mech, slot, origin, target)
    ]

    def promise(plan: AttackPlan) -> Fraction:
        dice = plan.damage_dice() * (1 if plan.aimed else len(target.aims()))
        return plan_chances(state, plan).hit * dice * (plan.chain.top + 1)

    return max(plans, key=promise, default=None)


def attacks_from(state: State, mech: Mech, origin: Cell) -> list[AttackPlan]:
    plans = (best_attack(state, mech, enemy, origin) for enemy in state.enemies[mech.side])
    return [plan for plan in plans if plan]


def destinations(state: State, mech: Mech) -> set[Cell]:
    return {cell for slot in movement.moving_slots(mech) for cell in movement.routes(state, mech, slot)}


def threats(state: State, mech: Mech, at: Cell) -> tuple[list[Mech], list[Mech]]:
    """The enemies that could attack the mech at a cell from where they stand, and only after moving."""

    def strikes(enemy: Mech, origins: Iterable[Cell]) -> bool:
        return any(
            targeting.can_strike(state, enemy, slot, origin, mech, at)
            for origin in origins
            for slot in enemy.loadout.weapons
        )

    enemies = state.enemies[mech.side]
    now = [enemy for enemy in enemies if strikes(enemy, [enemy.cell])]
    later = [
        enemy for enemy in enemies if enemy not in now and strikes(enemy, destinations(state, enemy) - {at})
    ]
    return now, later


def field_of_fire(state: State, origins: Iterable[Cell], reach: int) -> set[Cell]:
    """The cells in range and in sight of any of the origins."""
    board, terrain = state.board, state.ground.terrain
    reach = min(reach, FARTHEST_SHOWN)
    cells: set[Cell] = set()
    for origin in origins:
        x, y = board.xy(origin)
        sightlines = state.ground.sightlines(origin)
        for row in range(max(0, y - reach), min(board.height, y + reach + 1)):
            spread = reach - abs(row - y)
            first, last = (
                board.cell(max(0, x - spread), row),
                board.cell(min(board.width - 1, x + spread), row),
            )
            cells.update(
                cell
                for cell in range(first, last + 1)
                if cell not in cells and terrain[cell] != "wall" and sightlines[cell] > 0
            )
    return cells


def longest_reach(mech: Mech) -> int:
    weapons = mech.loadout.weapons
    return max((weapons[slot].reach for slot in weapons if not targeting.why_unarmed(mech, slot)), default=0)


class Term(NamedTuple):
    """A step of an attack: its dice, and why they are what they are."""

    icon: str
    dice: str
    why: str


def attack_terms(state: State, plan: AttackPlan, names: Names) -> list[Term]:
    """The roll to hit, any contest, and the damage."""
    terms = [roll_term(plan)]
    if plan.contest:
        terms.append(contest_term(plan, plan.contest, names))
    dice = damage_dice(state, plan, plan.chain.top)
    causes = damage_causes(plan, state.by_id[plan.attacker].loadout.weapons[plan.slot])
    return [*terms, Term("attack", f"Damage {dice}" if dice else "No damage", causes)]


def roll_term(plan: AttackPlan) -> Term:
    icon = "advantage" if plan.die > plan.chain.top else "impairment" if plan.die < plan.chain.top else "die"
    roll = f"Roll d{plan.die}" + (
        " twice" if plan.item else f" and d{plan.helper.chain.top}" if plan.helper else ""
    )
    return Term(icon, roll, step_words(plan.advantages, plan.impairments))


def contest_term(plan: AttackPlan, contest: Contest, names: Names) -> Term:
    why = [f"by {names.short(contest.mech)}"] if contest.mech != plan.target else []
    why += [f"step up: {contest.ability}"] if contest.ability else []
    icon = "guarded" if contest.kind == "block" else "dash"
    return Term(icon, f"{contest.kind.title()} d{contest.die}", ", ".join(why))


def damage_dice(
    state: State, plan: AttackPlan, die: int, critical: bool = False, roll: Roll | None = None
) -> str:
    """What a hit would roll, such as "2d8+3", or nothing if it would do no harm."""
    if plan.aimed:
        return f"{plan.damage_dice(critical, roll)}d{die}" + (f"+{plan.bonus}" if plan.bonus else "")
    harm = unaimed_damage(state, plan, die, "critical" if critical else "hit")
    return f"{harm.count}d{harm.die}" if harm else ""


def damage_causes(plan: AttackPlan, weapon: Part) -> str:
    changes = (
        (plan.exposed_dice, f"exposed: +{count(plan.exposed_dice, 'die', 'dice')}"),
        (plan.cover_dice, f"cover: -{count(plan.cover_dice, 'die', 'dice')}"),
        (plan.bonus, "overdrive"),
        *((not effect.aimed, effect_name(effect).lower()) for effect in weapon.effects),
    )
    return ", ".join(words for applies, words in changes if applies)


def best_aim(state: State, plan: AttackPlan) -> tuple[Slot, dict[Slot, Forecast]]:
    """The part that is likeliest to be wrecked, and the forecast for each that can be chosen."""
    aims = state.mechs[plan.target].aims()
    if plan.aimed:
        forecasts = {aim: forecast(state, plan, aim) for aim in aims}
    else:
        forecasts = dict.fromkeys(aims, forecast(state, plan, None))
    return max(aims, key=lambda aim: forecasts[aim].wrecks(aim)), forecasts


def wear_meaning(state: State, target: Mech, slot: Slot, lost: tuple[Fraction, ...]) -> tuple[Fraction, str]:
    """The chance that the part's top die drops, and what the smallest such drop would do."""
    chain, part = target.chain(slot), target.loadout.parts[slot]
    tops = (after_losing(chain, dice, soak_order=state.ruleset.soak_order).top for dice in range(len(chain)))
    needed, top = next(((dice, top) for dice, top in enumerate(tops) if top < chain.top), (0, 0))
    if not top:
        return Fraction(0), ""
    chance = sum(lost[needed:], Fraction(0))
    if part.kind == "mobility":
        pace = state.ruleset.faces_per_move
        return chance, f"d{top}: moves {top // pace}, was {chain.top // pace}"
    if part.kind == "weapon":
        now, before = (percent(roll_chances(die, False, 0, 0, False).hit) for die in (top, chain.top))
        return chance, f"d{top}: hits {now}, was {before}"
    deed = {"shield": "blocks", "sensor": "helps", "core": "checks"}[part.kind]
    return chance, f"d{top}: {deed} worse"


def wreck_meaning(target: Mech, slot: Slot) -> str:
    kind = target.loadout.parts[slot].kind
    if kind == "core":
        return "mech is out"
    others = [other for other in target.loadout.mobility if other != slot and target.chain(other)]
    if kind == "mobility" and not others:
        return "crawls, exposed"
    if not target.status.breached:
        return "opens the core"
    return "no guard" if kind == "shield" else "one action fewer"
