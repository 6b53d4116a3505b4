"""A draft: sides take turns to pick mechs from one pool. It needs no window."""

import random
from collections.abc import Sequence
from itertools import count

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Design
from dicemech.game.errors import InputError
from dicemech.game.narration import count as counted
from dicemech.game.narration.prices import surcharges


class Draft:
    """The order turns round after each pass, so whoever picks last picks first next. Mechs go by place."""

    def __init__(self, pool: Sequence[Design], ruleset: Ruleset, order: Sequence[int], most: int) -> None:
        """A side takes at `most` so many mechs. Raises InputError if no squad can be made."""
        self.pool, self.ruleset, self.order = pool, ruleset, list(order)
        self._costs = [ruleset.mech_cost(design) for design in pool]
        self._cheapest = sorted(range(len(pool)), key=self._costs.__getitem__)[:1]
        self.most = min(most, ruleset.max_mechs)
        self.turns: list[tuple[int, int | None]] = []  # a side, and its pick or None when it stops
        if self.most < ruleset.min_mechs:
            raise InputError(f"this map has no room for {counted(ruleset.min_mechs, 'mech')} a side")
        if not any(self._can_finish([mech]) for mech in range(len(pool))):
            raise InputError(f"{ruleset.budget} points do not buy {counted(ruleset.min_mechs, 'mech')}")

    def picks(self, side: int) -> list[int]:
        return [pick for picker, pick in self.turns if picker == side and pick is not None]

    def spare(self, side: int) -> int:
        return self.ruleset.budget - self._total(self.picks(side))

    def price(self, mech: int, side: int | None) -> int:
        """To this side, which may pay more for what it has already."""
        picks = [] if side is None else self.picks(side)
        return self._total([*picks, mech]) - self._total(picks)

    def why_dearer(self, mech: int, side: int) -> list[str]:
        picks = self.picks(side)
        before, after = (surcharges(self._designs(each), self.ruleset) for each in (picks, [*picks, mech]))
        return [each.name for each in after if each not in before]

    def _total(self, mechs: list[int]) -> int:
        return sum(self._costs[mech] for mech in mechs) + self.ruleset.surcharge(self._designs(mechs))

    def _designs(self, mechs: list[int]) -> list[Design]:
        return [self.pool[mech] for mech in mechs]

    def _can_finish(self, mechs: list[int]) -> bool:
        """With copies of the cheapest mech, if these are too few."""
        return (
            self._total(mechs + self._cheapest * (self.ruleset.min_mechs - len(mechs))) <= self.ruleset.budget
        )

    def owner(self, mech: int) -> int | None:
        return next((side for side, pick in self.turns if pick == mech), None)

    def needs(self, side: int) -> int:
        """How many more it must pick."""
        return max(0, self.ruleset.min_mechs - len(self.picks(side)))

    def open_to(self, side: int) -> list[int]:
        """A side that is short of mechs, and can afford none that is left, may copy one that is taken."""
        if (side, None) in self.turns or len(self.picks(side)) >= self.most:
            return []
        picks = self.picks(side)
        affordable = [mech for mech in range(len(self.pool)) if self._can_finish([*picks, mech])]
        free = [mech for mech in affordable if self.owner(mech) is None]
        return free or (affordable if self.needs(side) else [])

    @property
    def side(self) -> int | None:
        """Whose turn it is, or None when the draft is over."""
        picking = [side for side in self.order if self.open_to(side)]
        if not picking:
            return None
        return next(
            side
            for number in count()
            for side in (picking[::-1] if number % 2 else picking)
            if len(self.picks(side)) == number
        )

    def take(self, mech: int | None) -> None:
        """The next pick. With None, the side stops picking."""
        side = self.side
        if side is None or not (not self.needs(side) if mech is None else mech in self.open_to(side)):
            raise ValueError("that pick is not open")
        self.turns.append((side, mech))

    def bot_pick(self, side: int, rng: random.Random) -> int:
        """Any that leaves points for another, or else the dearest."""
        choices, spare = self.open_to(side), self.spare(side)
        typical = sorted(self._costs)[len(self._costs) // 3]
        leaving_room = [mech for mech in choices if spare - self.price(mech, side) >= typical]
        if leaving_room and len(self.picks(side)) + 1 < self.most:
            return rng.choice(leaving_room)
        return max(choices, key=self._costs.__getitem__)
