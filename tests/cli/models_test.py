"""Characters, through the command: Angelica's model files, glTF, .rig.json and .scene.json."""

import io
import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from model_files import (BONES, FrameTrack, SegmentTrack, bon, ecm, event, gltf, matrix, pack, ski,
                         smd, stck, still)

STARTER = Path(__file__).resolve().parents[2] / "assets" / "models" / "starter"
STILL = (still((0, 0, 0)), still((0, 0, 0, 1)))


def log_of(cantrip, *arguments):
    output = cantrip("play", *arguments, "--fps", 100, "--log", "-").stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def launches(cantrip, put):
    """Where and when shots leave an anchor of a model: one every 30 ms."""

    def run(model, anchor, *options, count=1):
        put({"probe.skill.json": {"kind": "skill", "fly": {"from": anchor}, "fire_delay_ms": 0,
                                  "cluster": {"count": count, "interval_ms": 30 * (count > 1),
                                              "own_time": True}}})
        log = log_of(cantrip, "probe.skill.json", "--caster", model, "--target", "point",
                     "--from", "0,0,0", "--to", "0,0,9", *options)
        return [(row["t"], row["pos"]) for row in log if row["event"] == "flying"]

    return run


def problems(cantrip, *arguments, status=0):
    report = json.loads(cantrip("check", *arguments, "--json", status=status).stdout)
    return [f"{row['line']}: {row['message']}" for row in report["problems"]]


def random_keys(seed, count):
    rng = np.random.RandomState(seed)
    turns = rng.normal(size=(count, 4)) * (0.5, 0.5, 0.5, 0.2) + (0, 0, 0, 1)
    return rng.uniform(-1, 1, (count, 3)), turns / np.linalg.norm(turns, axis=1)[:, None]


SEGMENTS = [(0, 400, 0, 4), (655, 955, 5, 8), (1055, 1300, 9, 9), (1300, 1750, 10, 15)]
FRAMES = [0, 1, 4, 5, 9, 10, 16]


@pytest.mark.parametrize("smd_version, thinning, flipped", [
    (5, None, False), (6, None, True), (7, None, False), (8, 0, False),
    (9, 1, False), (9, 2, True)])
def test_a_hook_moves_as_its_tracks_say(put, launches, smd_version, thinning, flipped):
    if thinning is None:
        tracks = [SegmentTrack(keys, SEGMENTS) for keys in random_keys(smd_version, 16)]
    else:
        frames = FRAMES if thinning else list(range(7))
        tracks = [FrameTrack(keys, frames, thinning, packed=thinning == 2 and len(keys[0]) == 4)
                  for keys in random_keys(thinning, 7)]
    root = (still((0, 1, 0)), STILL[1])
    put({"m.bon": bon(tracks=[STILL, tracks, root] if smd_version < 7 else None,
                      flipped=["arm"] * flipped),
         "m.smd": smd(smd_version, frames=(1, 20)),
         f"{'tcks_m' if smd_version == 7 else 'keys'}/wave.stck":
             stck(1 if thinning is None else 2, {1: tracks}),
         "m.rig.json": {"actions": [{"name": "wave", "cues": [{"type": "signal"}]}]}})
    shots = launches("m.smd", {"hook": "HH_tip"}, "--action", "wave", count=60)
    assert len(shots) == 60
    for time_ms, position in shots:
        arm = matrix(*(track.at(100 + time_ms) for track in tracks))
        expected = np.array([-0.5 if flipped else 0.5, 0, 0, 1]) @ arm @ matrix((0, 1, 0))
        assert position == pytest.approx(expected[:3], abs=2e-3), time_ms


