from PIL import Image

from tests.screenshot import SIZE, take_screenshot


def test_the_manuals_picture_shows_the_odds_and_is_small(tmp_path):
    path = tmp_path / "screenshot.png"
    words = take_screenshot(path)
    assert "Choose a part." in words
    assert any(line.endswith("% to hit") for line in words)
    with Image.open(path) as picture:
        assert picture.size == SIZE
    assert path.stat().st_size < 500_000
