"""Writes glTF 2.0, and poses it by the specification's formulas.

As a program, it writes the random models that the web package's tests compare with three.js.
"""

import base64
import json
import struct
import sys
from pathlib import Path

import numpy as np

COMPONENTS = {"i1": 5120, "u1": 5121, "<i2": 5122, "<u2": 5123, "<u4": 5125, "<f4": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
AT_REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


def matrix_of(translation, rotation, scale):
    *axis, w = np.array(rotation) / np.linalg.norm(rotation)
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * scale
    matrix[:3, 3] = translation
    return matrix


def interpolate(kind, times, values, time):
    points = values[1::3] if kind == "CUBICSPLINE" else values
    key = max(np.searchsorted(times, time, "right") - 1, 0)
    if time <= times[0] or key == len(times) - 1 or kind == "STEP":
        return points[key]
    span = times[key + 1] - times[key]
    t, a, b = (time - times[key]) / span, points[key], points[key + 1]
    if kind == "CUBICSPLINE":
        return ((2 * t**3 - 3 * t**2 + 1) * a + span * (t**3 - 2 * t**2 + t) * values[3 * key + 2]
                + (3 * t**2 - 2 * t**3) * b + span * (t**3 - t**2) * values[3 * key + 3])
    if len(a) == 3:
        return a + (b - a) * t
    a, b = a / np.linalg.norm(a), b / np.linalg.norm(b)
    angle = np.arccos(min(abs(a @ b), 1 - 1e-12))
    return np.sin((1 - t) * angle) * a + np.sign(a @ b) * np.sin(t * angle) * b


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [],
                     "meshes": [], "accessors": [], "bufferViews": []}
        self.data = b""
        self.values = []

    def append(self, key, item):
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def view(self, rows, stride=0):
        data = b"".join(row.tobytes().ljust(stride, b"\x7f") for row in rows)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.data += data + bytes(-len(data) % 4)
        return self.append("bufferViews", {**view, "byteStride": stride} if stride else view)

    def accessor(self, values, number="<f4", normalized=False, stride=0, sparse=(), zeros=False):
        """`sparse` lists the items that are given apart; with `zeros`, the rest are 0."""
        values = np.array(values, float).reshape(len(values), -1)
        largest = np.iinfo(number).max if normalized else 1
        stored = (values if number == "<f4" else np.round(values * largest)).astype(number)
        dense = stored.copy()
        dense[list(sparse)] = 0
        accessor = {"componentType": COMPONENTS[number], "normalized": normalized,
                    "count": len(values), "type": TYPES[values.shape[1]],
                    "min": stored.min(0).tolist(), "max": stored.max(0).tolist()}
        if not zeros:
            accessor["bufferView"] = self.view(dense, stride)
        if len(sparse):
            accessor["sparse"] = {
                "count": len(sparse), "values": {"bufferView": self.view(stored[list(sparse)])},
                "indices": {"bufferView": self.view(np.array(sparse, "<u2")),
                            "componentType": 5123}}
        self.values.append(stored.astype(float) / largest)
        return self.append("accessors", accessor)

    def mesh(self, **attributes):
        return self.append("meshes", {"primitives": [{"attributes": attributes}]})

    def animate(self, node, path, times, output, interpolation="LINEAR"):
        clip, = self.json.setdefault("animations", [{"name": "go", "samplers": [], "channels": []}])
        clip["channels"].append({"sampler": len(clip["samplers"]),
                                 "target": {"node": node, "path": path}})
        clip["samplers"].append({"input": self.accessor(times), "output": output,
                                 "interpolation": interpolation})

    def text(self):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return {**self.json, "buffers": [{"uri": uri, "byteLength": len(self.data)}]}

    def glb(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text),
                            b"JSON")
                + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data)

    def frames(self, seconds):
        """Each node's matrix to the model, depth first; at rest for None."""
        parts = [{key: node.get(key, AT_REST[key]) for key in AT_REST}
                 for node in self.json["nodes"]]
        clip = self.json.get("animations", [{"channels": []}])[0]
        for channel in clip["channels"] if seconds is not None else []:
            sampler = clip["samplers"][channel["sampler"]]
            parts[channel["target"]["node"]][channel["target"]["path"]] = interpolate(
                sampler["interpolation"], self.values[sampler["input"]][:, 0],
                self.values[sampler["output"]], seconds)
        frames = {}

        def visit(number, above):
            node = self.json["nodes"][number]
            frames[number] = above @ (np.reshape(node["matrix"], (4, 4)).T if "matrix" in node
                                      else matrix_of(**parts[number]))
            for child in node.get("children", []):
                visit(child, frames[number])
        for root in self.json["scenes"][0]["nodes"]:
            visit(root, np.eye(4))
        return frames

    def corners(self, seconds):
        frames, corners = self.frames(seconds), []
        for number, frame in frames.items():
            node = self.json["nodes"][number]
            if "mesh" not in node:
                continue
            primitive, = self.json["meshes"][node["mesh"]]["primitives"]
            given = {key: self.values[index] for key, index in primitive["attributes"].items()}
            points = np.c_[given["POSITION"], np.ones(len(given["POSITION"]))]
            placed = points @ frame.T
            if "skin" in node:
                skin = self.json["skins"][node["skin"]]
                bones = np.array([frames[joint] for joint in skin["joints"]])
                if "inverseBindMatrices" in skin:
                    binds = self.values[skin["inverseBindMatrices"]].reshape(-1, 4, 4)
                    bones = bones @ binds.transpose(0, 2, 1)
                weights = given["WEIGHTS_0"] / given["WEIGHTS_0"].sum(1, keepdims=True)
                placed = np.einsum("vk,vkij,vj->vi", weights, bones[given["JOINTS_0"].astype(int)],
                                   points)
            if "indices" in primitive:
                placed = placed[self.values[primitive["indices"]][:, 0].astype(int)]
            corners += list(placed[:, :3])
        return np.array(corners)


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def add_random_channel(model, pick, node, path):
    kind = pick.choice(["LINEAR", "STEP", "CUBICSPLINE"])
    count = 9 if kind == "CUBICSPLINE" else 3
    times = np.cumsum(pick.integers(2, 5, 3)) / 10
    if path == "rotation":
        spread = 0.3 if kind == "CUBICSPLINE" else pick.choice([0.3, 3])
        values = unit(pick.normal(size=4) + pick.normal(size=(count, 4)) * spread)
        number = pick.choice(["<f4", "<i2"])
        output = model.accessor(values, number, normalized=number != "<f4")
    else:
        output = model.accessor(pick.uniform(0.5 if path == "scale" else -1, 1.5, (count, 3)))
    model.animate(node, path, times, output, kind)


