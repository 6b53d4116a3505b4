"""The files that a finished run of campaigns leaves in its folder."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from dicemech.game.content.saves import Save, write_save
from dicemech.game.storage import open_atomically, write_atomically

from . import wording
from .campaign_findings import FIRST_WINNER_TARGET, CampaignFindings, refit_rows
from .campaign_play import CampaignPlan, Played
from .report import charts
from .report.page import templates, with_fonts
from .rows import as_text

_COLUMNS = (
    *("game", "campaign_winner", "stage", "scenario", "picker", "first_team"),
    *("dice_a", "dice_b", "winner", "ending", "rounds", "error"),
)
_SIDES = {0: "a", 1: "b", None: "draw"}


def publish_campaigns(
    path: Path,
    plan: CampaignPlan,
    found: CampaignFindings,
    played: Iterable[Played],
    changes: Sequence[str],
    battles_of: Callable[[int], list[Save]],
) -> None:
    """`changes` are the user's `--set` values, for the report's heading. Raises OSError."""
    write_atomically(path / "summary.json", msgspec.json.format(msgspec.json.encode(found)) + b"\n")
    with open_atomically(path / "games.csv") as file:
        # With the mark that tells a spreadsheet the encoding.
        text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
        csv.writer(text, lineterminator="\n").writerows(_rows(plan, played))
        text.detach()
    replays: dict[str, list[str]] = {}
    for name, game in found.notable.items():
        for number, save in enumerate(battles_of(game - 1), 1):
            replays.setdefault(name, []).append(f"replays/{name}-{number}.json")
            write_save(path / replays[name][-1], save)
    write_atomically(path / "report.html", _render(plan, found, replays, changes).encode(errors="replace"))


def _rows(plan: CampaignPlan, played: Iterable[Played]) -> Iterator[Sequence[object]]:
    """One for each battle."""
    yield _COLUMNS
    for each in played:
        if each.error:
            yield (each.index + 1, "error", *[""] * (len(_COLUMNS) - 3), as_text(each.error))
        for number, (stage, battle) in enumerate(zip(plan.campaign.stages, each.battles, strict=False), 1):
            name = as_text(stage.options[battle.option].scenario.name)
            sides = (_SIDES[battle.picker] if number > 1 else "", _SIDES[battle.first_team])
            outcome = (_SIDES[battle.winner], battle.ending, battle.rounds, "")
            yield (each.index + 1, _SIDES[each.winner], number, name, *sides, *battle.dice, *outcome)


def _render(
    plan: CampaignPlan, found: CampaignFindings, replays: dict[str, list[str]], changes: Sequence[str]
) -> str:
    environment = templates()
    environment.filters |= {name: write for name, write in vars(wording).items() if callable(write)}
    with charts.style():
        page = environment.get_template("campaign.html").render(
            plan=plan,
            found=found,
            replays=replays,
            changes=changes,
            charts=charts,
            refits=refit_rows(found),
            target=FIRST_WINNER_TARGET,
        )
    return with_fonts(page)
