"""What makes a score mislead: battles that stall, and a spawn or a first move that decides them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from dicemech.game.narration.grammar import listed

from .batch import Batch
from .stats import Estimate
from .tally import MOST_STALLED, Tally, pooled
from .wording import percent

MARGIN = 0.05  # how near to even counts as even, where a command has no --margin
STALL_MEANS = "nobody attacked, or they reached the round limit with under one attack a round"
_NAMES_SHOWN = 4


def stall_warning(share: float) -> list[str]:
    return [f"{percent(share, 0)} of the battles stalled: {STALL_MEANS}."] * (share > MOST_STALLED)


def edges(tally: Tally, margin: float, among: int = 1) -> list[str]:
    """Those of the spawn and of the initiative that are surely larger than the margin."""
    return [f"{words[0].upper()}{words[1:]}." for _, words in _edges(tally, margin, among)]


def _edges(tally: Tally, margin: float, among: int) -> Iterator[tuple[float, str]]:
    among *= 2
    if tally.paired and (size := _beyond(spawn := tally.score("spawn", among=among), margin)):
        better = 1 if spawn.low > 0.5 else 2
        yield size, f"the spawns are uneven: whoever starts on spawn {better} scores {percent(size, 0)}"
    if (mover := tally.effect("initiative")) and (size := _beyond(mover.widened(among), margin)):
        better_turn = "first" if mover.low > 0.5 else "second"
        yield size, f"the initiative is uneven: whoever moves {better_turn} scores {percent(size, 0)}"


def _beyond(score: Estimate, margin: float) -> float:
    """The better side's score, or 0."""
    if score.value is None or (score.low <= 0.5 + margin and score.high >= 0.5 - margin):
        return 0
    return max(score.value, 1 - score.value)


def stall_warnings(groups: Mapping[str, Tally], preposition: str) -> list[str]:
    """`groups` are by what follows the preposition, such as a map's name."""
    stalled = [f"{name} ({percent(each.stall_share, 0)})" for name, each in groups.items() if each.stalled]
    return [f"Battles stall {preposition} {some(stalled)}: {STALL_MEANS}."] if stalled else []


def edge_warnings(groups: Mapping[str, Tally], preposition: str) -> list[str]:
    """The largest stands for them all."""
    found = [
        (size, name, words)
        for name, tally in groups.items()
        for size, words in _edges(tally, MARGIN, len(groups))
    ]
    if not found:
        return []
    _, name, words = max(found)
    others = [each for each in dict.fromkeys(each for _, each, _ in found) if each != name]
    more = f" A spawn or the initiative is also a large edge {preposition} {some(others)}." * bool(others)
    return [f"{preposition.capitalize()} {name}, {words}.{more}"]


def study_warnings(
    batches: Sequence[Batch], tallies: Sequence[Tally], *, with_edges: bool = True
) -> list[str]:
    """For batches that each have a seed of their own."""
    places: defaultdict[str, list[Tally]] = defaultdict(list)
    pairings: defaultdict[str, list[Tally]] = defaultdict(list)
    for batch, tally in zip(batches, tallies, strict=True):
        places[batch.scenario.name if batch.scenario else batch.arena.board.name].append(tally)
        pairings[f"{batch.a.name} v {batch.b.name}"].append(tally)
    by_place, by_pairing = ({name: pooled(each) for name, each in of.items()} for of in (places, pairings))
    stalls = stall_warnings(by_place, "on") or stall_warnings(by_pairing, "in")
    return stalls + (edge_warnings(by_place, "on") if with_edges else [])


def some(names: Sequence[str]) -> str:
    """A list that is short enough for a headline."""
    if len(names) <= _NAMES_SHOWN + 1:
        return listed(names)
    return listed([*names[:_NAMES_SHOWN], f"{len(names) - _NAMES_SHOWN} more"])
