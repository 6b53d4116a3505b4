"""What each release wrote, in a folder named after its commit. Add to these files, and never remake one."""

from pathlib import Path

TESTS = Path(__file__).parent.parent
FIRST_RELEASE = TESTS / "releases" / "stored" / "3fcd5f1"
