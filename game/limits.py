"""How large a user's content may be. docs/limits.md lists these."""

MAX_SIDES = 4
MAX_MECHS_A_SIDE = 24
MAX_CHAIN_DICE = 24
MAX_DAMAGE_DICE = 100
MAX_MAP_SIDE = 256
MAX_ROUNDS = 200
MAX_OBJECTIVES = 16  # in a scenario
MAX_REGIONS = 16  # in one objective
MAX_STRUCTURES = 16

MIN_STAGES, MAX_STAGES = 3, 5  # of a campaign
MAX_STARS = 20  # for one stage
MAX_MARKET = 6  # mechs on sale
MAX_SALVAGE = 4 * MAX_MECHS_A_SIDE  # the arms and extras of a whole side
MAX_CAMPAIGN_SAVE_BYTES = 16 * 2**20

MAX_TOML_BYTES = 256 * 1024
MAX_TOML_MARKS = 10_000  # of = , . and [, which bound its keys and values
MAX_TEXT = 1000  # characters in a name or a line of flavour
MAX_DEFINITIONS = 256  # parts, items or abilities in one file
MAX_PERKS = 24  # items on a mech, or abilities of a pilot
MAX_RANGE = 2 * MAX_MAP_SIDE
MAX_COST = 1_000_000
MAX_EXTENDS = 8  # files that build on one another
MAX_SAVE_BYTES = 64 * 2**20

MAX_GAMES = 10**9
MAX_JOBS = 256
