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


def misspelt(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The one of `known` that is most like `name`, if any is as alike as `likeness`, from 0 to 1."""
    by_folded = {folded(each): each for each in known}
    close = get_close_matches(folded(shortened(name)), by_folded, n=1, cutoff=likeness)
    return by_folded[close[0]] if close else None


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The one of `known` that `name` is a misspelling of, or else a part of."""
    choices, wanted = list(known), folded(shortened(name))
    longer = (each for each in choices if len(wanted) > 2 and wanted in folded(each))
    return misspelt(name, choices) or next(longer, None)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """An ending for a message, which is empty if nothing is near."""
    meant = nearest(name, known)
    return f"; did you mean {quoted(meant)}?" if meant else ""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that matches nothing, with the nearest match or else the choices."""
    choices = list(known)
    message = f"unknown {what} {quoted(name)}"
    if suggestion := did_you_mean(name, choices):
        return message + suggestion
    if not choices:
        return message
    more = ", ..." if len(choices) > _MOST_LISTED else ""
    return f"{message}; choose from {', '.join(choices[:_MOST_LISTED])}{more}"
