"""Pictures as arrays of numbers from 0 to 1, and the noise and shapes that they are made of."""

from typing import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Field = NDArray[np.float64]
Point = tuple[float, float]

NOISE_SIDE = 64
SUPERSAMPLING = 4


def plane(width: int, height: int = 0) -> tuple[Field, Field]:
    """Each pixel's x and y, from -1 at the left and top to 1 at the right and bottom."""
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height or width))
    return x, y


def polar(side: int) -> tuple[Field, Field]:
    x, y = plane(side)
    return np.hypot(x, y), np.arctan2(y, x)


def unit(values: Field) -> Field:
    return np.clip(values, 0, 1)


def smooth(start: float, end: float, values: Field) -> Field:
    """Eases from 0 at `start` to 1 at `end`, which may be the smaller."""
    t = unit((values - start) / (end - start))
    return t * t * (3 - 2 * t)


def bell(values: Field, width: float | Field) -> Field:
    return np.asarray(np.exp(-((values / width) ** 2)))


def rgb(color: int) -> Field:
    return np.array([(color >> shift & 255) / 255 for shift in (16, 8, 0)])


def ramp(values: Field, stops: Sequence[tuple[float, int]]) -> Field:
    """Colours for the values, from (value, 0xRRGGBB) stops."""
    places = [place for place, _ in stops]
    channels = np.array([rgb(color) for _, color in stops]).T
    return np.stack([np.interp(values, places, channel) for channel in channels], axis=-1)


class Noise:
    """Fractal noise about 0, of deviation 1, that repeats every unit along each axis."""

    def __init__(self, seed: int, roughness: float = 2.3, billows: bool = False) -> None:
        random = np.random.RandomState(seed)
        axis = np.fft.fftfreq(NOISE_SIDE, 1 / NOISE_SIDE)
        frequency = np.sqrt(sum(part**2 for part in np.meshgrid(axis, axis, axis)))
        self.volume = np.zeros(frequency.shape)
        for octave in (3, 6, 12, 22):
            white = np.fft.fftn(random.standard_normal(frequency.shape))
            layer = np.fft.ifftn(white * bell(frequency - float(octave), octave * 0.3)).real
            layer /= layer.std()
            self.volume += (np.abs(layer) if billows else layer) * roughness ** -np.log2(octave)
        self.volume = (self.volume - self.volume.mean()) / self.volume.std()

    def __call__(self, x: Field, y: Field | float, z: Field | float = 0.0) -> Field:
        places = [np.asarray(part) * NOISE_SIDE for part in np.broadcast_arrays(x, y, z)]
        cells = [np.floor(place).astype(int) for place in places]
        total = np.zeros(places[0].shape)
        for corner in np.ndindex(2, 2, 2):
            weight = np.ones(total.shape)
            for place, cell, step in zip(places, cells, corner):
                weight *= 1 - np.abs(place - cell - step)
            index = tuple((cell + step) % NOISE_SIDE for cell, step in zip(cells, corner))
            total += weight * self.volume[index]
        return total


class Pen:
    """Draws smooth white lines, in the coordinates of `plane`."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.image = Image.new("L", (side * SUPERSAMPLING,) * 2)
        self.draw = ImageDraw.Draw(self.image)

    def pixels(self, points: Sequence[Point]) -> list[Point]:
        half = self.side * SUPERSAMPLING / 2
        return [((x + 1) * half, (y + 1) * half) for x, y in points]

    def line(self, points: Sequence[Point], width: float) -> None:
        thickness = max(1, round(width * self.side * SUPERSAMPLING / 2))
        self.draw.line(self.pixels(points), fill=255, width=thickness, joint="curve")

    def fill(self, points: Sequence[Point], level: float = 1) -> None:
        self.draw.polygon(self.pixels(points), fill=round(level * 255))

    def circle(self, radius: float, width: float, center: Point = (0, 0)) -> None:
        self.line([around(radius, step / 90, center) for step in range(92)], width)

    def field(self, blur: float = 0) -> Field:
        image = self.image.resize((self.side, self.side), Image.BOX)
        image = image.filter(ImageFilter.GaussianBlur(blur * self.side / 2))
        return np.asarray(image, dtype=np.float64) / 255

    def glowing(self, blur: float, strength: float) -> Field:
        return unit(self.field() + self.field(blur) * strength)


def around(radius: float, turns: float, center: Point = (0, 0)) -> Point:
    angle = turns * 2 * np.pi
    return center[0] + radius * float(np.sin(angle)), center[1] - radius * float(np.cos(angle))


def tintable(alpha: Field, shade: Field | float = 1.0) -> Field:
    """A grey picture, which takes its colour from the element that draws it."""
    return np.stack(np.broadcast_arrays(shade, alpha), axis=-1)


def sheet(columns: int, rows: int, cell: Callable[[int], Field]) -> Field:
    lines = [[cell(row * columns + column) for column in range(columns)] for row in range(rows)]
    return np.vstack([np.hstack(line) for line in lines])


def to_image(picture: Field) -> Image.Image:
    """Colour keeps fewer levels than alpha: noise hides the steps, and the file halves."""
    levels = np.full(picture.shape[-1], 51)
    levels[-1] = 255
    return Image.fromarray((np.rint(unit(picture) * levels) * (255 // levels)).astype(np.uint8))
