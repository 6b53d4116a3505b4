"""`balance search`."""

import shutil
from pathlib import Path
from random import Random

import pytest

from dicemech.game.content.library import Library
from dicemech.game.lab.search.findings import Find, Search
from dicemech.game.lab.search.mutation import Mutator
from dicemech.game.lab.search.pairs import meeting
from dicemech.game.lab.search.space import PieceKey, Space, pieces_of
from dicemech.game.lab.stats import Estimate
from tests.cli.run import dicemech
from tests.cli.test_sim import rows_of
from tests.lab.bots import Fickle
from tests.lab.test_cluster import local_cluster

QUICK = ("--rules", "classic", "--map", "crossing", "--squad", "vanguard", "--squad", "swarm")
SEARCH = ("balance", "search", *QUICK, "--json")
TINY = (*SEARCH, "--games", 24, "--bot", "brawler")


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    out = tmp_path_factory.mktemp("search")
    return out, dicemech(*SEARCH, "--games", 600, "--keep", 3, "--jobs", 1, "--out", out).json


def test_it_breaks_classic_with_squads_of_several_kinds(searched):
    _, found = searched
    scores = [each["score"]["value"] for each in found["found"]]
    assert found["games"] <= 600
    assert found["found"][0]["score"]["low"] > 0.6
    assert scores == sorted(scores, reverse=True)
    assert len({each["kind"] for each in found["found"]}) == 3


def test_a_headline_says_why_an_interval_above_55_is_not_a_sure_edge():
    find = Find("a.toml", "Trio", "", 340, Estimate(0.59, 0.56, 0.62), 1000, {}, None, False, None)
    found = {"games": 0, "errors": 0, "digest": "", "tried": 50, "favourite": "", "rounds": [], "pieces": []}
    assert "luck among the 10 kept, none is surely" in Search(found=[find] * 10, **found).conclusion
    assert "It is not surely" in Search(found=[find], **found).conclusion


def test_its_files_are_stock_and_legal(searched):
    out, found = searched
    library = Library.open("classic")
    for each in found["found"]:
        assert Path(each["file"]).is_relative_to(out.resolve())
        squad = library.squad(each["file"])
        assert (library.marks(squad).label, library.ruleset.squad_cost(squad)) == ("", each["points"])
        assert each["name"] in (out / "report.html").read_text("utf-8")


def test_a_score_is_from_the_fresh_battles_against_the_rivals_alone(searched):
    out, found = searched
    for each in found["found"]:
        rows = [row for row in rows_of(out) if row["squad_a"] == each["name"]]
        scores = [float(row["score_a"]) for row in rows if row["squad_b"] in ("Vanguard", "Swarm")]
        assert (each["games"], each["score"]["value"]) == (len(scores), sum(scores) / len(scores))


