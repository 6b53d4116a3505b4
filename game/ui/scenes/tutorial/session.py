"""The tutorial's battle, which follows the pages and is never saved."""

from dicemech.game.battle.actions import Action
from dicemech.game.battle.events import Event
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui.session import Session

from .course import PAGES, Page, training_battle


class TutorialSession(Session):
    """Only the page's own action is accepted, and a page with no words plays itself."""

    def __init__(self) -> None:
        super().__init__(training_battle(), (HUMAN, "training"))
        self._place = 0

    @property
    def page(self) -> Page:
        return PAGES[self._place]

    def turn_page(self) -> None:
        self._place += 1

    def objection(self, action: Action) -> str:
        return super().objection(action) or ("" if action == self.page.action else self.page.task)

    def apply(self, action: Action) -> tuple[Event, ...]:
        self.turn_page()
        return super().apply(action)

    def forced_action(self) -> Action | None:
        return None if self.page.words else self.page.action

    def why_no_undo(self) -> str:
        return "There is no undo in the tutorial. In a battle it works until a die is rolled."

    @property
    def bot_to_act(self) -> bool:
        return False
