import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.content.search_path import MAPS, MECHS, RULESETS, SQUADS
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.scenes.title import TitleScene
from tests.cli.run import PROGRAM, dicemech
from tests.content.battles import as_json, mid_push, played, renamed, shipped_setup, stored_at


@pytest.fixture
def opened(monkeypatch):
    """Runs a command as far as its first frame, and gives the scene."""
    scenes = []

    def one_frame(app):
        app.step([], 0)
        scenes.append(app.scene)
        app.close()

    def run(*arguments):
        result = dicemech(*arguments)
        assert result.status == 0, result.err
        return scenes.pop()

    monkeypatch.setattr(App, "run", one_frame)
    return run


@pytest.fixture
def save(tmp_path):
    return stored_at(tmp_path / "battle.json", mid_push())


def test_no_command_opens_the_title(opened):
    assert isinstance(opened(), TitleScene)


def test_play_seats_two_humans_and_needs_no_sound(opened, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such device")
    assert opened("play").seats == ["human", "human"]


def test_play_takes_every_flag(opened):
    library = Library.open("basic", ["round_limit=3"])
    squad, board = library.list_squads()[0], library.list_maps()[0].value.board
    scene = opened(
        *("play", "--map", board.name, "--squad", squad.name, "--seed", 7, "--rules", "basic"),
        *("--set", "round_limit=3", "--player", "Human", "--player", "tactician:push=never"),
    )
    setup = scene.battle.state.setup
    assert (setup.board, setup.ruleset, scene.battle.seed) == (board, library.ruleset, 7)
    assert [side.squad for side in setup.sides] == [squad.value, library.squad()]
    assert scene.seats == ["human", "tactician:push=never"]


def test_three_players_get_a_map_that_fits(opened):
    assert len(opened("play", *["--player", "human"] * 3).battle.state.setup.sides) == 3


def test_three_sides_on_four_spawns_play_with_a_warning(opened):
    three = ["--player", "human"] * 3
    result = dicemech("play", "--map", "oasis", *three)
    assert result.status == 0 and "unfair to 3" in result.err
    assert not dicemech("play", *three).err


def test_play_takes_teams(opened):
    scene = opened("play", *(word for team in ("Us", "them", "us", "Them") for word in ("--team", team)))
    assert scene.battle.state.setup.teams == (0, 1, 0, 1)


def test_play_takes_a_scenario_with_squads_players_and_rules(opened, tmp_path):
    dicemech("new", "scenario", path := tmp_path / "mine.toml")
    scene = opened(
        *("play", "--scenario", path, "--squad", "raptors", "--player", "human", "--player", "brawler"),
        *("--seed", 7, "--set", "round_limit=7"),
    )
    setup = scene.battle.state.setup
    assert (setup.sides[0].squad.name, setup.ruleset.round_limit, scene.battle.seed) == ("Raptors", 7, 7)
    assert scene.seats == ["human", "brawler"] and setup.scenario.briefing in scene.ui.texts
    assert "only Warband can" in dicemech("play", "--scenario", path, *["--squad", "raptors"] * 2).refusal
    assert opened("play", "--scenario", "pump_house").seats == ["human", "human", "tactician"]


def test_play_starts_a_campaign_and_loads_it_by_any_of_its_paths(opened):
    scene = opened(
        *("play", "--campaign", "river_war", "--player", "human", "--player", "brawler"),
        *("--squad", "raptors", "--seed", 7, "--set", "round_limit=20"),
    )
    progress, file = scene.progress, scene.play.file
    assert [player.seat for player in progress.players] == ["human", "brawler"]
    assert (progress.seed, progress.forces[0].name, progress.campaign.ruleset.round_limit) == (
        7,
        "Raptors",
        20,
    )
    for path in (file.path, file.path.parent, file.replay_path(0)):
        assert opened("play", "--load", path).progress == progress
    assert "keeps the players" in dicemech("play", "--load", file.path, "--player", "human").refusal


def test_replay_tells_a_scenarios_reserves_and_structures_apart(tmp_path):
    dicemech("new", "scenario", path := tmp_path / "mine.toml")
    save = stored_at(tmp_path / "a.json", played(load_scenario(Library.open(), path).setup, bot="tactician"))
    *_, late, relay = dicemech("replay", save, "--step", 1, "--json").json["mechs"]
    assert (late["out"], late["where"], late["structure"]) == (True, "reserve", False)
    assert (relay["structure"], list(relay["chains"])) == (True, ["core"])
    assert "in reserve" in dicemech("replay", save, "--step", 1, "--text").out
    told = dicemech("replay", save, "--text", "--verify").out
    assert "Warband: Destroy Relay." in told and "Verified" in told


def test_play_loads_a_save_and_can_change_its_seats(opened, save):
    scene = opened("play", "--load", save, "--player", "human", "--player", "human")
    assert scene.battle.record() == mid_push().record
    assert opened("play", "--load", save, "--player", "random").seats == ["random", "human"]


def test_replay_opens_the_viewer(opened, save):
    assert type(opened("replay", save)).__name__ == "ReplayScene"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --player tactican", 'did you mean "tactician"'),
        ("play --map nowhere", "unknown map"),
        ("play" + " --player human" * 5, "at most 4 sides"),
        ("play --load x.json --seed 0", "--seed cannot go with --load"),
        ("play --load x.json --scenario convoy", "--scenario cannot go with --load"),
        ("play --scenario convoy --map oasis", "--map cannot go with --scenario"),
        ("play --scenario convoi", 'did you mean "convoy"'),
        ("play --scenario convoy" + " --player human" * 3, "has 2 sides"),
        ("play --team a --team A", "nobody to fight"),
        ("play --campaign river_war --scenario convoy", "--scenario cannot go with --campaign"),
        ("play --campaign river_wor", 'did you mean "river_war"'),
        ("play --campaign river_war" + " --squad swarm" * 3, "has 2 sides"),
        ("play --team a", "once for each of the 2 sides"),
        ("play --load x.json", "x.json: there is no such file"),
        ("replay x.json --verify", "x.json: there is no such file"),
        ("replay x.json --step 1 --json", "x.json: there is no such file"),
        ("replay . --verify", "this is a folder"),
        ("replay " + "x" * 5000 + " --text", "xxx"),
        ("render crossing --out x.tmx", "end its name with .png"),
        ("render gone.json --out x.png", "gone.json: there is no such file"),
        ("render nowhere.tmx --out x.png", "no such"),
    ],
    ids=lambda words: words[:30],
)
def test_bad_arguments_are_refused(arguments, cause):
    assert cause in dicemech(*arguments.split()).refusal


