"""Writes Angelica's model files for tests, and poses them by the format's own arithmetic."""

import math
import base64
import struct

import numpy as np


def pack(layout, *values):
    return struct.pack("<" + layout, *values)


def string(text):
    data = text.encode("gbk")
    return pack("i", len(data)) + data


def floats(values):
    return np.array(values, dtype="<f4").tobytes()


def matrix(origin=(0, 0, 0), q=(0, 0, 0, 1)):
    """For row vectors: three axes, then the origin."""
    x, y, z, w = q
    return np.array([[1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0],
                     [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0],
                     [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0],
                     [*origin, 1]])


def mix(a, b, f):
    a, b = np.array(a), np.array(b)
    if len(a) == 3:
        return (1 - f) * a + f * b
    c = a @ b
    b, c = (-b, -c) if c < 0 else (b, c)
    angle = math.acos(min(c, 1))
    q = (1 - f) * a + f * b if c > 0.75 else math.sin((1 - f) * angle) * a + math.sin(f * angle) * b
    return q / np.linalg.norm(q)


class SegmentTrack:
    """Version 1. A segment is (start ms, end ms, first key, last key)."""

    def __init__(self, keys, segments, rate=10):
        self.keys, self.segments, self.rate = keys, segments, rate

    def bytes(self):
        return (pack("3i", len(self.keys), len(self.segments), self.rate) + floats(self.keys)
                + b"".join(pack("4i", *segment) for segment in self.segments))

    def at(self, t):
        if t <= self.segments[0][0]:
            return self.keys[0]
        if t >= self.segments[-1][1]:
            return self.keys[-1]
        start, _, first, last = next(s for s in self.segments if s[1] > t)
        x = (t - start) * self.rate / 1000 if first != last else 0
        k = first + int(x)
        if k >= len(self.keys) - 1:
            return self.keys[-1]
        return mix(self.keys[k], self.keys[k + 1], max(x - int(x), 0))


class FrameTrack:
    """Version 2."""

    def __init__(self, keys, frames, thinning, packed=False, rate=10):
        self.keys, self.frames, self.thinning = keys, frames, thinning
        self.packed, self.rate = packed, rate
        self.length = frames[-1] * 1000 // rate

    def bytes(self):
        packing = pack("i", self.packed) if len(self.keys[0]) == 4 else b""
        return (pack("3i", len(self.keys), 7, self.rate) + packing
                + floats([key[:3] if self.packed else key for key in self.keys])
                + pack("2i", self.length if self.thinning else 0, self.thinning)
                + (pack(f"{len(self.frames)}H", *self.frames) if self.thinning else b""))

    def at(self, t):
        if t >= self.length:
            return self.keys[-1]
        x = t * self.rate / 1000
        k = max(i for i, frame in enumerate(self.frames) if frame <= int(x))
        here, then = self.frames[k:k + 2]
        held = x - int(x) if then == int(x) + 1 else 0
        return mix(self.keys[k], self.keys[k + 1],
                   (x - here) / (then - here) if self.thinning == 2 else held)


def still(value):
    return SegmentTrack([value], [(0, 1000, 0, 0)])


# Name, parent and rest matrix. The hook HH_tip is half a metre beyond the arm's joint.
BONES = [("root", -1, matrix((0, 1, 0))), ("arm", 0, matrix((1, 0, 0))),
         ("foot", 0, matrix((0, -0.8, 0)))]
HOOKS = [("HH_tip", 1, matrix((0.5, 0, 0))), ("CC_grip", 0, matrix())]


