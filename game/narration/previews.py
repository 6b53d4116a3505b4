"""Words for what has yet to happen: the consequences of an attack, and the question that a rule asks."""

from collections import Counter
from collections.abc import Sequence

from dicemech.game.battle.actions import Action, Choose
from dicemech.game.battle.agenda import Decision, Task
from dicemech.game.battle.events import Lingering
from dicemech.game.battle.impact import AttackResult
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.consequences import (
    BeginEffect,
    Break,
    ChangeGround,
    Displace,
    HarmEveryPart,
    HarmPart,
    HazardCheck,
    Linger,
)
from dicemech.game.battle.tagged import tag_of

from .grammar import count, listed, sentence
from .log import OBSTACLES
from .names import Names
from .vocabulary import EFFECTS, power_words
from .words import TERRAIN_NAMES

_RESULTS: dict[AttackResult, str] = {
    "hit": "a plain hit",
    "critical": "a critical hit",
    "miss": "a miss",
    "stopped": "a block or a dodge",
}

CRACKED_WALL = "Cracked wall. Blocks movement and sight until it is demolished, or a mech is thrown into it."


def lingering_words(what: Lingering, rounds: int) -> str:
    """`rounds` are those that are left, counting this one."""
    left = "until this round ends" if rounds == 1 else f"for {rounds} rounds, counting this one"
    return f"On fire {left}." if what == "fire" else f"Smoke {left}: it hides all but the next cell."


def when_words(results: Sequence[AttackResult]) -> str:
    """For what these results bring about. What none does comes before the roll."""
    if not results:
        return "Before the roll"
    if len(results) == len(_RESULTS):
        return "Hit or miss"
    ways = [_RESULTS[result] for result in results]
    if "hit" in results and "critical" in results:
        ways = ["a hit", *(_RESULTS[result] for result in results if result in ("miss", "stopped"))]
    return f"On {' or '.join(ways)}"


def worn_power_words(effect: str, power: int, was: int) -> str:
    """As in "2 cells, was 3"."""
    now = power_words(effect, power).replace("damage ", "") if power else "none"
    return f"{now}, was {was}" if power < was else now


def consequence_words(tasks: Sequence[Task], target: int, state: State, names: Names) -> str:
    """One sentence for one effect's tasks, in which the target is "it", or nothing if none has words."""
    broken = Counter(state.terrain(task.cell) for task in tasks if isinstance(task, Break) and not task.by)
    rubble = [count(broken["wall"], "cracked wall")] * bool(broken["wall"])
    rubble += [f"{count(broken['cover'], 'cell')} of cover"] * bool(broken["cover"])
    # Each verb is said once, with all that it is done to.
    objects: dict[str, list[str]] = {"breaks": rubble} if rubble else {}
    for task in tasks:
        if isinstance(task, HarmPart | HarmEveryPart):
            verb, harmed = _harm(task, target, names)
            objects.setdefault(verb, []).append(harmed)
        elif deed := _deed(task, target, names):
            objects[deed] = []
    deeds = [f"{verb} {listed(things)}" if things else verb for verb, things in objects.items()]
    if isinstance(tasks[0], BeginEffect):
        return f"{EFFECTS[tasks[0].event.effect].name} {listed(deeds) if deeds else 'catches no one else'}."
    return sentence(listed(deeds)) if deeds else ""


def _harm(harm: HarmPart | HarmEveryPart, target: int, names: Names) -> tuple[str, str]:
    """The verb, and its object."""
    verb, mech = f"does {harm.count}d{harm.die} to", harm.mech
    if mech in names.structures:
        return verb, "it" if mech == target else names.mech(mech)
    if isinstance(harm, HarmEveryPart):
        return f"{verb} every part of", "it" if mech == target else names.mech(mech)
    return verb, f"its {names.part(mech, harm.slot)}" if mech == target else names.owned(mech, harm.slot)


def _deed(task: Task, target: int, names: Names) -> str:
    def whom(mech: int) -> str:
        return "it" if mech == target else names.mech(mech)

    match task:
        case Displace(path=path, willing=True):
            return f"rushes you {count(len(path) - 1, 'cell')} in"
        case Linger(what, _, rounds):
            does = "blocks sight in" if what == "smoke" else "makes hazards of"
            return f"{does} the marked cells for {count(rounds, 'round')}"
        case Displace(mech, path, _, obstacle):
            how_far = f" {count(len(path) - 1, 'cell')}" if len(path) > 1 else ""
            return f"moves {whom(mech)}{how_far}" + (f" into {OBSTACLES[obstacle]}" if obstacle else "")
        case Break(by=int()):
            return "breaks the wall"
        case HazardCheck(mech):
            return "forces a hazard check" + ("" if mech == target else f" on {whom(mech)}")
        case ChangeGround(_, terrain):
            return f"turns the marked ground to {TERRAIN_NAMES[terrain].lower()}"
        case Decision():
            return "forces a choice"
    return ""


def question_words(asked: Decision, names: Names) -> str:
    """From the name of its class, such as `BraceOrFall`."""
    mechs = f", for {listed(map(names.mech, asked.mechs()))}" if asked.mechs() else ""
    return f"Choose: {tag_of(asked).replace('_', ' ')}{mechs}."


def option_words(option: Action) -> str:
    name = option.option if isinstance(option, Choose) else tag_of(option)
    return sentence(name.replace("_", " ")).removesuffix(".")
