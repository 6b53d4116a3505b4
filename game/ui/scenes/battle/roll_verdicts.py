"""What the tray says of a check, and why, when its faces alone would mislead."""

from dicemech.game.ui.palette import ACCENT, DANGER, GOOD
from dicemech.rules import Roll

from .playback import DiceGroup


def judge_roll(group: DiceGroup, roll: Roll) -> None:
    counted = roll.total - sum(roll.pushes)
    for place, die in enumerate(group.dice[: len(roll.faces)]):
        kept = roll.critical or place == roll.faces.index(counted)
        die.state = "critical" if roll.critical_success else "normal" if kept else "dimmed"
    if roll.pushes:
        group.note = " + ".join(map(str, (counted, *roll.pushes)))
    if roll.critical:
        group.judge(*(("Critical!", ACCENT) if roll.success else ("Fumble!", DANGER)))
    else:
        verdict, colour = ("success", GOOD) if roll.success else ("fails", DANGER)
        group.judge(f"{roll.total}: {verdict}", colour)


def why_surprising(roll: Roll) -> str:
    pair, best = len(roll.faces) > 1, max(roll.faces)
    if roll.critical_success:
        return "A double of 4 or more is critical." if pair else "The die's highest face is critical."
    if roll.critical:
        return "Two 1s are a fumble." if pair else "A 1 is a fumble, which exposes the mech."
    if roll.total - sum(roll.pushes) < best:
        return f"A 1 spoils the pair, so the {best} does not count."
    return ""
