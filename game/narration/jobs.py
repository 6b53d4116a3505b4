"""What a part does, in the few words that fit a table."""

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Part
from dicemech.game.battle.tagged import tag_of


def _effect_words(part: Part) -> list[str]:
    """Each type, with its power while the part is fresh."""
    top = part.chain.top
    return [
        tag_of(each).replace("_", " ") + (f" {each.power(top, top)}" if each.measure else "")
        for each in part.effects
    ]


def job(part: Part, ruleset: Ruleset) -> str:
    """What a part does, in a few words."""
    match part.kind:
        case "core":
            return f"repair kit d{part.usage}" if part.usage else "no repair kit"
        case "mobility":
            return f"{part.gait}, moves {part.chain.top // ruleset.faces_per_move}"
        case "shield":
            bash = f"or strikes for {part.damage}d{part.chain.top}"
            return ", ".join(["guards", *[bash] * bool(part.effects), *_effect_words(part)])
        case "sensor":
            return "spots"
    nearest, farthest = part.band
    words = [
        *[f"{part.damage}d{part.chain.top} damage"] * part.aimed,
        *[f"{ruleset.blast_dice}d{part.chain.top} to each part"] * part.blast,
        *_effect_words(part),
        f"best at {nearest}" if nearest == farthest else f"best at {nearest}-{farthest}",
        f"reach {part.reach}",
    ]
    words += [trait for trait in ("melee", "indirect") if getattr(part, trait)]
    if part.usage:
        words.append(f"ammunition d{part.usage}")
    return ", ".join(words)
