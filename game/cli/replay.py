"""`dicemech replay`: watch a battle, check it, or print its log."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import IdleRulesOption, IdleSetOption, JsonOption, check_idle_rules
from .output import print_json, say, warn
from .play import run_window

if TYPE_CHECKING:
    from dicemech.game.battle.record import Record
    from dicemech.game.narration import Line

INDENTS = {"round": 0, "turn": 2, "action": 4, "major": 4, "result": 6, "detail": 6}


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save or a replay.")],
    verify: Annotated[bool, typer.Option("--verify", help="Play it again, and check every roll.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Print its log.")] = False,
    rules: IdleRulesOption = None,
    overrides: IdleSetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch a battle, re-run and check it, or print its log."""
    check_idle_rules(rules, overrides, "a save holds its own rules")
    if not (verify or text or as_json):
        _watch(file)
        return
    from dicemech.game.content.saves import load_save
    from dicemech.game.narration import Narrator

    record = load_save(file).record
    lines = (
        Narrator(record.setup).tell(event for step in record.steps for event in step.events) if text else []
    )
    if as_json:
        print_json(_facts(record) | ({"log": [asdict(line) for line in lines]} if text else {}))
        return
    _print_log(lines)
    if verify:
        say(_verdict(record))


def _watch(file: Path) -> None:
    from dicemech.game.ui.routes import Replay, Title
    from dicemech.game.ui.scenes.launch import open_save

    run_window(Title(), Replay(open_save(file, warn)))


def _print_log(lines: list["Line"]) -> None:
    for number, line in enumerate(lines):
        if line.weight == "round" and number:
            say()
        say(" " * INDENTS[line.weight] + line.text)


def _unchecked_steps(record: "Record") -> int:
    from dicemech.game.battle.replay import handover

    start = handover(record)
    return start.steps if start else 0


def _facts(record: "Record") -> dict[str, object]:
    from dicemech.game.battle.record import digest

    turn = record.snapshot.turn
    unchecked = _unchecked_steps(record)
    return {
        "verified": not unchecked,
        "steps": len(record.steps),
        "steps_verified": len(record.steps) - unchecked,
        "seed": record.seed,
        "map": record.setup.board.name,
        "sides": [side.name for side in record.setup.sides],
        "rounds": turn.round,
        "winner": turn.outcome and turn.outcome.winner,
        "ending": turn.outcome and turn.outcome.ending,
        "digest": digest(record.snapshot),
    }


def _verdict(record: "Record") -> str:
    from dicemech.game.narration import Names, count

    turn = record.snapshot.turn
    result = (
        Names(record.setup).outcome(turn.outcome) if turn.outcome else f"Unfinished, in round {turn.round}."
    )
    steps, unchecked = len(record.steps), _unchecked_steps(record)
    if not unchecked:
        return (
            f"Verified: playing {count(steps, 'step')} again gives the same dice and the same state. {result}"
        )
    return (
        f"Only {steps - unchecked} of {count(steps, 'step')} could be verified: the first {unchecked} were "
        f"played under older mechanics, and are read as stored. {result}"
    )
