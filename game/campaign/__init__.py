"""Linked battles in which harm lasts. It needs no window.

A `Progress` is an immutable value, and its `phase` says what comes next:

    campaign = load_campaign(library, "river_war")
    file = CampaignFile.create(begin(campaign, [Player("Ada", HUMAN), Player("Bot", "tactician")], seed))
    file.commit(bots_managed(file.progress))   # whatever the bots have to decide, in any phase

| Phase | What to do |
|---|---|
| `pick`, `refit` | Show the `offers` of `progress.to_act`, and `commit` what `choose` gives. |
| `battle` | Play `next_save`, keeping it at its `file.replay_path`, and then call `file.collect()`. |
| `over` | Show `standing(progress)`. `file.replay_path(number)` is the save of each battle. |

To undo choices, commit an earlier value of the same phase.
"""

from .battles import next_save, next_setup, with_result
from .choices import Choice, Fit, Grow, Mend, MendAll, Pick, Ready, Replace, Sell, choose, price, why_not
from .definition import Campaign, Option, Stage
from .file import list_campaigns, load_campaign
from .force import Force, Machine, Salvage
from .manager import bots_managed, managed
from .offers import Offer, offer, offers
from .progress import Phase, Player, Progress, Result, begin
from .store import CampaignFile, StaleError, saved_campaigns
from .words import option_words, result_words, rules_words, standing

__all__ = [
    "Campaign",
    "CampaignFile",
    "Choice",
    "Fit",
    "Force",
    "Grow",
    "Machine",
    "Mend",
    "MendAll",
    "Offer",
    "Option",
    "Phase",
    "Pick",
    "Player",
    "Progress",
    "Ready",
    "Replace",
    "Result",
    "Salvage",
    "Sell",
    "Stage",
    "StaleError",
    "begin",
    "bots_managed",
    "choose",
    "list_campaigns",
    "load_campaign",
    "managed",
    "next_save",
    "next_setup",
    "offer",
    "offers",
    "option_words",
    "price",
    "result_words",
    "rules_words",
    "saved_campaigns",
    "standing",
    "why_not",
    "with_result",
]
