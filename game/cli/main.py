"""The `dicemech` command. A command's module imports what is slow inside the command itself."""

import atexit
import gc
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Annotated

import typer

from dicemech.game import IS_COMPILED
from dicemech.game.errors import InputError
from dicemech.rules import DiceError

from . import balance, check, list_command, new, odds, pack, play, render, replay, sim
from .command import Command
from .output import complain
from .streams import SafeStream

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(
    add_completion=False,
    # Plain help is several times quicker, and never reads what a user typed as markup.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command("play")(play.play)
app.command("sim")(sim.sim)
app.add_typer(balance.app, name="balance")
app.add_typer(odds.app, name="odds")
app.command("list")(list_command.list_content)
app.command("new")(new.new)
app.command("check")(check.check)
app.add_typer(pack.app, name="pack")
app.command("render")(render.render)
app.command("replay")(replay.replay)
for _group in (app, balance.app, odds.app, pack.app):
    for _each in _group.registered_commands:
        _each.cls = Command


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dicemech {version('dicemech')} ({'compiled' if IS_COMPILED else 'uncompiled'})")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def dicemech(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A tactical mecha skirmish game in which dice are both skill and health.

    With no command, it opens the title screen.
    """
    if context.invoked_subcommand is None:
        play.title()


def main(arguments: Sequence[str] | None = None) -> None:
    """Always ends by raising SystemExit."""
    # Or Python would spend a quarter of a second searching a run's caches for cycles on its way out.
    atexit.register(gc.freeze)
    output, errors = SafeStream(sys.stdout), SafeStream(sys.stderr)
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            app(arguments, prog_name="dicemech")
        except (InputError, DiceError) as error:
            complain(f"Error: {error}")
            sys.exit(BAD_INPUT)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        finally:
            output.flush()
            if output.failure:
                complain(f"Error: the output cannot be written: {output.failure.strerror}")
                sys.exit(BAD_INPUT)
