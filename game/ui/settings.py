"""The player's preferences, and the file that remembers them."""

from typing import Annotated, Literal

import msgspec

from dicemech.game.ui.stored import StoredFile

VERSION = 2

Speed = Literal["slow", "normal", "fast", "instant"]
# How long an animation takes at each speed, as a multiple of its usual length.
PACES: dict[Speed, float] = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "instant": 0.0}
UI_SCALES = (80, 90, 100, 110, 125)

Volume = Annotated[int, msgspec.Meta(ge=0, le=100)]
Length = Annotated[int, msgspec.Meta(ge=1, le=100_000)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, msgspec.Meta(ge=1)] = VERSION
    volume: Volume = 70
    speed: Speed = "normal"
    reduced_motion: bool = False
    ui_scale: Annotated[int, msgspec.Meta(ge=UI_SCALES[0], le=UI_SCALES[-1])] = 100
    full_screen: bool = False
    music: Volume = 50
    window: tuple[Length, Length] | None = None  # its size, once the player has changed that

    def duration(self, seconds: float) -> float:
        """How long to play an animation that usually takes `seconds`. Zero at instant speed."""
        return seconds * PACES[self.speed]


SETTINGS = StoredFile("settings.json", Settings, VERSION)


def load_settings() -> Settings:
    """The stored settings, or the defaults if there are none. Raises InputError."""
    settings = SETTINGS.read()
    if settings.version == 1:
        # Its one volume stood for all sound, so a game that was silenced stays silent.
        return msgspec.structs.replace(settings, version=VERSION, music=min(settings.music, settings.volume))
    return settings
