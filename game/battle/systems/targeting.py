"""Who can be attacked, and on what terms: range bands, sight, cover, shields and help."""

from functools import lru_cache
from itertools import compress
from typing import Literal, NamedTuple

from dicemech.rules import stepped

from ..actions import Aid, Attack, Refusal
from ..board import Cell, Terrain
from ..loadout import Loadout
from ..mech import Mech
from ..plan import AttackPlan, Cause, Contest, Helper
from ..ruleset import Ruleset
from ..sight import Sight
from ..squad import Part, Slot, Tag
from ..state import State
from ..traits import AnyEffect
from .condition import why_idle, why_not_enemy

_HIGH_GROUND, _JAMMED = Cause("high_ground"), Cause("jammed")
_TOO_CLOSE, _TOO_FAR = Cause("too_close"), Cause("too_far")

# What a mech brings to every attack: whether it is breached, jammed and dazed, and the items that it carries.
Shooter = tuple[bool, bool, bool, tuple[int, ...]]
# A contest, after its top die and its die as rolled.
_Rival = tuple[tuple[int, int], Contest | None]
_NO_RIVAL: _Rival = (0, 0), None


class RollTerms(NamedTuple):
    die: int  # as rolled
    advantages: tuple[Cause, ...]
    impairments: tuple[Cause, ...]
    item: str | None  # the name of one that fits
    effects: tuple[AnyEffect, ...]  # of the abilities that fit
    item_effects: tuple[AnyEffect, ...]


def why_unarmed(mech: Mech, slot: Slot) -> Refusal | None:
    """Why a part could not attack even in a fresh activation."""
    if slot in mech.parts_left.armed:
        return None
    if slot not in mech.loadout.weapons:
        return "wrong_part" if slot in mech.parts else "no_such_part"
    if not mech.parts_left.tops[slot]:
        return "part_wrecked"
    return "still_armed" if slot == "core" else "no_ammunition"


def why_out_of_reach(weapon: Part, sightline: int, spotted: bool) -> Refusal | None:
    """`sightline` is the distance, negated if the view is blocked."""
    if abs(sightline) > weapon.reach:
        return "out_of_range"
    return "out_of_sight" if sightline < 0 and not (weapon.indirect and spotted) else None


def sight_of(state: State, mech: Mech, slot: Slot) -> Sight:
    """What a weapon can fire through."""
    breaker = mech.loadout.wall_breakers.get(slot)
    return state.ground.sight_through_cracks if breaker and mech.power(breaker, slot) else state.ground.sight


def charge_path(state: State, mech: Mech, slot: Slot, origin: Cell, at: Cell) -> tuple[Cell, ...]:
    """From `origin` to where the weapon reaches `at`, each step nearer. It is empty if there is no way."""
    board, ground = state.board, state.ground
    steps = board.distance(origin, at) - mech.loadout.parts[slot].reach
    if steps <= 0:
        return (origin,)
    if mech.parts_left.crippled or steps > mech.power(mech.loadout.chargers[slot], slot):
        return ()
    gait, terrain = mech.loadout.parts[mech.parts_left.mobility].gait, ground.terrain
    taken = {other.cell for other in state.fighting if other is not mech}
    paths: dict[Cell, tuple[Cell, ...]] = {origin: (origin,)}
    for _ in range(steps):
        paths = {
            beside: (*path, beside)
            for cell, path in paths.items()
            for beside in board.neighbours(cell)
            if board.distance(beside, at) < board.distance(cell, at)
            and beside not in taken
            and terrain[beside] not in ("wall", "hazard")
            and ground.router.step_cost(gait, terrain[cell], terrain[beside])
        }
    return next((path for cell, path in paths.items() if ground.sees(cell, at)), ())


