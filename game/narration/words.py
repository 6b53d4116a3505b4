"""Words for the engine's terms, and one-line descriptions of what mechs are built from."""

from collections.abc import Sequence

from dicemech.game.battle.actions import Refusal
from dicemech.game.battle.board import Terrain
from dicemech.game.battle.plan import Cause
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Ability, Item, Part, Slot, StatName, Tag

from .grammar import count, listed
from .vocabulary import describe_effect

SLOT_NAMES: dict[Slot, str] = {
    "core": "Core",
    "left_arm": "Left arm",
    "right_arm": "Right arm",
    "mobility": "Mobility",
    "extra_1": "Extra 1",
    "extra_2": "Extra 2",
    "extra_3": "Extra 3",
    "extra_4": "Extra 4",
}
STAT_NAMES: dict[StatName, str] = {"str": "STR", "dex": "DEX", "wil": "WIL"}
STUNT_NAMES: dict[StatName, str] = {"str": "Overdrive", "dex": "Dash", "wil": "Jam"}
TERRAIN_NAMES: dict[Terrain, str] = {
    "open": "Open ground",
    "rough": "Rough ground",
    "cover": "Cover",
    "wall": "Wall",
    "water": "Water",
    "high": "High ground",
    "hazard": "Hazard",
}

REFUSALS: dict[Refusal, str] = {
    "battle_over": "The battle is over.",
    "push_pending": "First choose: push the roll, or let it stand.",
    "no_push_pending": "There is no roll to push.",
    "choice_pending": "First answer the question.",
    "no_choice_pending": "There is no question to answer.",
    "not_activated": "Choose a mech first.",
    "still_activating": "Finish this mech's activation first.",
    "already_activated": "This mech has already gone this round.",
    "no_such_mech": "There is no such mech.",
    "no_such_part": "This mech has no such part.",
    "mech_out": "That mech is out of the fight.",
    "not_yours": "That mech is not yours.",
    "not_an_enemy": "That mech is on your side.",
    "wrong_part": "This part cannot do that.",
    "part_wrecked": "This part is wrecked.",
    "part_acted": "This part has already acted.",
    "already_moved": "This mech has already moved.",
    "no_dash": "It takes a Dash stunt to move again.",
    "unreachable": "This mech cannot get there.",
    "no_ammunition": "Out of ammunition.",
    "still_armed": "A mech rams only when it has no weapon left.",
    "always_guards": "A shield guards its neighbours without being told to.",
    "out_of_range": "Out of range.",
    "out_of_sight": "A wall or smoke blocks the line of sight.",
    "no_charge": "It cannot charge that far, or the way is blocked.",
    "not_breached": "Wreck another part first: that opens the core.",
    "aim_wrecked": "That part is already wrecked.",
    "needs_aim": "Choose a part to aim at.",
    "blast_has_no_aim": "A blast hits the whole mech, and aims at no part.",
    "no_item": "No item fits this roll.",
    "no_help": "No ally is spotting this target.",
    "not_adjacent": "It must be in the next cell.",
    "no_kit": "This mech has no repair kit left.",
    "undamaged": "That part has lost no dice.",
    "dazed": "The pilot is dazed.",
    "no_pilots": "These rules have no pilot stunts.",
    "takes_no_target": "This stunt takes no target.",
    "not_an_action": "That is not something a mech can do.",
}

# A name, and what it means.
STATUSES: dict[str, tuple[str, str]] = {
    "out": ("Out", "No longer in the fight. Its wreck is cover."),
    "activated": ("Done", "Has gone this round."),
    "breached": ("Breached", "A part is wrecked, so its core can be aimed at."),
    "exposed": ("Exposed", "Takes extra damage until its next activation, or for good if it cannot walk."),
    "spotted": ("Spotted", "Indirect weapons need no sight of it."),
    "uncovered": ("Cover stripped", "It is spotted so well that its cover does nothing."),
    "guarded": ("Guarded", "A shield rolls against attacks on it."),
    "covered": ("In cover", "Shots at it do less damage, and it may dodge them."),
    "attack_jammed": ("Jammed", "Its next attack rolls a smaller die."),
    "activation_jammed": ("Jammed", "Every roll of its next activation uses a smaller die."),
    "dazed": ("Dazed", "No pushes, no abilities, and no core action but the ram."),
    "holding": ("Holding a shot", "Fires at the first enemy that it sees move within its best range."),
    "in_smoke": ("In smoke", "Sees and is seen only from the next cell."),
    "overdrive": ("Overdrive", "Its next aimed hit in this activation does extra damage."),
    "dash": ("Dash", "May move a second time in this activation."),
}

_ROLLS: dict[Tag, str] = {
    "ram": "rams",
    "blast": "blasts",
    "melee": "melee attacks",
    "shot": "shots",
    "dodge": "dodges",
    "block": "shield blocks",
    "hazard": "hazard checks",
    "repair": "repairs",
    "initiative": "initiative",
    "attack": "attacks",
}
_CONDITIONS: dict[Tag, str] = {
    "close": "from too close",
    "far": "from too far",
    "moved": "after moving",
    "still": "before moving",
    "in_zone": "from the zone",
    "high_ground": "from high ground",
    "breached": "while breached",
    "target_covered": "on a target in cover",
    "target_breached": "on a breached target",
}
TAGS = _ROLLS | _CONDITIONS

