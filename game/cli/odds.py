"""`dicemech odds`: exact chances, for the game or for the tabletop."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_RULES
from dicemech.game.errors import InputError
from dicemech.rules import TARGET, USAGE_LADDER, Chain, Damage, after_losing, odds, parse_die, stepped

from .options import JsonOption, RulesOption, SetOption, open_library
from .output import bar, print_json, say

app = typer.Typer(help="Exact odds for any roll.", no_args_is_help=True)

ChainArgument = Annotated[str, typer.Argument(metavar="CHAIN", help="Dice, such as d4/d6/d8/d8/d8.")]
DieArgument = Annotated[str, typer.Argument(metavar="DIE", help="One die, such as d8.")]

_LONGEST_FRACTION = 19


@app.command()
def check(
    dice: ChainArgument,
    advantage: Annotated[bool, typer.Option("--advantage", help="Roll the die a step larger.")] = False,
    impaired: Annotated[bool, typer.Option("--impaired", help="Roll the die a step smaller.")] = False,
    item: Annotated[bool, typer.Option("--item", help="Use an item: roll the die twice.")] = False,
    helper: Annotated[str | None, typer.Option(metavar="CHAIN", help="Take help from this chain.")] = None,
    pushes: Annotated[int, typer.Option(metavar="N", min=0, help="Push while failing, up to N times.")] = 0,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The chance that a chain's top die rolls 4 or more."""
    ruleset = open_library(rules, overrides).ruleset
    chain, helping = Chain(dice), None if helper is None else Chain(helper)
    for option, used, switch in (
        ("--item", item, "items"),
        ("--helper", helping, "help"),
        ("--pushes", pushes, "pushing"),
    ):
        if used and not getattr(ruleset, switch):
            raise InputError(f"{option} needs {switch}, which these rules turn off; add --set {switch}=true")
    chances = odds.check(
        chain,
        advantage=advantage,
        impaired=impaired,
        item=item,
        helper=helping,
        criticals=ruleset.criticals,
        pushes=pushes,
    )
    if as_json:
        keys = ("success", "critical_success", "critical_failure")
        print_json({key: str(getattr(chances, key)) for key in keys})
        return

    roll = f"d{stepped(chain.top, advantage=advantage, impaired=impaired)}"
    if item:
        roll += " twice"
    if helping:
        roll += f" with a helping d{helping.top}"
    if possible := min(pushes, len(chain) - 1):
        roll += f", with up to {possible} {'push' if possible == 1 else 'pushes'} while failing"
    say(f"A check on {chain} rolls {roll}, and needs {TARGET} or more.")
    results = [("Success", chances.success), ("Failure", 1 - chances.success)]
    if ruleset.criticals:
        results.insert(1, ("  critical", chances.critical_success))
        results.append(("  critical", chances.critical_failure))
    _chart("Result", results)
    totals: defaultdict[int, Fraction] = defaultdict(Fraction)
    for (total, _), chance in chances.results.items():
        totals[total] += chance
    _chart("Total", [(str(total), chance) for total, chance in totals.items()])


@app.command()
def opposed(
    dice: ChainArgument,
    against: Annotated[str, typer.Argument(metavar="CHAIN", help="The other side's dice.")],
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The chance that one chain's top die beats another's."""
    open_library(rules, overrides)
    first, second = Chain(dice), Chain(against)
    heading = f"{first} rolls d{first.top} against the d{second.top} of {second}."
    _report(heading, asdict(odds.opposed(first, second)), as_json)


@app.command()
def harm(
    dice: ChainArgument,
    damage: Annotated[str, typer.Option(metavar="7|2d6", help="A number, or dice such as 2d6+1.")] = "2d8",
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The chance of losing each number of dice to damage."""
    order = open_library(rules, overrides).ruleset.soak_order
    chain, dealt = Chain(dice), Damage.parse(damage)
    lost = odds.harm(chain, dealt, soak_order=order).lost
    if as_json:
        print_json({"lost": [str(chance) for chance in lost]})
        return
    say(f"{dealt} damage on {chain}, which soaks it with its {order} dice first.")
    rows = []
    for count, chance in enumerate(lost):
        left = after_losing(chain, count, soak_order=order)
        rows.append((f"{count}, leaving {left or 'nothing'}", chance))
    _chart("Dice lost", rows)
    say(f"\nOn average it loses {float(sum(count * chance for count, chance in enumerate(lost))):.2f} dice.")


@app.command()
def squeeze(
    die: DieArgument,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The chances when a pilot squeezes a stat."""
    open_library(rules, overrides)
    size = parse_die(die)
    heading = f"Squeezing a d{size}: 1-2 is a disaster and drops the die, 3-4 a setback, 5 or more a success."
    _report(heading, asdict(odds.squeeze(size)), as_json)


@app.command()
def usage(
    die: DieArgument,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """How many uses a usage die gives, on average."""
    open_library(rules, overrides)
    size = parse_die(die, USAGE_LADDER)
    expected = odds.expected_uses(size)
    if as_json:
        print_json({"expected_uses": str(expected)})
        return
    say(f"A d{size} usage die gives {expected} uses on average. A 1 or 2 drops it a step.\n")
    left = {rung: odds.expected_uses(rung) for rung in reversed(USAGE_LADDER) if rung <= size}
    rows = [(f"d{rung}", str(uses), bar(float(uses / expected))) for rung, uses in left.items()]
    _print_bars([("Die", "Uses left", ""), *rows])


def _report(heading: str, chances: dict[str, Fraction], as_json: bool) -> None:
    if as_json:
        print_json({key: str(chance) for key, chance in chances.items()})
    else:
        say(heading)
        _chart("Result", [(key.title(), chance) for key, chance in chances.items()])


def _chart(heading: str, chances: Iterable[tuple[str, Fraction]]) -> None:
    say()
    rows = [(label, _percent(chance), _exactly(chance), bar(float(chance))) for label, chance in chances]
    _print_bars([(heading, "Chance", "Exactly", ""), *rows])


def _print_bars(rows: Sequence[Sequence[str]]) -> None:
    """Each row is a label, figures and a bar. Importing rich would add a fifth to this command's time."""
    label_width, *widths, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *figures, drawn in rows:
        aligned = [figure.rjust(width) for figure, width in zip(figures, widths, strict=True)]
        say("  ".join([label.ljust(label_width), *aligned, drawn]).rstrip())


def _percent(chance: Fraction) -> str:
    """Never rounds what is merely likely to certain, or what is merely unlikely to impossible."""
    text = f"{float(chance):.1%}"
    if 0 < chance < 1:
        return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
    return text


def _exactly(chance: Fraction) -> str:
    return str(chance) if len(str(chance)) <= _LONGEST_FRACTION else "see --json"