def why_cannot_reach(
    state: State, mech: Mech, slot: Slot, origin: Cell, target: Mech, at: Cell
) -> Refusal | None:
    sightline = sight_of(state, mech, slot).lines(at)[origin]
    refusal = why_out_of_reach(mech.loadout.weapons[slot], sightline, bool(target.status.spotted_by))
    if not refusal and slot in mech.loadout.chargers and not charge_path(state, mech, slot, origin, at):
        return "no_charge"
    return refusal


def can_strike(
    state: State, mech: Mech, slot: Slot, origin: Cell, target: Mech, at: Cell | None = None
) -> bool:
    """Whether a weapon at `origin` could attack the target, were that at `at`. Turns are ignored."""
    if why_unarmed(mech, slot):
        return False
    return not why_cannot_reach(state, mech, slot, origin, target, target.cell if at is None else at)


def shooter_of(mech: Mech) -> Shooter:
    status = mech.status
    return status.breached, status.attack_jammed or status.activation_jammed, mech.dazed, mech.cockpit.items


@lru_cache(maxsize=16384)
def roll_terms(
    loadout: Loadout,
    slot: Slot,
    top: int,
    shooter: Shooter,
    close: bool,
    far: bool,
    moved: bool,
    in_zone: bool,
    on_high: bool,
    target_ground: Terrain,
    target_breached: bool,
) -> RollTerms:
    weapon = loadout.weapons[slot]
    breached, jammed, dazed, items = shooter
    facts: dict[Tag, bool] = {
        "attack": True,
        "melee": weapon.melee,
        "ram": slot == "core",
        "shot": not weapon.melee,
        "blast": weapon.blast,
        "close": close,
        "far": far,
        "moved": moved,
        "still": not moved,
        "in_zone": in_zone,
        "high_ground": on_high,
        "breached": breached,
        "target_covered": target_ground == "cover",
        "target_breached": target_breached,
    }
    tags = tuple(compress(facts, facts.values()))
    abilities = () if dazed else loadout.abilities_for(tags)
    advantages = tuple([Cause("ability", name) for name in abilities])
    if on_high and target_ground != "high" and not weapon.melee:
        advantages += (_HIGH_GROUND,)
    impairments = tuple(compress((_TOO_CLOSE, _TOO_FAR, _JAMMED), (close, far, jammed)))
    item = loadout.item_for(tags, items)
    die = stepped(top, advantage=bool(advantages), impaired=bool(impairments))
    effects = _added(weapon.effects, loadout.ability_effects(abilities))
    item_effects = _added(weapon.effects + effects, loadout.in_play(item.effects)) if item else ()
    return RollTerms(die, advantages, impairments, item.name if item else None, effects, item_effects)


def _added(present: tuple[AnyEffect, ...], offered: tuple[AnyEffect, ...]) -> tuple[AnyEffect, ...]:
    """An attack has each effect once, and only one that moves its target."""
    added: tuple[AnyEffect, ...] = ()
    for new in offered:
        if not any(
            type(old) is type(new) or (old.moves_target and new.moves_target) for old in present + added
        ):
            added += (new,)
    return added


def _roll_terms_from(state: State, mech: Mech, slot: Slot, target: Mech, origin: Cell) -> RollTerms:
    status = mech.status
    at, terrain = target.cell, state.ground.terrain
    distance = abs(state.ground.sightlines(at)[origin])
    nearest, farthest = mech.loadout.weapons[slot].band
    return roll_terms(
        mech.loadout,
        slot,
        mech.parts_left.tops[slot],
        shooter_of(mech),
        distance < nearest,
        distance > farthest,
        status.moved or status.dashed or origin != mech.cell,
        origin in state.zone,
        terrain[origin] == "high",
        terrain[at],
        target.status.breached,
    )


def strips_cover(state: State, spotter: Slot) -> bool:
    return spotter != "core" or state.ruleset.core_spot_strips_cover


def in_cover(state: State, mech: Mech) -> bool:
    """Whether the mech stands in cover that no spot has stripped."""
    if state.ground.terrain[mech.cell] != "cover":
        return False
    spots = mech.status.spotted_by
    return not (spots and any(strips_cover(state, slot) for _, slot in spots))


