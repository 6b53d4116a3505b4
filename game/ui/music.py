"""The music: one loop in A minor, written as a score and played by the synthesiser."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from dicemech.game.ui.art import synth

BEATS_A_MINUTE = 90
BEAT = 60 / BEATS_A_MINUTE
BAR = 4  # beats
# Of full scale. The loudest cue on top of it still does not clip.
PEAK = 0.28
KEYNOTE = 110.0  # hertz
SCALE = (0, 2, 3, 5, 7, 8, 10)  # semitones above the keynote
OCTAVE = len(SCALE)

Voice = Literal["pad", "bass", "pluck", "lead", "drum", "tick"]

# Pitches are steps of the scale from the keynote, so no note can leave the key. Each chord lasts a bar.
VERSE = (0, -2, 2, -1, 0, -2, 3, 4)
BRIDGE = (-2, -1, 0, 0, 3, 4, -2, -1)
ARPEGGIO = (0, 4, 7, 9, 7, 4, 2, 4)
# For each bar, its steps with their beats.
VERSE_TUNE = (
    ((4, 1.5), (3, 0.5), (2, 1), (4, 1)),
    ((5, 1.5), (4, 0.5), (2, 2)),
    ((4, 1.5), (5, 0.5), (6, 1), (4, 1)),
    ((3, 3), (1, 1)),
    ((4, 1.5), (3, 0.5), (2, 1), (4, 1)),
    ((7, 1.5), (6, 0.5), (5, 2)),
    ((5, 1.5), (4, 0.5), (3, 1), (0, 1)),
    ((1, 4),),
)
BRIDGE_TUNE = (
    ((7, 2), (5, 1), (7, 1)),
    ((8, 2), (6, 1), (8, 1)),
    ((9, 1.5), (8, 0.5), (7, 2)),
    ((4, 4),),
    ((5, 2), (7, 1), (5, 1)),
    ((6, 2), (4, 1), (6, 1)),
    ((7, 3), (5, 1)),
    ((6, 2), (3, 2)),
)
# The chords, any tune, and whether the drums play. Half has no tune, so that it wears well in a long battle.
SECTIONS = (
    (VERSE, None, False),
    (VERSE, VERSE_TUNE, True),
    (BRIDGE, None, True),
    (BRIDGE, BRIDGE_TUNE, False),
)
BEATS = sum(len(chords) for chords, _, _ in SECTIONS) * BAR


class Note(NamedTuple):
    voice: Voice
    start: float  # in beats
    beats: float
    step: int
    loudness: float
    pan: float = 0  # from -1 on the left to 1


def score() -> Iterator[Note]:
    start = 0
    for chords, tune, drums in SECTIONS:
        for bar, root in enumerate(chords):
            yield from _accompaniment(start, root, drums)
            beat: float = start
            for step, beats in tune[bar] if tune else ():
                yield Note("lead", beat, beats + 0.5, step + 2 * OCTAVE, 0.42)
                yield Note("lead", beat + 0.75, beats + 0.5, step + 2 * OCTAVE, 0.09, 0.7)  # its echo
                beat += beats
            start += BAR


def _accompaniment(start: int, root: int, drums: bool) -> Iterator[Note]:
    for step, pan in ((0, 0), (2, -0.6), (4, 0.6)):
        yield Note("pad", start - 0.5, BAR + 2, root + step + OCTAVE, 0.13, pan)
    for beat, beats in ((0, 1.5), (1.5, 1), (2.5, 1.5)) if drums else ((0, BAR),):
        yield Note("bass", start + beat, beats, root, 0.5)
    for place, step in enumerate(ARPEGGIO):
        off_beat = place % 2
        loudness, pan = (0.13, 0.4) if off_beat else (0.19, -0.4)
        yield Note("pluck", start + place / 2, 1.5, root + step + OCTAVE, loudness, pan)
        if drums and off_beat:
            yield Note("tick", start + place / 2, 0.12, 0, 0.07, 0.3)
    if drums:
        yield from (Note("drum", start + beat, 0.4, 0, 0.35) for beat in (0, 2))


@lru_cache(maxsize=128)
def _sound_of(voice: Voice, beats: float, step: int) -> synth.Wave:
    seconds = beats * BEAT
    octave, place = divmod(step, OCTAVE)
    pitch = KEYNOTE * 2 ** (octave + SCALE[place] / 12)
    match voice:
        case "pad":
            return synth.swept(synth.tone(seconds, pitch, brightness=0.35))
        case "bass":
            return synth.struck(synth.tone(seconds, pitch, brightness=0.5), attack=0.012)
        case "pluck":
            return synth.struck(synth.tone(seconds, pitch, brightness=0.4), attack=0.005)
        case "lead":
            return synth.struck(synth.tone(seconds, pitch, brightness=0.3), attack=0.04)
        case "drum":
            thump = synth.struck(synth.tone(seconds / 5, pitch * 1.5, pitch / 2), attack=0.004)
            return synth.mix(thump, synth.struck(synth.tone(seconds, pitch / 2), attack=0.004))
        case "tick":
            return synth.struck(synth.noise(seconds, 4000, 9000))


@cache
def loop() -> bytes:
    """16-bit stereo samples. What rings past the end is heard at the start, so there is no seam."""
    length = round(BEATS * BEAT * synth.RATE)
    channels = np.zeros((2, length), np.float32)
    for note in score():
        samples = _sound_of(note.voice, note.beats, note.step) * note.loudness
        start = round(note.start * BEAT * synth.RATE) % length
        head, tail = np.split(samples, [length - start])
        for channel, share in zip(channels, (1 - note.pan, 1 + note.pan), strict=True):
            channel[start : start + len(head)] += head * share
            channel[: len(tail)] += tail * share
    _sound_of.cache_clear()
    channels *= PEAK * 32767 / max(channels.max(), -channels.min())
    return channels.T.astype(np.int16, order="C").tobytes()
