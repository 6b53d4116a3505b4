"""Passing notes at the top of the window."""

from dataclasses import dataclass
from typing import Literal

from dicemech.game.ui import palette
from dicemech.game.ui.widgets.canvas import Canvas

Tone = Literal["info", "good", "danger"]

LOOKS = {
    "info": (palette.ACCENT, "info"),
    "good": (palette.GOOD, "check"),
    "danger": (palette.DANGER, "warning"),
}
MOST_AT_ONCE = 3
LETTERS_A_SECOND = 18
TEXT_SIZE = 16
WIDEST = 620
TALLEST = 110


@dataclass
class Toast:
    message: str
    tone: Tone
    seconds_left: float


class Toasts:
    def __init__(self) -> None:
        self.showing: list[Toast] = []

    def add(self, message: str, tone: Tone) -> None:
        """A repeated message stays longer rather than piling up."""
        others = [toast for toast in self.showing if toast.message != message]
        seconds = min(15, 2.5 + len(message) / LETTERS_A_SECOND)
        self.showing = [*others, Toast(message, tone, seconds)][-MOST_AT_ONCE:]

    def age(self, dt: float) -> bool:
        """True if any has gone."""
        count = len(self.showing)
        for toast in self.showing:
            toast.seconds_left -= dt
        self.showing = [toast for toast in self.showing if toast.seconds_left > 0]
        return len(self.showing) < count

    def draw(self, canvas: Canvas) -> None:
        column = canvas.screen.inset(12)
        for toast in self.showing:
            colour, icon = LOOKS[toast.tone]
            width = min(WIDEST, canvas.text_width(toast.message, TEXT_SIZE))
            height = min(TALLEST, canvas.text_height(toast.message, width, TEXT_SIZE))
            box = column.cut_top(height + 24, gap=8).centred(width + 66)
            canvas.plate(box, palette.mix(palette.INK, colour, 0.1), colour, width=2)
            inside = box.inset(16, 12)
            canvas.icon(inside.cut_left(22, gap=12), icon, colour, size=22)
            canvas.paragraph(inside, toast.message, size=TEXT_SIZE)
