"""The questions that a player asks of the board: what can I hit, who can hit me, and what would it do?"""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from dicemech.game.battle.board import Board, Cell
from dicemech.game.battle.forecast import Forecast, forecast, plan_chances, roll_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan, Contest
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems import movement, targeting
from dicemech.game.narration import Names, count, percent, sentence, step_words
from dicemech.game.narration.vocabulary import effect_name
from dicemech.rules import Roll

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
        best_plan(state, mech, weapon.slot, target, origin)
        for weapon in targeting.ready_weapons(mech)
        if targeting.can_strike(state, mech, weapon.slot, origin, target)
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

    enemies = [enemy for enemy in state.enemies[mech.side] if not enemy.loadout.is_structure]
    now = [enemy for enemy in enemies if strikes(enemy, [enemy.cell])]
    later = [
        enemy for enemy in enemies if enemy not in now and strikes(enemy, destinations(state, enemy) - {at})
    ]
    return now, later


def field_of_fire(state: State, mech: Mech, slots: Iterable[Slot], origins: Iterable[Cell]) -> set[Cell]:
    """The cells that any of these weapons could attack from any of the origins."""
    board, terrain, loadout = state.board, state.ground.terrain, mech.loadout
    # Of the weapons that fire through the same things, only the longest needs working out.
    longest = {
        (targeting.sight_of(state, mech.weapon(slot)), slot if slot in loadout.chargers else None): slot
        for slot in sorted(slots, key=lambda slot: loadout.weapons[slot].reach)
    }
    cells: set[Cell] = set()
    for origin in origins:
        for (sight, charger), slot in longest.items():
            sightlines = sight.lines(origin)
            cells.update(
                cell
                for cell in board.within(origin, min(loadout.weapons[slot].reach, FARTHEST_SHOWN))
                if cell not in cells
                and terrain[cell] != "wall"
                and sightlines[cell] > 0
                and (not charger or targeting.charge_path(state, mech, mech.weapon(slot), origin, cell))
            )
    return cells


def jam_field(state: State, mech: Mech) -> frozenset[Cell]:
    """The cells in which it could jam an enemy."""
    near = state.board.within(mech.cell, state.ruleset.jam_range or FARTHEST_SHOWN)
    sightlines = state.ground.sightlines(mech.cell)
    return frozenset(cell for cell in near if state.terrain(cell) != "wall" and sightlines[cell] > 0)


def cells_between(board: Board, start: Cell, end: Cell) -> list[Cell]:
    """Those that a straight line from one to the other lies over."""
    (x, y), (to_x, to_y) = board.xy(start), board.xy(end)
    steps = max(abs(to_x - x), abs(to_y - y))
    shares = (step / steps for step in range(1, steps))
    return [board.cell(round(x + (to_x - x) * share), round(y + (to_y - y) * share)) for share in shares]


def cells_beyond(board: Board, start: Cell, end: Cell) -> list[Cell]:
    """The next cells past the end, into which a mech there might be driven."""
    far = board.distance(start, end)
    return [cell for cell in board.within(end, 1) if board.distance(start, cell) > far]


class Term(NamedTuple):
    """A step of an attack: its dice, and why they are what they are."""

    icon: str
    dice: str
    why: str


def attack_terms(state: State, plan: AttackPlan, names: Names) -> list[Term]:
    """The roll to hit, any contest, and the damage."""
    terms = [roll_term(state, plan)]
    if lost := wear_words(state, plan):
        terms.insert(0, Term("warning", "Worn", lost))
    if plan.contest:
        terms.append(contest_term(plan, plan.contest, names))
    dice = damage_dice(state, plan, plan.chain.top)
    causes = damage_causes(plan, state.by_id[plan.attacker].loadout.weapons[plan.slot])
    return [*terms, Term("attack", f"Damage {dice}" if dice else "No damage", causes)]


