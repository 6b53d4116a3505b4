"""Writes the game's own rulebook, under the standard rules, into docs/rules.md: python -m tests.rules_page"""

import textwrap

from dicemech.game.content.library import Library
from dicemech.game.narration.rulebook import rulebook
from tests.manual import DOCS, page

AFTER, BEFORE = " -->\n\n", "## Changing the rules\n"


def wrapped(text, indent=""):
    return textwrap.fill(text, 120, subsequent_indent=indent, break_on_hyphens=False)


def rules_page():
    blocks = []
    for topic, rules in rulebook(Library.open().ruleset).items():
        blocks.append(f"## {topic}")
        for rule in (rule for rule in rules if not rule.in_table):
            blocks.append(wrapped(f"**{rule.heading}.** {rule.text}"))
            if rule.details:
                blocks.append("\n".join(wrapped(f"- {detail}", "  ") for detail in rule.details))
        if rows := [f"| {rule.heading} | {rule.text} |" for rule in rules if rule.in_table]:
            blocks.append("\n".join(["| Effect | What it does |", "|---|---|", *rows]))
    opening, rest = page("rules.md").split(AFTER)
    _, closing = rest.split(BEFORE)
    return opening + AFTER + "\n\n".join([*blocks, BEFORE]) + closing


if __name__ == "__main__":
    (DOCS / "rules.md").write_text(rules_page(), encoding="utf-8", newline="\n")
