"""For each row of docs/limits.md, inputs of a given size.

A case is a function from a count to one Trial or several. The figures are only in the table.
"""

import struct
from typing import NamedTuple

from angelica_text import sgc
from conftest import Sparse
from model_files import bon, gltf, pack, smd, stck, still, string
from pck_test import archive


class Trial(NamedTuple):
    """Files, and what to run among them: the command, or with "probe" first, tests/limits."""

    files: dict
    arguments: list
    measure: object = None  # of a capped limit: from the result to the count; default its output
    then: str = ""  # another error that is expected at the limit
    names: str = ""  # how a refusal names the limit, if not by its figure


def check(files, *more):
    return Trial(files, ["check", "--threads", 1, next(iter(files)), *more])


def probe(what, n, files=None):
    return Trial(files or {}, ["probe", what, n, *list(files or [])[:1]])


def json_of(kind, **members):
    return check({f"a.{kind}.json": members})


def element(kind, **members):
    return json_of("effect", elements=[{"type": kind, **members}])


def tree(*elements, **members):
    return json_of("effect", format=2, elements=elements, **members)


def lineage(levels):
    return {"children": [lineage(levels - 1)]} if levels > 1 else {}


def controller(kind, **members):
    return element("sprite", controllers=[{"type": kind, **members}])


def containers(*names):
    return {"elements": [{"type": "container", "effect": name} for name in names]}


def names(n, **members):
    return [{"name": f"n{i}", **members} for i in range(n)]


def rig(**members):
    return json_of("rig", **{"joints": names(1), **members})


def parent_of(*children):
    return {"joints": names(1), "children": [{"model": name} for name in children]}


def chain(n, extension, link, last):
    """n files, each of which names the next."""
    return {f"{i}.{extension}": link(f"{i + 1}.{extension}") if i < n - 1 else last
            for i in range(n)}


def played(what, steps, elements, files=None, actor=None, **effect):
    beat = {"type": "effect", "effect": "a.effect.json", **({"actor": "a"} if actor else {})}
    scene = {"actors": [{"name": "a", "model": actor or ""}], "timeline": [beat]}
    return probe(what, steps, {"a.scene.json": scene, **(files or {}),
                               "a.effect.json": {"elements": elements, **effect}})


def warnings_of(trial):
    return trial._replace(measure=lambda result: int(result.stdout.split()[-2]))


def wav(channels=1, rate=8000, frames=1):
    size = channels * frames
    return Sparse(b"RIFF" + pack("I", 36 + size) + b"WAVEfmt " + pack(
        "IHHIIHH", 16, 1, channels, rate, rate * channels, channels, 8) + b"data" + pack("I", size),
        44 + size)


def tga(width):
    return bytes([0, 0, 3, *bytes(9)]) + pack("HHBB", width, 1, 8, 0) + bytes(width)


def grid(side, rows=1, **members):
    return {"columns": side, "rows": rows, "vertices": [{}] * side * rows, **members}


def many_entries(n):
    whole = archive([], minor=1)
    return bytes(8 * n) + whole[:-8] + struct.pack("<I", n) + whole[-4:]


def many_clips(n, track_file=b""):
    actions = (string("a") + pack("2f", 0, 1) + (string("t.stck") if track_file else b"")) * n
    return {"m.smd": b"DMSA" + pack("5i", 7 if track_file else 6, 0, n, 0, 0) + bytes(60)
            + string("m.bon") + string("") + actions, "m.bon": bon(), "tcks_m/t.stck": track_file}


def rigid_skin(vertices):
    return (b"IKSA" + pack("12i", 8, 0, 1, *[0] * 9) + bytes(52) + string("")
            + pack("5i", -1, 0, 0, vertices, 0) + bytes(32 * vertices))


def gltf_of(nodes):
    return check({"a.gltf": {**gltf(), "nodes": gltf()["nodes"] + nodes,
                             "scenes": [{"nodes": list(range(len(nodes) + 2))}]}})


def files_within_files(n):
    """Effects and models in turn, as either alone would meet its own limit first."""
    files = {}
    for i in range(n + 1):
        after = "" if i == n else f"{i + 1}.json"
        files[f"{i}.json"] = (
            {"joints": names(1), "idle_effects": [{"type": "effect", "effect": after}]} if i % 2
            else {"elements": [{"type": "model", "path": after}]})
    return check(files)


