"""A small synthesiser: tones, noise and ways to put them together. A wave is an array of samples."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

RATE = 44100

Wave = NDArray[np.float64]


def tone(seconds: float, pitch: float, end_pitch: float | None = None, brightness: float = 0) -> Wave:
    """A note that may glide. `brightness` runs from 0 (a sine) towards 1 (a buzz)."""
    pitches = np.geomspace(pitch, end_pitch or pitch, _samples(seconds))
    angle = np.cumsum(pitches) * 2 * np.pi / RATE
    samples = np.sin(angle)
    for harmonic in range(2, 7):
        samples += np.sin(angle * harmonic) * brightness ** (harmonic - 1) / harmonic
    return samples


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """Noise that lies mostly between two frequencies."""
    count = _samples(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(count))
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1)
    spectrum /= np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4))
    return _peak_at(np.fft.irfft(spectrum, count), 1)


def metal(seconds: float, pitch: float) -> Wave:
    """A struck plate: overtones out of tune with one another, the high ones dying first."""
    ratios = (1, 1.59, 2.14, 2.76, 4.07)
    return mix(*(struck(tone(seconds / ratio**0.7, pitch * ratio)) * 0.6 / ratio for ratio in ratios))


def struck(samples: Wave, attack: float = 0.002) -> Wave:
    """Starts sharply and dies away to nothing."""
    through = np.linspace(0, 1, len(samples))
    rise = np.minimum(1, np.arange(len(samples)) / (attack * RATE))
    return samples * rise * np.exp(-4 * through) * (1 - through)


def swept(samples: Wave, peak: float = 0.4) -> Wave:
    """Swells until `peak` of the way through, then fades."""
    return samples * np.interp(np.linspace(0, 1, len(samples)), (0, peak, 1), (0, 1, 0)) ** 1.5


def flutter(samples: Wave, rate: float) -> Wave:
    return samples * (0.6 + 0.4 * np.sin(np.arange(len(samples)) * 2 * np.pi * rate / RATE))


def overdriven(samples: Wave, drive: float) -> Wave:
    """Soft saturation, whose overtones let small speakers suggest a deep boom."""
    return np.tanh(samples * drive)


def after(seconds: float, samples: Wave) -> Wave:
    return np.pad(samples, (_samples(seconds), 0))


def mix(*waves: Wave) -> Wave:
    total = np.zeros(max(len(samples) for samples in waves))
    for samples in waves:
        total[: len(samples)] += samples
    return total


def echoed(samples: Wave, gap: float = 0.09) -> Wave:
    return mix(samples, after(gap, samples * 0.25), after(gap * 2.3, samples * 0.1))


def to_wav(samples: Wave, peak: float) -> bytes:
    """A 16-bit mono WAV file whose loudest sample is `peak` of full scale."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(RATE)
        writer.writeframes((_peak_at(samples, peak) * 32767).astype(np.int16).tobytes())
    return file.getvalue()


def _samples(seconds: float) -> int:
    return round(seconds * RATE)


def _peak_at(samples: Wave, peak: float) -> Wave:
    return samples * peak / float(np.abs(samples).max())
