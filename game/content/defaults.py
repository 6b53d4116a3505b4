"""What is played when nothing is named. Apart from the library, so that `--help` need not load that."""

DEFAULT_RULES = "standard"
DEFAULT_MAP = "crossing"
DEFAULT_SQUAD = "vanguard"
