"""`balance tune`."""

from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from dicemech.game.content.library import Library
from dicemech.game.lab.batch import Arena
from dicemech.game.lab.field import Field
from dicemech.game.lab.search.better import is_as_good
from dicemech.game.lab.search.pairs import PairResult
from dicemech.game.lab.search.space import Build, PieceKey, Space
from dicemech.game.lab.search.spec import SearchSpec
from dicemech.game.lab.tune.limits import Limit, kept_in_budget, kept_in_order, priced_out
from dicemech.game.lab.tune.prices import Price, prices_of, repriced
from dicemech.game.lab.tune.ruleset_file import ruleset_files
from dicemech.game.lab.tune.solver import Solver
from dicemech.game.lab.tune.trials import Trials
from dicemech.game.lab.tune.tuner import Tuner
from dicemech.game.worker.process import WorkerProcess
from tests.cli.run import dicemech

LASER = """
extends = "classic"
[parts.laser]
extends = "carbine"
name = "<b>Laser"
damage = 9
band = [1, 9]
reach = 9
"""
# The rivals are at 340 points, so that without the laser nothing beats them.
TUNE = ("balance", "tune", "--set", "budget=170", "--map", "crossing", "--squad", "vanguard", "--jobs", 1)


@pytest.fixture(scope="module")
def process():
    with closing(WorkerProcess(0)) as process:
        yield process


@pytest.fixture(scope="module")
def space():
    library = Library.open("classic")
    return Space(library.ruleset, library.catalogue)


def cost_of(key):
    return Price("parts", key, "cost")


def gunners(space, gun, legs="legs"):
    return (Build(tuple(map(space.fresh, ("medium_core", gun, gun, legs))), (), (), (6, 6, 8)),) * 2


class Scripted:
    """In place of battles, the first squad gets so many half points out of 4."""

    def __init__(self, half_points):
        self.games, self._half_points = 0, half_points

    def play(self, matches):
        self.games += 2 * len(matches)
        return [PairResult(0, self._half_points(each), 0, (), ()) for each in matches]


def spec_of(library):
    arenas = (Arena(library.map().board),)
    field = Field(library.ruleset, (library.squad(),), arenas, "tactician", games=0, seed=1)
    return SearchSpec(Space(library.ruleset, library.catalogue), field, library.installed)


def solve(space, process, limits, exempt=()):
    free = list(prices_of(space))
    return Solver(space, free, exempt, process).solve(limits, dict.fromkeys(free, 1)).prices


def test_it_finds_a_designers_own_weapon_and_prices_it(tmp_path):
    (tmp_path / "house.toml").write_text(LASER)
    command = (
        *TUNE,
        "--rules",
        tmp_path / "house.toml",
        "--games",
        1200,
        "--out",
        tmp_path / "run",
        "--json",
    )
    found = dicemech(*command).json
    laser = found["changes"][0]
    assert (laser["name"], laser["cause"]) == ("<b>Laser", "strong")
    assert laser["removal"]["without"]["score"]["high"] < laser["removal"]["squad"]["score"]["low"]
    assert found["after"]["value"] < found["before"]["value"]
    assert found["games"] <= 1200
    assert "<b>Laser" not in (tmp_path / "run" / "report.html").read_text("utf-8")

    old, new = Library.open(tmp_path / "house.toml", ["budget=170"]), Library.open(found["ruleset"])
    was, now = (prices_of(Space(each.ruleset, each.catalogue)) for each in (old, new))
    moved = {str(price): (was[price], now[price]) for price in was if was[price] != now[price]}
    assert moved == {each["key"]: (each["before"], each["after"]) for each in found["changes"]}
    assert not any(
        each.shortfall(Space(new.ruleset, new.catalogue))
        for each in kept_in_order(Space(old.ruleset, old.catalogue))
    )
    squad = new.draft(Path(found["best_before"]["file"]))
    assert new.ruleset.squad_cost(squad) == found["best_before"]["points_after"] > 170
    assert new.marks(new.squad(found["best_after"]["file"])).legal
    assert dicemech(*command).json == found


def test_only_leaves_every_other_price_and_a_sound_game_is_left_alone(tmp_path):
    options = ("--rules", "classic", "--only", "rifle", "--games", 100, "--out", tmp_path)
    found = dicemech(*TUNE, *options, "--json").json
    assert (found["changes"], found["before"]) == ([], found["after"])
    assert "a better piece costs less" in found["warnings"][0]
    assert Library.open(found["ruleset"]).parts == Library.open("classic").parts
    assert "No price is changed" in dicemech(*TUNE, *options).out


def test_it_searches_on_after_rounds_that_find_nothing(process):
    player, only = Scripted(lambda _: 2), [PieceKey("parts", "rifle")]
    tuner = Tuner(spec_of(Library.open("classic")), player, only, 0.62, process)
    tuner.run(1200)
    assert len(tuner.rounds) == 3
    assert player.games > 0.95 * 2400


