import pytest

from dicemech.game.ui.scenes import file_chooser


@pytest.fixture(autouse=True)
def downloads(tmp_path_factory, monkeypatch):
    """Random clicks may export a squad, and must not reach the real user's folders."""
    folder = tmp_path_factory.mktemp("home") / "a" / "b" / "c" / "Downloads"
    folder.mkdir(parents=True)
    monkeypatch.setattr(file_chooser, "places", lambda: {"Downloads": folder})
    return folder
