"""A campaign's rules, results and standing, in sentences."""

from dicemech.game.narration import count, listed, sentence
from dicemech.game.narration.objectives import needs
from dicemech.rules import LADDER

from .definition import Campaign, Option
from .progress import Progress


def rules_words(campaign: Campaign) -> list[tuple[str, str]]:
    """All that a player needs to know, as headings and their text."""
    stars = listed(stage.stars for stage in campaign.stages)
    prices = campaign.ruleset.prices
    dice = listed(f"{getattr(prices, f'd{die}')} for a d{die}" for die in LADDER)
    core = f" A core's dice are {prices.core_die} each." if prices.core_die else ""
    aid = f" The weaker side also gets {campaign.aid}% of the gap between the forces." if campaign.aid else ""
    rules = [
        (
            "Winning",
            f"The battles are worth {stars} stars. Most stars wins, and a tie goes to whoever won last. "
            "The loser of each battle picks the next.",
        ),
        ("Funds", f"Each side gets {campaign.pay} after a battle.{aid}"),
        ("Mending", f"Lost dice stay lost until you buy them back: {dice}.{core}"),
        (
            "Salvage",
            "Put a mech out and you take its arms and extras, with the dice that they have left. "
            "Fit one, and sell the rest. A side that concedes keeps what is still standing.",
        ),
    ]
    if campaign.market:
        rules.append(("Replacing", "Buy a new mech and pilot, and trade in an old one for half its worth."))
    if campaign.ruleset.pilots:
        rules.append(("Pilots", "After each battle, one of your pilots who came through may grow."))
    return rules


def option_words(progress: Progress, option: Option, side: int) -> list[str]:
    """The team that a side would take in one of the next stage's scenarios, and how each could win."""
    team = option.order(progress.picker).index(side)
    name, rival = (progress.players[each].name for each in (side, 1 - side))
    own, other = (
        " or ".join(_lower(need) for need in needs(option.setup, each)) for each in (team, 1 - team)
    )
    if own == other:
        return [f"Both sides must {own}."]
    return [f"{name} must {own}.", f"{rival} must {other}."]


def _lower(words: str) -> str:
    return (words[:1].lower() + words[1:]).removesuffix(".")


def result_words(progress: Progress, number: int, side: int | None = None) -> list[str]:
    """Who won a battle, counted from 0. With a side, also what it lost and gained there."""
    result, stage = progress.results[number], progress.campaign.stages[number]
    battle = stage.options[result.option].scenario.name
    if result.winner is None:
        lines = [f"{battle} was a draw."]
    else:
        lines = [f"{progress.players[result.winner].name} won {battle}, for {count(stage.stars, 'star')}."]
    if side is None:
        return lines
    gains = result.gains[side]
    wrecks = (
        f", and {listed(gains.wrecks)} {'were' if gains.wrecks[1:] else 'was'} put out"
        if gains.wrecks
        else ""
    )
    lines.append(f"{progress.players[side].name} lost {count(gains.dice_lost, 'die', 'dice')}{wrecks}.")
    lines += [f"{pilot} died, and a recruit takes the seat." for pilot in gains.dead]
    if number + 1 < len(progress.results) or progress.phase != "over":
        lines.append(
            f"Pay: {gains.pay}" + (f", and {gains.aid} in aid as the weaker side." if gains.aid else ".")
        )
        if gains.salvage:
            lines.append(sentence(f"salvage: {listed(each.part.name for each in gains.salvage)}"))
    return lines


def standing(progress: Progress) -> str:
    """One sentence on the score."""
    low, high = sorted(progress.stars)
    score = f"{count(high, 'star')} to {low}"
    if progress.phase == "over":
        if progress.winner is None:
            return "The campaign is a draw."
        how = score if high > low else f"level on {count(high, 'star')}, by winning last"
        return f"{progress.players[progress.winner].name} won the campaign, {how}."
    left = f"with {progress.stars_left} still to win"
    if high == low:
        return (
            f"Level on {count(high, 'star')}, {left}."
            if high
            else f"There are {progress.stars_left} stars to win."
        )
    return f"{progress.players[progress.stars.index(high)].name} leads by {score}, {left}."
