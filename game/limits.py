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
MAX_CAMPAIGN_SAVE_BYTES = 64 * 2**20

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
MIN_SEARCH_GAMES, MAX_SEARCH_GAMES = 10, 1_000_000  # a search remembers every squad that it tries
MIN_TUNE_GAMES = 100
MAX_KEPT_SQUADS = 30
MAX_JOBS = 256
MAX_FILM_STEPS = 1000  # in a GIF

MAX_PACK_BYTES = 64 * 2**20  # zipped or unpacked
MAX_PACK_FILES = 1000
MAX_PACK_ENTRIES = 5000  # with folders, and the files that are left out
MAX_PACK_PATH = 120  # characters, which leaves room for the data folder within Windows' 260
MAX_PACK_PART_FILES = 64
MAX_PACK_PIECES = 512  # parts, items and abilities together
MAX_PICTURE_FILE_BYTES = 4 * 2**20
MAX_PICTURE_SIDE = 4096
MAX_PICTURE_BYTES = 64 * 1024  # as a part holds it
MAX_CARRIED_MAP_BYTES = 3 * 2**20  # a pack's map with its tilesets, as a save holds it
