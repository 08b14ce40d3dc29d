"""Writes the small game that the fuzz targets play in, and the first inputs of each target.

    seeds.py FOLDER

FOLDER holds cantrip-fuzz-prepare, which adds what only the library can write. The inputs come from
the starter library, the samples and the builders of the tests.
"""

import io
import json
import shutil
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests/cli"))

import angelica_text as text  # noqa: E402
import model_files as models  # noqa: E402
import pck_test as pck  # noqa: E402

TURNS = [(0, 0, 0, 1), (0, 0.6, 0, 0.8), (0, 1, 0, 0)]
PLACES = [(0, 1, 0), (0, 2, 0), (1, 2, 0)]
SEGMENTS = [(0, 100, 0, 1), (100, 500, 1, 1), (500, 600, 1, 2)]
SEGMENT_TRACKS = (models.SegmentTrack(PLACES, SEGMENTS), models.SegmentTrack(TURNS, SEGMENTS))
SPARK = {"kind": "effect", "elements": [
    {"type": "trail", "name": "arc", "duration_ms": 400}, {"type": "sound", "path": "a.ogg"}]}
# Played after any model, as the elements that read one.
MODELS = {"kind": "effect", "elements": [
    {"type": "character_model", "path": "models/m.ecm", "action": "Wave"},
    {"type": "character_model", "path": "gfx/self.json", "action": "a"},
    {"type": "mesh_emitter", "rate": 5, "mesh": {"path": "m.ecm"}}]}
BOLT = {"kind": "skill", "fly": {"effect": "spark.gfx", "from": "HH_tip"}, "hit": "spark.gfx"}
HERO = {"kind": "rig", "model": "prop.smd", "children": [
    {"hanger": "sword", "hook": "HH_tip", "model": "m.bon"}]}


def encoded(value: object) -> bytes:
    return json.dumps(value).encode()


