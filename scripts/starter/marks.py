"""Drawn shapes: circles of runes, marks on the ground, and small things that scatter."""

import numpy as np

from canvas import Field, Noise, Pen, Point, around, bell, plane, polar, sheet, smooth, tintable
from canvas import unit

Random = np.random.RandomState


def draw_rune(pen: Pen, random: Random, radius: float, turns: float, size: float) -> None:
    """A stem and a few strokes between the points of a small grid, upright on a circle."""

    def place(column: int, row: int) -> Point:
        return around(radius + (row - 1.5) * size / 3, turns + column * size / (radius * 22))

    stem = random.randint(-1, 1)
    pen.line([place(stem, 0), place(stem, 3)], size * 0.1)
    for _ in range(2):
        rows = random.randint(0, 4, 3)
        stroke = [place(stem, rows[0]), place(1, rows[1]), place(random.randint(-1, 1), rows[2])]
        pen.line(stroke, size * 0.1)


def runes() -> Field:
    pen, random = Pen(384), Random(41)
    for radius, width in ((0.95, 0.016), (0.915, 0.006), (0.745, 0.006), (0.715, 0.012),
                          (0.35, 0.01), (0.31, 0.005)):
        pen.circle(radius, width)
    for index in range(30):
        draw_rune(pen, random, 0.83, index / 30, 0.105)
    for index in range(7):
        pen.line([around(0.715, index / 7), around(0.715, (index + 2) / 7)], 0.009)
        pen.circle(0.055, 0.007, around(0.61, (index + 0.5) / 7))
        draw_rune(pen, random, 0.2, index / 7, 0.11)
    return tintable(pen.glowing(0.022, 0.8))


def bloom() -> Field:
    """A flower of overlapping circles."""
    pen = Pen(384)
    for radius, width in ((0.95, 0.014), (0.84, 0.007), (0.2, 0.01)):
        pen.circle(radius, width)
    for index in range(36):
        pen.circle(0.012, 0.016, around(0.895, index / 36))
    for index in range(12):
        long = index % 2 == 0
        steps = np.linspace(0, 1, 24)
        for side in (-1, 1):
            pen.line([around(0.2 + step * (0.64 if long else 0.46),
                             index / 12 + side * 0.085 * np.sin(step**0.7 * np.pi) * (1 - step / 2))
                      for step in steps], 0.011 if long else 0.006)
    return tintable(pen.glowing(0.025, 0.9))


def scorch() -> Field:
    x, y = plane(192)
    radius, angle = polar(192)
    noise = Noise(43, 1.6)
    ragged = radius * (1 + 0.13 * noise(angle / np.pi, 0.4) + 0.08 * noise(x * 0.4, y * 0.4))
    return tintable(smooth(0.9, 0.2, ragged) * smooth(1, 0.8, radius))


def draw_crack(pen: Pen, random: Random, start: Point, turns: float, width: float) -> None:
    while width > 0.005 and np.hypot(*start) < 0.92:
        end = around(random.uniform(0.05, 0.11), turns + random.uniform(-0.11, 0.11), start)
        pen.line([start, end], width)
        if random.rand() < 0.36:
            draw_crack(pen, random, end, turns + random.choice([-0.15, 0.15]), width * 0.55)
        start, width = end, width * 0.85


def cracks() -> Field:
    pen, random = Pen(256), Random(47)
    for index in range(9):
        draw_crack(pen, random, (0, 0), (index + random.uniform(-0.3, 0.3)) / 9, 0.036)
    return tintable(pen.glowing(0.04, 1) * smooth(1, 0.6, polar(256)[0]))


def draw_fern(pen: Pen, start: Point, turns: float, length: float, width: float,
              depth: int) -> None:
    pen.line([start, around(length, turns, start)], width)
    for along in (0.3, 0.48, 0.66, 0.82) if depth else ():
        for side in (-1, 1):
            draw_fern(pen, around(length * along, turns, start), turns + side / 6,
                      length * 0.46 * np.sin(along * 2.4 + 0.7) * (1.15 - along), width * 0.65,
                      depth - 1)


def rime() -> Field:
    pen, random = Pen(256), Random(53)
    for index in range(13):
        turns = (index + random.uniform(-0.25, 0.25)) / 13
        draw_fern(pen, around(0.08, turns), turns, random.uniform(0.55, 0.88), 0.011, 2)
    radius, _ = polar(256)
    return tintable(unit(pen.glowing(0.05, 0.7) * 0.8 + 0.4 * bell(radius, 0.5))
                    * smooth(1, 0.7, radius))


def snowflake() -> Field:
    pen = Pen(64)
    for index in range(6):
        draw_fern(pen, (0, 0), index / 6, 0.85, 0.07, 1)
    return tintable(pen.glowing(0.08, 0.5) * smooth(1, 0.85, polar(64)[0]))


def shards() -> Field:
    """Four splinters, each of two facets."""
    random = Random(59)

    def cell(_: int) -> Field:
        top, bottom = (random.uniform(-0.2, 0.2), -0.92), (random.uniform(-0.2, 0.2), 0.92)
        outline, facets = Pen(64), Pen(64)
        for side, level in ((-1, 1.0), (1, 0.35)):
            corner = (side * random.uniform(0.22, 0.5), random.uniform(-0.4, 0.6))
            outline.fill([top, corner, bottom])
            facets.fill([top, corner, bottom], level)
        return tintable(outline.field(), 0.5 + 0.5 * facets.field())

    return sheet(2, 2, cell)


def bubble() -> Field:
    x, y = plane(64)
    radius = np.hypot(x, y)
    skin = (0.12 + 0.8 * smooth(0.5, 0.92, radius) ** 2) * smooth(0.96, 0.88, radius)
    return tintable(unit(skin + bell(np.hypot(x + 0.33, y + 0.38), 0.16)))


def droplet() -> Field:
    """A wet ball, lit from above."""
    x, y = plane(64)
    shine = bell(np.hypot(x + 0.28, y + 0.36), 0.22)
    return tintable(smooth(0.95, 0.85, np.hypot(x, y)),
                    0.45 + 0.32 * smooth(1.3, 0, np.hypot(x + 0.2, y + 0.3)) + 0.4 * shine)


def splat() -> Field:
    x, y = plane(192)
    random = Random(61)
    depth = bell(np.hypot(x, y), 0.42) * 2
    for _ in range(46):
        distance = random.uniform(0.3, 0.88)
        spot = around(distance, random.rand())
        size = random.uniform(0.08, 0.2) * (1.1 - distance)
        depth += bell(np.hypot(x - spot[0], y - spot[1]), size)
    sheen = np.exp(-np.abs(Noise(67, 3)(x * 0.25, y * 0.25)) * 3)
    return tintable(smooth(0.5, 0.62, depth), 0.55 + 0.25 * sheen + 0.25 * smooth(1, 0.55, depth))


def leaf() -> Field:
    x, y = plane(64)
    across = x + 0.18 * (y * y - 0.4)
    width = 0.46 * np.sin(unit((y + 0.94) / 1.85) ** 1.35 * np.pi)
    shade = 0.78 + 0.14 * np.sign(across) + 0.2 * bell(across, 0.04)
    return tintable(smooth(0, 0.07, width - np.abs(across)), shade)
