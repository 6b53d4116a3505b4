"""The player's preferences, and the file that remembers them."""

from typing import Annotated, Literal

import msgspec

from dicemech.game.errors import InputError
from dicemech.game.storage import data_folder, write_atomically

VERSION = 1
FILE_NAME = "settings.json"

Speed = Literal["slow", "normal", "fast", "instant"]
# How long an animation takes at each speed, as a multiple of its usual length.
PACES: dict[Speed, float] = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "instant": 0.0}
UI_SCALES = (80, 90, 100, 110, 125)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, msgspec.Meta(ge=1)] = VERSION
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 70
    speed: Speed = "normal"
    reduced_motion: bool = False
    ui_scale: Annotated[int, msgspec.Meta(ge=UI_SCALES[0], le=UI_SCALES[-1])] = 100
    full_screen: bool = False

    def duration(self, seconds: float) -> float:
        """How long to play an animation that usually takes `seconds`. Zero at instant speed."""
        return seconds * PACES[self.speed]


class _Header(msgspec.Struct):
    version: int = VERSION


def load_settings() -> Settings:
    """The stored settings, or the defaults if there are none."""
    path = data_folder() / FILE_NAME
    try:
        content = path.read_text(encoding="utf-8-sig")
        version = msgspec.json.decode(content, type=_Header).version
        if version > VERSION:
            raise InputError(f"{path} is from a newer Dicemech (format {version}; this one reads {VERSION}).")
        return msgspec.json.decode(content, type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}. Correct it or delete it.") from error


def save_settings(settings: Settings) -> None:
    """Raises OSError."""
    write_atomically(data_folder() / FILE_NAME, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
