"""Sounds as arrays of samples, and the noises, tones and spaces that they are made of."""

from typing import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]
Shape = Sequence[tuple[float, float]]

RATE = 44100
WINDOW = 1024


class Take:
    """Layers of one length. Each is about as loud as 1 before its envelope."""

    def __init__(self, seconds: float, seed: int) -> None:
        self.time = np.arange(round(seconds * RATE)) / RATE
        self.random = np.random.RandomState(seed)

    def line(self, shape: Shape) -> Wave:
        """Goes straight between (second, value) points."""
        return np.interp(self.time, [at for at, _ in shape], [value for _, value in shape])

    def glide(self, shape: Shape) -> Wave:
        """The same for pitches, at an even number of octaves a second."""
        return np.exp(self.line([(second, float(np.log(hertz))) for second, hertz in shape]))

    def strike(self, decay: float, at: float = 0, attack: float = 0.003) -> Wave:
        since = np.maximum(self.time - at, 0)
        return np.asarray((1 - np.exp(-since / attack)) * np.exp(-since / decay))

    def tone(self, pitch: Shape, overtones: Sequence[float] = (1,)) -> Wave:
        phase = np.cumsum(self.glide(pitch)) * 2 * np.pi / RATE
        return mix(np.sin(phase * (n + 1)) * level for n, level in enumerate(overtones))

    def air(self, pitch: Shape, octaves: float) -> Wave:
        """Noise in a band that follows the pitch."""
        centers = self.glide(pitch)
        hertz = np.maximum(np.fft.rfftfreq(WINDOW, 1 / RATE), 1)
        out = np.zeros(len(self.time) + 2 * WINDOW)
        for start in range(0, len(self.time) + WINDOW, WINDOW // 4):
            center = centers[np.clip(start - WINDOW // 2, 0, len(centers) - 1)]
            band = np.exp(-(np.log2(hertz / center) / octaves) ** 2) / np.sqrt(hertz)
            grain = np.fft.irfft(band * np.exp(2j * np.pi * self.random.rand(len(hertz))))
            out[start:start + WINDOW] += grain / grain.std() * np.hanning(WINDOW) * 0.4
        return out[WINDOW:WINDOW + len(self.time)]

    def flutter(self, hertz: float) -> Wave:
        """Wanders between 0 and 1."""
        knots = np.arange(0, self.time[-1] + 2 / hertz, 1 / hertz)
        return np.interp(self.time, knots, self.random.rand(len(knots)))

    def crackle(self, per_second: Shape, hertz: float, decay: float = 0.003) -> Wave:
        clicks = self.random.rand(len(self.time)) < self.line(per_second) / RATE
        sizes = clicks * self.random.uniform(0.2, 1, len(self.time)) ** 2
        envelope = convolve(sizes, np.exp(-np.arange(RATE * decay * 8) / (RATE * decay)))
        return envelope * self.air([(0, hertz)], 1.4)

    def chime(self, hertz: float, at: float, decay: float) -> Wave:
        partials = ((1, 1), (1.003, 0.5), (2.01, 0.3), (2.76, 0.16), (5.4, 0.05))
        return mix(np.sin(2 * np.pi * hertz * ratio * self.time) * self.strike(decay / ratio, at)
                   * level * 0.6 for ratio, level in partials if hertz * ratio < RATE / 2.5)

    def tinkle(self, count: int, low: float, high: float, over: float) -> Wave:
        """Small pieces that land, most of them early."""
        return mix(self.chime(self.random.uniform(low, high), over * (n / count) ** 1.8, 0.06)
                   * (1 - 0.85 * n / count) for n in range(count))

    def bubbles(self, count: int, low: float, high: float, over: float) -> Wave:
        total = np.zeros(len(self.time))
        for at in self.random.uniform(0, over, count):
            hertz = self.random.uniform(low, high)
            total += (self.tone([(at, hertz), (at + 0.07, hertz * 2.2)]) * self.strike(0.022, at)
                      * (1 - 0.7 * at / over))
        return total

    def room(self, dry: Wave, decay: float, wet: float) -> Wave:
        echo = self.air([(0, 2500), (decay * 5, 500)], 2.5) * self.strike(decay, 0.015, 0.01)
        return dry + convolve(dry, echo / np.sqrt(np.sum(echo**2))) * wet


def mix(layers: Iterable[Wave]) -> Wave:
    return np.asarray(np.sum(list(layers), axis=0))


def convolve(wave: Wave, response: Wave) -> Wave:
    size = 1 << (len(wave) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(response, size))[:len(wave)]


def master(wave: Wave, peak: float) -> Wave:
    """Rounds off the peaks, and starts and ends in silence so that nothing clicks."""
    wave = np.tanh((wave - wave.mean()) / np.abs(wave).max() * 1.4)
    place = np.arange(len(wave))
    fades = np.minimum(place / 40, 1) * np.minimum(place[::-1] / (len(wave) * 0.2), 1)
    return np.asarray(wave / np.abs(wave).max() * peak * fades)