def test_a_point_is_worth_what_a_careful_cut_loses():
    spec = spec_of(Library.open("classic"))

    def core_dice(lineup):
        return sum(len(build.parts[0].dice) for build in lineup)

    whole = spec.space.lineup(spec.field.squads[0])
    player = Scripted(lambda match: min(2 + core_dice(whole) - core_dice(spec.space.lineup(match.b)), 4))
    careless, careful = (
        Trials(spec.space, spec.field, player).point_worth([whole], 20, Random(1), guess)
        for guess in (lambda _: 0, core_dice)
    )
    assert careful < careless / 2


def test_the_piece_that_strong_squads_share_goes_up_by_just_enough(space, process):
    squads = [gunners(space, "gatling", legs) for legs in ("legs", "treads", "jets")]
    limits = [priced_out(each, space.total(each) + 39, each) for each in squads]
    assert solve(space, process, limits) == {cost_of("gatling"): space.parts["gatling"].cost + 10}


def test_a_rival_stays_legal_unless_the_price_is_exempt(space, process):
    strong, rival = gunners(space, "gatling"), space.lineup(Library.open("classic").squad("vanguard"))
    rifles = gunners(space, "rifle")
    limits = [kept_in_budget(space, "Vanguard", rival)]
    limits += [priced_out(each, space.total(each) + 100, each) for each in (strong, rifles)]
    assert not any(each.shortfall(repriced(space, solve(space, process, limits))) for each in limits)
    exempt = solve(space, process, limits, exempt=[cost_of("rifle")])
    assert set(exempt) == {cost_of("rifle"), cost_of("gatling")}
    assert repriced(space, exempt).total(rival) > space.ruleset.budget


def test_a_better_part_or_die_follows_a_worse_one_up(space, process):
    catalogue = space.catalogue.copy()
    catalogue.parts.pieces["laser"] = replace(space.parts["gatling"], name="Laser", reach=9)
    space = Space(space.ruleset, catalogue)
    forced = [
        Limit("rival", lambda space: space.parts["gatling"].cost, 30, 1),
        Limit("rival", lambda space: space.ruleset.prices.d10 * 100, 1200, 2),
    ]
    tuned = repriced(space, solve(space, process, [*kept_in_order(space), *forced]))
    assert tuned.parts["laser"].cost >= tuned.parts["gatling"].cost == 30
    assert tuned.ruleset.prices.d12 > tuned.ruleset.prices.d10 == 12


def test_a_formula_that_is_no_plain_sum_is_still_met(space, process):
    limit = Limit("order", lambda space: space.parts["gatling"].cost ** 2 // 40, 3, 1)
    assert not limit.shortfall(repriced(space, solve(space, process, [limit])))


@pytest.mark.parametrize(
    ("change", "as_good"),
    [({"damage": 9}, True), ({"reach": 9}, True), ({"usage": 6}, False), ({"band": (3, 7)}, False)],
)
def test_a_part_is_as_good_only_if_it_is_so_in_every_way(space, change, as_good):
    rifle = space.parts["rifle"]
    assert is_as_good(replace(rifle, **change), rifle) == as_good


def test_an_ability_that_fits_more_rolls_is_better(space):
    narrow = space.catalogue.abilities.pieces["steady_aim"]
    for fits in (("shot",), ("attack",)):
        assert is_as_good(replace(narrow, fits=fits), narrow)
        assert not is_as_good(narrow, replace(narrow, fits=fits))


@pytest.mark.parametrize("rules", ["standard", "classic", "basic"])
def test_the_ruleset_holds_every_change_that_it_was_tuned_with(tmp_path, data_folder, rules):
    (data_folder / "parts").mkdir()
    (data_folder / "parts" / "own.toml").write_text('[parts.zap]\nextends = "rifle"\ndamage = 5')
    changes = ["hazard_die=d8", "legs.rough=3", "objectives=elimination", "parts.rifle.usage=d6"]
    changes += ["parts.sword.effects=pull", "parts.railgun.usage=none", "items.scope.fits=shot"]
    library = Library.open(rules, changes)
    space = repriced(
        Space(library.ruleset, library.catalogue), {cost_of("zap"): 33, Price("prices", "d4"): 1}
    )
    for name, text in ruleset_files(space, library.installed, []).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    tuned = Library.open(tmp_path / "tuned.toml")
    assert replace(tuned.ruleset, name=space.ruleset.name) == space.ruleset
    assert (tuned.parts, tuned.items) == (space.parts, space.catalogue.items.pieces)


def test_no_shipped_piece_costs_less_than_one_that_it_beats():
    library = Library.open()
    space = Space(library.ruleset, library.catalogue)
    limits = list(kept_in_order(space))
    assert limits and [each.about for each in limits if each.shortfall(space)] == []
