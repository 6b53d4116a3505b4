from hashlib import sha256

from tests.releases.stored_files import TESTS


def test_every_stored_file_is_pinned_and_unchanged():
    lines = (TESTS / "releases" / "hashes.txt").read_text(encoding="utf-8").splitlines()
    pinned = {name: digest for digest, name in map(str.split, lines)}
    files = [file for file in TESTS.glob("*/stored/**/*") if file.is_file() and file.name != ".gitattributes"]
    found = {file.relative_to(TESTS).as_posix(): sha256(file.read_bytes()).hexdigest() for file in files}
    assert found == pinned