def guarded_by(state: State, mech: Mech, slot: Slot) -> Mech:
    """Whom a shield guards: its ally while that one stands beside it, otherwise its own mech."""
    for shield, guarded in mech.status.guarding:
        ally = state.by_id[guarded]
        if shield == slot and not ally.status.out and state.distance(mech, ally) == 1:
            return ally
    return mech


def contest_for(state: State, target: Mech, can_dodge: bool) -> Contest | None:
    """The shield or mobility with the largest top die. On a tie, the better roll, then the dodge."""
    best_rank, best = _NO_RIVAL
    if can_dodge:
        left = target.parts_left
        best_rank, best = _rival(
            left.loadout, target.id, left.mobility, left.tops[left.mobility], target.dazed
        )
    reach = 0 if state.ruleset.guard_action else 1
    for mech, slot in state.shields[target.side]:
        guarded = guarded_by(state, mech, slot) if mech.status.guarding else mech
        if guarded is target or (reach and state.distance(mech, target) <= reach):
            rank, contest = _rival(mech.loadout, mech.id, slot, mech.parts_left.tops[slot], mech.dazed)
            if rank > best_rank:
                best_rank, best = rank, contest
    return best


def own_block(mech: Mech) -> Contest | None:
    """Its best shield, whomever that is turned to."""
    tops = mech.parts_left.tops
    rivals = (_rival(mech.loadout, mech.id, slot, tops[slot], mech.dazed) for slot in mech.loadout.shields)
    return max(rivals, key=lambda rival: rival[0], default=_NO_RIVAL)[1]


@lru_cache(maxsize=4096)
def _rival(loadout: Loadout, mech: int, slot: Slot, top: int, dazed: bool) -> _Rival:
    if not top:
        return _NO_RIVAL
    kind: Literal["block", "dodge"] = "block" if slot in loadout.shields else "dodge"
    abilities = () if dazed else loadout.abilities_for((kind,))
    die = stepped(top, advantage=bool(abilities))
    return (top, die), Contest(kind, mech, slot, die, abilities[0] if abilities else "")


def helper_for(state: State, mech: Mech, target: Mech) -> Helper | None:
    """The best ally that is spotting the target."""
    best = None
    if state.ruleset.help:
        for spotter_id, slot in target.status.spotted_by:
            spotter = state.by_id[spotter_id]
            chain = spotter.parts[slot].chain
            if (
                spotter.team == mech.team
                and spotter is not mech
                and (best is None or chain.top > best.chain.top)
            ):
                best = Helper(spotter_id, slot, chain)
    return best


def aids_for(state: State, mech: Mech, slot: Slot, target: Mech) -> list[Aid | None]:
    aids: list[Aid | None] = [None]
    if mech.cockpit.items and _roll_terms_from(state, mech, slot, target, mech.cell).item:
        aids.append("item")
    if target.status.spotted_by and helper_for(state, mech, target):
        aids.append("help")
    return aids


def damage_terms(ruleset: Ruleset, weapon: Part, exposed: bool, covered: bool) -> tuple[int, int, int]:
    """The weapon's damage dice, those that exposure adds, and those that cover takes away."""
    # An attack with no aim is the same few dice against each part, whatever else is true.
    if not weapon.aimed:
        return ruleset.blast_dice, 0, 0
    return weapon.damage, ruleset.exposed_dice * exposed, ruleset.cover_dice * (covered and not weapon.melee)


