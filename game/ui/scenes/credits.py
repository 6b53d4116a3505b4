"""Whose work the game stands on."""

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Ui

DESIGNS = (
    (
        "You Have One Stat",
        "Dicemech was inspired by You Have One Stat by Gabriel Caetano Barbosa (the gift of dice), which is "
        "published under the Anti-Capitalist Attribution Cooperative License.",
    ),
    (
        "Squeeze Your Skills",
        "Pilots follow Squeeze Your Skills (Dice Goblin), which builds on 24XX (Jason Tocci), the usage die "
        "of The Black Hack (David Black), and the three stats of Cairn (Yochai Gal) and Block, Dodge, Parry "
        "(Lars Huijbregts).",
    ),
)
TOOLS = (
    (
        "The game",
        "Python, pygame-ce and SDL, esper, NumPy, cachetools, fontTools, mypy-extensions and pytmx.",
    ),
    (
        "Files and commands",
        "msgspec, tomli-w, charset-normalizer, Pillow, zstandard, platformdirs, filelock, Typer and Rich.",
    ),
    ("The balance lab", "Matplotlib, Jinja2, SciPy, Dask and PettingZoo."),
    (
        "Typefaces",
        "Fira Sans by Carrois Corporate and Edenspiekermann, and Russo One by Jovanny Lemonad, "
        "both under the SIL Open Font License.",
    ),
)


class CreditsScene(Scene):
    def draw(self, ui: Ui) -> None:
        body, footer = ui.page("Credits", width=1100)
        columns = body.centred(h=min(body.h, 500)).columns(2, gap=20)
        for box, title, entries in zip(
            columns, ("Tabletop roots", "Built with"), (DESIGNS, TOOLS), strict=True
        ):
            with ui.scroll(title, ui.panel(box, title, padding=28)) as content:
                for name, credit in entries:
                    ui.label(content.cut_top(34), name, size=20, weight="semibold")
                    ui.paragraph(content, credit, palette.STEEL_LIGHT, gap=18)
        if ui.button("back", footer.cut_left(160), "Back", key=pygame.K_ESCAPE, default=True):
            self.app.pop()
