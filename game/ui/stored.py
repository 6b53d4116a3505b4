"""The window's small JSON files in the data folder. Each has a version, and a bad one is left alone."""

from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from dicemech.game.errors import InputError
from dicemech.game.storage import data_folder, write_atomically

T = TypeVar("T", bound=msgspec.Struct)

MAX_BYTES = 4 * 2**20


class _Header(msgspec.Struct):
    version: int = 1


@dataclass(frozen=True)
class StoredFile(Generic[T]):
    name: str
    layout: type[T]  # with a `version`, and a default for every field
    version: int

    @property
    def path(self) -> Path:
        return data_folder() / self.name

    def read(self) -> T:
        """The defaults, if there is no file. Raises InputError."""
        path = self.path
        try:
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{path} is over its limit of {MAX_BYTES // 2**20} MB. Delete it.")
            content = path.read_text(encoding="utf-8-sig")
            version = msgspec.json.decode(content, type=_Header).version
            if version > self.version:
                raise InputError(
                    f"{path} is from a newer Dicemech (format {version}; this one reads {self.version})."
                )
            return msgspec.json.decode(content, type=self.layout)
        except (FileNotFoundError, NotADirectoryError):
            return self.layout()
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from error
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(f"{path} is damaged: {error}. Correct it or delete it.") from error

    def write(self, value: T) -> None:
        """Raises InputError if it cannot, or if the file there is damaged or newer."""
        self.read()
        try:
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
        except OSError as error:
            raise InputError(f"{self.path} cannot be written: {error.strerror}.") from error
