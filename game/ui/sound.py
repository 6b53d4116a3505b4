"""Plays the game's sounds, or stays silent when it cannot."""

import io
import threading
from time import monotonic

import pygame

from dicemech.game.ui.art import cues, synth
from dicemech.game.ui.quiet import standard_error_muted

# A cue asked for again within this time is dropped: stacked copies only add up to clipping.
_REPEAT_SECONDS = 0.035
_CHANNELS = 12

_ATTACK_CUES = {
    "sword": "slash",
    "lance": "slash",
    "rifle": "rifle",
    "cannon": "cannon",
    "back_cannon": "cannon",
    "railgun": "railgun",
    "scattergun": "scattergun",
    "gatling": "gatling",
    "flamer": "flamer",
    "launcher": "launcher",
    "missile_pod": "launcher",
    "mortar": "mortar",
    "harpoon": "harpoon",
    "smoke_pod": "smoke_pod",
    "sentry": "sentry",
    "hammer": "smash",
}


def attack_cue(look: str, melee: bool = False) -> str:
    """The cue for attacking with a part of this look, whatever it is."""
    return _ATTACK_CUES.get(look, "smash" if melee else "rifle")


def move_cue(look: str) -> str:
    return look if look in ("treads", "jets") else "step"


class Sound:
    """The game's one source of sound. `volume` runs from 0 to 1."""

    def __init__(self, volume: float = 0.8) -> None:
        self.volume = volume
        self.available = _open_device()
        self._files: dict[str, bytes] = {}
        self._loaded: dict[str, pygame.mixer.Sound] = {}
        self._last_played: dict[str, float] = {}
        # The thread only does arithmetic, so it is safe however and whenever pygame shuts down.
        self._builder = threading.Thread(target=self._build_all, name="sound", daemon=True)
        if self.available:
            self._builder.start()

    def play(self, name: str) -> bool:
        """Start one of `cues.cue_names()`, and say whether it started. One not yet built is skipped."""
        if self.volume <= 0 or name not in self._files or not pygame.mixer.get_init():
            return False
        now = monotonic()
        if name in self._last_played and now - self._last_played[name] < _REPEAT_SECONDS:
            return False
        self._last_played[name] = now
        try:
            if name not in self._loaded:
                self._loaded[name] = pygame.mixer.Sound(file=io.BytesIO(self._files[name]))
            # Squared, so that a slider's halfway point sounds about half as loud.
            self._loaded[name].set_volume(min(1, self.volume) ** 2)
            return self._loaded[name].play() is not None
        except pygame.error:
            return False

    def stop(self) -> None:
        """Cut off whatever is playing, as when an animation is skipped."""
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def wait_until_ready(self) -> None:
        if self.available:
            self._builder.join()

    def _build_all(self) -> None:
        for name in cues.cue_names():
            self._files[name] = cues.build(name)


def _open_device() -> bool:
    try:
        with standard_error_muted():
            pygame.mixer.init(synth.RATE, buffer=512)
        pygame.mixer.set_num_channels(_CHANNELS)
    except (pygame.error, NotImplementedError):
        return False
    return True
