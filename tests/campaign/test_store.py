import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from dicemech.game.campaign import (
    CampaignFile,
    Pick,
    StaleError,
    bots_managed,
    choose,
    load_campaign,
    managed,
    next_save,
    saved_campaigns,
    with_result,
)
from dicemech.game.campaign.save_file import FORMAT, encode_progress
from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save, verify_save, write_save
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_CAMPAIGN_SAVE_BYTES
from dicemech.rules import Chain
from tests.campaign.samples import STORED, fought, started, written
from tests.cli.run import dicemech


class Killed(BaseException):
    pass


@pytest.fixture
def start(tmp_path):
    return started(load_campaign(Library.open(), written(tmp_path)))


def play_on(path, *, autosave=True):
    """As the window does."""
    file = CampaignFile(path)
    file.collect()
    while file.progress.phase != "over":
        file.commit(bots_managed(file.progress))
        save = fought(file.progress)
        if autosave:
            write_save(file.replay_path(len(file.progress.results)), save)
        file.collect(save)
    return file


@pytest.mark.parametrize("autosave", [True, False])
@pytest.mark.parametrize("written_first", [True, False])
def test_a_kill_at_any_write_leaves_each_result_applied_exactly_once(
    start, monkeypatch, autosave, written_first
):
    expected, real = play_on(CampaignFile.create(start).path).progress, Path.replace
    for fatal in count():
        path, writes = CampaignFile.create(start).path, count()

        def dying(draft, target, fatal=fatal, writes=writes):
            dies = next(writes) == fatal
            if written_first or not dies:
                real(draft, target)
            if dies:
                raise Killed

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                play_on(path, autosave=autosave)
                break
            except Killed:
                pass
        file = play_on(path, autosave=autosave)
        assert file.progress == expected
        assert all(file.replay_path(number).exists() for number in range(3))
    assert fatal == 8


def test_of_two_windows_with_different_endings_only_one_counts(start):
    path = CampaignFile.create(start).path
    windows, endings = (
        [CampaignFile(path) for _ in (0, 1)],
        [fought(start, "random", seed) for seed in (0, 5)],
    )
    with ThreadPoolExecutor(2) as threads:
        applied = list(threads.map(CampaignFile.collect, windows, endings))
    assert sorted(applied) == [False, True]
    counted = endings[applied.index(True)].record
    assert windows[0].progress == windows[1].progress == with_result(start, counted)
    assert load_save(windows[0].replay_path(0)).record == counted
    windows[0].commit(bots_managed(windows[0].progress))
    assert not any(window.collect(ending) for window in windows for ending in endings)


def test_a_stale_window_cannot_undo_what_another_has_done(start):
    one = CampaignFile.create(start)
    one.collect(fought(start))
    other, picking = CampaignFile(one.path), one.progress
    one.commit(choose(picking, picking.picker, Pick(0)))
    with pytest.raises(StaleError, match="another window"):
        other.commit(choose(picking, picking.picker, Pick(1)))
    assert other.progress == one.progress == CampaignFile(one.path).progress
    one.commit(bots_managed(one.progress))
    write_save(one.replay_path(1), next_save(one.progress))
    with pytest.raises(StaleError, match="has begun"):
        one.commit(picking)


def test_a_battle_in_progress_waits_and_its_ending_becomes_an_ordinary_replay(start):
    file, save = CampaignFile.create(start), fought(start)
    write_save(file.replay_path(0), replace(save, record=save.record.until(9)))
    assert not file.collect()
    assert file.collect(save)
    replay = load_save(file.replay_path(0))
    assert replay.record == save.record
    assert dicemech("replay", file.replay_path(0), "--text").status == 0


def test_a_damaged_battle_file_is_left_alone_and_the_result_still_counts(start):
    file = CampaignFile.create(start)
    file.replay_path(0).write_text("{")
    assert not file.collect()
    assert file.collect(fought(start))
    assert file.replay_path(0).read_text() == "{"


def test_it_needs_neither_its_files_nor_todays_rules(tmp_path):
    library = Library.open(overrides=["prices.d8=9", "parts.rifle.damage=7"])
    progress = started(load_campaign(library, written(tmp_path)))
    path = CampaignFile.create(progress).path
    shutil.rmtree(tmp_path)
    assert CampaignFile(path).progress == progress
    assert load_save(play_on(path).replay_path(2)).record.setup.ruleset.prices.d8 == 9


def impossible(progress):
    force = progress.forces[0]
    mech = force.mechs[0].with_chains({"core": Chain("d12/d12")})
    return encode_progress(progress.with_force(0, force.with_mech(0, mech)))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data, _: data[: len(data) // 2], "damaged"),
        (lambda data, _: b"", "damaged"),
        (lambda data, _: data.replace(b'"funds":0', b'"funds":9'), "changed since"),
        (lambda data, _: data.replace(b'"format":%d' % FORMAT, b'"format":99'), "newer"),
        (lambda data, _: data + b" " * MAX_CAMPAIGN_SAVE_BYTES, "at most 64 MB"),
        (lambda data, _: b"[" * 10**5, "damaged"),
        (lambda _, progress: impossible(progress), "not built with"),
        (lambda _, progress: encode_progress(replace(progress, picked=1)), "its stage lacks"),
    ],
)
def test_a_damaged_or_newer_save_is_refused_and_never_overwritten(start, spoil, cause):
    file = CampaignFile.create(start)
    file.path.write_bytes(data := spoil(file.path.read_bytes(), start))
    for attempt in (lambda: file.collect(fought(start)), lambda: file.commit(replace(start, picked=None))):
        with pytest.raises(InputError, match=cause):
            attempt()
    CampaignFile.create(start)
    assert sorted(cause in entry.problem for entry in saved_campaigns()) == [False, True]
    assert file.path.read_bytes() == data


def test_a_save_that_an_editor_has_laid_out_again_still_opens(start):
    path = CampaignFile.create(start).path
    path.write_text(
        json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True), encoding="utf-16", newline="\r\n"
    )
    assert CampaignFile(path).progress == start
    assert dicemech("check", path, "--json").json["phase"] == "battle"


def test_opening_a_save_never_seats_a_users_code(start):
    players = (replace(start.players[0], seat="py:os.Bot"), replace(start.players[1], seat="human"))
    file = CampaignFile.create(replace(start, players=players))
    assert [player.seat for player in file.progress.players] == ["tactician", "human"]


def test_a_folder_that_cannot_be_written_is_a_clear_error(start, data_folder):
    (data_folder / "campaign_saves").write_text("")
    with pytest.raises(InputError, match="could not be saved"):
        CampaignFile.create(start)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_save_of_each_format_opens_and_plays_to_its_end(tmp_path, version):
    file = CampaignFile(shutil.copytree(STORED / f"format-{version}", tmp_path / "copy"))
    assert (file.progress.phase, file.progress.to_act, sum(file.progress.stars)) == ("refit", 0, 1)
    verify_save(load_save(file.replay_path(0)), file.replay_path(0))
    while file.progress.phase != "over":
        file.commit(managed(bots_managed(managed(file.progress, 0)), 0))
        assert file.collect(fought(file.progress))
    assert "won the campaign" in dicemech("check", file.path).out