def test_it_resumes_from_a_torn_journal_and_is_the_same_on_any_workers(tmp_path):
    out = tmp_path / "run"
    whole = dicemech(*TINY, "--jobs", 1, "--out", out).json
    plan, log = (out / "search.json").read_bytes(), (out / "pairs.log").read_bytes()
    with local_cluster(1, processes=False, protocol="tcp") as cluster:
        for workers in (("--jobs", 2), ("--scheduler", cluster.scheduler_address)):
            shutil.rmtree(out)
            out.mkdir()
            (out / "search.json").write_bytes(plan)
            (out / "pairs.log").write_bytes(log[: len(log) // 2])
            resumed = dicemech(*TINY, *workers, "--out", out)
            assert "Resuming" in resumed.err
            assert (resumed.json, (out / "pairs.log").read_bytes()) == (whole, log)


def test_another_runs_folder_is_refused_and_left_alone(searched, tmp_path):
    out, _ = searched
    before = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    assert "--keep" in dicemech(*SEARCH, "--games", 600, "--out", out).refusal
    assert "another run's" in dicemech("balance", "tune", *QUICK, "--out", out).refusal
    assert before == {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    shutil.copy(out / "search.json", tmp_path)
    assert "another run's search.json" in dicemech("sim", "--games", 2, "--out", tmp_path).refusal


def test_a_changed_bot_is_noticed_on_resuming(tmp_path, monkeypatch):
    bot = ("--bot", "py:tests.lab.bots.Fickle", "--bot-seconds", 0, "--set", "round_limit=2")
    command = (*SEARCH, *bot, "--games", 10, "--jobs", 1, "--out", tmp_path)
    assert dicemech(*command).status == 0
    monkeypatch.setattr(Fickle, "edits", 1)
    assert "its battles now go differently" in dicemech(*command).refusal


def test_battles_that_raise_are_counted(tmp_path):
    bot = ("--bot", "py:tests.lab.bots.Broken", "--bot-seconds", 0)
    result = dicemech("balance", "search", *QUICK, *bot, "--games", 10, "--jobs", 1, "--out", tmp_path)
    assert result.status == 1
    assert "10 of the battles raised" in result.err


def test_using_and_mechs_hold_for_a_squads_own_part(tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text(
        'name = "Mine"\nmechs = ["warden", "warden"]\n'
        '[parts.zap]\nextends = "rifle"\nname = "<b>Zap"\ndamage = 4'
    )
    asked = ("--start", mine, "--using", "zap,scope", "--mechs", 3, "--jobs", 1)
    for each in dicemech(*TINY, *asked, "--out", tmp_path / "run").json["found"]:
        mechs = Library.open("classic").squad(each["file"]).mechs
        assert len(mechs) == 3
        assert {"<b>Zap", "Scope"} <= {piece.name for m in mechs for piece in (*m.parts.values(), *m.items)}
    assert "<b>Zap" not in (tmp_path / "run" / "report.html").read_text("utf-8")


def test_each_piece_gets_a_squad_that_has_it(tmp_path):
    short = ("--set", "round_limit=1", "--set", "pilots=false", "--set", "items=false", "--bot", "brawler")
    found = dicemech(*SEARCH, *short, "--each-piece", "--games", 620, "--jobs", 1, "--out", tmp_path).json
    library = Library.open("classic")
    space = Space(library.ruleset, library.catalogue)
    assert [each["key"] for each in found["pieces"]] == list(library.parts)
    assert found["games"] <= 620
    for each in found["pieces"]:
        mechs = library.draft(Path(each["squad"]["file"])).mechs
        carried = [space.key_of("parts", part) for mech in mechs for part in mech.parts.values()]
        assert carried.count(each["key"]) == each["copies"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--using", "rifel"), "rifle"),
        (("--using", "scope", "--set", "items=false"), "switched off"),
        (("--mechs", 5), "2 to 4 mechs"),
        (("--set", "budget=5"), "no legal squad"),
        (("--each-piece",), "needs --games"),
        (("--bot", "tactican"), "tactician"),
    ],
)
def test_bad_input_is_refused_and_leaves_the_folder_free(tmp_path, arguments, cause):
    assert cause in dicemech(*TINY, *arguments, "--jobs", 1, "--out", tmp_path / "run").refusal
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_changes_reach_every_piece_size_and_extra_and_mostly_stay_legal(rules):
    library = Library.open(rules)
    space, limits = Space(library.ruleset, library.catalogue), library.ruleset
    mutator = Mutator(space, Random(1), range(limits.min_mechs, limits.max_mechs + 1))
    lineups = [mutator.new()]
    for _ in range(1500):
        lineups.append(mutator.changed(lineups[-1], lineups[0]))
    legal = list(filter(space.is_legal, lineups))
    assert len(legal) > len(lineups) / 2
    assert {piece for each in legal for piece in pieces_of(each)} == set(space.pieces)
    assert {len(each) for each in legal} == set(range(limits.min_mechs, limits.max_mechs + 1))
    assert {len(build.parts) - 4 for each in legal for build in each} == set(range(limits.max_extras + 1))


def test_a_withheld_piece_is_taken_out_for_good():
    library = Library.open("classic")
    for piece in (PieceKey("parts", "rifle"), PieceKey("dice", "d8"), PieceKey("abilities", "steady_aim")):
        space = Space(library.ruleset, library.catalogue, withheld=piece)
        whole = space.lineup(library.squad("vanguard"))
        assert piece in pieces_of(whole)
        assert piece not in pieces_of(Mutator(space, Random(1), range(2, 5)).without(whole, piece))


@pytest.mark.parametrize(("rivals", "maps"), [(6, 7), (6, 9), (6, 6), (1, 4)])
def test_every_rival_is_met_on_every_map_in_turn(rivals, maps):
    assert len({meeting(turn, rivals, maps) for turn in range(rivals * maps)}) == rivals * maps