def contents(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def frame_tracks(thinning: int, packed: bool) -> tuple[models.FrameTrack, models.FrameTrack]:
    return (models.FrameTrack(PLACES, [0, 1, 5], thinning),
            models.FrameTrack(TURNS, [0, 2, 5], thinning, packed))


def scales(new: bool) -> list[str]:
    return ["BoneIndex: 1|BoneSclType: 1|BoneScale: 1, 2, 1.5"] if not new else [
        "BoneIndex: 1|BoneScale: 1, 2, 1.5"]


def game() -> dict[str, bytes]:
    return {
        "spark.effect.json": encoded(SPARK),
        "models.effect.json": encoded(MODELS),
        "frames.effect.json": encoded({
            "kind": "effect", "format": 2, "relative_paths": True, "tick_rate": 60, "elements": [
                {"spawn": {"count": 9, "interval_ms": 20}, "material": {"lit": True},
                 "transform": {"birthplace": {"model": "m.efkmodel", "on_mesh": place}},
                 "renderer": {"type": "mesh", "model": "m.efkmodel"}}
                for place in ("surface", "each_vertex", "each_triangle")]}),
        "bolt.skill.json": encoded(BOLT),
        "hero.rig.json": encoded(HERO),
        "both.rig.json": encoded({"kind": "rig", "model": "prop.smd", "children": [
            {"hanger": "new", "hook": "HH_tip", "model": "m.ecm"}]}),
        "m.ecm": models.ecm(events=[models.event(71, 100, "a.gfx")], scales=scales(True),
                            new_scale=True),
        "m.smd": models.smd(9, ["m.ski"]),
        "prop.smd": models.smd(6, ["m.ski"]),
        "m.bon": models.bon(tracks=[SEGMENT_TRACKS] * 3),
        "m.ski": models.ski(9),
        "wave.stck": models.stck(2, {1: frame_tracks(2, True)}),
    }


def skills() -> Iterator[bytes]:
    for mode in range(10):
        yield text.sgc(mode % 6, mode, mode)
        yield text.sgc(5, mode, mode)
        yield text.att(2 * mode + 3, mode, mode)
        yield text.att(23, mode, mode)
    yield text.sgc(5, 0).decode("gbk", "replace").encode("utf-16")


def effects() -> Iterator[bytes]:
    for kind in text.BODIES:
        for version in (20, 58, 102, 123):
            yield min((text.gfx(version, seed, (kind,)) for seed in range(3)), key=len)


def format_2_effects() -> Iterator[bytes]:
    """Each renderer and module, in a tree whose every level has values to mutate."""
    schema = json.loads((ROOT / "schemas/effect.schema.json").read_text())["definitions"]
    renderers, modules, shapes = (schema[name + "_2"]["properties"]["type"]["enum"]
                                  for name in ("renderer", "module", "shape"))
    points = [[0, 0, 0], [1, 1, 0], [2, 0, 1]]
    needs: dict[str, dict[str, object]] = {
        "path": {"points": points}, "follow": {"leader": "a"}, "effect": {"effect": "spark.gfx"},
        "keyframes": {"loops": 2, "keys": [
            {"duration_ms": 90, "size": 2},
            {"duration_ms": 90, "mode": "continue", "modules": [{"type": "orbit"}]}]},
        "model": {"model": "m.ecm"}, "character": {"model": "models/m.ecm", "action": "Wave"},
        "mesh": {"model": "m.ecm"}, "sound": {"path": "a.ogg"}}

    def typed(names: list[str], index: int) -> dict[str, object]:
        name = names[index % len(names)]
        return {"type": name, **needs.get(name, {})}

    for i in range(2 * len(renderers)):
        spawn = {"burst": {"parameter": "p", "times": 3}, "rate": 9} if i % 2 else {"delay_ms": 9}
        renderer = typed(renderers, i // 2)
        # These give an element a transform, which rules out some shapes and modules.
        is_plain = renderer["type"] not in ("quad", "disc", "ribbon", "track", "mesh")
        yield encoded({"kind": "effect", "format": 2, "parameters": {"p": 1}, "elements": [
            {"name": "a", "life_ms": 300, "speed": 1, "material": {"flipbook": {"rows": 2}}},
            {"spawn": spawn, "shape": typed(shapes, i * is_plain),
             "inherit": {"position": "always"},
             "life_ms": [100, 400], "size": {"curve": [1, 0], "at": [0, 0.5]},
             "modules": [typed(modules, i * is_plain)], "renderer": renderer,
             "children": [{"spawn": {"on": "death", "burst": 2}, "modules": [typed(modules, 3)],
                           "color": {"gradient": ["#ff0000", "#00000000"]}}]}]})


def transformed_effects() -> Iterator[bytes]:
    """Each force, under a parent that is counted, steered and placed by expressions."""
    corners = [{"position": point, "normal": [0, 0, 1]} for point in PLACES]
    places = [{"mesh": {"frames": [{"vertices": corners, "indices": [0, 1, 2]}]}, "turns": True},
              {"x_axis": {"y": [-1, 1]}, "offset": {"x": "serial"}}]
    for i, force in enumerate(["accelerate", "push", "drag", "vortex", "noise", "attract"]):
        yield encoded({
            "kind": "effect", "format": 2, "tick_rate": 30, "ordered": True, "seed": i,
            "parameters": {"p": 1}, "triggers": ["p"], "elements": [{
                "spawn": {"count": 9, "interval_ms": "random(9, 90)", "start_when": "p"},
                "life_ms": "300 + 9 * serial", "linger_ms": 90, "end_when": "y > 2",
                "transform": {"position": {"y": "a = age * 2; a * a"}, "steering": {"speed": 2}},
                "color": {"channels": ["360 * life", 200, 255, [9, 255]], "hsv": True},
                "children": [{
                    "spawn": {"count": "endless", "interval_ms": 40, "stop_when": "orphaned"},
                    "inherit": {"scale": "birth", "color": "always"}, "hide_when": "tick % 2",
                    "renderer": {"type": "quad", "facing": "motion", "depth_offset": 1},
                    "transform": {"birthplace": places[i % 2], "forces": [
                        {"type": force, "in_world": i % 2 == 1, "falloff": "cone"}]}}]}]})


def characters() -> Iterator[bytes]:
    for version in (6, 14, 30, 46, 58, 71):
        for kind in range(100, 110):
            path = "a.sgc" if kind == 104 else "火.gfx"
            yield models.ecm(version, [models.event(version, kind, path)])
    for new in (False, True):
        yield models.ecm(scales=scales(new), new_scale=new)
    yield models.ecm(events=[models.event(71, 102)], children=[("sword", "prop.smd")],
                     idle=[models.event(71, 100, "glow.gfx")])


def archives() -> Iterator[bytes]:
    files = [(b"gfx\\b.effect.json", b'{"elements":[{"type":"ring"}]}'), (b"gfx\\a.txt", b"a" * 99),
             ("gfx\\火\\..\\c".encode("gbk"), b""), (b"gfx/sgc/a.skill.json", b'{"fly":"b.gfx"}')]
    for minor in (1, 2, 3):
        yield pck.archive(files[:2], minor)
        yield pck.archive(files[2:], minor, pck.FORSAKEN_WORLD, scrambled=True)


def dds(flags: int, code: bytes, bits: int, masks: tuple[int, int, int, int]) -> bytes:
    head = struct.pack("<4s4I56xII4s5I20x", b"DDS ", 124, 0, 5, 6, 32, flags, code, bits, *masks)
    return head + bytes(range(256)) * (5 if flags == 0x20 else 1)


def images() -> Iterator[bytes]:
    for number in range(1, 6):
        yield dds(0x4, b"DXT%d" % number, 0, (0, 0, 0, 0))
    for code in (b"ATI1", b"BC5S", b"\x70"):
        yield dds(0x4, code, 0, (0, 0, 0, 0))
    plain = dds(0x4, b"DX10", 0, (0, 0, 0, 0))
    yield plain[:128] + struct.pack("<5I", 98, 3, 0, 1, 2) + plain[128:]
    yield dds(0x41, b"", 32, (0xFF0000, 0xFF00, 0xFF, 0xFF000000))
    yield dds(0x40, b"", 16, (0xF800, 0x7E0, 0x1F, 0))
    yield dds(0x20000, b"", 8, (0xFF, 0, 0, 0))
    yield dds(0x20, b"", 8, (0, 0, 0, 0))
    for kind, packed in (("TGA", False), ("TGA", True), ("BMP", False), ("PNG", False),
                         ("JPEG", False)):
        for mode in ("RGB", "L") if kind == "JPEG" else ("RGBA", "L", "P"):
            file = io.BytesIO()
            picture = Image.linear_gradient("L").resize((5, 4)).convert(mode)
            picture.save(file, kind, rle=packed)
            yield file.getvalue()


def skinned_triangle() -> bytes:
    parts = [("VEC3", 5126, 3, struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)),
             ("SCALAR", 5123, 3, struct.pack("<4H", 0, 1, 2, 0)),
             ("VEC4", 5121, 3, bytes([0, 1, 0, 0] * 3)),
             ("VEC4", 5126, 3, struct.pack("<4f", 0.5, 0.5, 0, 0) * 3),
             ("MAT4", 5126, 2, struct.pack("<16f", *[1, 0, 0, 0, 0] * 3, 1) * 2),
             ("SCALAR", 5126, 3, struct.pack("<3f", 0, 0.1, 0.2)),
             ("VEC2", 5126, 3, struct.pack("<6f", 0, 0, 1, 0, 0, 1))]
    starts = [sum(len(part[3]) for part in parts[:i]) for i in range(len(parts))]
    attributes = {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3, "TEXCOORD_0": 6, "COLOR_0": 3}
    surface = {"baseColorFactor": [1, 1, 0, 0.5], "baseColorTexture": {"index": 0}}
    return encoded({
        "scene": 0, "scenes": [{"nodes": [0, 2]}], "buffers": [{}],
        "nodes": [{"name": "a", "children": [1], "translation": [0, 1, 0]},
                  {"name": "b", "rotation": [0, 0, 0, 1], "scale": [1, 2, 1]},
                  {"mesh": 0, "skin": 0, "matrix": [1, 0, 0, 0, 0] * 3 + [1]}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 1, "material": 0}]}],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": 4}],
        "materials": [{"pbrMetallicRoughness": surface, "alphaMode": "BLEND", "doubleSided": True}],
        "textures": [{"source": 0}], "images": [{"bufferView": 2, "mimeType": "image/png"}],
        "animations": [{"name": "wave", "samplers": [{"input": 5, "output": 0},
                                                     {"input": 5, "output": 3}],
                        "channels": [{"sampler": i, "target": {"node": 1, "path": path}}
                                     for i, path in enumerate(["translation", "rotation"])]}],
        "accessors": [{"bufferView": i, "type": kind, "componentType": component, "count": count}
                      for i, (kind, component, count, _) in enumerate(parts)],
        "bufferViews": [{"buffer": 0, "byteOffset": start, "byteLength": len(part[3])}
                        for start, part in zip(starts, parts)],
    }) + b"\0" + b"".join(part[3] for part in parts)


