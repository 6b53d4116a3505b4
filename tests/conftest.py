import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

# Property tests are seeded, and never timed.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's files."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("DICEMECH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def dummy_speaker(monkeypatch):
    """Set for each test, since importing PettingZoo picks another audio driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
