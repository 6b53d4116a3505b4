"""An immediate-mode toolkit: a scene declares its widgets in `draw`, and acts on what they return.

    class Briefing(Scene):
        def draw(self, ui: Ui) -> None:
            body, footer = ui.page("Briefing")
            if ui.button("back", footer.cut_left(160), "Back", key=pygame.K_ESCAPE):
                self.app.pop()
            why_not = "" if self.name else "Name your side first."
            if ui.button("go", footer.cut_right(200), "Deploy", kind="primary", why_not=why_not):
                self.app.push(Confirm(self.app, "Deploy?", "There is no way back.", "Deploy", self.deploy))

            form = ui.panel(body.cut_left(420, gap=16), title="Your side")
            self.name = ui.text_field("name", form.cut_top(40, gap=8), self.name)
            self.bot = ui.toggle("bot", form.cut_top(40), "Played by a bot", self.bot)

            with ui.scroll("squads", ui.panel(body)) as content:
                for squad in self.squads:
                    card = ui.card(f"squad:{squad}", content.cut_top(56, gap=8), selected=squad == self.squad)
                    ui.label(card.box.inset(12), squad)
                    if card.clicked:
                        self.squad = squad

Boxes and sizes are in logical units. A scene always has at least 1280x720 of them; `ui.screen` is what it
has now. Drawing is at the window's real resolution, with `ui.scale` pixels to a unit. Ids are unique within
a scene and stable between frames. What is declared later lies on top, and comes later in the Tab order.

`box` has the layout helpers, `canvas` shapes and text, `interaction` the mouse, keys and custom regions,
and `controls`, `text_field` and `scrolling` the widgets. `Confirm` and `Message` are in `ui/dialogs.py`.
"""

from dicemech.game.ui.widgets.box import Box
from dicemech.game.ui.widgets.controls import Controls
from dicemech.game.ui.widgets.interaction import ARROWS, Response
from dicemech.game.ui.widgets.scrolling import Scrolling
from dicemech.game.ui.widgets.text_field import TextFields

__all__ = ["ARROWS", "Box", "Response", "Ui"]


class Ui(Controls, TextFields, Scrolling):
    """Every widget, with one scene's focus and scroll positions."""
