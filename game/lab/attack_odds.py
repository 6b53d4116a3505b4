"""The exact odds of one weapon against one part, from the engine's own forecast on a bare board."""

from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from dicemech.game.battle.board import Board, Spawn, Terrain
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.forecast import Chances, forecast
from dicemech.game.battle.loadout import Loadout
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Design, Part, Pilot, Slot, Squad
from dicemech.game.battle.systems.targeting import plan_attack
from dicemech.game.errors import InputError
from dicemech.rules import Chain, stepped

_ROOM = 22  # cells behind each mech, so that the longest knockback meets no edge
# It can soak what another part passes on, and does nothing else.
_FILLER = Part("Filler", "sensor", Chain([8, 8]))


@dataclass(frozen=True, kw_only=True)
class Terms:
    mobility: Part  # the target's, unless that is what is attacked
    shield: Part | None = None
    distance: int | None = None  # by default, the near end of the weapon's band
    cover: bool = False
    exposed: bool = False
    advantage: bool = False
    impaired: bool = False
    item: bool = False


@dataclass(frozen=True)
class AttackOdds:
    plan: AttackPlan
    distance: int
    chances: Chances
    lost: tuple[Fraction, ...]  # entry k is the chance that the part loses k dice, misses included


def attack_odds(ruleset: Ruleset, weapon: Part, part: Part, terms: Terms) -> AttackOdds:
    """With no push and no pilot's abilities. Raises InputError."""
    bare = Design("Mech", replace(_FILLER, kind="core"), _FILLER, _FILLER, terms.mobility, Pilot("Pilot"))
    slot: Slot = "core" if weapon.kind == "core" else "right_arm"
    attacker = replace(bare, **{slot: weapon})
    as_weapon = Loadout(attacker, ruleset).weapons.get(slot)
    if as_weapon is None:
        raise InputError(f"{weapon.name} is a {weapon.kind} part that cannot attack")
    distance = terms.distance or as_weapon.band[0]
    if distance > as_weapon.reach:
        raise InputError(f"--range: {weapon.name} has a reach of {as_weapon.reach}, not {distance}")
    aim: Slot = "core" if part.kind == "core" else "mobility" if part.kind == "mobility" else "right_arm"
    target = replace(bare, **{"left_arm": terms.shield or _FILLER, aim: part})

    terrain: list[Terrain] = ["open"] * (2 * _ROOM + distance)
    terrain[_ROOM + distance] = "cover" if terms.cover else "open"
    board = Board("", len(terrain), 1, tuple(terrain), (Spawn(1, (_ROOM,)), Spawn(2, (_ROOM + distance,))))
    sides = Side("A", Squad("A", (attacker,))), Side("B", Squad("B", (target,)))
    state = Battle(Setup(ruleset, board, sides)).state
    plan = plan_attack(state, state.by_id[1], slot, state.by_id[2])
    plan = replace(
        plan,
        die=stepped(
            plan.chain.top, advantage=terms.advantage, impaired=terms.impaired or bool(plan.impairments)
        ),
        item="item" if terms.item else None,
        exposed_dice=ruleset.exposed_dice * (terms.exposed and plan.aimed),
    )
    found = forecast(state, plan, aim if plan.aimed else None)
    unharmed = (Fraction(1), *[Fraction(0)] * len(part.chain))
    return AttackOdds(plan, distance, found.chances, found.lost.get(aim, unharmed))
