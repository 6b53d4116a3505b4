"""The battle screen.

`scene` runs the loop: a panel or a bot picks an action, the session returns events, and the `animator` acts
them out on the `playback`. Everything on screen is drawn from that, so nothing is seen before its dice are.
"""

from .picture import draw_board_picture
from .scene import BattleScene

__all__ = ["BattleScene", "draw_board_picture"]
