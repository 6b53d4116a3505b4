"""The folder of a run of campaigns: its plan, and a line for each campaign, to carry on after a kill."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .campaign_play import CampaignPlan, Played
from .folder import EARLIER_PLANS, OUTPUTS
from .journal import Journal, Layout, open_journal, other_run
from .plan_file import PLAN

LINES = "campaigns.log"
_NOUNS = {
    "games": "number of games",
    "bots": "choice of bots",
    "campaign": "campaign, rules or squads",
    "without": "--without",
}
_LAYOUT = Layout(
    PLAN,
    LINES,
    Played,
    (LINES, *OUTPUTS, *EARLIER_PLANS.values()),
    _NOUNS,
    in_place=lambda played, number: played.index == number,
)


@contextmanager
def open_campaign_run(
    path: Path, plan: CampaignPlan, play_again: Callable[[int], Played]
) -> Iterator[Journal[Played]]:
    """Start a run, or resume the same one. Raises InputError, and touches nothing, for any other folder."""
    with open_journal(path, _LAYOUT, plan.encoded()) as journal:
        ends: dict[str, Played] = {}
        for played in journal.read():
            if not played.error:
                ends.setdefault("first", played)
                ends["last"] = played
        for played in ends.values():
            if play_again(played.index) != played:
                how = f"game {played.index + 1} now plays out differently, so the game or a bot has changed"
                raise other_run(path, how)
        yield journal


def holds_campaigns(path: Path) -> bool:
    return (path / LINES).is_file()