def rarer_gltf() -> bytes:
    text, _, data = skinned_triangle().partition(b"\0")
    model = json.loads(text)
    model["accessors"][0]["sparse"] = {"count": 1, "values": {"bufferView": 0},
                                       "indices": {"bufferView": 1, "componentType": 5123}}
    model["accessors"].append({"type": "VEC4", "componentType": 5122, "normalized": True,
                               "count": 9,
                               "bufferView": 4})
    model["animations"][0]["samplers"] = [{"input": 5, "output": 0, "interpolation": "STEP"},
                                          {"input": 5, "output": 7, "interpolation": "CUBICSPLINE"}]
    model["meshes"][0]["primitives"][0] |= {"mode": 5, "targets": [{"POSITION": 0}]}
    model["nodes"][0] |= {"name": "b", "mesh": 0, "weights": [0.5], "scale": [0, 1, -1]}
    model["images"] = [{"uri": "data:image/png;base64,cG5n"}]
    model |= {"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_mesh_quantization"]}
    return encoded(model) + b"\0" + data


def seeds() -> dict[str, Iterable[bytes]]:
    binding = {"name": "f", "module": "game", "level": "L2", "expect": "55 48 ?? E5"}
    return {
        "sgc": skills(),
        "gfx": effects(),
        "efk": [],
        "efkmodel": [],
        "json": contents("tests/samples/*.effect.json", "assets/gfx/**/*.json",
                         "tests/stored/version_1/starter/**/*.effect.json",
                         "assets/scenes/*.json", "fuzz/seeds/*.json"),
        "effect2": [*format_2_effects(), *transformed_effects()],
        "ecm": characters(),
        "smd": [models.smd(version, ["m.ski"], [("shield", "HH_tip", "prop.smd", "CC_grip")])
                for version in range(3, 10)],
        "bon": [models.bon(), models.bon(flipped=["arm"]), game()["m.bon"]],
        "ski": [models.ski(version) for version in (8, 9, 100, 101)],
        "stck": [models.stck(1, {0: SEGMENT_TRACKS, 2: SEGMENT_TRACKS})] + [
            models.stck(2, {1: frame_tracks(thinning, thinning == 1)}) for thinning in range(3)],
        "glb": [skinned_triangle(), rarer_gltf()] + contents("assets/**/crystal.glb"),
        "tables": [b'{"kind": "skill_table", "skills": {"1": "a.sgc", "1:2": "no.sgc", "7": ""}}',
                   b'{"releases": {"1": {"gfx/a.gfx": "0123456789abcdef-0123456789abcdef"}}}',
                   '// 火\nskill 1 {\n"1,_a,gfx\\sgc\\a.sgc" /* b */ (2,0)\n}\n'.encode("gbk")],
        "pck": archives(),
        "snapshot": [],
        "recording": [],
        "image": images(),
        "addon": contents("examples/**/addon.json") + [
            encoded({"id": "self", "version": "1.0-a", "needs": ["core >= 1.2"], "after": ["x"]}),
            encoded({"version": 1, "bindings": [
                {**binding, "offset": "0x188", "slot": True},
                {**binding, "name": "g", "pattern": "48 8B ?? 05", "offset": -4},
                {**binding, "name": "h", "symbol": "h"}]})],
    }


def write(folder: Path, files: dict[str, bytes]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def main(folder: Path) -> None:
    write(folder / "game", game())
    for target, inputs in seeds().items():
        write(folder / "seeds" / target, {f"built-{i}": data for i, data in enumerate(inputs)})
    subprocess.run([folder.resolve() / "cantrip-fuzz-prepare", folder], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
