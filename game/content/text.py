"""From a file's bytes to its text, however an editor saved it."""

import re
from math import inf

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# UTF-16 and UTF-32 with no byte-order mark leave these between Latin letters. A longer run is damage.
_PADDING = re.compile(r"(?<!\0)\0{1,3}(?!\0)")


def decode_text(data: bytes) -> str:
    """Raises ValueError for what is not text."""
    # With no sample to judge, a byte-order mark decides, then valid UTF-8, then Windows-1252.
    # Judged by how much it looks like prose, a UTF-8 file full of punctuation is misread.
    reading = from_bytes(
        data, steps=1, chunk_size=0, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if reading is None:
        raise ValueError("it is not text")
    return _PADDING.sub("", str(reading))