@pytest.mark.parametrize("new_scale, scales, tip", [
    (False, ["BoneIndex: 0|BoneSclType: 1|BoneScale: 2, 3, 4"], (3, 1.3, 0)),
    (False, ["BoneIndex: 0|BoneSclType: 2|BoneScale: 2, 3, 4"], (2.5, 1.1, 0)),
    (False, ["BoneIndex: 0|BoneSclType: 3|BoneScale: 2, 3, 4",
             "BoneIndex: 99|BoneSclType: 1|BoneScale: 9, 9, 9"], (1.5, 1.1, 0)),
    (True, ["BoneIndex: 0|BoneScale: 5, 5, 2"], (3, 2.2, 0)),  # twice the size, feet on the ground
    (True, ["BoneIndex: 1|BoneScale: 3, 2, 1"], (3.5, 1.1, 0)),
    (True, ["BoneIndex: 2|BoneScale: 2, 0, 1"], (1.5, 1.9, 0)),  # a leg 0.8 m longer lifts it
])
def test_bone_scaling_moves_hooks(put, launches, new_scale, scales, tip):
    put({"m.bon": bon(), "m.smd": smd(6), "m.ecm": ecm(scales=scales, new_scale=new_scale)})
    [(_, position)] = launches("m.ecm", {"hook": "HH_tip", "offset": [0, 0.1, 0]})
    assert position == pytest.approx(tip, abs=1e-5)


def test_the_named_base_bone_stays_on_the_ground_in_place_of_the_lowest(put, launches):
    model = ecm(scales=["BoneIndex: 2|BoneScale: 2, 0, 1"], new_scale=True)
    put({"m.bon": bon(flipped=["foot"]), "m.smd": smd(6),
         "m.ecm": model.replace(b"\r\n\r\nDefSpeed", b"\r\nARM\r\nDefSpeed")})
    assert launches("m.ecm", {"hook": "HH_tip"})[0][1] == pytest.approx((1.5, 1, 0), abs=1e-5)


def test_every_version_and_event_of_an_ecm_is_read(cantrip, put):
    for v in range(72):
        kinds = range(100, 110) if v >= 7 else (100, 101)
        put({f"v/{v}.ecm": ecm(v, [event(v, kind, "火.gfx") for kind in kinds],
                               idle=[event(v, 100, "glow.gfx")] * (v >= 14))})
    assert problems(cantrip, "v", "--no-refs") == []
    for v in (4, 17, 71):
        [action] = json.loads(cantrip("show", f"v/{v}.ecm", "--json").stdout)["actions"]
        effect, sound = action["cues"][:2]
        assert (effect["effect"], effect["start_ms"], effect["scale"]) == ("火.gfx", 100, 2)
        assert effect["feeds"] == [{"element": "arc", "hook": "HH_tip", "parameter": "end"}]
        assert sound["type"] == "sound" and action["parts"][0]["loops"] == (2 if v >= 9 else 1)


def test_an_actions_events_play_sounds_and_cast(cantrip, put):
    put({"m.bon": bon(tracks=[STILL] * 3), "m.smd": smd(5),
         "m.ecm": ecm(events=[event(71, 101, "starter\\zap.ogg", start=250),
                              event(71, 104, "fireball.skill.json", start=500)])})
    log = log_of(cantrip, "m.ecm", "--action", "Wave", "--time", 1000)
    first = {row["event"]: row for row in reversed(log)}
    assert (first["sound_start"]["t"], first["sound_start"]["path"]) == (250, "sfx/starter/zap.ogg")
    assert first["flying"]["t"] == pytest.approx(700, abs=10)


def test_children_hang_by_their_connection_hooks(put, launches):
    put({"m.bon": bon(), "m.smd": smd(6, hangers=[("shield", "foot", "m.bon", "CC_grip")]),
         "m.ecm": ecm(children=[("sword", "Sword.ecm")]),
         "sword.ecm": ecm(children=[("gem", "m.bon")])})
    for hanger, tip in (("sword", (3, 1, 0)), ("gem", (4.5, 1, 0)), ("shield", (1.5, 0.2, 0))):
        [(_, position)] = launches("m.ecm", {"hook": "HH_tip", "hanger": hanger, "in_child": True})
        assert position == pytest.approx(tip, abs=1e-5)


