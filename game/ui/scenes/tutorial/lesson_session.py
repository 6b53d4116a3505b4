"""A lesson's battle. The player is free, the enemy's reply is fixed, and nothing is saved."""

from dicemech.game.battle.actions import Action, Attack, End, Move
from dicemech.game.battle.controller import View
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui.session import Session

from .lesson import Lesson


def enemy_reply(lesson: Lesson, battle: View) -> Action:
    """It makes for the zone if the lesson says so, and fires at the first mech that it can. It never rams."""
    legal = battle.legal_actions()
    moves = (each for each in legal if isinstance(each, Move) and each.cell in battle.state.zone)
    shots = [each for each in legal if isinstance(each, Attack) and each.slot != "core"]
    shots.sort(key=lambda shot: (shot.target, shot.aim != "core"))
    return [*(moves if lesson.enemy_advances else ()), *shots, End() if End() in legal else legal[0]][0]


class LessonSession(Session):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.battle(), (HUMAN, "training"))
        self.lesson = lesson

    @property
    def solved(self) -> bool:
        return self.lesson.goal.is_met(self.battle.state)

    def forced_action(self) -> Action | None:
        return enemy_reply(self.lesson, self.battle) if self.battle.side else super().forced_action()

    def undo(self) -> None:
        """A resumed battle would roll fair dice, so this one is played again."""
        steps, self.battle = self.battle.steps[1:-1], self.lesson.battle()
        for step in steps:
            assert isinstance(step.action, Action)
            self.battle.apply(step.action)

    @property
    def bot_to_act(self) -> bool:
        return False
