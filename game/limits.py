"""How large a user's content may be. docs/limits.md lists these."""

MAX_SIDES = 4
MAX_MECHS_A_SIDE = 24
MAX_CHAIN_DICE = 24
MAX_DAMAGE_DICE = 100
MAX_MAP_SIDE = 256
