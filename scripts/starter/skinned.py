"""Builds faceted, skinned figures and writes them as binary glTF.

Everything is given in Cantrip's own left-handed space, and mirrored in X on writing.
"""

import json
import struct
from dataclasses import dataclass, field
from typing import Any, Sequence, Union

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Point = Union[Sequence[float], Array]
Weights = dict[str, float]
Corner = tuple[Array, Weights]
MIRROR = np.array([-1.0, 1, 1])


def vector(point: Point) -> Array:
    return np.array(point, dtype=np.float64)


def unit(point: Point) -> Array:
    return vector(point) / float(np.linalg.norm(vector(point)))


def cross(a: Array, b: Array) -> Array:
    return vector([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def multiply(a: Array, b: Array) -> Array:
    """The rotation that applies b and then a."""
    axis = a[3] * b[:3] + b[3] * a[:3] + cross(a[:3], b[:3])
    return vector([*axis, a[3] * b[3] - float(a[:3] @ b[:3])])


def inverse(q: Array) -> Array:
    return q * vector([-1, -1, -1, 1])


def rotate(q: Array, point: Point) -> Array:
    return multiply(multiply(q, vector([*point, 0])), inverse(q))[:3]


def turn(degrees: Point) -> Array:
    """Leans forward, then rolls to the left, then turns to the right: angles about X, Y and Z."""
    half = np.radians(vector(degrees)) / 2
    x, y, z = (vector([*(np.eye(3)[i] * np.sin(half[i])), np.cos(half[i])]) for i in range(3))
    return multiply(y, multiply(z, x))


def turn_between(a: Point, b: Point) -> Array:
    return unit([*cross(unit(a), unit(b)), 1 + float(unit(a) @ unit(b))])


def linear(color: str) -> list[float]:
    return [(int(color[i:i + 2], 16) / 255) ** 2.2 for i in (1, 3, 5)]


@dataclass
class Ring:
    """A cross-section of a tube. Its colour is that of the band up to the next ring."""

    center: Point
    width: float
    depth: float
    color: str
    weights: Weights
    pleat: float = 0


@dataclass
class Mesh:
    name: str
    glow: str = "#000000"
    triangles: list[tuple[list[Corner], str]] = field(default_factory=list)

    def quad(self, corners: Sequence[Corner], color: str) -> None:
        for a, b, c in ((0, 1, 2), (0, 2, 3)):
            if np.linalg.norm(normal_of([corners[a], corners[b], corners[c]])) > 1e-9:
                self.triangles.append(([corners[a], corners[b], corners[c]], color))

    def tube(self, rings: Sequence[Ring], sides: int, axis: Point = (0, 1, 0)) -> None:
        """Joins rings that lie across `axis` and follow each other along it."""
        upright = turn_between((0, 1, 0), axis) if unit(axis)[1] > -0.999 else turn((180, 0, 0))
        loops = []
        for ring in rings:
            angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
            reach = 1 + ring.pleat * (-1.0) ** np.arange(sides)
            flat = zip(np.sin(angles) * reach * ring.width, np.cos(angles) * reach * ring.depth)
            loops.append([(vector(ring.center) + rotate(upright, (x, 0, z)), ring.weights)
                          for x, z in flat])
        for ring, low, high in zip(rings, loops, loops[1:]):
            for i in range(sides):
                j = (i + 1) % sides
                self.quad([low[i], low[j], high[j], high[i]], ring.color)

    def lump(self, center: Point, size: Point, color: str, joint: str, sides: int = 6,
             axis: Point = (0, 1, 0)) -> None:
        """A rough ellipsoid with these half sizes, the second of them along `axis`."""
        profile = ((-1, 0), (-0.75, 0.65), (-0.25, 1), (0.25, 1), (0.75, 0.65), (1, 0))
        self.tube([Ring(vector(center) + unit(axis) * along * size[1], size[0] * radius,
                        size[2] * radius, color, {joint: 1}) for along, radius in profile],
                  sides, axis)


def normal_of(corners: Sequence[Corner]) -> Array:
    return cross(corners[1][0] - corners[0][0], corners[2][0] - corners[0][0])


@dataclass
class Skeleton:
    """Joints by name, parents first, each with its parent and its place at rest in the model."""

    joints: dict[str, tuple[str, Point]]

    def place(self, name: str) -> Array:
        return vector(self.joints[name][1]) if name else np.zeros(3)

    def offset(self, name: str) -> Array:
        return self.place(name) - self.place(self.joints[name][0])


@dataclass
class Frame:
    """One moment of a clip: the joints' turns, and their shifts from rest."""

    time_ms: float
    turns: dict[str, Array]
    shifts: dict[str, Array]


class Buffer:
    """The binary part of a glTF file, with its accessors."""

    TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, rows: Any, whole: bool = False, bounded: bool = False) -> int:
        # Rounding keeps the file the same whatever the machine's sines and square roots.
        values = np.array(rows, dtype="<u1") if whole else (np.round(rows, 5) + 0.0).astype("<f4")
        values = values.reshape(len(values), -1)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": values.nbytes})
        self.data += values.tobytes()
        accessor = {"bufferView": len(self.views) - 1, "componentType": 5121 if whole else 5126,
                    "count": len(values), "type": self.TYPES[values.shape[1]]}
        if bounded:
            accessor.update(min=values.min(axis=0).tolist(), max=values.max(axis=0).tolist())
        self.accessors.append(accessor)
        return len(self.accessors) - 1


def primitive(buffer: Buffer, mesh: Mesh, names: list[str], material: int) -> dict[str, Any]:
    positions, normals, colors, joints, weights = [], [], [], [], []
    for corners, color in mesh.triangles:
        for position, weight in reversed(corners):
            used = [(names.index(name), share) for name, share in weight.items() if share > 0]
            used += [(0, 0.0)] * (4 - len(used))
            positions.append(position * MIRROR)
            normals.append(unit(normal_of(corners)) * MIRROR)
            colors.append([*linear(color), 1])
            joints.append([joint for joint, _ in used])
            weights.append([share for _, share in used])
    return {"material": material, "attributes": {
        "POSITION": buffer.add(positions, bounded=True), "NORMAL": buffer.add(normals),
        "COLOR_0": buffer.add(colors), "JOINTS_0": buffer.add(joints, whole=True),
        "WEIGHTS_0": buffer.add(weights)}}


def animation(buffer: Buffer, skeleton: Skeleton, name: str, frames: list[Frame]) -> dict[str, Any]:
    names = list(skeleton.joints)
    times = buffer.add([frame.time_ms / 1000 for frame in frames], bounded=True)
    tracks = [(joint, "rotation", [f.turns[joint] * vector([1, -1, -1, 1]) for f in frames])
              for joint in frames[0].turns]
    tracks += [(joint, "translation",
                [(skeleton.offset(joint) + f.shifts[joint]) * MIRROR for f in frames])
               for joint in frames[0].shifts]
    return {"name": name,
            "samplers": [{"input": times, "output": buffer.add(keys)} for _, _, keys in tracks],
            "channels": [{"sampler": i, "target": {"node": names.index(joint), "path": path}}
                         for i, (joint, path, _) in enumerate(tracks)]}


def to_glb(skeleton: Skeleton, meshes: list[Mesh], clips: dict[str, list[Frame]]) -> bytes:
    buffer = Buffer()
    names = list(skeleton.joints)
    nodes: list[dict[str, Any]] = []
    for name in names:
        children = [i for i, other in enumerate(names) if skeleton.joints[other][0] == name]
        nodes.append({"name": name,
                      "translation": (np.round(skeleton.offset(name) * MIRROR, 5) + 0.0).tolist(),
                      **({"children": children} if children else {})})
    nodes += [{"name": mesh.name, "mesh": i, "skin": 0} for i, mesh in enumerate(meshes)]
    binds = [[*np.eye(4)[:3].flatten(), *(-skeleton.place(name) * MIRROR), 1] for name in names]
    document = {
        "asset": {"version": "2.0", "generator": "Cantrip's scripts/starter"},
        "scene": 0,
        "scenes": [{"nodes": [0, *range(len(names), len(nodes))]}],
        "nodes": nodes,
        "skins": [{"joints": list(range(len(names))), "inverseBindMatrices": buffer.add(binds)}],
        "materials": [{"name": mesh.name, "emissiveFactor": np.round(linear(mesh.glow), 5).tolist(),
                       "pbrMetallicRoughness": {"metallicFactor": 0}} for mesh in meshes],
        "meshes": [{"name": mesh.name, "primitives": [primitive(buffer, mesh, names, i)]}
                   for i, mesh in enumerate(meshes)],
        "animations": [animation(buffer, skeleton, name, frames) for name, frames in clips.items()],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN\0") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