def bon(bones=BONES, hooks=HOOKS, tracks=None, flipped=()):
    """Version 5 with a pair of tracks for each joint, or else 6. Bone i has joint n - 1 - i."""
    n = len(bones)
    data = b"MOXBEKSA" + pack("7i", 5 if tracks else 6, n, n, len(hooks), 0, 0, 10) + bytes(64)
    for i, (name, parent, rest) in enumerate(bones):
        children = [j for j, bone in enumerate(bones) if bone[1] == i]
        data += (string(name) + pack("4i", 2 * (name in flipped), parent, n - 1 - i, len(children))
                 + floats(rest) + floats(matrix()) + pack(f"{len(children)}i", *children))
    data += pack("i", 15) * n
    for joint in range(n):
        data += string("") + pack("3i", -1, -1, -1)
        data += b"".join(track.bytes() for track in tracks[joint]) if tracks else b""
    return data + b"".join(string(name) + pack("2i", 0, bone) + floats(frame)
                           for name, bone, frame in hooks)


def stck(version, tracks):
    return b"MOXBKCTS" + pack("5i", version, len(tracks), 0, 0, 10) + b"".join(
        pack("i", joint) + position.bytes() + rotation.bytes()
        for joint, (position, rotation) in tracks.items())


def smd(version, skins=(), hangers=(), frames=(0, 20)):
    """One action, "wave", of m.bon. A hanger is (name, hook, file, connection hook)."""
    data = b"MOXBDMSA" + pack("5i", version, len(skins), 1, len(hangers), 1) + bytes(60)
    data += string("m.bon") + b"".join(map(string, skins)) + string("m.phy")
    data += string("keys") if version >= 8 else b""
    data += string("wave")
    data += pack("2f", *frames) if version >= 6 else pack("4i2fif", 0, 1, 0, 0, *frames, 1, 1)
    data += pack("i", 10) if version >= 9 else b""
    data += string("wave.stck") if version >= 7 else b""
    for name, hook, file, grip in hangers:
        data += pack("i", 1) + string(name) + string(hook) + pack("2i", 1, 0)
        data += string(file) + string(grip)
    return data + string("key") + string("value")


def ski(version, slots=3, names=("foot", "ARM", "root"), texture="hide.png"):
    """A weighted square and a rigid one, a metre wide, whose front faces -Z."""
    data = b"MOXBIKSA" + pack("8if3i", version, 1, 1, 0, 0, 1, 1, len(names), 0, slots, 0, 0)
    data += bytes(52) + (b"".join(map(string, names)) if version >= 9 else b"") + string(texture)
    data += b"MATERIAL: \0" + floats([1] * 8 + [0] * 9) + b"\1"
    for name, bone in (("weighted", b""), ("rigid", pack("i", 0))):
        data += string(name) + bone + pack("4i", 0, 0, 4, 6)
        for x, y in ((0, 0), (0, 1), (1, 1), (1, 0)):
            weights = b"" if bone else floats([1, 0, 0]) + bytes([1, 200, 200, 200])
            data += floats([x, y, 0]) + weights + floats([0, 0, -1, x, y])
        data += pack("6H", 0, 1, 2, 0, 2, 3) + (bytes(64) if version >= 100 else b"")
    return data


def gated(version, *rows):
    """The lines of this version. A row is text, (from, text) or (from, to, text)."""
    rows = [(0, row) if isinstance(row, str) else row for row in rows]
    return [line for row in rows if row[0] <= version <= (row[1] if len(row) == 3 else 99)
            for line in row[-1].split("|")]


