"""Words for what has yet to happen: the consequences of an attack, and the question that a rule asks."""

from collections.abc import Sequence

from dicemech.game.battle.actions import Action, Choose
from dicemech.game.battle.agenda import Decision, Task
from dicemech.game.battle.effect import AttackResult
from dicemech.game.battle.systems.consequences import (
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
from .words import TERRAIN_NAMES

_RESULTS: dict[AttackResult, str] = {
    "hit": "A hit",
    "critical": "A critical hit",
    "miss": "A miss",
    "stopped": "A block or a dodge",
}


def consequence_words(
    result: AttackResult, tasks: Sequence[Task], target: int, names: Names, *, dice: bool = True
) -> str:
    """One sentence, in which the target is "it", or nothing if no task has words."""
    deeds = dict.fromkeys(deed for task in tasks if (deed := _deed(task, target, names, dice)))
    return f"{_RESULTS[result]} {listed(deeds)}." if deeds else ""


def _deed(task: Task, target: int, names: Names, dice: bool) -> str:
    def whom(mech: int) -> str:
        return "it" if mech == target else names.mech(mech)

    def harms(harm: HarmPart | HarmEveryPart, what: str) -> str:
        return f"does {harm.count}d{harm.die} to {what}" if dice else f"harms {what}"

    match task:
        case Displace(path=path, willing=True):
            return f"rushes {count(len(path) - 1, 'cell')}"
        case Break():
            return "breaks what is marked"
        case Linger(what, _, rounds):
            return f"leaves {what} for {count(rounds, 'round')}"
        case Displace(mech, path, _, obstacle):
            how_far = f" {count(len(path) - 1, 'cell')}" if len(path) > 1 else ""
            return f"drives {whom(mech)}{how_far}" + (f" into {OBSTACLES[obstacle]}" if obstacle else "")
        case HarmPart(mech, slot):
            return harms(task, f"its {names.part(mech, slot)}" if mech == target else names.owned(mech, slot))
        case HarmEveryPart(mech):
            return harms(task, f"every part of {whom(mech)}")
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
