"""The chain: a bag of dice that is both skill and health."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import ClassVar, NoReturn

from ._dice import DiceError, require_die
from ._notation import MAX_DICE, parse_dice


class Chain:
    """An immutable bag of dice, from text or from their sizes, in any order.

    >>> chain = Chain("d8/d4/d6")
    >>> chain, chain.top, len(chain), chain == Chain([4, 6, 8])
    (Chain('d4/d6/d8'), 8, 3, True)
    """

    __slots__ = ("dice", "faces", "top")
    # Equal chains are one object, so they hash by identity and make cheap cache keys.
    _known: ClassVar[dict[tuple[int, ...], "Chain"]] = {}

    dice: tuple[int, ...]  # smallest first
    top: int  # the largest die, or 0 when none is left
    faces: int  # the sides of all its dice, added up

    def __new__(cls, dice: str | Iterable[int] = ()) -> "Chain":
        sizes = tuple(sorted(parse_dice(dice) if isinstance(dice, str) else dice))
        chain = cls._known.get(sizes)
        if chain is None:
            if len(sizes) > MAX_DICE:
                raise DiceError(f"more than {MAX_DICE} dice")
            sizes = tuple(int(require_die(die)) for die in sizes)
            chain = super().__new__(cls)
            object.__setattr__(chain, "dice", sizes)
            object.__setattr__(chain, "top", max(sizes, default=0))
            object.__setattr__(chain, "faces", sum(sizes))
            chain = cls._known.setdefault(sizes, chain)
        return chain

    def with_die(self, die: int) -> "Chain":
        return Chain((*self.dice, die))

    def without_top(self) -> "Chain":
        return Chain(self.dice[:-1])

    def lost_from(self, whole: "Chain") -> "Chain":
        """The dice that `whole` has and this chain lacks."""
        return Chain((Counter(whole.dice) - Counter(self.dice)).elements())

    def __len__(self) -> int:
        return len(self.dice)

    def __iter__(self) -> Iterator[int]:
        return iter(self.dice)

    def __str__(self) -> str:
        return "/".join(f"d{die}" for die in self.dice)

    def __repr__(self) -> str:
        return f"Chain({str(self)!r})" if self.dice else "Chain()"

    def __reduce__(self) -> tuple[type["Chain"], tuple[tuple[int, ...]]]:
        return Chain, (self.dice,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a chain cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a chain cannot be changed")


def require_chain(chain: Chain) -> Chain:
    if not isinstance(chain, Chain):
        raise DiceError(f'this takes a Chain, such as Chain("d4/d6/d8"), not {chain!r}')
    return chain


STANDARD_CHAINS = (Chain("d4/d6/d8/d8/d8"), Chain("d4/d6/d8/d10"), Chain("d4/d6/d6/d6/d6/d6"))
