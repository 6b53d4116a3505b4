"""`balance field`, `balance compare`, a league of bots, the figures, and the forecast of a run's length."""

import csv
from collections import Counter
from random import Random

import pytest

from dicemech.game.battle import events
from dicemech.game.cli.progress import Progress, about
from dicemech.game.lab.compare import paired_change
from dicemech.game.lab.play import Job, Result, play_one
from dicemech.game.lab.tally import Tally
from dicemech.game.lab.usage_figures import usage_figures
from tests.cli.run import dicemech
from tests.cli.test_sim import rows_of
from tests.lab.samples import batch

QUICK = ("--rules", "classic", "--bot", "brawler", "--map", "crossing", "--jobs", 1)


def test_field_gives_the_score_in_all_by_rival_and_by_map(tmp_path):
    rivals = ("--squad", "swarm", "--squad", "titans", "--map", "gulch")
    found = dicemech(
        "balance", "field", "vanguard", *rivals, *QUICK, "--games", 8, "--out", tmp_path, "--json"
    ).json
    rows = rows_of(tmp_path)

    def mean(column, value):
        scores = [float(row["score_a"]) for row in rows if row[column] == value]
        return sum(scores) / len(scores)

    assert found["score"]["value"] == mean("squad_a", "Vanguard")
    for key, column, names in (
        ("by_rival", "squad_b", ["Swarm", "Titans"]),
        ("by_map", "map", ["gulch", "crossing"]),
    ):
        assert {name: each["value"] for name, each in found[key].items()} == {
            name: mean(column, name) for name in names
        }
    assert {each["side"] for each in found["figures"]} == {"a"}
    assert "3d8 damage, best at 2-5, reach 7" in (tmp_path / "report.html").read_text("utf-8")


def test_compare_plays_sims_battles_before_and_after(tmp_path):
    match, change = (*QUICK, "--b", "swarm", "--games", 8, "--json"), ("--set", "round_limit=3")
    found = dicemech("balance", "compare", *change, *match, "--out", tmp_path).json
    before, after = dicemech("sim", *match).json["score_a"], dicemech("sim", *change, *match).json["score_a"]
    assert [found[key]["value"] for key in ("before", "after", "change")] == [before, after, after - before]
    assert dicemech("balance", "compare", *change, *match, "--out", tmp_path).json == found


def test_compare_finds_a_large_change_and_tells_of_one_that_does_nothing():
    match = ("balance", "compare", *QUICK, "--only-a", "--games")
    weak = [
        word
        for part in ("legs", "medium_core", "rifle", "sword", "cannon")
        for word in ("--set", f"parts.{part}.chain=d4/d4")
    ]
    assert "It lowers A's score by" in dicemech(*match, 40, *weak).out
    assert "every battle went exactly as before" in dicemech(*match, 2, "--set", "parts.rifle.cost=1").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "no change to compare"),
        (("--set", "round_limit=3", "--only-a"), "same rules"),
        (("--new-a", "swrm"), "swarm"),
    ],
)
def test_compare_refuses(arguments, cause):
    assert cause in dicemech("balance", "compare", *arguments).refusal


def test_the_change_covers_the_truth_and_gains_from_shared_luck():
    random, kept, changes = Random(1), batch(keeps_pairs=True), []
    for _ in range(100):
        before, after = Tally(), Tally()
        for index in range(0, 120, 2):
            luck = random.random(), random.random()
            for tally, chance in ((before, 0.5), (after, 0.6)):
                tally.add(
                    kept,
                    [Result(index + half, winner="ab"[each > chance]) for half, each in enumerate(luck)],
                    1,
                )
        changes.append(paired_change(before, after))
    assert sum(each.low <= 0.1 <= each.high for each in changes) >= 92
    assert changes[-1].error < before.score().error


def test_bots_can_be_put_in_a_league(tmp_path):
    bots = ("--bot", "random", "--squad", "swarm", "--games", 12)
    found = dicemech("balance", "league", *QUICK, *bots, "--out", tmp_path, "--json").json
    assert (found["of"], [each["squad"] for each in found["standings"]]) == ("bot", ["brawler", "random"])
    assert {(row["bot_a"], row["bot_b"], row["squad_a"], row["squad_b"]) for row in rows_of(tmp_path)} == {
        ("brawler", "random", "Swarm", "Swarm")
    }
    assert "League of 2 bots" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("index", range(3))
def test_the_figures_agree_with_the_record(index):
    played = batch(detail="events", bot_a="tactician")
    result, battle = play_one(Job(played), index)
    tally = Tally()
    tally.add(played, [result], 1)
    figures, seen = usage_figures(tally), [event for step in battle.steps for event in step.events]

    def total(kind, figure, name=None):
        return sum(
            getattr(each, figure) for each in figures if each.kind == kind and name in (None, each.name)
        )

    attacks = [each.plan for each in seen if isinstance(each, events.AttackRolled)]
    lost = sum(each.harm.lost for each in seen if isinstance(each, events.Harmed))
    assert total("mech", "used") == total("weapon", "used") == len(attacks)
    assert (
        0 < total("mech", "dice_taken") == total("weapon", "dice_taken") <= total("mech", "dice_lost") == lost
    )
    assert total("mech", "survived") == sum(not mech.status.out for mech in battle.state.mechs.values())
    for effect, count in Counter(
        each.effect for each in seen if isinstance(each, events.EffectBegan)
    ).items():
        assert total("effect", "used", effect) == count
    aided = sum(cause.name == "Steady Aim" for plan in attacks for cause in plan.advantages)
    assert total("ability", "used", "Steady Aim") == aided
    carried = {ability.name for design in played.a.mechs for ability in design.pilot.abilities}
    assert {each.name for each in figures if each.kind == "ability"} == carried


def test_the_figures_are_in_the_json_the_csv_and_the_report(tmp_path):
    squad = tmp_path / "mine.toml"
    squad.write_text('mechs = [{ extends = "warden", name = "=1+1 <b>" }, "gunner", "gunner"]', "utf-8")
    arguments = ("sim", "--a", squad, *QUICK, "--games", 2)
    figures = dicemech(*arguments, "--json", "--out", tmp_path / "run").json["figures"]
    assert dicemech(*arguments, "--json", "--figures").json["figures"] == figures
    assert "Gunner 2" in dicemech(*arguments, "--figures").out
    with (tmp_path / "run" / "figures.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["used"]) for row in rows] == [each["used"] for each in figures]
    assert "'=1+1 <b>" in [row["name"] for row in rows]
    assert "=1+1 &lt;b&gt;" in (tmp_path / "run" / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("total", "said"), [(6000, "Playing 5,000 battles, which will take about 4 minutes.\n"), (1100, "")]
)
def test_a_long_run_says_how_long_it_will_take(capsys, tmp_path, total, said):
    ticks = iter(range(1000))
    progress = Progress(total, "battles", True, clock=lambda: next(ticks) / 10)
    progress.resume(tmp_path, 1000)
    capsys.readouterr()
    for _ in range(40):
        progress.advance(2)
    assert capsys.readouterr().err == said


def test_times_are_given_roughly():
    assert list(map(about, (12, 600, 9000, 10**6))) == [
        "about 10 seconds",
        "about 10 minutes",
        "about 2 hours",
        "about 12 days",
    ]
