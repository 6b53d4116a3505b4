"""Saves and replays, which are the same JSON file. Opening one runs no rule."""

from .file import FORMAT, HUMAN, Save, encode_save, load_save, read_save, write_save
from .verification import Verification, verify_save

__all__ = [
    "FORMAT",
    "HUMAN",
    "Save",
    "Verification",
    "encode_save",
    "load_save",
    "read_save",
    "verify_save",
    "write_save",
]