def nested_elements(n):
    """64 containers of 1,023 sprites make 65,536."""
    last = n - 64 - 63 * 1023
    return check({"a.effect.json": containers(*["b.effect.json"] * 63, "c.effect.json"),
                  "b.effect.json": {"elements": [{"type": "sprite"}] * 1023},
                  "c.effect.json": {"elements": [{"type": "sprite"}] * last}})


def noise_of_mib(n):
    """Each controller has a table of at least 16 KiB."""
    noises = [{"type": "scale_noise", "noise": {"table_size": 4096}}] * 64
    return json_of("effect", elements=[{"type": "sprite", "controllers": noises}] * n)


def drawn_vertices(n):
    tile = {"elements": [{"type": "grid_sprite", "position": [0, 0, 5], **grid(64, 64)}]}
    return played("drawn", 2, containers(*["b.effect.json"] * -(-n // 4096))["elements"],
                  {"b.effect.json": tile})


def frozen(what, children, joints):
    return played(what, 3, [{"type": "model_proxy", "frozen": True}], {
        "b.gltf": gltf(), "c.gltf": gltf(), "a.rig.json": {
            "model": "b.gltf", "joints": names(joints), "children": [
                {"hanger": f"h{i}", "model": "c.gltf"} for i in range(children)]}}, "a.rig.json")


def scene_joints(n):
    actors = [{"model": "a.rig.json"}] * (n // 256) + [{"model": "b.rig.json"}] * (n % 256)
    actors[:2] = [{"model": "c.rig.json"}]
    return check({"a.scene.json": {"actors": actors}, "a.rig.json": {"joints": names(256)},
                  "b.rig.json": {"joints": names(1)}, "c.rig.json": {"joints": names(512)}})


def emitters(what, total, **effect):
    return played(what, 3, [{"type": "point_emitter", "burst": total, "life_ms": 9000}], **effect)


def addons(manifests, **files):
    return Trial({f"d/{i}/addon.json": manifest for i, manifest in enumerate(manifests)} | files,
                 ["hooks", "--addons", "d"])


def addon(**members):
    return addons([{"id": "a", "version": "1", **members}])


def play(*options):
    return Trial({}, ["play", "fireball", "--caster", "point", "--target", "point", "--time", 1,
                      "--stats", *options])


NO_SUCH_KEY = "is not a key here"
ONE_KEY = (still((0, 0, 0)), still((0, 0, 0, 1)))
CASES = {
    "a file": {
        "bytes, or": lambda n: check({"a.gfx": Sparse(b"", n)}),
        "bytes that loading": lambda n: check(
            many_clips(8, Sparse(stck(1, {}), n // 8))),
        "bytes in its name": lambda n: Trial({}, ["show", "a" * n], then="no such file"),
        "bytes in a reference": lambda n: check({
            "a.effect.json": containers("b.effect.json".rjust(n, "/")),
            "b.effect.json": containers()}),
        "files that lead": files_within_files,
        "folders above": lambda n: Trial({"d/" * (n + 1) + "a.skill.json": {}}, ["check", "d"]),
    },
    "Angelica text": {
        "GBK bytes": lambda n: check({"a.sgc": b"Version: 5\nPath: " + b"\xbb\xf0" * (n // 2)
                                      + b"a" * (n % 2) + b"\n" + sgc(5, 0).split(b"\n", 2)[2]},
                                     "--no-refs"),
    },
    "JSON": {
        "bytes": lambda n: check({"a.skill.json": "{}".ljust(n)}),
        "levels": lambda n: check({"a.skill.json": '{"x":' + "[" * (n - 1) + "]" * (n - 1) + "}"})
        ._replace(then=NO_SUCH_KEY),
        "objects": lambda n: json_of("skill", x=[[]] * (n - 2))._replace(then=NO_SUCH_KEY),
        "keys": lambda n: json_of("skill", x=[None] * (n - 3))._replace(then=NO_SUCH_KEY),
    },
    "an archive": {
        "entries": lambda n: Trial({"a.pck": many_entries(n)}, ["pck", "list", "a.pck"]),
        "bytes in an entry": lambda n: Trial({"d/a": Sparse(b"", n)},
                                             ["pck", "pack", "d", "--out", "a.pck"]),
        "GBK bytes": lambda n: Trial({"d/" + "a" * 99 + "/" + "b" * (n - 100): ""},
                                     ["pck", "pack", "d", "--out", "a.pck"]),
        "parts": lambda n: probe("parts", n)._replace(names=f"{(n - 1) * 1024} bytes"),
        "parts, before": lambda n: probe("old_parts", n)._replace(names=f"{(n - 1) * 1024} bytes"),
    },
    "an image": {"pixels": lambda n: check({"a.tga": tga(n)})},
    "a sound file": {
        "channels": lambda n: check({"a.wav": wav(channels=n, frames=2)}),
        "samples": lambda n: check({"a.wav": wav(rate=n, frames=2)}),
        "frames": lambda n: check({"a.wav": wav(frames=n)}),
    },
    "a bank": {
        "events": lambda n: check({"a.bank.json": {"events": names(n, path="a")}}, "--no-refs"),
        "paths": lambda n: check({"a.bank.json": {"events": names(1, paths=["a"] * n)}},
                                 "--no-refs"),
    },
    "`skills.json`": {
        "entries": lambda n: check({"skills.json": {"skills": dict.fromkeys(range(n), "")}}),
    },
    "`content_hashes.json`": {
        "releases": lambda n: check(
            {"content_hashes.json": {"releases": dict.fromkeys(range(n), {})}}),
    },
    "a skill": {
        "shots": lambda n: json_of("skill", cluster={"count": n}),
        "triggers": lambda n: json_of(
            "skill", shot={"type": "projectile"}, triggers=[{"on": "end", "damage": 1}] * n),
        "settings": lambda n: json_of(
            "skill", motion={"type": "custom", "settings": dict.fromkeys(range(n), 1)}),
        "further hooks": lambda n: json_of(
            "skill", angelica={"att": {"hit_hooks": {"others": ["a"] * n}}}),
    },
    "an effect": {
        "elements": lambda n: json_of("effect", elements=[{"type": "sprite"}] * n),
        "MiB": noise_of_mib,
        "levels": lambda n: check(chain(n, "effect.json", containers, containers())),
        "elements, with": nested_elements,
        "bytes of one": lambda n: probe("instance_bytes", n),
        "vertices": drawn_vertices,
        "warnings": lambda n: warnings_of(json_of("effect", elements=[{"type": "custom"}] * n)),
    },
    "a format 2 effect": {
        "elements at": lambda n: tree(*[{}] * n),
        "children": lambda n: tree({"children": [{}] * n}),
        "elements in": lambda n: tree(*[{"children": [{}] * 999}] * 4, *[{}] * (n - 4000)),
        "levels": lambda n: tree(lineage(n)),
        "parameters": lambda n: tree(parameters={f"p{i}": 1 for i in range(n)}),
        "modules": lambda n: tree({"modules": ["move"] * n}),
        "keyframes": lambda n: tree({"modules": [{"type": "keyframes", "keys": [{}] * n}]}),
        "keys": lambda n: [tree({"size": {"curve": [1] * n}}),
                           tree({"color": {"gradient": ["#ffffff"] * n}})],
        "points": lambda n: tree({"shape": {"type": "path", "points": [[0, 0, 1]] * n}}),
        "forces": lambda n: tree({"transform": {"forces": ["drag"] * n}}, tick_rate=60),
        "segments": lambda n: tree({"renderer": {"type": "disc", "segments": n}}),
        "subdivisions": lambda n: [tree({"renderer": {"type": kind, "subdivisions": n}})
                                   for kind in ("ribbon", "track")],
        "sides": lambda n: tree({"renderer": {"type": "mesh", "primitive": "cone", "segments": n}}),
    },
    "an expression": {
        "bytes": lambda n: tree({"size": "age".ljust(n)}),
        "levels": lambda n: tree({"size": "(" * (n - 1) + "age" + ")" * (n - 1)}),
        "named": lambda n: tree({"size": "a = age;" * n + "a"}),
        "different": lambda n: tree({"size": "+".join(f"at_birth(time+{i})" for i in range(n))}),
        "operations": lambda n: tree({"size": "age" + "/age" * (n // 3),
                                      "roll": "time" + "/age" * (n // 3),
                                      "alpha": "serial" + "/age" * (n // 3 + 1)}),
        "numbers": lambda n: tree({key: sign.join(f"sin(age/{i + 2})" for i in range(n))
                                   for key, sign in (("size", "+"), ("alpha", "*"))}),
    },
    "an element": {
        "copies": lambda n: json_of("effect", elements=[
            {"type": "point_emitter", "burst": n, "dummy": "a"}, {"type": "ring", "name": "a"}]),
        "key points": lambda n: element("sprite", key_points=[{}] * n),
        "controllers": lambda n: element("sprite", controllers=["move"] * n),
        "rows": lambda n: [element("sprite", sheet_rows=n), element("sprite", sheet_columns=n)],
        "tracks": lambda n: [
            element("sprite", tracks=names(n)), element("sprite", shader={"samplers": names(n)}),
            element("sprite", old_shader={"constants": [{}] * n}),
            element("custom", settings=dict.fromkeys(range(n), 1)),
            element("sound", paths=[""] * n)],
        "keys": lambda n: element("sprite", tracks=names(1, channels=[{"keys": [{}] * n}])),
    },
    "a controller": {
        "points": lambda n: controller("curve", points=[[i, 0, 0] for i in range(n)]),
        "steps": lambda n: [controller("color_ramp", color_steps=[{}] * n),
                            controller("scale_ramp", scale_steps=[{}] * n)],
        "values": lambda n: controller("scale_noise", noise={"table_size": n}),
        "octaves": lambda n: probe("octaves", n),
    },
    "an emitter": {
        "affectors": lambda n: element("point_emitter", affectors=["move"] * n),
        "values": lambda n: [element("point_emitter", scale_over_life=[1] * n),
                             element("point_emitter", color_over_life=["#ffffff"] * n)],
        "particles;": lambda n: element("point_emitter", burst=n),
        "particles, in": lambda n: emitters("particles", n, quirks="angelica"),
        "corners": lambda n: probe("corners", n),
    },
    "a trail": {
        "samples": lambda n: played("drawn", n + 1, [
            {"type": "trail", "life_ms": 60000, "controllers": [{"type": "move", "speed": 1}]}],
            quirks="angelica")._replace(measure=lambda result: int(result.stdout) // 2),
        "ms": lambda n: element("trail", life_ms=n),
    },
    "a lightning": {
        "segments of": lambda n: element("lightning", segments=n),
        "segments over": lambda n: element("lightning", segments=64, strands=-(-n // 64)),
        "points": lambda n: played("drawn", 3, [
            {"type": "extended_lightning", "segments": n - 1, "grow": False, "duration_ms": 9000,
             "controllers": [{"type": "curve", "points": [[i, i * i, 5] for i in range(4)]}]}])
        ._replace(measure=lambda result: int(result.stdout) // 2),
        "segments, as": lambda n: element("lightning", segments=n),
        "strands": lambda n: element("lightning", strands=n),
        "spans": lambda n: element(
            "lightning", amplitude_curve={"values": [1] * (n + 1), "spans_ms": [1] * n})
        ._replace(names=f"the limit is {n}"),
    },
    "a bolt": {
        "rays": lambda n: [element("bolt", rays=n), element("bolt", circles=n)],
        "strokes from": lambda n: element("bolt", strokes=n, branches=0),
        "strokes in": lambda n: element("bolt", rays=8, circles=9, branches=0,
                                        strokes=-(-n // 128)),
        "each": lambda n: [element("bolt", **{key: n})
                           for key in ("strokes", "branches", "rays", "circles")],
    },
    "a ring": {
        "sectors": lambda n: element("ring", sectors=n),
        "sectors, as": lambda n: element("ring", sectors=n),
    },
    "a grid": {
        "vertices": lambda n: element("grid_sprite", **grid(n)),
        "keys": lambda n: element("grid_sprite", **grid(0, keys=[{}] * n)),
    },
    "a frozen model proxy": {
        "models": lambda n: frozen("frozen", n - 1, 0),
        "joints": lambda n: frozen("frozen_frames", -(-(n - 500) // 2), 498),
    },
    "a rig": {
        "joints, hooks": lambda n: [rig(**{key: names(n)})
                                    for key in ("joints", "hooks", "sockets", "actions")],
        "clips": lambda n: [check(many_clips(n)), gltf_of([{"mesh": 0}] * (n - 1))],
        "joints above": lambda n: rig(joints=names(1) + [
            {"name": f"n{i + 1}", "parent": f"n{i}"} for i in range(n)]),
        "drivers": lambda n: [
            rig(drivers=[{"joint": "n0"}] * n), rig(layers=[{}] * n),
            rig(joints=names(2), snaps=[{"joint": "n0", "target": "n1"}] * n),
            rig(idle_effects=["effect"] * n),
            rig(joints=names(n) + [{"name": f"t{i}", "parent": f"n{i}", "position": [0, 1, 0]}
                                   for i in range(n)],
                chains=[{"root": f"n{i}", "tip": f"t{i}"} for i in range(n)])],
        "number": lambda n: rig(layers=[{"number": n}]),
        "colliders": lambda n: rig(
            joints=names(1) + [{"name": "t", "parent": "n0", "position": [0, 1, 0]}],
            chains=[{"root": "n0", "tip": "t", "colliders": [{"joint": "n0"}] * n}]),
        "hitboxes": lambda n: rig(joints=names(1), hitboxes=[{"joint": "n0"}] * n),
        "child models": lambda n: check({
            "a.rig.json": parent_of("b.rig.json", *["c.rig.json"] * (n - 101)),
            "b.rig.json": parent_of(*["c.rig.json"] * 100), "c.rig.json": parent_of()}),
        "levels": lambda n: check(chain(n + 1, "rig.json", parent_of, parent_of())),
        "`.rig.json`": lambda n: check(
            chain(n, "rig.json", lambda name: {"model": name}, parent_of())),
        "clip files": lambda n: check({"a.rig.json": {"clip_files": ["b.rig.json"] * n},
                                       "b.rig.json": parent_of()}),
        "skins": lambda n: check({"m.smd": smd(6, skins=[""] * n), "m.bon": bon()}),
        "nodes": lambda n: gltf_of([{}] * (n - 3)),
        "warnings": lambda n: warnings_of(rig(sockets=names(n, joint="none"))),
    },
    "an action": {
        "parts": lambda n: [rig(actions=names(1, parts=[{}] * n)),
                            rig(actions=names(1, cues=["signal"] * n))],
        "feeds": lambda n: rig(actions=names(1, cues=[{"type": "effect", "feeds": [{}] * n}])),
        "samples": lambda n: probe("swing", n),
    },
    "a clip": {
        "keys of a track in": lambda n: check(
            {"a.stck": Sparse(stck(1, {0: ONE_KEY})[:32] + pack("i", n), 64 + 12 * n)}),
        "keys of a track": lambda n: probe("keys", n),
    },
    "a mesh": {
        "bones": lambda n: probe("bones", n),
        "vertices in": lambda n: check({"a.ski": rigid_skin(n)}),
        "vertices": lambda n: probe("vertices", n),
        "indices": lambda n: probe("indices", n),
        "bytes": lambda n: probe("image", n),
    },
    "a scene": {
        "actors": lambda n: json_of("scene", actors=[{}] * n),
        "beats": lambda n: json_of("scene", timeline=["effect"] * n),
        "joints": scene_joints,
    },
    "a world": {
        **{key: lambda n, key=key: probe(key, n)
           for key in ("actors", "attacks", "shots", "instances")},
        "MiB": lambda n: probe("instance_mib", n)._replace(names="fill their memory"),
        "particles": lambda n: emitters("particles", n),
        "voices": lambda n: played("voices", 3, [
            {"type": "sound", "path": f"{i}.wav", "loop": True} for i in range(n)]),
        "ms": lambda n: probe("step", n),
        "steps": lambda n: probe("predict", n),
    },
    "a thread pool": {"threads": lambda n: probe("threads", n)},
    "a sound player": {"sounds": lambda n: probe("sounds", n, {"a.wav": wav(frames=800)})},
    "a hook point": {
        "bytes in its name": lambda n: probe("point_name", n),
        "bytes in its payload": lambda n: probe("payload", n),
        "calls": lambda n: probe("nested_calls", n),
    },
    "an addon": {
        "bytes in `addon": lambda n: addons(['{"id": "a", "version": "1"}'.ljust(n)]),
        "bytes in its id": lambda n: addon(id="a" * n),
        "entries": lambda n: addon(after=["b"] * n),
        "addons": lambda n: addons([""] * n),
    },
    "a mixin": {"bytes": lambda n: probe("pattern", n)},
    "the command": {
        "`--assets`": lambda n: play(*["--assets", "."] * n),
        "`--to`": lambda n: play(*["--to", "0,0,1"] * n),
        "`--out`": lambda n: play(*[word for i in range(n) for word in ("--out", f"{i}.wav")]),
        "`--fps`": lambda n: play("--fps", n),
        "`--time`": lambda n: Trial({}, ["play", "fireball", "--stats", "--time", n]),
        "pixels": lambda n: play("--size", f"{n}x16"),
    },
}
