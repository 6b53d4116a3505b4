"""What must stay true of the shipped content, however it is tuned."""

from pathlib import Path

import pytest
from msgspec import structs
from msgspec.structs import replace

from dicemech.game.content.library import Library
from dicemech.game.content.squad_checks import problems
from dicemech.game.narration.prices import surcharges
from dicemech.rules import LADDER, STANDARD_CHAINS, Chain


@pytest.mark.parametrize("rules", ["standard", "basic"])
def test_every_squad_is_legal(rules):
    library = Library.open(rules)
    for entry in library.list_squads():
        assert entry.problem == ""
        assert problems(entry.value, library.ruleset) == []
    assert library.warnings == []


def test_the_roster_is_large_and_all_of_it_is_fielded():
    library = Library.open()
    squads = [entry.value for entry in library.list_squads()]
    mechs = {mech for squad in squads for mech in squad.mechs}
    assert len(squads) >= 6
    assert {len(squad.mechs) for squad in squads} == {2, 3, 4}
    for fielded, shipped, at_least in (
        (mechs, library.mechs, 12),
        ({part for mech in mechs for part in mech.parts.values()}, library.parts, 20),
        ({item for mech in mechs for item in mech.items}, library.items, 6),
        ({ability for mech in mechs for ability in mech.pilot.abilities}, library.abilities, 10),
    ):
        offered = [each for each in shipped.values() if not getattr(each, "retired", False)]
        assert {each.name for each in fielded} == {each.name for each in offered}
        assert len(fielded) >= at_least
        assert all(each.flavour for each in fielded)


def test_no_two_pieces_do_the_same_job():
    library = Library.open()
    jobs = {structs.replace(part, name="", cost=0, look="", flavour="") for part in library.parts.values()}
    assert len(jobs) == len(library.parts)
    for perks in (library.items, library.abilities):
        offered = [frozenset(perk.fits) for perk in perks.values() if not perk.retired]
        assert len(set(offered)) == len(offered)


def test_the_standard_chains_are_all_in_use():
    assert set(STANDARD_CHAINS) <= {part.chain for part in Library.open().parts.values()}


def test_a_price_can_be_worked_out_by_hand():
    library = Library.open()
    ruleset, prices, warden = library.ruleset, library.ruleset.prices, library.mechs["warden"]
    gatling = replace(library.parts["gatling"], chain=Chain("d4/d6/d12"), cost=7, top_cost=5)
    assert ruleset.part_cost(gatling) == 7 + prices.d4 + prices.d6 + prices.d12 + 4 * 5
    core = replace(warden.core, chain=Chain("d4/d4/d8"), cost=1, top_cost=3)
    assert ruleset.part_cost(core) == 1 + 3 * prices.core_die + 2 * 3
    seven, eight, nine = (ruleset.part_cost(replace(core, chain=Chain(f"{count}d8"))) for count in (7, 8, 9))
    assert seven == 1 + 7 * prices.core_die + 2 * 3
    assert nine - eight == eight - seven == prices.core_die + prices.eighth_core_die > prices.core_die
    armed = replace(warden, left_arm=gatling)
    two, three, four = (ruleset.mech_cost(replace(armed, extras=(gatling,) * count)) for count in range(3))
    assert three - two == ruleset.part_cost(gatling) + prices.third_weapon > ruleset.part_cost(gatling)
    assert four - three == ruleset.part_cost(gatling) + prices.fourth_weapon > three - two


def test_each_copy_of_a_weapon_costs_more_whatever_its_name_or_dice():
    library = Library.open(overrides=["prices.repeated_weapon=7", "prices.twin_weapon=100"])
    ruleset, squad, rifle = library.ruleset, library.squad("vanguard"), library.parts["rifle"]
    warden, duellist, gunner = squad.mechs
    assert ruleset.repeats_cost(squad.mechs) == 0
    disguised = replace(rifle, name="Musket", look="cannon", chain=Chain("3d4"))
    mechs = (
        warden,
        replace(duellist, left_arm=warden.left_arm),
        replace(gunner, left_arm=rifle, extras=(disguised,)),
    )
    assert ruleset.squad_cost(replace(squad, mechs=mechs)) == sum(map(ruleset.mech_cost, mechs)) + 2 * 7 + 100
    assert ruleset.repeats_cost([warden, replace(gunner, left_arm=rifle)]) == 7
    assert Library.open("classic").ruleset.repeats_cost(mechs) == 0


@pytest.mark.parametrize(("size", "more"), [(3, 0), (4, 7), (6, 21)])
def test_each_mech_after_the_third_costs_more(size, more):
    library = Library.open(overrides=["prices.fourth_mech=7", "prices.repeated_weapon=1"])
    ruleset, warden = library.ruleset, library.mechs["warden"]
    squad = replace(library.squad("vanguard"), mechs=(warden,) * size)
    more += ruleset.repeats_cost(squad.mechs)
    assert ruleset.squad_cost(squad) == size * ruleset.mech_cost(warden) + more
    assert sum(each.points for each in surcharges(squad.mechs, ruleset)) == more
    assert Library.open("classic").ruleset.surcharge(squad.mechs) == 0


def test_a_chain_that_is_too_long_is_named():
    library = Library.open()
    warden = library.mechs["warden"]
    longer = replace(warden, right_arm=replace(warden.right_arm, chain=Chain("7d4")))
    assert problems(longer, library.ruleset) == ["Rifle has 7 dice, and a limb holds at most 6"]
    assert problems(longer, Library.open("classic").ruleset) == []


@pytest.mark.parametrize("top", LADDER)
def test_a_back_cannon_never_undercuts_the_cannon(top):
    library = Library.open()
    cannon, back_cannon = (
        library.ruleset.part_cost(replace(library.parts[key], chain=Chain((4, 4, top))))
        for key in ("cannon", "back_cannon")
    )
    assert back_cannon >= cannon


def test_the_strongest_known_squads_can_still_be_built():
    library = Library.open()
    files = (Path(__file__).parents[1] / "benchmarks" / "strong_squads").glob("*.toml")
    assert {library.marks(library.squad(file)).label for file in files} == {""}