def plan_attack(
    state: State, mech: Mech, slot: Slot, target: Mech, aid: Aid | None = None, origin: Cell | None = None
) -> AttackPlan:
    """The terms of an attack from where the mech stands, or as if it had moved to `origin`."""
    if origin is None:
        origin = mech.cell
    ruleset = state.ruleset
    weapon = mech.loadout.weapons[slot]
    die, advantages, impairments, item, effects, item_effects = _roll_terms_from(
        state, mech, slot, target, origin
    )
    covered = in_cover(state, target)
    dice, added, taken = damage_terms(ruleset, weapon, target.exposed, covered)
    aimed = weapon.aimed
    return AttackPlan(
        mech.id,
        slot,
        target.id,
        mech.parts[slot].chain,
        die,
        advantages,
        impairments,
        item=item if aid == "item" else None,
        helper=helper_for(state, mech, target) if aid == "help" else None,
        contest=contest_for(state, target, weapon.melee or covered),
        melee=weapon.melee,
        aimed=aimed,
        weapon_dice=dice,
        exposed_dice=added,
        cover_dice=taken,
        critical_dice=ruleset.critical_dice * aimed,
        glancing_dice=ruleset.glancing_dice * aimed,
        bonus=mech.status.overdrive * aimed,
        effects=effects + item_effects if aid == "item" else effects,
        push_adds_damage=ruleset.push_adds_damage and aimed and slot != "core" and not taken,
    )


def ready_weapons(mech: Mech) -> list[Slot]:
    """The weapons, and the ram, that can still attack in this activation."""
    armed, acted = mech.parts_left.armed, mech.status.acted
    return [slot for slot in armed if slot not in acted] if acted else armed.copy()


def targets(state: State, mech: Mech) -> list[tuple[Slot, Mech]]:
    """Each ready weapon with each enemy that it can attack from here."""
    if mech.loadout.chargers or mech.loadout.wall_breakers:
        return [
            (slot, enemy)
            for slot in ready_weapons(mech)
            for enemy in state.enemies_of[mech.side]
            if not why_cannot_reach(state, mech, slot, mech.cell, enemy, enemy.cell)
        ]
    # The same, and quicker, for weapons that need only range and sight.
    sightlines = state.ground.sightlines(mech.cell)
    longest, weapons = mech.loadout.longest_reach, mech.loadout.weapons
    near = []
    for enemy in state.enemies_of[mech.side]:
        sightline = sightlines[enemy.cell]
        if 0 < sightline <= longest or (enemy.status.spotted_by and -longest <= sightline <= longest):
            near.append((enemy, sightline))
    if not near:
        return []
    return [
        (slot, enemy)
        for slot in mech.parts_left.armed
        if slot not in mech.status.acted
        for enemy, sightline in near
        if 0 < sightline <= weapons[slot].reach
        or (sightline < 0 and not why_out_of_reach(weapons[slot], sightline, bool(enemy.status.spotted_by)))
    ]


def offer(state: State, mech: Mech) -> list[Attack]:
    attacks = []
    for slot, target in targets(state, mech):
        aims = target.aims() if mech.loadout.weapons[slot].aimed else [None]
        attacks += [
            Attack(slot, target.id, aim, aid) for aid in aids_for(state, mech, slot, target) for aim in aims
        ]
    return attacks


def why_not(state: State, mech: Mech, attack: Attack) -> Refusal | None:
    slot = attack.slot
    refusal = why_unarmed(mech, slot) or why_idle(mech, slot) or why_not_enemy(state, mech, attack.target)
    if refusal:
        return refusal
    weapon, target = mech.loadout.weapons[slot], state.by_id[attack.target]
    refusal = why_cannot_reach(state, mech, slot, mech.cell, target, target.cell) or _why_not_aim(
        weapon, target, attack.aim
    )
    if not refusal and attack.aid is not None and attack.aid not in aids_for(state, mech, slot, target):
        return "no_item" if attack.aid == "item" else "no_help"
    return refusal


def _why_not_aim(weapon: Part, target: Mech, aim: Slot | None) -> Refusal | None:
    if not weapon.aimed:
        return None if aim is None else "blast_has_no_aim"
    if aim is None:
        return "needs_aim"
    if aim not in target.parts:
        return "no_such_part"
    if not target.parts[aim].chain.top:
        return "aim_wrecked"
    return "not_breached" if aim == "core" and not target.status.breached else None