def wear_words(state: State, plan: AttackPlan) -> str:
    """What the weapon has lost, if its top die has shrunk."""
    built, top = state.by_id[plan.attacker].loadout.parts[plan.slot].chain.top, plan.chain.top
    if top == built:
        return ""
    now, before = (percent(roll_chances(die, False, 0, 0, False).hit) for die in (top, built))
    return f"d{top}, was d{built}: hits {now}, was {before}"


def roll_notes(state: State, plan: AttackPlan) -> list[str]:
    lost, why = wear_words(state, plan), roll_term(state, plan).why
    return [f"Worn to {lost}."] * bool(lost) + ([sentence(why)] if why else [])


def roll_term(state: State, plan: AttackPlan) -> Term:
    icon = "advantage" if plan.die > plan.chain.top else "impairment" if plan.die < plan.chain.top else "die"
    roll = f"Roll d{plan.die}" + (
        " twice" if plan.item else f" and d{plan.helper.chain.top}" if plan.helper else ""
    )
    why = step_words(plan.advantages, plan.impairments)
    if any(cause.kind in ("too_far", "too_close") for cause in plan.impairments):
        attacker = state.by_id[plan.attacker]
        distance = state.board.distance(attacker.cell, state.by_id[plan.target].cell)
        why += f". Range {distance}, best at {band_words(attacker.loadout.weapons[plan.slot])}"
    return Term(icon, roll, why)


def band_words(weapon: Part) -> str:
    return "-".join(map(str, sorted(set(weapon.band))))


def contest_term(plan: AttackPlan, contest: Contest, names: Names) -> Term:
    why = [f"by {names.short(contest.mech)}"] if contest.mech != plan.target else []
    why += [f"step up: {contest.ability}"] if contest.ability else []
    icon = "guarded" if contest.kind == "block" else "dash"
    return Term(icon, f"{contest.kind.title()} d{contest.die}", ", ".join(why))


def damage_dice(
    state: State,
    plan: AttackPlan,
    die: int,
    critical: bool = False,
    roll: Roll | None = None,
    more_pushes: int = 0,
) -> str:
    """What a hit would roll, such as "2d8+3", or nothing if it would do no harm."""
    if plan.aimed:
        bonus = plan.flat_damage(roll, more_pushes) if roll else plan.bonus
        return f"{plan.damage_dice(critical, roll)}d{die}" + (f"+{bonus}" if bonus else "")
    harm = unaimed_damage(state, plan, die, "critical" if critical else "hit")
    return f"{harm.count}d{harm.die}" if harm else ""


def damage_causes(plan: AttackPlan, weapon: Part) -> str:
    floor = " (1 is always rolled)" * (plan.cover_dice >= plan.weapon_dice + plan.exposed_dice)
    changes = (
        (plan.exposed_dice, f"exposed: +{count(plan.exposed_dice, 'die', 'dice')}"),
        (plan.cover_dice, f"cover: -{count(plan.cover_dice, 'die', 'dice')}{floor}"),
        (plan.bonus, "overdrive"),
        *((not effect.aimed, effect_name(effect).lower()) for effect in weapon.effects),
    )
    return ", ".join(words for applies, words in changes if applies)


def best_aim(state: State, plan: AttackPlan) -> tuple[Slot, dict[Slot, Forecast]]:
    """The best chance of a wreck or a kill, or else of losing most of a part, and each part's forecast."""
    aims = state.mechs[plan.target].aims()
    if plan.aimed:
        forecasts = {aim: forecast(state, plan, aim) for aim in aims}
    else:
        forecasts = dict.fromkeys(aims, forecast(state, plan, None))

    def promise(aim: Slot) -> tuple[Fraction, Fraction]:
        lost = forecasts[aim].lost.get(aim, ())
        share = sum((chance * dice / (len(lost) - 1) for dice, chance in enumerate(lost)), Fraction(0))
        return forecasts[aim].wrecks(aim) + 2 * forecasts[aim].wrecks("core"), share

    return max(aims, key=promise), forecasts
