"""Packs: making one, checking all that is in it, and adding and removing it. It needs no window."""

from .checks import Pack, check_pack
from .store import NameTaken, add_pack, find_pack, list_packs, make_pack, remove_pack

__all__ = [
    "NameTaken",
    "Pack",
    "add_pack",
    "check_pack",
    "find_pack",
    "list_packs",
    "make_pack",
    "remove_pack",
]