def without_a_display(*arguments):
    hidden = (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "SDL_VIDEODRIVER",
        "PYGAME_HIDE_SUPPORT_PROMPT",
        "XDG_RUNTIME_DIR",
    )
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="others always have a display")
def test_with_no_display_it_points_to_sim():
    result = without_a_display("play")
    assert (result.returncode, result.stdout) == (2, "")
    assert "dicemech sim" in result.stderr


def test_a_save_is_drawn_with_no_display(save, tmp_path):
    result = without_a_display("render", save, "--out", tmp_path / "out.png", "--json")
    assert result.stdout.startswith("{"), result.stderr
    assert pygame.mask.from_threshold(
        pygame.image.load(tmp_path / "out.png"), palette.SIDE_COLOURS[1], (9,) * 3
    ).count()


def test_a_map_is_drawn_with_its_markers_or_with_its_tiles_alone(tmp_path):
    def marks(*flags):
        dicemech("render", "crossing", "--out", tmp_path / "map.png", *flags)
        picture = pygame.image.load(tmp_path / "map.png")
        colours = (*palette.SIDE_COLOURS[:2], palette.ACCENT)
        return [pygame.mask.from_threshold(picture, colour, (1, 1, 1)).count() for colour in colours]

    assert all(marked > bare + 500 for marked, bare in zip(marks(), marks("--tiles-only"), strict=True))


def test_render_never_overwrites_a_file_that_was_not_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert dicemech("render", "crossing", "--json").json["file"] == "crossing.png"
    assert "exists already" in dicemech("render", "crossing").refusal


def test_render_never_overwrites_the_art_that_it_draws_from(tmp_path):
    field, _, image = map(Path, dicemech("new", "map", tmp_path / "field.tmx", "--json").json["files"])
    setup = replace(shipped_setup(), board=Library.open().map(field).board)
    save = stored_at(tmp_path / "battle.json", replace(played(setup, until=bool), map=str(field)))
    art = image.read_bytes()
    for source in [(field,), (field, "--tiles-only"), (save,)]:
        assert "drawn from this image" in dicemech("render", *source, "--out", image).refusal
    assert image.read_bytes() == art


