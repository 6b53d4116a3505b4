"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_LONGEST_SHOWN = 60
_MOST_LISTED = 12


def key_of(name: str) -> str:
    """The form used in files and after `--set`: "Back Cannon" is `back_cannon`."""
    return _SEPARATORS.sub("_", unicodedata.normalize("NFKC", name).casefold().strip())


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Equal for names that differ only in case, spaces, hyphens or underscores."""
    return key_of(name).replace("_", "")


def title_of(key: str) -> str:
    """A name to show for something that was given only a key or a file name."""
    name = key.replace("_", " ").strip()
    return name.title() if name.islower() else name


def match(name: str, known: Iterable[str]) -> str | None:
    """The one of `known` that `name` spells."""
    wanted = folded(name)
    return next((each for each in known if folded(each) == wanted), None)


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def nearest(name: str, known: Iterable[str]) -> str | None:
    by_folded = {folded(each): each for each in known}
    wanted = folded(shortened(name))
    close = get_close_matches(wanted, by_folded, n=1)
    close = close or [each for each in by_folded if len(wanted) > 2 and wanted in each]
    return by_folded[close[0]] if close else None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that matches nothing, with the nearest match or else the choices."""
    choices = list(known)
    message = f"unknown {what} {quoted(name)}"
    if suggestion := nearest(name, choices):
        return f"{message}; did you mean {quoted(suggestion)}?"
    if not choices:
        return message
    more = ", ..." if len(choices) > _MOST_LISTED else ""
    return f"{message}; choose from {', '.join(choices[:_MOST_LISTED])}{more}"
