"""`dicemech replay`: watch a battle, check it, or print its log."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dicemech.game.errors import InputError

from .options import IdleRulesOption, IdleSetOption, JsonOption, check_idle_rules
from .output import print_json, print_table, say, warn
from .play import run_window

if TYPE_CHECKING:
    from dicemech.game.battle.mech import Mech
    from dicemech.game.battle.record import Record
    from dicemech.game.battle.setup import Setup
    from dicemech.game.content.saves import Save, Verification
    from dicemech.game.narration import Line

INDENTS = {"round": 0, "turn": 2, "action": 4, "major": 4, "result": 6, "detail": 6}
OFF_THE_BOARD = {"reserve": "in reserve", "escaped": "escaped"}


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save or a replay.")],
    verify: Annotated[bool, typer.Option("--verify", help="Play it again, and check every roll.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Print its log.")] = False,
    step: Annotated[
        int | None, typer.Option("--step", metavar="N", help="Show it as it stood after N steps.")
    ] = None,
    rules: IdleRulesOption = None,
    overrides: IdleSetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch a battle, re-run and check it, or print its log."""
    check_idle_rules(rules, overrides, "a save holds its own rules")
    if not (verify or text or as_json):
        _watch(file, step)
        return
    from dicemech.game.content.saves import load_save, verify_save
    from dicemech.game.narration import Narrator

    save = load_save(file)
    record = _until(save.record, step, file)
    # Looking at a step needs no rule, so it works for a battle of any age.
    checked = verify_save(save, file) if verify or (as_json and step is None) else None
    events = [event for each in record.steps[:step] for event in each.events]
    lines = Narrator(record.setup).tell(events) if text else []
    if as_json:
        position = {} if step is None else {"step": step, "mechs": _mechs(record)}
        print_json(
            _facts(save, checked) | position | ({"log": [asdict(line) for line in lines]} if text else {})
        )
        return
    if text:
        _print_briefing(record.setup)
    _print_log(lines)
    if step is not None:
        _print_mechs(record)
    if checked:
        say(_verdict(save.record, checked))


def _until(record: "Record", step: int | None, file: Path) -> "Record":
    if step is None:
        return record
    if not 0 <= step <= len(record.steps):
        raise InputError(f"--step is from 0 to {len(record.steps)} for {file}, not {step}")
    # The first step only rolls for initiative, so every mech stands as it did before it.
    return record.until(max(step, 1))


def _watch(file: Path, step: int | None) -> None:
    from dicemech.game.ui.opening_saves import open_save
    from dicemech.game.ui.routes import Replay, Title

    save = open_save(file, warn)
    run_window(Title(), Replay(save, len(_until(save.record, step or 0, file).steps)))


def _where(mech: "Mech") -> str:
    status = mech.status
    return "reserve" if status.arrives else "escaped" if status.escaped else "out" if status.out else "board"


def _mechs(record: "Record") -> list[dict[str, Any]]:
    from dicemech.game.battle.state import State

    return [
        {
            "id": mech.id,
            "cell": record.setup.board.xy(mech.cell),
            "out": mech.status.out,
            "chains": {
                slot: part.chain.dice for slot, part in mech.parts.items() if mech.design.parts[slot].chain
            },
        }
        | ({"where": _where(mech), "structure": mech.design.is_structure} if record.setup.scenario else {})
        for mech in State(record.setup, record.snapshot).by_id.values()
    ]


def _print_mechs(record: "Record") -> None:
    from dicemech.game.narration import Names

    names = Names(record.setup)
    rows = []
    for mech in _mechs(record):
        away = OFF_THE_BOARD.get(mech.get("where", ""))
        dice = "out" if mech["out"] and not away else sum(map(len, mech["chains"].values()))
        rows.append((names.mech(mech["id"]), away or "{}, {}".format(*mech["cell"]), dice))
    say()
    print_table(("Mech", "Cell", "Dice"), rows)


def _print_briefing(setup: "Setup") -> None:
    from dicemech.game.narration import Names
    from dicemech.game.narration.objectives import needs

    if scenario := setup.scenario:
        say(f"{scenario.name}. {scenario.briefing}".strip())
        for team in dict.fromkeys(setup.teams):
            say(f"  {Names(setup).team(team)}: {'. Or: '.join(needs(setup, team))}.")
        say()


def _print_log(lines: list["Line"]) -> None:
    for number, line in enumerate(lines):
        if line.weight == "round" and number:
            say()
        say(" " * INDENTS[line.weight] + line.text)


def _facts(save: "Save", checked: "Verification | None") -> dict[str, object]:
    record = save.record
    turn = record.snapshot.turn
    return {
        "verified": checked is not None and not checked.difference,
        "steps": len(record.steps),
        "steps_verified": checked.steps if checked else 0,
        "seed": record.seed,
        "map": record.setup.board.name,
        "scenario": record.setup.scenario and record.setup.scenario.name,
        "sides": [side.name for side in record.setup.sides],
        "teams": record.setup.teams,
        "rounds": turn.round,
        "winner": turn.outcome and turn.outcome.winner,
        "ending": turn.outcome and turn.outcome.ending,
        "digest": save.digest,
    }


def _verdict(record: "Record", checked: "Verification") -> str:
    from dicemech.game.narration import Names, count

    turn = record.snapshot.turn
    result = (
        Names(record.setup).outcome(turn.outcome) if turn.outcome else f"Unfinished, in round {turn.round}."
    )
    steps = count(len(record.steps), "step")
    if not checked.difference:
        return f"Verified: playing {steps} again gives the same dice and the same state. {result}"
    return (
        f"Only {checked.steps} of {steps} could be verified: the save is sound, but was played under other "
        f"rules ({checked.difference}). It is read as stored. {result}"
    )
