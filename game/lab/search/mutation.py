"""Making squads at random, changing them, and fitting them to the budget.

The results may break a rule of building. Only `Space.is_legal` knows those, so a new one needs nothing here.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from random import Random

from dicemech.game.limits import MAX_PERKS
from dicemech.rules import STAT_BUILDS, Chain, item_limit

from .space import MAIN_SLOTS, Build, Fitted, Lineup, PieceKey, Space, pieces_of

_ARMS = (1, 2)
_STATS = sorted({(a, b, c) for build in STAT_BUILDS for a, b, c in permutations(build)})
_MOST_STEPS = 400
_FAR_OVER = 0.25  # of the budget
_TRIES_TO_SPEND = 6

Change = Callable[[Build], Build]


class Mutator:
    def __init__(self, space: Space, random: Random, sizes: range) -> None:
        """`sizes` are the numbers of mechs that a squad may have."""
        self.space, self._random, self._rules, self._sizes = space, random, space.ruleset, sizes
        self._copies_cost_more = space.ruleset.prices.repeated_weapon > 0

    def new(self, around: PieceKey | None = None) -> Lineup:
        """Often all of one design, since that shows most plainly what the design can do."""
        random = self._random
        size = random.choice(self._sizes)
        varieties = (1, 2, size, size) if self._copies_cost_more else (1, 1, 2)
        designs = [self._new_mech(size, around) for _ in range(random.choice(varieties))]
        return self.fitted(tuple(designs[place % len(designs)] for place in range(size)))

    def changed(self, lineup: Lineup, other: Lineup) -> Lineup:
        """In one way or a few. It may take a mech from the other."""
        random = self._random
        for _ in range(random.choice((1, 1, 2, 3))):
            if random.random() < 0.2:
                lineup = self._regrouped(lineup, other)
            else:
                lineup = self._applied(
                    lineup, self._change(random.choice(lineup)), random.choice((0, 1, 2, 2))
                )
        if random.random() < 0.5:  # a sure gain, but it would keep some parts from ever being tried
            lineup = tuple(
                map(self._on_parts(lambda slot, part: self.space.cheapest_like(part, slot)), lineup)
            )
        return self.fitted(lineup)

    def including(self, lineup: Lineup, pieces: Iterable[PieceKey]) -> Lineup:
        """Fitted to the budget, which may take a piece out again."""
        for piece in pieces:
            if piece not in pieces_of(lineup):
                able = [build for build in lineup if self._can_use(build, piece)] or [
                    self._new_mech(len(lineup), piece)
                ]
                own = self._random.choice(able)
                lineup = lineup if own in lineup else (own, *lineup[1:])
                lineup = self._applied(
                    lineup, (own, self._fitting(own, piece)), self._random.choice((0, 0, 1))
                )
        return self.fitted(lineup)

    def without(self, lineup: Lineup, piece: PieceKey) -> Lineup:
        """With one other thing in its place throughout. The space must withhold it."""
        if piece.heading == "dice":
            die = int(piece.key[1:])
            instead = max((each for each in self.space.dice if each < die), default=self.space.dice[0])
            change = self._on_parts(
                lambda _, part: self._chain(part, [instead if each == die else each for each in part.dice])
            )
        elif piece.heading == "parts":
            slots = [
                slot for build in lineup for slot, part in enumerate(build.parts) if part.key == piece.key
            ]
            others = [
                key
                for key in self.space.for_slot[slots[0]]
                if all(key in self.space.for_slot[each] for each in slots)
            ]
            new = self._random.choice(others or [piece.key])
            change = self._on_parts(
                lambda _, part: self._swapped(part, new) if part.key == piece.key else part
            )
        else:

            def change(build: Build) -> Build:
                kept = tuple(key for key in getattr(build, piece.heading) if key != piece.key)
                return (
                    build._replace(items=kept) if piece.heading == "items" else build._replace(abilities=kept)
                )

        return self.fitted(tuple(map(change, lineup)))

    def fitted(self, lineup: Lineup, budget: int | None = None) -> Lineup:
        """With its perks put in order, and as near to the budget as a few tries can get it."""
        total, budget = self.space.total, self._rules.budget if budget is None else budget
        tidy = {build: self._tidied(build) for build in dict.fromkeys(lineup)}
        lineup = tuple(tidy[build] for build in lineup)
        for _ in range(_MOST_STEPS):
            if (over := total(lineup) - budget) <= 0:
                break
            # Far over the budget, shedding dice alone would leave nothing of the squad.
            drastic = over > budget * _FAR_OVER and self._random.random() < 0.2
            change = (self._without_dearest if drastic else self._downgrade)(self._random.choice(lineup))
            lineup = self._applied(lineup, change, int(over > len(lineup) and not drastic))
        failures, spent = 0, total(lineup)
        for _ in range(_MOST_STEPS):
            if failures == _TRIES_TO_SPEND or spent >= budget:
                break
            dearer = self._applied(lineup, self._upgrade(self._random.choice(lineup)), int(failures < 3))
            if dearer != lineup and spent < (cost := total(dearer)) <= budget:
                lineup, spent = dearer, cost
            else:
                failures += 1
        return tuple(sorted(lineup))

    def _applied(self, lineup: Lineup, change: tuple[Build, Change], reach: int) -> Lineup:
        """To its own mech alone, to that one's twins too, or to all: a `reach` of 0, 1 or 2."""
        own, apply = change
        first = lineup.index(own)
        return tuple(
            apply(build) if place == first or reach == 2 or (reach and build == own) else build
            for place, build in enumerate(lineup)
        )

    def _can_use(self, build: Build, piece: PieceKey) -> bool:
        return piece.heading in ("parts", "dice") or piece.key in self.space.usable(build, piece.heading)

    def _fitting(self, own: Build, piece: PieceKey) -> Change:
        heading, key = piece
        if heading == "items":
            return lambda build: build._replace(items=(key, *build.items))
        if heading == "abilities":
            others = self._random.sample(own.abilities, len(own.abilities))
            return lambda build: build._replace(abilities=tuple(dict.fromkeys((key, *others))))
        if heading == "dice":
            part = self._random.choice(own.parts)
            return self._instead(part, self._chain(part, [*part.dice[:-1], int(key[1:])]))
        room = min(len(own.parts) + 1, MAIN_SLOTS + self._rules.max_extras)
        slots = [slot for slot in range(room) if key in self.space.for_slot[slot]]
        if not slots:
            return lambda build: build
        slot = self._random.choice(slots)
        new = self._swapped(own.parts[slot], key) if slot < len(own.parts) else self.space.fresh(key)
        return lambda build: build._replace(parts=(*build.parts[:slot], new, *build.parts[slot + 1 :]))

    def _new_mech(self, size: int, around: PieceKey | None) -> Build:
        random, space = self._random, self.space
        room = self._rules.max_extras if size < self._rules.max_mechs else 0
        keys = [random.choice(space.for_slot[slot]) for slot in range(MAIN_SLOTS + random.randint(0, room))]
        if around and around.heading == "parts":
            slots = [slot for slot, fitting in enumerate(space.for_slot) if around.key in fitting]
            for slot in slots[:1] if random.random() < 0.7 else random.sample(slots, min(1, len(slots))):
                keys[slot : slot + 1] = [around.key]
        if (
            random.random() < 0.6
            and space.parts[keys[1]].kind == "weapon"
            and PieceKey("parts", keys[2]) != around
        ):
            keys[2] = keys[1]
        items, abilities = (
            (around.key,) if around and around.heading == each else () for each in ("items", "abilities")
        )
        return Build(tuple(map(space.fresh, keys)), items, abilities, random.choice(_STATS))

    def _tidied(self, build: Build) -> Build:
        """It drops perks that it cannot use, and makes up the pilot's abilities."""
        space, wanted = self.space, self._rules.abilities * self._rules.pilots
        usable = space.usable(build, "abilities")
        kept = [key for key in build.abilities if key in usable]
        spare = (self._random.sample(keys, len(keys)) for keys in (usable, space.offered["abilities"]))
        abilities = list(
            dict.fromkeys([*kept, *(key for keys in spare for key in keys)] if len(kept) < wanted else kept)
        )
        items = [key for key in dict.fromkeys(build.items) if key in space.usable(build, "items")]
        return build._replace(
            items=tuple(sorted(items[: _room(build)])), abilities=tuple(sorted(abilities[:wanted]))
        )

    def _regrouped(self, lineup: Lineup, other: Lineup) -> Lineup:
        random, builds = self._random, list(lineup)
        model, roll = random.choice(random.choice((lineup, other))), random.random()
        if roll < 0.2 and len(builds) > self._sizes[0]:
            del builds[random.randrange(len(builds))]
        elif roll < 0.45 and len(builds) < self._sizes[-1]:
            builds.append(model)
        elif roll < (0.5 if self._copies_cost_more else 0.65):
            builds = [model] * len(builds)
        else:
            builds[random.randrange(len(builds))] = model
        return tuple(builds)

    def _change(self, own: Build) -> tuple[Build, Change]:
        makers = {
            self._other_part: 5,
            self._twin_arm: 2,
            self._extra: 2,
            self._other_dice: 6,
            self._other_ability: 3,
            self._other_item: 2,
            self._other_stats: 1,
        }
        return own, self._random.choices(list(makers), list(makers.values()))[0](own)

    def _without_dearest(self, own: Build) -> tuple[Build, Change]:
        slot = max(range(len(own.parts)), key=lambda slot: self.space.part_cost(own.parts[slot]))
        new = [self.space.fresh(self._random.choice(self.space.for_slot[slot]))] if slot < MAIN_SLOTS else []
        return own, lambda build: build._replace(parts=(*build.parts[:slot], *new, *build.parts[slot + 1 :]))

    def _downgrade(self, own: Build) -> tuple[Build, Change]:
        random, roll = self._random, self._random.random()
        if roll < 0.12 and own.items:
            return own, lambda build: build._replace(items=build.items[:-1])
        if roll < 0.17:
            return own, lambda build: build._replace(
                parts=build.parts[: max(MAIN_SLOTS, len(build.parts) - 1)]
            )
        if roll < 0.2:
            return own, self._other_part(own)
        part = random.choice(own.parts)
        dice = list(part.dice)
        if roll < 0.8 and len(dice) > self._rules.min_part_dice:
            del dice[random.randrange(len(dice) - 1) if len(dice) > 1 else 0]
        else:
            place = random.randrange(len(dice))
            dice[place] = self._step(dice[place], -1)
        return own, self._instead(part, self._chain(part, dice))

    def _upgrade(self, own: Build) -> tuple[Build, Change]:
        random, roll = self._random, self._random.random()
        if roll < 0.2 and (
            unused := [key for key in self.space.usable(own, "items") if key not in own.items]
        ):
            item = random.choice(unused)
            return own, lambda build: build._replace(items=(*build.items, item)[: _room(build)])
        part = random.choice(own.parts)
        dice = list(part.dice)
        if roll < 0.7:
            dice.append(random.choice([die for die in self.space.dice if die <= dice[-1]] or self.space.dice))
        else:
            place = random.randrange(len(dice))
            dice[place] = self._step(dice[place], 1)
        return own, self._instead(part, self._chain(part, dice))

    def _other_part(self, own: Build) -> Change:
        random = self._random
        slot = random.choice([*range(len(own.parts)), *_ARMS])
        old = own.parts[slot]
        new = self._swapped(old, random.choice(self.space.for_slot[slot]))
        if self._copies_cost_more and random.random() < 0.6:
            changed = own._replace(parts=(*own.parts[:slot], new, *own.parts[slot + 1 :]))
            return lambda build: changed if build == own else build
        if random.random() < 0.5:
            return self._on_parts(lambda place, part: new if place == slot else part)
        fits = [new.key in keys for keys in self.space.for_slot]
        return self._on_parts(lambda place, part: new if part.key == old.key and fits[place] else part)

    def _twin_arm(self, own: Build) -> Change:
        model, slot = (
            own.parts[self._random.choice(_ARMS)],
            self._random.choice([*_ARMS, *range(MAIN_SLOTS, len(own.parts))]),
        )
        everywhere = self._random.random() < 0.5
        return self._on_parts(
            lambda place, part: model if place == slot or (everywhere and place in _ARMS) else part
        )

    def _extra(self, own: Build) -> Change:
        random, most = self._random, MAIN_SLOTS + self._rules.max_extras
        if len(own.parts) > MAIN_SLOTS and (len(own.parts) >= most or random.random() < 0.5):
            slot = random.randrange(MAIN_SLOTS, len(own.parts))
            return lambda build: build._replace(parts=build.parts[:slot] + build.parts[slot + 1 :])
        extra = own.parts[random.choice(_ARMS)]
        if random.random() < 0.6:
            extra = self.space.fresh(random.choice(self.space.for_slot[MAIN_SLOTS] or [extra.key]))
        return lambda build: build._replace(parts=(*build.parts, extra)[:most])

    def _other_dice(self, own: Build) -> Change:
        random, sizes, least = self._random, self.space.dice, self._rules.min_part_dice
        part = own.parts[random.choice([*range(len(own.parts)), *_ARMS])]
        dice, roll = list(part.dice), random.random()
        if roll < 0.3:
            dice[-1] = random.choice(sizes)
        elif roll < 0.45:
            dice.append(random.choice(sizes))
        elif roll < 0.6 and len(dice) > least:
            del dice[random.randrange(len(dice))]
        elif roll < 0.75:
            place = random.randrange(len(dice))
            dice[place] = self._step(dice[place], random.choice((-1, 1)))
        else:  # a few of one size over a few of another
            length = random.randint(least, max(least, len(dice) + 2))
            tops = random.choice((1, random.randint(1, length)))
            dice = [random.choice(sizes)] * tops + [random.choice(sizes[:3])] * (length - tops)
        new = self._chain(part, dice)
        if random.random() < 0.4:  # a good chain for one part is often good for all of its kind
            kind = self.space.parts[part.key].kind
            return self._on_parts(
                lambda _, each: (
                    self._chain(each, new.dice) if self.space.parts[each.key].kind == kind else each
                )
            )
        return self._on_parts(lambda _, each: new if each.key == part.key else each)

    def _other_ability(self, own: Build) -> Change:
        new = self._one_of(self.space.usable(own, "abilities"))
        place = self._random.randrange(max(len(own.abilities), 1))
        return lambda build: build._replace(
            abilities=tuple(
                dict.fromkeys(
                    (*new, *build.abilities[:place], *build.abilities[place + 1 :], *build.abilities)
                )
            )
        )

    def _other_item(self, own: Build) -> Change:
        new = self._one_of(self.space.usable(own, "items"))
        if new and new[0] in own.items:
            return lambda build: build._replace(items=tuple(key for key in build.items if key not in new))
        return lambda build: build._replace(items=(*new, *build.items))

    def _other_stats(self, _: Build) -> Change:
        stats = self._random.choice(_STATS)
        return lambda build: build._replace(stats=stats)

    def _one_of(self, keys: Sequence[str]) -> list[str]:
        return self._random.sample(keys, min(1, len(keys)))

    def _swapped(self, old: Fitted, key: str) -> Fitted:
        """Half the time with the old part's dice, which may be what was good about it."""
        return (
            self._chain(Fitted(key, ()), old.dice) if self._random.random() < 0.5 else self.space.fresh(key)
        )

    def _chain(self, part: Fitted, dice: Sequence[int]) -> Fitted:
        piece = self.space.parts[part.key]
        if piece.kind == "core" and self._rules.prices.core_die:
            dice = [max(dice)] * len(dice)  # A smaller one would cost the same.
        return Fitted(part.key, tuple(sorted(dice))[-self._rules.most_dice(piece) :])

    def _step(self, die: int, way: int) -> int:
        beyond = [each for each in self.space.dice if (each - die) * way > 0]
        return min(beyond, key=lambda each: abs(each - die), default=die)

    def _instead(self, old: Fitted, new: Fitted) -> Change:
        return self._on_parts(lambda _, part: new if part == old else part)

    @staticmethod
    def _on_parts(change: Callable[[int, Fitted], Fitted]) -> Change:
        return lambda build: build._replace(
            parts=tuple(change(slot, part) for slot, part in enumerate(build.parts))
        )


def _room(build: Build) -> int:
    return min(item_limit(Chain(build.parts[0].dice)), MAX_PERKS)
