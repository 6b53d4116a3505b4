"""From `tactician:push=never` or `py:module.Class` to a bot."""

import importlib
import sys
from pathlib import Path

from dicemech.game.bot_spec import BotSpec
from dicemech.game.errors import InputError
from dicemech.game.names import quoted, unknown

from .bot import Bot, RandomBot
from .brawler import Brawler
from .planner import Planner
from .tactician import Tactician

BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "brawler": Brawler,
    "tactician": Tactician,
    "planner": Planner,
}
DEFAULT_BOT = "tactician"


def make_bot(spec: str, seed: int = 0) -> Bot:
    """Raises InputError for a bad spec. A `py:` spec imports code, so never pass one read from a file."""
    parsed = BotSpec.parse(spec)
    if parsed.runs_code:
        kind = _import_bot(parsed.name)
    elif parsed.name in BOTS:
        kind = BOTS[parsed.name]
    else:
        raise InputError(unknown("bot", parsed.name, [*BOTS, "py:module.Class"]))
    options = _read_options(parsed, kind)
    try:
        return kind(seed, **options)
    except (TypeError, ValueError) as error:
        raise InputError(f"the bot {spec!r} could not be made: {error}") from error


def _read_options(spec: BotSpec, kind: type[Bot]) -> dict[str, str]:
    options = {}
    for key, value in spec.options:
        if not kind.options:
            raise InputError(f"the bot {spec.name} has no option {quoted(key)}: it takes none")
        if key not in kind.options:
            raise InputError(f"the bot {spec.name}: {unknown('option', key, kind.options)}")
        if allowed := kind.options[key]:
            value = value.lower()
            if value not in allowed:
                raise InputError(f"the bot {spec.name}, {key}: {unknown('value', value, allowed)}")
        options[key] = value
    return options


def _import_bot(path: str) -> type[Bot]:
    module_name, _, class_name = path.rpartition(".")
    if not module_name:
        raise InputError(f"py:{path} names no class: write py:module.Class")
    # An installed command does not look in the folder that it is run from.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        module = importlib.import_module(module_name)
    except Exception as error:
        raise InputError(f"py:{path} could not be imported: {type(error).__name__}: {error}") from error
    bots = {
        name: kind for name, kind in vars(module).items() if isinstance(kind, type) and issubclass(kind, Bot)
    }
    if class_name not in bots:
        raise InputError(f"{module_name} has no subclass of dicemech.game.api.Bot called {class_name!r}")
    return bots[class_name]
