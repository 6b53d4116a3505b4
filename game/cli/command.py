"""A command that says when an option was given in vain."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand, TyperOption

from .output import warn


class Command(TyperCommand):
    # Typer's own context class has moved between the versions that we allow.
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        rest = super().parse_args(ctx, list(args))
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                last = values[option.name or ""]
                warn(f"{option.opts[0]} is given {times} times, and only the last counts: {last}")
        return rest
