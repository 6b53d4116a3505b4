import os
from pathlib import Path

import pytest

from dicemech.game.storage import write_atomically


def test_a_write_clears_old_drafts_and_nothing_else(tmp_path):
    files = {".writing-old": "draft", ".writing-under-way": "draft", ".writing-notes": "novel.txt"}
    for folder, name in files.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text("half")
    for name in (".writing-1.draft", ".writing-2.draft", ".writing-tips.txt"):
        (tmp_path / name).write_text("half")
    for name in (".writing-old", ".writing-notes", ".writing-1.draft", ".writing-tips.txt"):
        os.utime(tmp_path / name, (0, 0))

    write_atomically(tmp_path / "save.json", b"{}")

    assert {path.name for path in tmp_path.iterdir()} == {
        "save.json",
        ".writing-under-way",
        ".writing-notes",
        ".writing-2.draft",
        ".writing-tips.txt",
    }
    assert (tmp_path / ".writing-under-way" / "draft").exists()
    assert (tmp_path / ".writing-notes" / "novel.txt").exists()


def test_a_written_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "plain").write_bytes(b"")
    write_atomically(tmp_path / "atomic", b"")
    assert (tmp_path / "atomic").stat().st_mode == (tmp_path / "plain").stat().st_mode


def held_open(monkeypatch, tries):
    """As Windows answers while another program has the file open."""
    replace, refusals = Path.replace, iter(range(tries))

    def refuse(draft, path):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied", str(draft))
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr("time.sleep", lambda seconds: None)


def test_a_file_that_is_held_for_a_moment_is_written(tmp_path, monkeypatch):
    held_open(monkeypatch, 3)
    write_atomically(tmp_path / "save.json", b"new")
    assert (tmp_path / "save.json").read_bytes() == b"new"


def test_a_file_that_stays_held_is_named_and_left_alone(tmp_path, monkeypatch):
    file = tmp_path / "save.json"
    file.write_bytes(b"old")
    held_open(monkeypatch, 1000)
    with pytest.raises(PermissionError) as raised:
        write_atomically(file, b"new")
    assert raised.value.filename == str(file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"old")