@pytest.mark.parametrize("version, folder", [(8, "."), (9, "loose"), (101, "game/Models/beast")])
def test_a_skin_is_drawn_with_its_texture(cantrip, put, tmp_path, version, folder):
    put({f"{folder}/m.bon": bon(), f"{folder}/m.smd": smd(6, skins=["", "body.ski"]),
         f"{folder}/body.ski": ski(version)})
    (tmp_path / folder / "Tex_body").mkdir()
    Image.new("RGB", (4, 4), (0, 255, 0)).save(tmp_path / folder / "Tex_body" / "HIDE.png")
    cantrip("play", tmp_path / folder / "m.smd", "--at", 0, "--size", "96x96",
            "--camera", "1,1.5,-4", "--out", "m.png")
    pixels = np.asarray(Image.open(tmp_path / "m.png").convert("RGB")).astype(int)
    rows, columns = np.nonzero(pixels[..., 1] > pixels[..., 0] + 40)
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(2, abs=0.3)  # two squares side by side


def with_count(data, offset, count):
    return data[:offset] + pack("i", count) + data[offset + 4:]


BAD = {
    "form a cycle": {"m.bon": bon([("a", 1, matrix()), ("b", 0, matrix())])},
    "parent bone 7": {"m.bon": bon([("a", 7, matrix())], [])},
    "the bone 3": {"m.bon": bon(hooks=[("HH_far", 3, matrix())])},
    "2000000000 bones": {"m.bon": with_count(bon(), 12, 2000000000)},
    "-1 hooks": {"m.bon": with_count(bon(), 20, -1)},
    "version 7 is above 6": {"m.bon": with_count(bon(), 8, 7)},
    "singular": {"m.bon": bon([("a", -1, np.zeros((4, 4))), *BONES[1:]])},
    "NaN": {"m.bon": bon([("a", -1, matrix((0, np.nan, 0))), *BONES[1:]])},
    "left over": {"m.bon": bon() + b"\0"},
    "moves joint 40": {"keys/wave.stck": stck(1, {40: STILL})},
    "starts at key 5": {"keys/wave.stck": stck(1, {0: (
        SegmentTrack([(0, 0, 0)], [(0, 9, 5, 6)]), STILL[1])})},
    "needs 50 bones": {"m.ski": ski(8, slots=50)},
    "no bone \"wing\"": {"m.ski": ski(9, names=("root", "wing"))},
    "\"m.smd\" is missing": {"m.smd": None},
    "\"m.bon\" is missing": {"m.bon": None},
    "include each other": {"m.ecm": ecm(children=[("b", "b.ecm")]),
                           "b.ecm": ecm(children=[("m", "m.ecm")])},
    "event type 999": {"m.ecm": ecm(events=[["EventType: 999"]])},
    "version 72": {"m.ecm": ecm(72)},
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_model_is_refused_with_its_cause(cantrip, put, cause):
    files = {"m.bon": bon(), "m.smd": smd(9), "keys/wave.stck": stck(1, {0: STILL}), "m.ecm": ecm(),
             **BAD[cause]}
    put({name: content for name, content in files.items() if content})
    assert any(cause in problem for problem in problems(cantrip, "m.ecm", status=1))


def test_damaged_files_never_crash(cantrip, put):
    moving = [SegmentTrack(keys, SEGMENTS) for keys in random_keys(1, 16)]
    thinned = [FrameTrack(keys, FRAMES, 1) for keys in random_keys(1, 7)]
    files = {"m.bon": bon(tracks=[moving] * 3), "m.smd": smd(9), "m.ski": ski(101),
             "keys/wave.stck": stck(2, {1: thinned}),
             "m.ecm": ecm(events=[event(71, kind) for kind in range(100, 110)])}
    rng = random.Random(1)
    for trial in range(200):
        name = rng.choice(list(files))
        data = bytearray(files[name])
        for _ in range(3):
            data[rng.randrange(8, len(data))] = rng.choice([0, 1, 48, 127, 128, 255])
        put({f"hurt/{trial}/{key}": value for key, value in {**files, name: bytes(data)}.items()})
    assert json.loads(cantrip("check", "hurt", "--json", status=1).stdout)["files"] == 1000


def test_a_rig_file_beside_a_model_adds_to_it(cantrip, put, launches, tmp_path):
    shutil.copy(STARTER / "mage.glb", tmp_path / "hero.glb")
    put({"hero.rig.json": {"sockets": [{"name": "ring", "joint": "HEAD", "position": [1, 0, 0]}],
                           "hidden_meshes": ["cape"]}})
    for model in ("hero.glb", "hero.rig.json"):
        assert launches(model, {"hook": "ring"})[0][1] == pytest.approx((1, 1.5, 0), abs=1e-5)
        shown = json.loads(cantrip("show", model, "--json").stdout)
        assert shown["joints"][shown["sockets"][0]["joint"]]["name"] == "head"
        assert "cape" not in [mesh["name"] for mesh in shown["meshes"]]


def test_clips_come_from_other_files_only_if_they_fit(cantrip, put, tmp_path):
    shutil.copy(STARTER / "mage.glb", tmp_path / "moves.glb")
    names = [j["name"] for j in json.loads(cantrip("show", "moves.glb", "--json").stdout)["joints"]]
    put({"a.rig.json": {"joints": [{"name": name} for name in names], "clip_files": ["moves.glb"]},
         "b.rig.json": {"joints": [{"name": "fin"}], "clip_files": ["moves.glb"]}})
    assert len(json.loads(cantrip("show", "a.rig.json", "--json").stdout)["clips"]) == 3
    assert "is for another skeleton" in cantrip("show", "b.rig.json", status=1).stderr


RIG = """{"joints": [{"name": "hips"}, {"name": "hand", "parent": "hips"}],
"hooks": [{"name": "HH_hand", "joint": "hand"}], "sockets": [{"name": "palm", "joint": "hand"},
  {"name": "Hips"},
  {"name": "PALM"},
  {"name": "ring", "joint": "finger"}]
%s}"""


def test_show_prints_the_tree(cantrip, put):
    put({"a.rig.json": RIG % ""})
    assert ("  hips\n    hand\n      HH_hand  [hook]\n      palm  [socket]\n"
            "  ring  [socket, unresolved]\n") in cantrip("show", "a.rig.json").stdout


def test_check_warns_of_hidden_duplicate_and_unresolvable_sockets(cantrip, put):
    put({"a.rig.json": RIG % ""})
    hidden, duplicate, broken = problems(cantrip, "a.rig.json")
    assert hidden == '3: socket "Hips" is hidden by the joint "hips"'
    assert duplicate.startswith('4: socket "PALM" is a duplicate')
    assert broken.startswith('5: socket "ring" cannot be resolved: no joint "finger"')


def test_check_warns_of_anchors_that_the_caster_lacks(cantrip, put):
    put({"s.skill.json": '{"kind": "skill", "fly": {"to": {"hook": "staff_tip"},\n'
                         '"from": {"hook": "HH_rihgthand"}}}'})
    assert problems(cantrip, "s.skill.json") == []
    [warning] = problems(cantrip, "s.skill.json", "--caster", "character")
    assert warning.startswith('2: no hook "HH_rihgthand"') and 'is "HH_righthand"' in warning


@pytest.mark.parametrize("text, cause", [
    (RIG % ', "chains": [{"root": "hips", "tip": "palm"}]',
     'a.rig.json:6: "palm" is a socket, and a chain takes joints only'),
    ('{"joints": [{"name": "a", "parent": "b"},\n{"name": "b", "parent": "a"}]}', "form a cycle"),
    ('{"joints": [{"name": "a"},\n{"name": "b", "parent": "aa"}]}', "a.rig.json:2: "),
    ('{"model": "a.rig.json"}', "include each other"),
    ('{"children": [{"model": "a.rig.json"}]}', "include each other"),
    ('{"model": "gone.glb"}', 'a.rig.json:1: its model "gone.glb" is missing'),
    ('{"sockets": [{"name": "s", "posiiton": [0, 0, 0]}]}', '"position"'),
])
def test_a_bad_rig_file_is_refused_with_its_cause(cantrip, put, text, cause):
    put({"a.rig.json": text})
    assert cause in cantrip("show", "a.rig.json", status=1).stderr


def test_a_model_gives_the_same_hashes_from_any_folder(cantrip, put):
    image = io.BytesIO()
    Image.new("RGB", (2, 2)).save(image, "png")
    hashes = set()
    for folder in ("here", "there"):
        put({f"{folder}/flag.gltf": gltf(image=image.getvalue())})
        stats = json.loads(cantrip("play", "fireball", "--caster", f"{folder}/flag.gltf",
                                   "--time", 100, "--stats").stdout)
        hashes.add((stats["hash"], stats["gameplay_hash"]))
    assert len(hashes) == 1


def test_a_gltf_mesh_may_have_more_bones_than_one_draw(cantrip, put, launches, tmp_path):
    put({"many.gltf": gltf(joints=300, color=(0, 1, 0))})
    height = 1 + 299 / 100
    assert launches("many.gltf", {})[0][1][1] == pytest.approx(0.75 * height, abs=1e-3)
    cantrip("play", "many.gltf", "--at", 0, "--size", "64x64", "--out", "a.png")
    # Its vertex colours have no alpha, and must still show.
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB")).astype(int)
    assert (pixels[..., 1] - pixels[..., 0] > 60).sum() > 100


def test_a_cut_gltf_is_an_error(cantrip, put):
    data = (STARTER / "mage.glb").read_bytes()
    put({f"cut/{size}.glb": data[:size] for size in (0, 3, 19, 900, len(data) // 2)})
    assert len(problems(cantrip, "cut", status=1)) == 5


def test_the_spell_leaves_the_tip_of_the_moving_staff(launches):
    shots = launches("character", {"hook": "staff_tip"}, "--action", "cast", count=8)
    hands = launches("character", {"hook": "HH_lefthand"}, "--action", "cast", count=8)
    tips = np.array([position for _, position in shots])
    assert np.linalg.norm(tips[0] - tips[-1]) > 0.3
    grips = np.array([position for _, position in hands])
    assert np.linalg.norm(tips - grips, axis=1) == pytest.approx([0.82] * 8, abs=0.01)


def test_a_scene_plays_its_timeline(cantrip, put):
    scene = {"actors": [{"name": "a", "model": "character", "faces": "b", "action": "idle"},
                        {"name": "b", "position": [0, 0, 6]}],
             "timeline": [{"type": "move", "actor": "b", "position": [2, 1, 6], "span_ms": 300},
                          {"type": "cast", "at_ms": 500, "actor": "a", "target": "b",
                           "skill": "fireball", "action": "cast"}]}
    put({"duel.scene.json": scene})
    first = {row["event"]: row for row in reversed(log_of(cantrip, "duel.scene.json"))}
    assert first["flying"]["t"] == pytest.approx(500 + 420 + 200, abs=20)
    assert first["hit"]["pos"] == pytest.approx((2, 1, 6), abs=1e-4)

    scene["timeline"][1]["target"] = "c"
    put({"duel.scene.json": json.dumps(scene, indent=1)})
    assert problems(cantrip, "duel.scene.json", status=1) == [
        '29: timeline[1]: no actor "c"; nearest is "a"']


def test_the_corpus_models_read_cleanly(cantrip, corpus):
    report = json.loads(cantrip("check", corpus / "game/models", corpus / "gltf", "--json").stdout)
    assert report["errors"] == 0
    shown = json.loads(cantrip("show", corpus / "game/models/fallen_general/兵殇将军.bon",
                               "--json").stdout)
    assert (shown["kind"], len(shown["joints"]), shown["sockets"]) == ("rig", 33, [])
    assert {hook["name"]: hook["joint"] for hook in shown["hooks"]}["HH_righthandweapon"] == 19


def test_offsets_are_metres_on_a_scaled_armature(put, launches):
    nodes = [{"name": "armature", "scale": [0.01] * 3, "children": [1]},
             {"name": "hand", "translation": [50, 150, 0]}]
    put({"cm.gltf": {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                     "nodes": nodes}})
    [(_, position)] = launches("cm.gltf", {"hook": "hand", "offset": [0, 0, 1]})
    assert position == pytest.approx((-0.5, 1.5, 1), abs=1e-5)
