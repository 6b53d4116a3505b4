"""From `tactician:push=never` or `py:module.Class` to a bot."""

import importlib
import re
import sys
from difflib import get_close_matches
from pathlib import Path

from dicemech.game.errors import InputError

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
    name, _, rest = spec.partition(":")
    name = name.strip().lower()
    if name == "py":
        name, _, rest = rest.partition(":")
        kind = _import_bot(name.strip())
    elif name in BOTS:
        kind = BOTS[name]
    else:
        raise InputError(f"there is no bot called {name!r}{_hint(name, [*BOTS, 'py:module.Class'])}")
    options = _read_options(name, kind, rest)
    try:
        return kind(seed, **options)
    except (TypeError, ValueError) as error:
        raise InputError(f"the bot {spec!r} could not be made: {error}") from error


def _hint(word: str, known: list[str]) -> str:
    near = get_close_matches(word, known, n=1)
    guess = f"did you mean {near[0]!r}? The" if near else "the"
    return f": {guess} choices are {', '.join(known)}" if known else ": it takes none"


def _read_options(name: str, kind: type[Bot], text: str) -> dict[str, str]:
    options = {}
    for pair in filter(None, map(str.strip, re.split("[,:]", text))):
        key, _, value = (word.strip() for word in pair.partition("="))
        key = key.lower()
        if key not in kind.options:
            raise InputError(f"the bot {name} has no option {key!r}{_hint(key, list(kind.options))}")
        if allowed := kind.options[key]:
            value = value.lower()
            if value not in allowed:
                raise InputError(f"the bot {name} cannot take {key}={value}{_hint(value, list(allowed))}")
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
