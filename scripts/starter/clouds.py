"""Flipbooks of fire and smoke: sixteen frames of a noisy volume, seen through from the front."""

import numpy as np

from canvas import Field, Noise, plane, ramp, sheet, smooth, tintable, unit

SIDE = 128
FRAMES = 16
SLICES = 36

FIRE = [(0, 0x1C1412), (0.16, 0x4A140A), (0.32, 0xB82A06), (0.5, 0xFF6A0A), (0.7, 0xFFB428),
        (0.88, 0xFFE88C), (1, 0xFFFCE8)]


def billow(noise: Noise, age: float, x: Field, y: Field, z: float) -> tuple[Field, Field]:
    """How far inside a swelling, fraying ball each point is, and the lumps that shape it."""
    radius = 0.5 + 0.24 * (1 - (1 - age) ** 2)
    scale = 0.25 / radius
    lumps = noise(x * scale + 0.13, y * scale + age * 0.1, z * scale + age * 0.22)
    distance = np.sqrt(x * x + y * y + z * z) / radius
    return 1 - distance + lumps * (0.1 + 0.1 * age) - 0.42 * age**2.5, lumps


def look_through(noise: Noise, frame: int, burning: bool) -> Field:
    age = frame / (FRAMES - 1)
    x, y = plane(SIDE)
    color = np.zeros((SIDE, SIDE, 3 if burning else 1))
    clear = np.ones((SIDE, SIDE))
    for z in np.linspace(-0.9, 0.9, SLICES):
        inside, lumps = billow(noise, age, x, y, z)
        taken = smooth(-0.03, 0.2, inside) * (0.62 - 0.45 * age)
        above, _ = billow(noise, age, x - 0.04, y - 0.09, z - 0.03)
        relief = inside - above
        if burning:
            heat = 0.76 - 0.7 * age + inside * 0.5 - lumps * 0.06 - z * 0.2 + relief * 0.95
            light = ramp(heat, FIRE)
        else:
            light = unit(0.72 + relief * 1.1)[..., None]
        color += light * (taken * clear)[..., None]
        clear *= 1 - taken
    cover = 1 - clear
    rim = ramp(np.array(0.55 - 0.5 * age), FIRE) if burning else np.array([0.72])
    color = (color + rim * 0.01) / (cover + 0.01)[..., None]
    return np.dstack([color, cover * smooth(1, 0.84, np.hypot(x, y)) * (1 - age**5)])


def blaze() -> Field:
    """A ball of fire that cools to soot."""
    noise = Noise(12, 1.8, billows=True)
    return sheet(4, 4, lambda frame: look_through(noise, frame, burning=True))


def smoke() -> Field:
    noise = Noise(23, 1.9, billows=True)
    return sheet(4, 4, lambda frame: look_through(noise, frame, burning=False))


def tongue(noise: Noise, frame: int) -> Field:
    """The heat of a flame that licks upwards. The sixteenth frame leads back to the first."""
    x, y = plane(SIDE // 2, SIDE)
    height = (0.72 - y) / 1.6
    flow = y * 0.2 + frame / FRAMES
    sway = noise(x * 0.1, flow, 0.3) * 0.2 * unit(height + 0.15)
    width = 0.78 * np.sqrt(unit(height * 4 + 0.7)) * (1 - 0.5 * unit(height))
    body = 1 - ((x + sway) / (width + 0.01)) ** 2 - unit(height) * 0.85
    heat = body + noise(x * 0.26 + 0.5, flow, 0.7) * (0.17 + 0.3 * unit(height))
    return unit(heat) * smooth(-1, -0.75, y) * smooth(1, 0.35, y) * smooth(1, 0.8, np.abs(x))


def flame() -> Field:
    noise = Noise(5, 1.8)
    heat = sheet(8, 2, lambda frame: tongue(noise, frame))
    return np.dstack([ramp(0.34 + heat * 0.66, FIRE), smooth(0, 0.6, heat)])


def wisp() -> Field:
    """Four tangles of thin filaments, for magic that is neither fire nor smoke."""
    noise = Noise(31, 3.2)
    x, y = plane(SIDE)

    def cell(index: int) -> Field:
        z = index * 0.23
        u = x + 0.12 * noise(x * 0.12, y * 0.12, z + 0.1)
        v = y + 0.12 * noise(x * 0.12, y * 0.12, z + 0.6)
        threads = np.exp(-np.abs(noise(u * 0.26, v * 0.26, z)) * 2.6)
        fade = smooth(1, 0.35, np.hypot(u, v)) * smooth(1, 0.8, np.hypot(x, y))
        return tintable((threads * 0.92 + 0.08) * fade)

    return sheet(2, 2, cell)


def tiling(seed: int, roughness: float) -> Field:
    x, y = np.meshgrid(np.arange(SIDE) / SIDE, np.arange(SIDE) / SIDE)
    return Noise(seed, roughness)(x, y)


def noise() -> Field:
    """For masks and dissolving. It tiles, and has as much of each level as of any other."""
    ranks = tiling(40, 2.0).ravel().argsort().argsort().reshape(SIDE, SIDE)
    return tintable(ranks / (SIDE * SIDE - 1))


def bumps() -> Field:
    """The normals of a lumpy surface, for lighting, warping and refraction. It tiles."""
    height = tiling(41, 3.2)
    lean = [np.roll(height, step, axis) - np.roll(height, -step, axis)
            for step, axis in ((1, 1), (-1, 0))]
    normal = np.dstack([*lean, np.full(height.shape, 0.7)])
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    return np.dstack([normal / 2 + 0.5, np.ones(height.shape)])
