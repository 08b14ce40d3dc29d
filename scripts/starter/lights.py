"""Soft shapes of light: glows, flares, rings, and the strips that trails and beams wear."""

import numpy as np

from canvas import Field, Noise, bell, plane, polar, smooth, tintable, unit

TURN = 2 * np.pi


def glow() -> Field:
    radius, _ = polar(128)
    return tintable((0.55 * bell(radius, 0.2) + 0.45 * bell(radius, 0.52)) * smooth(1, 0.6, radius))


def spark() -> Field:
    radius, _ = polar(32)
    return tintable(unit(1.2 * bell(radius, 0.3) + 0.3 * smooth(1, 0, radius)))


def flare() -> Field:
    """A four-pointed star with fainter points between."""
    x, y = plane(128)
    radius = np.hypot(x, y)

    def cross(u: Field, v: Field, reach: float) -> Field:
        fade = unit(1 - radius / reach) ** 1.6
        return (bell(u, 0.012 + 0.06 * fade) + bell(v, 0.012 + 0.06 * fade)) * fade

    points = cross(x, y, 1) + 0.45 * cross((x + y) * 0.71, (x - y) * 0.71, 0.5)
    return tintable(unit(points + 0.6 * bell(radius, 0.14) + 0.2 * smooth(0.7, 0, radius)))


def streak() -> Field:
    """A spark in flight, with its tail at the top."""
    x, y = plane(32, 64)
    along = smooth(-1, 0.6, y) * smooth(1, 0.6, y)
    return tintable(unit(bell(x, 0.1 + 0.3 * along) * along * 1.3))


def rays() -> Field:
    radius, angle = polar(256)
    random = np.random.RandomState(3)
    shafts = np.zeros(radius.shape)
    for index in range(46):
        off = (angle / TURN - (index + random.uniform(-0.6, 0.6)) / 46 + 0.5) % 1 - 0.5
        left = unit(1 - radius / random.uniform(0.4, 1))
        shafts += bell(off, random.uniform(0.004, 0.012) * (left + 0.25)) * left**1.2
    return tintable(unit(shafts * 0.9 + bell(radius, 0.17) + 0.25 * smooth(0.7, 0, radius)))


def shock() -> Field:
    """A sharp front with a ragged wake inside it."""
    radius, angle = polar(256)
    noise = Noise(7, 1.5)
    grain = noise(angle / TURN * 2, radius * 0.15)
    front = radius - 0.9
    depth = 0.1 + 0.028 * np.tanh(grain)
    wake = np.exp(np.minimum(front, 0) / depth) * smooth(0.03, -0.01, front)
    edge = bell(front, 0.018) * (0.4 + 0.12 * grain)
    return tintable(unit(wake * 0.62 + edge) * smooth(1, 0.95, radius) * smooth(0.2, 0.6, radius))


def halo() -> Field:
    radius, _ = polar(128)
    ring = bell(radius - 0.78, 0.025) * 0.75 + bell(radius - 0.78, 0.11) * 0.3
    return tintable(ring * smooth(1, 0.92, radius))


def swirl() -> Field:
    radius, angle = polar(256)
    twist = angle / TURN + np.log(radius + 0.06) * 0.32
    arms = 0.5 + 0.5 * np.cos(twist * TURN * 3)
    grain = Noise(13, 1.6)(twist, radius * 0.12)
    body = unit(arms**2 * 0.75 + 0.12 + grain * 0.16)
    return tintable(body * smooth(1, 0.45, radius) * smooth(0.05, 0.3, radius))


def crescent() -> Field:
    """A blade of wind, with its edge at the top."""
    x, y = plane(256)
    radius = np.hypot(x, y - 0.25)
    angle = np.arctan2(x, 0.25 - y)
    taper = unit(np.cos(np.clip(angle * 0.95, -np.pi / 2, np.pi / 2)))
    grain = Noise(17, 1.5)(radius * 0.9, angle * 0.02)
    depth = (0.93 - radius) / (0.02 + 0.3 * taper**1.5)
    blade = np.exp(-unit(depth / 6) * 9) * smooth(0.95, 0.92, radius)
    return tintable(unit(blade * (1.15 + 0.3 * grain * unit(depth))) * smooth(0, 0.3, taper))


def trail() -> Field:
    """Runs from top to bottom: a bright thread in a soft sheath."""
    x, _ = plane(64, 4)
    return tintable((0.6 * bell(x, 0.16) + 0.4 * bell(x, 0.55)) * smooth(1, 0.7, np.abs(x)))


def strands() -> Field:
    """Runs from top to bottom: threads that weave."""
    x, y = plane(64, 256)
    noise = Noise(19, 2.6)
    threads = np.exp(-np.abs(noise(x * 0.2 + 0.02 * np.sin(y * TURN), y * 0.25)) * 1.8)
    return tintable(unit(threads * 0.8 + 0.35 * bell(x, 0.4)) * smooth(1, 0.2, np.abs(x)))


def beam() -> Field:
    """Runs from left to right, for lightning."""
    _, y = plane(4, 64)
    return tintable(unit(bell(y, 0.17) * 1.1 + 0.36 * bell(y, 0.55)) * smooth(1, 0.7, np.abs(y)))


def curtain() -> Field:
    """Light that rises in shafts from the bottom edge. It joins up from left to right."""
    x, y = plane(256, 128)
    height = 0.5 - 0.5 * y
    shafts = Noise(29, 1.45)((x + 1) / 2, height * 0.03)
    reach = 0.35 + 0.65 * smooth(-1.6, 1.8, shafts)
    light = unit(1.0 - height / reach) ** 1.7 * 0.8 + 0.35 * bell(height, 0.1)
    return tintable(unit(light) * smooth(0, 0.04, height))


def dome() -> Field:
    """For a paraboloid: bright at its nose, and streaming away to its rim."""
    radius, angle = polar(128)
    grain = Noise(37, 1.5)(angle / TURN, radius * 0.05)
    return tintable(unit(1.0 - radius) ** 1.3 * unit(0.8 + 0.4 * grain * smooth(0, 0.4, radius)))


def ripple() -> Field:
    """For distortion: red and green hold a push along x and y, about mid grey."""
    radius, angle = polar(128)
    band = bell(radius - 0.72, 0.14) * smooth(1, 0.9, radius)
    push = np.sin((radius - 0.72) * 14) * band * 0.5
    level = np.full(radius.shape, 0.5)
    return np.dstack([level + np.cos(angle) * push, level + np.sin(angle) * push, level, band])
