"""`dicemech odds`: exact chances, for the game or for the tabletop."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from dicemech.game.content.defaults import DEFAULT_RULES
from dicemech.game.errors import InputError
from dicemech.rules import (
    TARGET,
    USAGE_LADDER,
    Chain,
    Damage,
    DiceError,
    SoakOrder,
    after_losing,
    odds,
    parse_die,
    stepped,
)

from .options import JsonOption, RulesOption, SetOption, open_library
from .output import bar, print_json, say

if TYPE_CHECKING:
    from dicemech.game.battle.ruleset import Ruleset
    from dicemech.game.battle.squad import Part
    from dicemech.game.content.library import Library

app = typer.Typer(help="Exact odds for any roll.", no_args_is_help=True)

ChainArgument = Annotated[
    str, typer.Argument(metavar="CHAIN", help="Dice, such as d4/d6/d8/d8/d8, or a part's name.")
]
DieArgument = Annotated[str, typer.Argument(metavar="DIE", help="One die, such as d8.")]
AdvantageOption = Annotated[bool, typer.Option("--advantage", help="Roll the die a step larger.")]
ImpairedOption = Annotated[bool, typer.Option("--impaired", help="Roll the die a step smaller.")]
ItemOption = Annotated[bool, typer.Option("--item", help="Use an item: roll the die twice.")]

_LONGEST_FRACTION = 19
_DICE_LIKE = re.compile(r"[\d\sdDxX/,+*.-]*")

_T = TypeVar("_T")


def _part(name: str, library: "Library", place: str) -> "Part":
    from dicemech.game.content.document import Mistakes

    mistakes = Mistakes(place)
    part = library.catalogue.parts.find(name, mistakes)
    mistakes.refuse_if_any()
    library.warn(*mistakes.warnings)
    assert part is not None
    return part


def _dice_or_part(
    text: str, library: "Library", read: Callable[[str], _T], of_part: Callable[["Part"], _T]
) -> _T:
    try:
        return read(text)
    except DiceError as error:
        if _DICE_LIKE.fullmatch(text):
            raise
        return of_part(_part(text, library, f"{error}. Nor is it a part"))


def _chain(text: str, library: "Library") -> Chain:
    return _dice_or_part(text, library, Chain, lambda part: part.chain)


def _rolled(chain: Chain, advantage: bool, impaired: bool) -> Chain:
    """An empty one is left for the odds to refuse."""
    return chain and Chain([stepped(chain.top, advantage=advantage, impaired=impaired)])


def _require(ruleset: "Ruleset", switch: str, option: str, used: object) -> None:
    if used and not getattr(ruleset, switch):
        raise InputError(f"{option} needs {switch}, which these rules turn off; add --set {switch}=true")


@app.command()
def check(
    dice: ChainArgument,
    advantage: AdvantageOption = False,
    impaired: ImpairedOption = False,
    item: ItemOption = False,
    helper: Annotated[str | None, typer.Option(metavar="CHAIN", help="Take help from this chain.")] = None,
    pushes: Annotated[int, typer.Option(metavar="N", min=0, help="Push while failing, up to N times.")] = 0,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The chance that a chain's top die rolls 4 or more."""
    library = open_library(rules, overrides)
    ruleset, chain = library.ruleset, _chain(dice, library)
    helping = None if helper is None else _chain(helper, library)
    _require(ruleset, "items", "--item", item)
    _require(ruleset, "help", "--helper", helping)
    _require(ruleset, "pushing", "--pushes", pushes)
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
    against: Annotated[str, typer.Argument(metavar="CHAIN", help="The other side's dice, or its part.")],
    advantage: AdvantageOption = False,
    impaired: ImpairedOption = False,
    against_advantage: Annotated[
        bool, typer.Option("--against-advantage", help="The other side has advantage.")
    ] = False,
    against_impaired: Annotated[
        bool, typer.Option("--against-impaired", help="The other side is impaired.")
    ] = False,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The chance that one chain's top die beats another's."""
    library = open_library(rules, overrides)
    first, second = _chain(dice, library), _chain(against, library)
    ours, theirs = _rolled(first, advantage, impaired), _rolled(second, against_advantage, against_impaired)
    heading = f"{first} rolls {ours} against the {theirs} of {second}."
    _report(heading, asdict(odds.opposed(ours, theirs)), as_json)


@app.command()
def attack(
    weapon: Annotated[
        str, typer.Argument(metavar="PART", help="A weapon, a shield that strikes, or a core to ram.")
    ],
    against: Annotated[str, typer.Option("--against", metavar="PART", help="The part that it aims at.")],
    distance: Annotated[
        int | None,
        typer.Option("--range", metavar="CELLS", min=1, help="[default: the near end of its band]"),
    ] = None,
    cover: Annotated[bool, typer.Option("--cover", help="The target stands in cover.")] = False,
    exposed: Annotated[bool, typer.Option("--exposed", help="The target is exposed.")] = False,
    shield: Annotated[
        str | None, typer.Option(metavar="PART", help="A shield that guards the target.")
    ] = None,
    mobility: Annotated[str, typer.Option(metavar="PART", help="What the target dodges with.")] = "legs",
    advantage: AdvantageOption = False,
    impaired: ImpairedOption = False,
    item: ItemOption = False,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """What one attack by a weapon does to a part."""
    from dicemech.game.lab.attack_odds import Terms, attack_odds

    library = open_library(rules, overrides)
    _require(library.ruleset, "items", "--item", item)

    def of_kind(name: str, kind: str) -> "Part":
        if (part := _part(name, library, f"--{kind}")).kind != kind:
            raise InputError(f"--{kind}: {part.name} is a {part.kind} part")
        return part

    attacking, part = _part(weapon, library, "PART"), _part(against, library, "--against")
    terms = Terms(
        mobility=of_kind(mobility, "mobility"),
        shield=None if shield is None else of_kind(shield, "shield"),
        distance=distance,
        cover=cover,
        exposed=exposed,
        advantage=advantage,
        impaired=impaired,
        item=item,
    )
    found = attack_odds(library.ruleset, attacking, part, terms)
    plan, chances = found.plan, found.chances
    if as_json:
        results = {key: str(getattr(chances, key)) for key in ("hit", "critical", "stopped", "miss")}
        print_json(results | {"lost": [str(chance) for chance in found.lost]})
        return
    damage = f"{plan.damage_dice()}d{plan.chain.top}{'' if plan.aimed else ' to each part'}"
    roll = f"d{plan.die}{' twice' * item} at range {found.distance}"
    say(f"{attacking.name} rolls {roll}, and a hit does {damage}.")
    answer = f" The target can {plan.contest.kind} with a d{plan.contest.die}." if plan.contest else ""
    say(f"It {'aims at' if plan.aimed else 'harms'} {part.name}, {part.chain}.{answer}")
    rows = [
        ("Hit", chances.hit),
        ("  critical", chances.critical),
        ("Stopped", chances.stopped),
        ("Miss", chances.miss),
    ]
    _chart("Result", [row for row in rows if row[1]])
    most = max(count for count, chance in enumerate(found.lost) if chance)
    _chart_losses(part.chain, found.lost[: most + 1], library.ruleset.soak_order)
    say("That counts the attacks that miss, and no push.")


@app.command()
def harm(
    dice: ChainArgument,
    damage: Annotated[
        str, typer.Option(metavar="7|2d6", help="A number, dice such as 2d6+1, or a weapon.")
    ] = "2d8",
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """The chance of losing each number of dice to damage."""
    library = open_library(rules, overrides)
    order = library.ruleset.soak_order

    def damage_of(part: "Part") -> Damage:
        if part.kind != "weapon" and not part.effects:
            raise InputError(f"--damage: {part.name} is a {part.kind} part, and does none")
        return Damage(part.damage if part.aimed else library.ruleset.blast_dice, part.chain.top)

    chain, dealt = _chain(dice, library), _dice_or_part(damage, library, Damage.parse, damage_of)
    lost = odds.harm(chain, dealt, soak_order=order).lost
    if as_json:
        print_json({"lost": [str(chance) for chance in lost]})
        return
    say(f"{dealt} damage on {chain}, which soaks it with its {order} dice first.")
    _chart_losses(chain, lost, order)


def _chart_losses(chain: Chain, lost: Sequence[Fraction], order: SoakOrder) -> None:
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
    die: Annotated[str, typer.Argument(metavar="DIE", help="One die, such as d8, or a part that has one.")],
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """How many uses a usage die gives, on average."""

    def usage_of(part: "Part") -> int:
        if not part.usage:
            raise InputError(f"{part.name} has no usage die")
        return part.usage

    size = _dice_or_part(
        die, open_library(rules, overrides), lambda text: parse_die(text, USAGE_LADDER), usage_of
    )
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
