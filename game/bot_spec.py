"""A bot as people name one: `tactician:push=never`, or `py:module.Class` for their own."""

import re
from dataclasses import dataclass

_OWN_CODE = "py"


@dataclass(frozen=True)
class BotSpec:
    name: str  # a built-in bot's, in lower case, or else `module.Class`
    runs_code: bool  # making it imports a module, so a spec from a file needs the user's consent
    options: tuple[tuple[str, str], ...]  # as typed and in order, with the keys in lower case

    @classmethod
    def parse(cls, text: str) -> "BotSpec":
        """Never fails and imports nothing. Whether there is such a bot is for `make_bot` to say."""
        name, _, rest = text.partition(":")
        name = name.strip().lower()
        runs_code = name == _OWN_CODE
        if runs_code:
            name, _, rest = rest.partition(":")
        pairs = (pair.partition("=") for pair in re.split("[,:]", rest) if pair.strip())
        options = tuple((key.strip().lower(), value.strip()) for key, _, value in pairs)
        return cls(name.strip(), runs_code, options)

    @property
    def replaced(self) -> list[tuple[str, str]]:
        """The options that do nothing, because their key comes again."""
        last = {key: place for place, (key, _) in enumerate(self.options)}
        return [(key, value) for place, (key, value) in enumerate(self.options) if place != last[key]]