@pytest.mark.parametrize("command", ["render crossing --out x.png", "replay battle.json", "new squad s.toml"])
def test_rules_options_are_checked_even_where_they_change_nothing(command, save, monkeypatch):
    monkeypatch.chdir(save.parent)
    assert "round_limit" in dicemech(*command.split(), "--set", "round_limt=3").refusal
    result = dicemech(*command.split(), "--rules", "basic", "--set", "round_limit=3", "--json")
    assert result.json
    assert "change nothing" in result.err


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        ("sim --map", "map"),
        ("sim --a", "squad"),
        ("sim --set parts.rifle.cost=1 --b", "squad"),
        ("sim --rules", "ruleset"),
        ("replay --text", "save"),
    ],
)
def test_a_file_of_the_wrong_kind_is_called_what_it_is(command, wanted, save):
    files = {search_path.noun: search_path.files()[0] for search_path in (MAPS, SQUADS, MECHS, RULESETS)} | {
        "save": save
    }
    del files[wanted]
    for noun, file in files.items():
        refusal = dicemech(*command.split(), file).refusal
        assert refusal == f"Error: {file}: this looks like a {noun}, and a {wanted} is needed here\n"


def test_verify_passes_a_true_record_and_refuses_a_changed_one(save):
    assert dicemech("replay", save, "--verify").out.startswith("Verified")
    facts = dicemech("replay", save, "--verify", "--json").json
    assert (facts["verified"], facts["steps"], facts["winner"]) == (True, len(mid_push().record.steps), None)
    document = as_json(mid_push())
    document["record"]["seed"] = 99
    save.write_text(json.dumps(document))
    for command in (("replay", save, "--verify"), ("replay", save, "--json"), ("check", save)):
        assert "does not verify" in dicemech(*command).refusal


def test_a_step_gives_each_mech_as_it_stood_then(save):
    record = load_save(stored_at(save, played())).record
    last = len(record.steps)
    assert dicemech("replay", save, "--text", "--json").json["steps"] == last
    shown = {
        step: dicemech("replay", save, "--step", step, "--json").json["mechs"]
        for step in (0, 1, 2, 9, 30, last)
    }
    live = Battle(record.setup, record.seed)
    for number, step in enumerate(record.steps, 1):
        if step.action:
            live.apply(step.action)
        if number in shown:
            assert shown[number] == [
                {
                    "id": mech.id,
                    "cell": [mech.cell % 4, mech.cell // 4],
                    "out": mech.status.out,
                    "chains": {slot: list(mech.chain(slot)) for slot in mech.design.parts},
                }
                for mech in live.state.mechs.values()
            ]
    assert shown[0] == shown[1] != shown[30] != shown[last]
    assert shown[0][0]["chains"]["core"] == [4, 6, 8]
    assert any(mech["out"] for mech in shown[last])


def test_a_step_cuts_the_log_short_and_lists_the_mechs(save):
    log, table = dicemech("replay", save, "--step", 2, "--text").out.split("\n\n")
    assert log.endswith("activates.")
    assert dicemech("replay", save, "--text").out.startswith(log)
    assert table.splitlines()[-1].split() == ["Y", "3,", "1", "12"]


@pytest.mark.parametrize("flags", [(), ("--json",), ("--text",)])
def test_a_step_that_the_battle_lacks_is_refused(save, flags):
    steps = len(mid_push().record.steps)
    for step in (-1, steps + 1):
        assert f"from 0 to {steps}" in dicemech("replay", save, "--step", step, *flags).refusal


def test_a_step_as_json_needs_no_display(save):
    assert len(json.loads(without_a_display("replay", save, "--step", 5, "--json").stdout)["mechs"]) == 4


def test_the_log_keeps_names_as_text(save):
    stored_at(save, renamed(played(), "[red]<b>Ж", "\x1b[2J"))
    log = dicemech("replay", save, "--text").out
    assert log.startswith("Round 1\n")
    assert "[red]<b>Ж rolls" in log
    assert "\x1b" not in log
    assert dicemech("replay", save, "--text", "--json").json["log"][0] == {
        "text": "Round 1",
        "side": None,
        "weight": "round",
    }
