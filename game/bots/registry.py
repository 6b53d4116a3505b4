"""From `tactician:push=never` or `py:module.Class` to a bot."""

import importlib
import sys
import traceback
from collections.abc import Mapping
from inspect import isfunction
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
    except (Exception, SystemExit) as error:
        if parsed.runs_code:
            raise InputError(f"the bot {spec} could not be made: {_failure(error, kind)}") from error
        if isinstance(error, TypeError | ValueError):
            raise InputError(f"the bot {spec!r} could not be made: {error}") from error
        raise


def _read_options(spec: BotSpec, kind: type[Bot]) -> dict[str, str]:
    if not isinstance(kind.options, Mapping) and spec.options:
        raise InputError(f'the bot {spec.name}: its `options` must be a dict, such as {{"range": None}}')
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
    except (Exception, SystemExit) as error:
        raise InputError(f"the bot py:{path} could not be imported: {_failure(error)}") from error
    bots = {
        name: kind for name, kind in vars(module).items() if isinstance(kind, type) and issubclass(kind, Bot)
    }
    if class_name not in bots:
        raise InputError(f"{module_name} has no subclass of dicemech.game.api.Bot called {class_name!r}")
    return bots[class_name]


def _failure(error: BaseException, kind: type[Bot] | None = None) -> str:
    """The cause, and the last line of the author's own code that led to it."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return f"{type(error).__name__}: {error.msg} ({Path(error.filename).name}, line {error.lineno})"
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    places = [
        (package, frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if (package := frame.f_globals.get("__name__", "").partition(".")[0]) not in ("dicemech", "importlib")
    ]
    if places:
        # The first to be called is the author's. Other packages are libraries that it uses.
        _, code, line = next(place for place in reversed(places) if place[0] == places[0][0])
    elif kind and isinstance(error, TypeError) and (init := vars(kind).get("__init__")) and isfunction(init):
        code, line = init.__code__, init.__code__.co_firstlineno
        cause += "; it is called with a seed and any options"
    else:
        return cause
    return f"{cause} ({Path(code.co_filename).name}, line {line})"
