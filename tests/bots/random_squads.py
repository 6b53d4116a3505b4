"""Legal squads of every kind, drawn at random, and plain improvements to them."""

from functools import cache

from msgspec.structs import replace

from dicemech.game.battle.squad import Design, Pilot, Squad
from dicemech.game.content.library import Library
from dicemech.game.content.squad_checks import fits_slot, problems
from dicemech.rules import LADDER, STAT_BUILDS, Chain

# For each kind: how many mechs it may have, and the parts that it favours.
KINDS = {
    "mixed": ((3,), lambda part: False),
    "two mechs": ((2,), lambda part: False),
    "four mechs": ((4,), lambda part: False),
    "melee": ((2, 3, 4), lambda part: part.melee),
    "short guns": ((2, 3, 4), lambda part: part.kind == "weapon" and not part.melee and part.reach <= 5),
    "long guns": ((2, 3), lambda part: part.reach >= 7 and part.aimed),
    "artillery": ((2, 3), lambda part: part.blast or part.indirect or part.kind == "sensor"),
    "shields": ((2, 3, 4), lambda part: part.kind == "shield"),
    "fliers": ((2, 3, 4), lambda part: part.gait == "wings"),
}
_TRIES = 60


@cache
def library(rules):
    return Library.open(rules)


def random_squad(random, kind=None, rules="standard"):
    """It spends its budget: dice are added or taken at random until no more would fit."""
    kind = kind or random.choice(list(KINDS))
    sizes, favours = KINDS[kind]
    shop = library(rules)
    while True:
        count = random.choice(sizes)
        squad = Squad(kind, tuple(_random_mech(random, shop, favours, 4 - count) for _ in range(count)))
        while shop.ruleset.squad_cost(squad) > shop.ruleset.budget and (fewer := _less_a_die(random, squad)):
            squad = fewer
        for _ in range(_TRIES):
            more = _plus_a_die(random, squad, shop.ruleset)
            if more and shop.ruleset.squad_cost(more) <= shop.ruleset.budget:
                squad = more
        spare = shop.ruleset.budget - shop.ruleset.squad_cost(squad)
        if spare < shop.ruleset.prices.d12 and not problems(squad, shop.ruleset):
            return squad


def _random_mech(random, shop, favours, most_extras):
    def part(slot, armed=False):
        fitting = [each for each in shop.parts.values() if fits_slot(each, slot)]
        fitting = [each for each in fitting if each.kind == "weapon" or not armed]
        return random.choices(fitting, [15 if favours(each) else 1 for each in fitting])[0]

    def perks(offered, count):
        return tuple(random.sample([each for each in offered.values() if not each.retired], count))

    stats = tuple(random.sample(random.choice(STAT_BUILDS), 3))
    return Design(
        "Mech",
        part("core"),
        part("left_arm", armed=True),
        part("right_arm"),
        part("mobility"),
        Pilot("Pilot", stats, perks(shop.abilities, shop.ruleset.abilities)),
        tuple(part("extra_1") for _ in range(random.randint(0, most_extras))),
        perks(shop.items, random.choice([0, 0, 1])),
    )


def with_parts(squad, change):
    """`change` takes a mech's place, a slot and the part there, and gives a part."""
    mechs = []
    for place, design in enumerate(squad.mechs):
        parts = [change(place, slot, part) for slot, part in design.parts.items()]
        mechs.append(Design(design.name, *parts[:4], design.pilot, tuple(parts[4:]), design.items))
    return replace(squad, mechs=tuple(mechs))


def _with_a_chain(random, squad, change, allowed):
    places = [
        (place, slot)
        for place, design in enumerate(squad.mechs)
        for slot, part in design.parts.items()
        if allowed(part)
    ]
    if not places:
        return None
    chosen = random.choice(places)
    return with_parts(
        squad,
        lambda *at: replace(at[2], chain=Chain(change(list(at[2].chain)))) if at[:2] == chosen else at[2],
    )


def _less_a_die(random, squad):
    return _with_a_chain(
        random, squad, lambda dice: random.sample(dice, len(dice) - 1), lambda part: len(part.chain) > 3
    )


def _plus_a_die(random, squad, ruleset):
    def grown(dice):
        return [*dice, min(random.choice(dice) + random.choice([0, 0, 2]), LADDER[-1])]

    return _with_a_chain(random, squad, grown, lambda part: len(part.chain) < ruleset.most_dice(part))


def _weapons(squad, change):
    return with_parts(squad, lambda _, __, part: change(part) if part.kind == "weapon" else part)


def _chains(squad, change):
    return with_parts(squad, lambda _, __, part: replace(part, chain=Chain(change(part.chain.dice))))


def more_damage(squad, steps):
    """Twice as much for each step."""
    return _weapons(
        squad, lambda part: replace(part, damage=min(part.damage << steps, 100)) if part.aimed else part
    )


def more_reach(squad, steps):
    def longer(part):
        return replace(part, reach=part.reach + 2 * steps, band=(part.band[0], part.band[1] + 2 * steps))

    return _weapons(squad, lambda part: part if part.melee else longer(part))


def more_dice(squad, steps):
    return _chains(squad, lambda dice: dice + dice[:1] * steps)


def bigger_dice(squad, steps):
    return _chains(squad, lambda dice: (*dice[:-1], min(dice[-1] + 2 * steps, LADDER[-1])))


def more_mechs(squad, steps):
    return replace(squad, mechs=squad.mechs + squad.mechs[:steps])


IMPROVEMENTS = more_damage, more_reach, more_dice, bigger_dice, more_mechs
