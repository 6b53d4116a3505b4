import os

from dicemech.game.storage import write_atomically


def test_a_write_clears_old_drafts_and_nothing_else(tmp_path):
    files = {".writing-old": "draft", ".writing-under-way": "draft", ".writing-notes": "novel.txt"}
    for folder, name in files.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text("half")
    for folder in (".writing-old", ".writing-notes"):
        os.utime(tmp_path / folder, (0, 0))

    write_atomically(tmp_path / "save.json", b"{}")

    assert {path.name for path in tmp_path.iterdir()} == {"save.json", ".writing-under-way", ".writing-notes"}
    assert (tmp_path / ".writing-under-way" / "draft").exists()
    assert (tmp_path / ".writing-notes" / "novel.txt").exists()
