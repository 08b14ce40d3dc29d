"""Small faceted models for effects to throw, written as binary glTF. Each points along +Z."""

import json
import struct
from dataclasses import dataclass, field
from typing import Sequence

import numpy as np

from canvas import Field, rgb

GAMMA = 2.2  # glTF's colours are linear
FLOAT = 5126
JSON_CHUNK, BINARY_CHUNK = b"JSON", b"BIN\0"


@dataclass
class Prop:
    glow: tuple[float, float, float]
    triangles: list[Field] = field(default_factory=list)
    colors: list[Field] = field(default_factory=list)

    def add(self, corners: Sequence[Field], color: int, shade: float = 1) -> None:
        triangle = np.array(corners, dtype=float)
        if np.cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).any():
            self.triangles.append(triangle)
            self.colors.append(np.append((rgb(color) * shade) ** GAMMA, 1))

    def lathe(self, rings: Sequence[tuple[float, float, int]], sides: int, seed: int = 0,
              roughness: float = 0) -> None:
        """Joins rings of (z, radius, colour of the band after it), in order of rising z."""
        random = np.random.RandomState(seed)
        angles = np.arange(sides) * 2 * np.pi / sides
        points = np.array([[(radius * np.cos(angle), radius * np.sin(angle), z) for angle in angles]
                           for z, radius, _ in rings])
        radii = np.array([radius for _, radius, _ in rings])
        points += random.uniform(-roughness, roughness, points.shape) * radii[:, None, None]
        for low, high, (_, _, color) in zip(points, points[1:], rings):
            for side in range(sides):
                for corners in ((low[side - 1], low[side], high[side]),
                                (low[side - 1], high[side], high[side - 1])):
                    self.add(corners, color, 1 - roughness * 1.5 * random.rand())


def arrow() -> Prop:
    prop = Prop(glow=(0.3, 0.26, 0.2))
    prop.lathe([(-0.8, 0, 0xB88850), (-0.8, 0.016, 0xB88850), (-0.12, 0.016, 0xB88850)], 5)
    prop.lathe([(-0.15, 0, 0xE0E8F0), (-0.13, 0.048, 0xE0E8F0), (0.04, 0, 0xE0E8F0)], 4)
    for angle in np.arange(3) * 2 * np.pi / 3:
        out = np.array([np.cos(angle), np.sin(angle), 0]) * 0.075
        vane = [np.array([0, 0, -0.77]), out + (0, 0, -0.82), np.array([0, 0, -0.55])]
        prop.add(vane, 0xE84838)
        prop.add(vane[::-1], 0xE84838)
    return prop


def crystal() -> Prop:
    prop = Prop(glow=(0.04, 0.14, 0.36))
    prop.lathe([(0, 0, 0x3070E8), (0.16, 0.1, 0x58A8FF), (0.52, 0.125, 0xA8DCFF), (1, 0, 0)],
               5, seed=2, roughness=0.2)
    return prop


def rock() -> Prop:
    prop = Prop(glow=(0.22, 0.07, 0.02))
    heights = np.linspace(-np.pi / 2, np.pi / 2, 6)
    prop.lathe([(np.sin(a), round(np.cos(a), 6), 0x58463E) for a in heights], 8, seed=3,
               roughness=0.2)
    return prop


def chunk(kind: bytes, data: bytes, padding: bytes) -> bytes:
    data += padding * (-len(data) % 4)
    return struct.pack("<I", len(data)) + kind + data


def to_glb(prop: Prop) -> bytes:
    corners = np.array(prop.triangles)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    arrays = [np.round(array, 6).astype("<f4") for array in (
        corners.reshape(-1, 3), normals.repeat(3, axis=0), np.repeat(prop.colors, 3, axis=0))]
    starts = np.cumsum([0] + [array.nbytes for array in arrays]).tolist()
    scene = {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1, "COLOR_0": 2}, "material": 0}]}],
        "materials": [{"emissiveFactor": prop.glow, "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "buffers": [{"byteLength": starts[-1]}],
        "bufferViews": [{"buffer": 0, "byteOffset": start, "byteLength": array.nbytes}
                        for start, array in zip(starts, arrays)],
        "accessors": [{"bufferView": n, "componentType": FLOAT, "type": f"VEC{array.shape[1]}",
                       "count": len(array),
                       "min": array.min(axis=0).tolist(), "max": array.max(axis=0).tolist()}
                      for n, array in enumerate(arrays)],
    }
    body = (chunk(JSON_CHUNK, json.dumps(scene).encode(), b" ")
            + chunk(BINARY_CHUNK, b"".join(array.tobytes() for array in arrays), b"\0"))
    return b"glTF" + struct.pack("<II", 2, len(body) + 12) + body
