import pytest

from dicemech.game.content.library import Library
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.content.search_path import CLASSIC, SCENARIOS, files_in
from dicemech.game.lab.batch import Arena
from dicemech.game.lab.field import Field, Stage
from dicemech.game.lab.health import ROWS, HealthCheck
from dicemech.game.lab.play import Result
from dicemech.game.lab.tally import Tally
from tests.cli.run import dicemech

HEALTH = ("balance", "health", "--bot", "brawler", "--squad", "swarm", "--games", 2, "--jobs", 1, "--json")
FIRST_MAPS = [path.stem for path in files_in(CLASSIC.maps.shipped, CLASSIC.maps.endings)]


def made_up(batch):
    """A wins on an objective, unless either bot ignores goals: then that one loses, and not on one."""
    winner = "b" if "ignore" in batch.bot_a else "a"
    ending = (
        "escort_failed" if batch.bot_a == batch.bot_b else "round_limit" if winner == "a" else "elimination"
    )
    tally = Tally()
    for index in range(0, batch.games, 2):
        tally.add(batch, [Result(index + half, winner=winner, ending=ending) for half in (0, 1)], 1)
    return tally


def test_the_figures_follow_the_roles_and_the_endings():
    library = Library.open()
    setup = load_scenario(library, "convoy").setup
    stages = [Stage("even", setup, "", competitive=True), Stage("together", setup, "", competitive=False)]
    squad, arena = library.squad(), Arena(library.map().board)
    field = Field(library.ruleset, (squad,), (arena,), "tactician", 40, 1, lambda: stages)
    check = HealthCheck(field, squad, arena, ["scenarios"])
    figures = check.read([made_up(batch) for batch in check.study.plan().batches]).figures
    assert [(each.figure, each.scope, each.games, each.estimate.value, each.passed) for each in figures] == [
        ("first team's score", "even", 40, 1, False),
        ("score against goals=ignore", "even", 20, 1, True),
        ("score against goals=ignore", "together", 20, 1, True),
        ("battles that end on an objective", "all scenarios", 80, 0.5, True),
    ]


def test_every_shipped_scenario_and_map_for_more_sides_is_measured(tmp_path):
    out = tmp_path / "run"
    health = dicemech(*HEALTH, "--only", "scenarios,sides", "--out", out).json
    scopes = {row: [each["scope"] for each in health["figures"] if each["row"] == row] for row in ROWS}
    assert set(scopes["scenarios"]) == {"all scenarios", *(path.stem for path in SCENARIOS.shipped_files())}
    boards = [entry.value.board for entry in Library.open().list_maps()]
    assert scopes["sides"] == [each.name for each in boards if each.spawns[2:] for _ in each.spawns]
    assert dicemech("balance", "rerun", out, "--jobs", 1, "--json").json["digest"] == health["digest"]


def test_what_cannot_be_played_is_left_out_with_the_reason():
    rules = "--rules", "classic", "--set", "round_limit=1"
    result = dicemech(*HEALTH, "--only", "zone,scenarios,sides", *rules, "--map", "gulch")
    assert "zone" in {each["row"] for each in result.json["figures"]}
    assert "does not load under these rules" in result.err
    assert "the sides row is left out" in result.err
    assert "three or four spawns" in dicemech(*HEALTH, "--only", "sides", "--map", "gulch").refusal


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_a_folder_from_before_these_rows_and_the_later_maps_resumes(tmp_path, rules):
    command = (*HEALTH, "--rules", rules, "--out", tmp_path / "run")
    before = dicemech(*command, "--only", "length", *(f"--map={name}" for name in FIRST_MAPS))
    after = dicemech(*command, "--only", "length,scenarios,sides")
    assert after.json == before.json
    assert "began without it" in after.err
