"""Plays the game's sounds and music, or stays silent when it cannot."""

import io
import threading
from time import monotonic

import pygame

from dicemech.game.ui import music
from dicemech.game.ui.art import cues, synth
from dicemech.game.ui.quiet import standard_error_muted

# A cue asked for again within this time is dropped: stacked copies only add up to clipping.
_REPEAT_SECONDS = 0.035
_CHANNELS = 13
_MUSIC_CHANNEL = 0
_FADE_MILLISECONDS = 1500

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
    """The game's one source of sound. `volume` and `music_volume` run from 0 to 1."""

    def __init__(self, volume: float = 0.8, *, silent: bool = False) -> None:
        self.volume = volume
        self.music_volume = 0.0
        self._music_samples = b""
        self._music: pygame.mixer.Sound | None = None
        self.available = not silent and _open_device()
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

    def update(self) -> None:
        """Start the music once it is built, and keep it at its volume."""
        if not self._music_samples or not pygame.mixer.get_init():
            return
        self._music = self._music or pygame.mixer.Sound(buffer=self._music_samples)
        self._music.set_volume(min(1, self.music_volume) ** 2)
        channel = pygame.mixer.Channel(_MUSIC_CHANNEL)
        if self.music_volume <= 0:
            channel.stop()
        elif not channel.get_busy():
            channel.play(self._music, loops=-1, fade_ms=_FADE_MILLISECONDS)

    def stop(self) -> None:
        """Cut off every cue, as when an animation is skipped. The music plays on."""
        if pygame.mixer.get_init():
            for cue in self._loaded.values():
                cue.stop()

    def close(self) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def wait_until_ready(self) -> None:
        if self.available:
            self._builder.join()

    def _build_all(self) -> None:
        for name in cues.cue_names():
            self._files[name] = cues.build(name)
        self._music_samples = music.loop()


def _open_device() -> bool:
    try:
        with standard_error_muted():
            # The music's own format, whatever the device's, so that no frame waits for it to be converted.
            pygame.mixer.init(synth.RATE, -16, 2, buffer=512, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(_MUSIC_CHANNEL + 1)
    except (pygame.error, NotImplementedError):
        return False
    return True