def event(v, kind, path="", start=100):
    head = gated(v, f"{'EventType' if v >= 7 else 'FxType'}: {kind}", (18, f"StartTime: {start}"),
                 (20, "TimeSpan: -1"), (18, "Once: 0"))
    placement = gated(
        v, (0, 17, f"FxStartTime: {start}"), (53, "FxFileNum: 1"), f"FxFilePath: {path}",
        "HookName: HH_tip|HookOffset: 0, 0.25, 0|HookYaw: 0|HookPitch: 0", (19, "HookRot: 0"),
        (2, "BindParent: 1"), (15, "FadeOut: 1"), (17, "UseModelAlpha: 1"), (58, "CustomPath: 0"),
        (62, "CustomData: 0"))
    bodies = {
        100: ["GfxScale: 2", (24, "GfxAlpha: 0.5"), (10, "GfxSpeed: 1"), (22, "GfxOuterPath: 0"),
              (13, 14, "FadeOut: 1"), (35, "GfxRelToECM: 0"), (54, "GfxDelayTime: 0"),
              (66, "GfxRotWithModel: 1"), (69, "GfxUseFixedPoint: 0"), "GfxParamCount: 1",
              "ParamEleName: arc|ParamId: 201|ParamDataType: 1|ParamDataIsCmd: 0",
              "ParamDataHook: HH_tip"],
        101: [(15, "SoundVer: 7"), "Force2D: 0|IsLoop: 0", (0, 14, "Volume: 80"),
              (15, "VolMin: 80|VolMax: 90|AbsoluteVolume: 0|PitchMin: 0|PitchMax: 0"),
              "MinDist: 5|MaxDist: 50",
              (15, "FixSpeed: 0|SilentHeader: 0|PercentStart: 1|Group: 0")],
        102: [(0, 17, "ActStartTime: 0"), "ChildActName: swing", (12, "HHName: HH_tip"),
              (42, "TransTime: 50"),
              (12, "IsTrail: 1|TrailSpan: 9|Segs: 1|Pos: 0, 0, 0|Dir: 0, 0, 0, 1")],
        103: [(0, 17, "StartTime: 0"), (11, "ColorValue: 1, 1, 1, 1"),
              "ColorValue: 1, 1, 1, 1|" * 3 + "ApplyChild: 0"],
        104: [(23, f"AtkPath: {path}|Divisions: 1"),
              (38, "AtkUseDelay: 1|AtkDelayNum: 1|AtkDelayTime: 5"), (64, "AtkOrient: 0")],
        105: [(56, "ScriptCfgState: 0"), (63, "ScriptUsage: 0"), "ScriptLines: 2|# no comment|"],
        106: [(45, 46, "Dist2Host: 1|Yaw2Host: 0|Pitch: 0"),
              (46, 46, "YawAcc: 0|PitchAcc: 0|LinearAcc: 0"),
              (47, "Pos: 0, 0, 0|Pos: 0, 0, 0|AngleAcc: 0|LinearAcc: 0"), (45, "IsInterp: 0"),
              (47, "BezierNum: 1|0 0 0")],
        107: ["Num: 1|Name: Bip01 L Arm|SclParam: 1 1.0 2|SclDest: 1 1 0|SclDest: 2 2 9",
              (67, "Use File Scale: 0")],
        108: ["Col: -1|DestNum: 1", (55, "ApplyChild: 0"), "Col: 0|Time: 1"],
        109: [(61, "Custom: 0|MinDist: 1|MaxDist: 9"), (65, "Volume: 1"), (68, "Group: 0"),
              (71, "FadeOut: 1")],
    }
    return head + (placement if kind in (100, 101, 109) else []) + gated(v, *bodies[kind])