_CAUSES = {"high_ground": "high ground", "too_close": "too close", "too_far": "too far", "jammed": "jammed"}
_GAITS = {"legs": "Walks", "treads": "Drives", "wings": "Flies"}


def cause_words(cause: Cause) -> str:
    return cause.name if cause.kind == "ability" else _CAUSES[cause.kind]


def step_words(advantages: Sequence[Cause], impairments: Sequence[Cause]) -> str:
    """Why a die is stepped, or nothing if it is not."""
    # Not "and", which some abilities have in their names.
    up, down = (" + ".join(map(cause_words, causes)) for causes in (advantages, impairments))
    if advantages and impairments:
        return f"a step up ({up}) and a step down ({down}) cancel out"
    if advantages:
        return f"step up: {up}"
    return f"step down: {down}" if impairments else ""


def describe(piece: Part | Ability | Item, ruleset: Ruleset, top: int = 0) -> str:
    """What it does, in one line. `top` is the top die of a part that may be worn."""
    effects = [each for each in piece.effects if ruleset.weapon_effects or not each.measure]
    if isinstance(piece, Part):
        return _describe_part(
            piece, ruleset, [describe_effect(each, ruleset, piece.chain.top, top) for each in effects]
        )
    roll = next((words for tag, words in _ROLLS.items() if tag in piece.fits), _ROLLS["attack"])
    conditions = [words for tag, words in _CONDITIONS.items() if tag in piece.fits]
    fitting = f"{roll} {listed(conditions)}" if conditions else roll
    gain = f"A larger die for {fitting}." if isinstance(piece, Ability) else f"Rolls twice for {fitting}."
    return " ".join([gain, *(describe_effect(each, ruleset) for each in effects)])


def _describe_part(part: Part, ruleset: Ruleset, effects: list[str]) -> str:
    match part.kind:
        case "core":
            kit = f"Repair kit d{part.usage}." if part.usage else "No repair kit."
            return f"Carries {count(len(part.chain), 'item')}. {kit}" if ruleset.items else kit
        case "mobility":
            cells = count(part.chain.top // ruleset.faces_per_move, "cell")
            return f"{_GAITS[part.gait]} {cells}{' over anything' if part.gait == 'wings' else ''}."
        case "shield":
            bash = [
                f"Strikes the next cell with {count(part.damage, 'damage die', 'damage dice')}.",
                *effects,
            ]
            return " ".join(["Blocks attacks on this mech or a neighbour.", *(bash if effects else ())])
        case "sensor":
            return "Spots an enemy and strips its cover."
    return _describe_weapon(part, effects)


def _describe_weapon(weapon: Part, effects: list[str]) -> str:
    nearest, farthest = weapon.band
    band = str(nearest) if nearest == farthest else f"{nearest}-{farthest}"
    reach = f" (at most {weapon.reach})" if weapon.reach > farthest else ""
    facts = [f"{'Melee, range' if weapon.melee else 'Range'} {band}{reach}."]
    if weapon.aimed:
        facts.append(f"Rolls {count(weapon.damage, 'damage die', 'damage dice')}.")
    facts += effects
    if weapon.indirect:
        facts.append("Indirect.")
    if weapon.usage:
        facts.append(f"Ammo d{weapon.usage}.")
    return " ".join(facts)


def describe_spot(ruleset: Ruleset, strips_cover: bool) -> str:
    effects = ["gets nothing from cover"] * strips_cover + ["can be hit over walls by indirect weapons"]
    words = f"Until this mech next activates, an enemy in sight {listed(effects)}."
    if ruleset.help:
        words += " Allies may roll this part's die as help against it."
    return words if strips_cover else f"{words} Only a sensor's spot strips cover."


def describe_stunt(stat: StatName, ruleset: Ruleset) -> str:
    """What a success gives, and what a setback does."""
    if stat == "str":
        return f"Adds the face to the next aimed hit's damage. A setback adds {ruleset.overdrive_setback}."
    if stat == "dex":
        share = "half the face" if ruleset.faces_per_dash == 2 else f"the face / {ruleset.faces_per_dash}"
        return f"A second move of {share}. A setback gives {count(ruleset.dash_setback, 'movement point')}."
    within = f" within {count(ruleset.jam_range, 'cell')}" * bool(ruleset.jam_range)
    exposes = f", and on {ruleset.jam_exposes_on}+ is exposed" * bool(ruleset.jam_exposes_on)
    return (
        f"An enemy in sight{within} rolls smaller dice in its next activation{exposes}. "
        "A setback spoils only its next attack."
    )


def describe_terrain(terrain: Terrain, ruleset: Ruleset) -> str:
    if terrain == "wall":
        return "Blocks movement and sight."
    legs, treads = getattr(ruleset.legs, terrain), getattr(ruleset.treads, terrain)
    if legs == treads:
        cost = f"Costs {legs} to {'climb' if terrain == 'high' else 'enter'}." if legs else "No way in."
    else:
        cost = " ".join(
            f"Costs {gait} {points}." if points else f"{gait.title()} cannot enter."
            for gait, points in (("legs", legs), ("treads", treads))
        )
    lost = count(ruleset.cover_dice, "damage die", "damage dice")
    effects = {
        "cover": f" Shots at a mech here lose {lost}, and can be dodged.",
        "high": " Shots at lower ground roll a larger die.",
        "hazard": f" Roll mobility as you enter: a failure is a d{ruleset.hazard_die} blast.",
    }
    return cost + effects.get(terrain, "")
