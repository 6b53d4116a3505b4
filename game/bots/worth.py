"""What a mech is worth as it stands, and how much of that a hit would take."""

from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import mul

from dicemech.game.battle.forecast import roll_chances
from dicemech.game.battle.mech import Loadout
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.limits import MAX_DAMAGE_DICE
from dicemech.rules import Chain, Damage, SoakOrder, after_losing, odds

from .weights import Weights

_SOUND_SOAK = 40  # about the damage that it takes to put a medium mech out
_PARTS_BLASTED = 2.2  # a blast's die against each part, counted as aimed dice
_TYPICAL_HIT = Damage(2, 8)


def mean_face(die: int) -> float:
    return (die + 1) / 2


def expected_damage(weapon: Part, die: int, step: int = 0) -> float:
    """Of one attack that is neither pushed nor contested, `step` rungs down the ladder."""
    dice = _PARTS_BLASTED if weapon.blast else weapon.damage
    return _hit_chance(max(4, die - 2 * step)) * dice * mean_face(die)


@cache
def _hit_chance(die: int) -> float:
    return float(roll_chances(die, False, 0, 0, False).hit)


@lru_cache(maxsize=8192)
def _part_terms(part: Part, chain: Chain, weights: Weights) -> tuple[float, float, float]:
    """A part's power, the toughness that it lends, and the damage that it can soak."""
    shares = [(die, (1 - weights.depth) * weights.depth**place) for place, die in enumerate(chain.dice[::-1])]
    size = sum(die * share for die, share in shares)
    soak = sum(map(mean_face, chain))
    if part.kind == "weapon":
        # A short weapon spends some activations out of reach.
        in_reach = min(1.0, 0.55 + 0.09 * part.reach)
        return in_reach * sum(expected_damage(part, die) * share for die, share in shares), 0, soak
    if part.kind == "shield":
        return 0, weights.shield * size, soak
    return {"mobility": weights.mobility, "sensor": weights.sensor}.get(part.kind, 0) * size / 8, 0, soak


@lru_cache(maxsize=4096)
def _wearing_down(chain: Chain, soak_order: SoakOrder) -> list[Chain]:
    return [after_losing(chain, lost, soak_order=soak_order) for lost in range(1, len(chain) + 1)]


@lru_cache(maxsize=32768)
def _losing_at_least(
    chain: Chain, behind: Chain | None, count: int, die: int, bonus: int, soak_order: SoakOrder
) -> list[float]:
    """The chance of losing at least 1, 2, ... dice, running on into the chain that takes the overflow."""
    harm = odds.harm(
        chain, Damage(min(count, MAX_DAMAGE_DICE), die, bonus), soak_order=soak_order, overflow_to=behind
    )
    tails = [list(accumulate(map(float, spread[:0:-1])))[::-1] for spread in (harm.lost, harm.overflow_lost)]
    return tails[0] + tails[1]


class Appraisal:
    """One design with one set of chains. Worth is power times toughness, so both are worth shooting at."""

    def __init__(self, loadout: Loadout, chains: tuple[Chain, ...], weights: Weights) -> None:
        self._loadout = loadout
        self._chains = dict(zip(loadout.parts, chains, strict=True))
        self._soak_order = loadout.ruleset.soak_order
        self._weights = weights
        self._terms = {
            slot: _part_terms(loadout.parts[slot], chain, weights) for slot, chain in self._chains.items()
        }
        self._losses: dict[Slot, list[float]] = {}
        self._hits: dict[tuple[int, int, int], tuple[float, Slot]] = {}
        self._blasts: dict[tuple[int, int], float] = {}
        self._fragility: float | None = None
        self.worth = self.with_chain("core", chains[0])
        breached = not all(chains)
        self._aims = [
            slot for slot, chain in self._chains.items() if chain.top and (breached or slot != "core")
        ]

    def with_chain(self, slot: Slot, chain: Chain) -> float:
        """The worth if one part had this chain."""
        return self._worths(slot, [chain])[0]

    def _worths(self, slot: Slot, chains: list[Chain], wrecked: Slot | None = None) -> list[float]:
        weights, loadout = self._weights, self._loadout
        power, toughness = weights.presence, 1.0
        core = 0.0
        breach = float("inf")
        moves = False
        for other, (other_power, other_toughness, soak) in self._terms.items():
            if other == wrecked:
                breach = 0
            elif other != slot:
                power += other_power
                toughness += other_toughness
                if other == "core":
                    core = soak
                elif soak < breach:
                    breach = soak
                if soak and other in loadout.mobility:
                    moves = True

        worths = []
        part = loadout.parts[slot]
        for chain in chains:
            own_power, own_toughness, soak = _part_terms(part, chain, weights)
            to_put_out = soak + breach if slot == "core" else core + min(soak, breach)
            to_put_out *= toughness + own_toughness
            if not (moves or (soak and part.kind == "mobility")):
                to_put_out *= weights.crippled
            staying = ((weights.last_gasp + to_put_out) / _SOUND_SOAK) ** weights.toughness
            worths.append((power + own_power) * staying if soak or slot != "core" else 0.0)
        return worths

    def _loss_by_die(self, slot: Slot) -> list[float]:
        """The worth that goes with each die in turn, through the part and on into the core."""
        losses = self._losses.get(slot)
        if losses is None:
            worths = [self.worth, *self._worths(slot, _wearing_down(self._chains[slot], self._soak_order))]
            if slot != "core":
                worths += self._worths("core", _wearing_down(self._chains["core"], self._soak_order), slot)
            losses = self._losses[slot] = [before - after for before, after in pairwise(worths)]
        return losses

    def hit_on(self, slot: Slot, count: int, die: int, bonus: int = 0, overflow: bool = True) -> float:
        """The worth that a hit on this part takes, on average."""
        behind = self._chains["core"] if overflow and slot != "core" else None
        chances = _losing_at_least(self._chains[slot], behind, count, die, bonus, self._soak_order)
        return float(sum(map(mul, chances, self._loss_by_die(slot))))

    def best_hit(self, count: int, die: int, bonus: int = 0) -> tuple[float, Slot]:
        """The most that an aimed hit takes, and where."""
        best = self._hits.get((count, die, bonus))
        if best is None:
            best = max([(self.hit_on(slot, count, die, bonus), slot) for slot in self._aims])
            self._hits[count, die, bonus] = best
        return best

    def blast(self, count: int, die: int) -> float:
        taken = self._blasts.get((count, die))
        if taken is None:
            each = sum(self.hit_on(slot, count, die, overflow=False) for slot in self._aims)
            taken = self._blasts[count, die] = min(each, self.worth)
        return taken

    def quickest_to_core(self) -> Slot:
        """The core if it can be aimed at, or else the limb that soaks least."""
        return "core" if "core" in self._aims else min(self._aims, key=lambda slot: self._terms[slot][2])

    @property
    def fragility(self) -> float:
        """The worth lost for each point of well-aimed damage."""
        if self._fragility is None:
            count, die = _TYPICAL_HIT.count, _TYPICAL_HIT.die
            self._fragility = self.best_hit(count, die)[0] / (count * mean_face(die))
        return self._fragility


appraise = lru_cache(maxsize=8192)(Appraisal)