def ecm(v=71, events=(), scales=(), new_scale=False, children=(), idle=()):
    """One combined action, "Wave", of m.smd. A child is (name, file)."""
    lines = gated(
        v, f"MOXTVersion: {v}|SkinModelPath: m.smd", (33, "AutoUpdata: 1"),
        (16, "OrgColor: ffffffff"), (52, "EmissiveCol: 0"), (21, "SrcBlend: 5|DestBlend: 6"),
        (16, "OuterNum: 1|Float: 1"), (28, f"NewScale: {int(new_scale)}"),
        (16, f"BoneNum: {len(scales)}"), *scales, (29, ""), (27, "DefSpeed: 1"),
        (43, "CanCastShadow: 1"), (45, "RenderModel: 1"), (48, "RenderEdge: 1"),
        (60, "PSFileVersion: 1"),
        (57, "ShaderFile: |ShaderTex: |PSConstCount: 1|PSConstIndex: 0|PSConstValue: 0, 0, 0, 0"),
        (59, "PSLoopCount: 1"), (57, "PSTargetCount: 1|PSInterval: 9|PSConstValue: 1, 1, 1, 1"),
        (31, "ChannelCount: 1|Channel: 1|BoneNum: 1|Bip01 Spine"),
        (32, "ChannelCount: 1|ChannelMask: -1"), (14, f"CoGfxNum: {len(idle)}"), "ComActCount: 1",
        (68, "|".join(["AudioEventGroupEnable: 1"] * 11)), (70, "ParticleBonesCount: 1|2"),
        *sum(idle, []), "CombineActName: Wave", (3, "LoopCount: 1"),
        (30, "RankCount: 1|Channel: 0, Rank: 2"), (32, "EventChannel: 0"), (40, "PlaySpeed: 1"),
        (49, "StopChildAct: 0|ResetMtl: 1"), "BaseActCount: 1|BaseActName: wave|ActStartTime: 0",
        (0, 5, "ActEndTime: 0"), (9, 35, "LoopCount: 2"), (36, "LoopMinNum: 2|LoopMaxNum: 3"),
        f"{'EventCount' if v >= 7 else 'FxCount'}: {len(events)}", *sum(events, []),
        (5, 6, "ChildActCount: 1|ActStartTime: 0|ChildActName: swing"),
        (25, "ScriptCount: 1|id: 0"), (26, "ScriptLines: 1"), (25, "cHJpbnQ="),
        (8, "AddiSkinCount: 0"), (5, f"ChildCount: {len(children)}"),
        *[f"ChildName: {name}|ChildPath: {file}|HHName: HH_tip|CCName: CC_grip"
          for name, file in children],
        (34, "PhysFileName: "),
        (41, "ECMHookCount: 1|ECMHook: fixed|ID: 0|Scale: 1|1 0 0|0 1 0|0 0 1|0 4 0"))
    return ("\r\n".join(lines) + "\r\n").encode("gbk")


def data_uri(data, kind="application/octet-stream"):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def gltf(joints=1, image=None, color=None):
    """An upright triangle for each joint, skinned to it. Joint i stands at y = i / 100."""
    count = 3 * joints
    corners = np.tile([[-1, 0, 0], [1, 0, 0], [0, 1, 0]], (joints, 1))
    streams = {"POSITION": (corners, "<f4"), "TEXCOORD_0": (corners[:, :2], "<f4"),
               "JOINTS_0": (np.outer(np.arange(count) // 3, [1, 0, 0, 0]), "<u2"),
               "WEIGHTS_0": (np.tile([1, 0, 0, 0], (count, 1)), "<f4")}
    if color:
        streams["COLOR_0"] = (np.tile(color, (count, 1)), "<f4")
    data = [values.astype(kind).tobytes() for values, kind in streams.values()]
    data.append(np.tile(np.eye(4), (joints, 1)).astype("<f4").tobytes())
    accessors = [{"bufferView": i, "count": count, "type": f"VEC{values.shape[1]}",
                  "componentType": 5126 if kind == "<f4" else 5123}
                 for i, (values, kind) in enumerate(streams.values())]
    accessors.append({"bufferView": len(streams), "count": joints, "type": "MAT4",
                      "componentType": 5126})
    material, textures = {"doubleSided": True}, {}
    if image:
        material["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}
        textures = {"textures": [{"source": 0}], "images": [{"uri": data_uri(image, "image/png")}]}
    return {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(range(joints + 1))}],
        "nodes": [{"name": f"j{i}", "translation": [0, i / 100, 0]} for i in range(joints)]
        + [{"name": "flag", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(joints)), "inverseBindMatrices": len(streams)}],
        "meshes": [{"primitives": [
            {"attributes": {name: i for i, name in enumerate(streams)}, "material": 0}]}],
        "materials": [material], "accessors": accessors, **textures,
        "buffers": [{"uri": data_uri(part), "byteLength": len(part)} for part in data],
        "bufferViews": [{"buffer": i, "byteLength": len(part)} for i, part in enumerate(data)]}
