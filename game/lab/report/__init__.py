"""The files that a finished run leaves in its folder: the summary, notable replays and the report."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from dicemech.game.content.saves import write_save
from dicemech.game.errors import InputError
from dicemech.game.storage import write_atomically

from ..against_field import AgainstField
from ..findings import Findings
from ..free_for_all import FreeForAll
from ..plan import Plan
from ..plan_file import read_plan
from ..replays import checked_replay, holds
from ..sim import Summary
from ..tally import Tally, pooled
from ..workers import Workers
from .excel import write_figures, write_for_excel
from .heat import Backdrop
from .page import render

_ERROR_REPLAYS = 3


def publish(
    path: Path,
    plan: Plan,
    tallies: Sequence[Tally],
    findings: Findings,
    changes: Sequence[str],
    backdrop: Backdrop,
    workers: Workers,
    warn: Callable[[str], None],
) -> None:
    """`changes` are the user's `--set` values, for the report's heading."""
    total = pooled(tallies)
    notable = (
        dict(findings.notable) if isinstance(findings, Summary | FreeForAll) else total.notable(upset=False)
    )
    notable |= {f"error-{failure.game}": failure.game for failure in total.failures[:_ERROR_REPLAYS]}
    stored = read_plan(path)
    try:
        write_atomically(path / "summary.json", msgspec.json.format(msgspec.json.encode(findings)) + b"\n")
        write_for_excel(path)
        if isinstance(findings, Summary | FreeForAll | AgainstField):
            write_figures(path, findings.figures)
        for name, game in notable.items():
            try:
                save = checked_replay(path, stored, game, workers, total.faults.get(game)).save
                if not holds(file := path / "replays" / f"{name}.json", save):
                    write_save(file, save)
            except InputError as error:
                warn(f"there is no {name} replay: {error}")
        page = render(plan, tallies, findings, notable, changes, backdrop)
        write_atomically(path / "report.html", page.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