def add_random_mesh(model, pick, joints):
    number = pick.choice(["<f4", "<f4", "<i2", "i1", "u1", "<u2"])
    if number != "<f4":
        model.json["extensionsUsed"] = model.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    sparse = [1, 4] if pick.random() < 0.3 else []
    stride = 0 if number == "<f4" and sparse else 16
    weight = pick.choice(["<f4", "u1", "<u2"])
    mesh = model.mesh(
        POSITION=model.accessor(pick.random((6, 3)), number, number != "<f4", stride, sparse
                                if not stride else []),
        JOINTS_0=model.accessor([pick.permutation(joints)[:4] for _ in range(6)],
                                pick.choice(["u1", "<u2"])),
        WEIGHTS_0=model.accessor(pick.multinomial(255, [0.4, 0.3, 0.2, 0.1], 6) / 255, weight,
                                 weight != "<f4"))
    if pick.random() < 0.7:
        order = np.r_[pick.permutation(6), pick.permutation(6)]
        indices = model.accessor(order, pick.choice(["u1", "<u2", "<u4"]))
        model.json["meshes"][mesh]["primitives"][0]["indices"] = indices
    return mesh


def random_model(seed, prop_shares=True):
    """Six joints, of which some share a name, and one mesh that two skins and a prop share."""
    pick, model, joints = np.random.default_rng(seed), Gltf(), 6
    nodes = model.json["nodes"]
    for number in range(joints):
        parts = {"translation": pick.uniform(-1, 1, 3), "rotation": unit(pick.normal(size=4)),
                 "scale": pick.uniform(0.7, 1.3, 3) * pick.choice([1, 1, 1, -1], 3)}
        parts = {key: value.tolist() for key, value in parts.items() if pick.random() < 0.7}
        paths = [path
                 for path in AT_REST if pick.random() < 0.4 or (number, path) == (0, "rotation")]
        if not paths and pick.random() < 0.5:
            parts = {"matrix": matrix_of(**{**AT_REST, **parts}).T.ravel().tolist()}
        elif "scale" in paths and pick.random() < 0.3:
            parts["scale"] = [0, 0, 0]
        nodes.append({"name": f"bone{pick.integers(8)}", **parts})
        if number > 0:
            nodes[pick.integers(number)].setdefault("children", []).append(number)
        for path in paths:
            add_random_channel(model, pick, number, path)
    mesh = add_random_mesh(model, pick, joints)
    for _ in range(2):
        skin = {"joints": pick.permutation(joints).tolist()}
        if pick.random() < 0.8:
            skin["inverseBindMatrices"] = model.accessor([
                matrix_of(pick.uniform(-1, 1, 3), pick.normal(size=4), 1).T.ravel()
                for _ in range(joints)])
        model.json["scenes"][0]["nodes"].append(model.append("nodes", {
            "name": "bone0", "mesh": mesh, "skin": model.append("skins", skin),
            "translation": [9, 0, 0]}))
    mesh = mesh if prop_shares else add_random_mesh(model, pick, joints)
    prop = model.append("nodes", {"name": "prop", "mesh": mesh, "translation": [0, 1, 0]})
    nodes[pick.integers(joints)].setdefault("children", []).append(prop)
    return model


if __name__ == "__main__":
    for seed in range(int(sys.argv[2])):
        # three.js cannot show one mesh both with a skin and without.
        Path(sys.argv[1], f"{seed}.glb").write_bytes(random_model(seed, prop_shares=False).glb())
