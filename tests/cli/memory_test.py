"""Every allocation failed in turn, by the program in tests/starved, on every kind of file."""

import json
import re
import subprocess

import pytest

from angelica_text import att, gfx, sgc
from conftest import PROGRAM, ROOT, SANITIZED
from model_files import FrameTrack, bon, ecm, event, gltf, ski, smd, stck, still
from pck_test import archive

STARVED = PROGRAM.parent / "tests" / "starved"
SAMPLES = [*ROOT.glob("tests/samples/*.effect.json"),
           *ROOT.glob("tests/stored/version_1/starter/samples/*.effect.json")]
pytestmark = pytest.mark.skipif(not STARVED.exists(), reason="this build lacks a library")

STILL = (still((0, 0, 0)), still((0, 0, 0, 1)))
FRAMES = (FrameTrack([(0, 0, 0), (1, 0, 0)], [0, 5], 1), FrameTrack([(0, 0, 0, 1)] * 2, [0, 5], 2))
SPRITE = {"type": "sprite", "texture": "glow.png", "duration_ms": 300}
SKILL = {"kind": "skill", "fly": {"effect": "a.gfx"}, "hit": {"effect": "b.gfx"}}
WITH_BUFFER = gltf(2, image=b"png")
WITH_BUFFER["buffers"][0] = {"uri": "corners.bin", "byteLength": 72}
GAME = {
    "gfx/sgc/zap.skill.json": SKILL,
    "gfx/a.effect.json": {"elements": [
        SPRITE, {"type": "container", "effect": "b.gfx"}, {"type": "container", "effect": "no"},
        {"type": "container", "effect": "broken.gfx"}, {"type": "sound", "path": "../../out"}]},
    "gfx/broken.gfx": "Version: 1000",
    "gfx.pck": archive([(b"gfx\\b.effect.json", json.dumps({"elements": [SPRITE] * 9}).encode()),
                        (b"gfx\\textures\\glow.png", b"png")]),
    "gfx/models.effect.json": {"elements": [
        {"type": "mesh_emitter", "mesh": "../../flag.gltf"},
        {"type": "character_model", "path": "toy.rig.json", "action": "go"}]},
    "configs/skills.json": {"skills": {"7": "zap.sgc"}},
    "configs/content_hashes.json": {"releases": {"1": dict.fromkeys(
        ["gfx/b.gfx", "gfx/a.effect.json", "m.ecm"], "0123456789abcdef-0123456789abcdef")}},
    "configs/multi_section_skill.txt": 'skill 7 { "1,a,gfx/sgc/zap.sgc" }',
    "configs/skillsgc.txt": "8 misread.att\n8 null\n9 a.gfx",
    "gfx/skillattack/misread.att": re.sub(b"Path: .*", "Path: é.gfx # 0.1 read on".encode(),
                                          att(0, 0)),
    "gfx/茅.effect.json": {"elements": [SPRITE]},
    "a.bank.json": {"events": [{"name": "a", "paths": ["a.wav", "b.wav"]}]},
    "m.ecm": ecm(71, [event(71, kind, "sgc\\zap.sgc" if kind == 104 else "b.gfx")
                      for kind in (100, 101, 102, 104)], ["BoneIndex: 1|BoneScale: 2, 1, 1"], True,
                 children=[("sword", "old\\m.smd")], idle=[event(71, 100, "b.gfx")]),
    "m.smd": smd(9, ["m.ski"]), "m.bon": bon(), "m.ski": ski(9, texture="hide.dds"),
    "textures/hide.dds": b"DDS ".ljust(80, b"\0") + b"\4\0\0\0DXT5".ljust(48, b"\0"),
    "keys/wave.stck": stck(2, {0: FRAMES}),
    "old/m.smd": smd(5), "old/m.bon": bon(tracks=[STILL] * 3),
    "flag.gltf": WITH_BUFFER, "corners.bin": bytes(72),
    "flag.rig.json": {"sockets": [{"name": "top", "joint": "j1"}, {"name": "top"}]},
    "toy.rig.json": {
        "model": "old/m.bon", "clip_files": ["old/m.smd"], "hooks": [{"name": "h", "joint": "arm"}],
        "joints": [{"name": "tail", "parent": "root", "position": [0, 0, -1]}],
        "chains": [{"root": "root", "tip": "tail", "colliders": [{"joint": "arm"}]}],
        "drivers": [{"joint": "arm"}], "snaps": [{"joint": "foot", "target": "arm"}],
        "actions": [{"name": "go", "parts": ["m"], "cues": [{"type": "effect", "effect": "b.gfx"}]}]
    },
    "a.scene.json": {"actors": [{"name": "a", "model": "toy"}, {"name": "b", "model": "m.ecm"}],
                     "timeline": [{"type": "cast", "actor": "a", "target": "b", "skill": "zap"},
                                  {"type": "action", "actor": "b", "action": "Wave"},
                                  {"type": "effect", "effect": "models.gfx", "actor": "a"}]},
}


@pytest.fixture
def starve(put, tmp_path):
    put({f"game/{name}": content for name, content in GAME.items()})

    def run(*arguments):
        result = subprocess.run([STARVED, *arguments], cwd=tmp_path, capture_output=True, text=True,
                                timeout=600)
        assert result.returncode == 0, result.stderr
        assert int(result.stdout) > 5

    return run


@pytest.mark.parametrize("arguments", [
    "8 game", "configs/skillsgc.txt game",
    "7:1 game", "configs/skills.json game", "game/GFX/sgc/ZAP.skill.json", "a.bank.json game",
    "b game/gfx.pck", "game/gfx.pck/gfx/b.effect.json", "m.ecm game", "toy.rig.json game",
    "flag.gltf game", "models.gfx game", "game/tiny.scene.json", "crystal.glb"])
def test_a_load_fails_cleanly_and_then_works(starve, put, arguments):
    put({"crystal.glb": (ROOT / "assets/gfx/models/starter/crystal.glb").read_bytes()})
    put({"game/tiny.scene.json": {"actors": [{"name": "a", "model": "old/m.bon"}], "timeline": [
        {"type": "cast", "actor": "a", "skill": "zap"}, {"type": "effect", "effect": "b"}]}})
    starve("load", *arguments.split())


def test_each_kind_of_element_loads(starve, put):
    for sample in sorted(SAMPLES):
        put({"alone/a.effect.json": sample.read_text()})
        starve("load", "alone/a.effect.json")


@pytest.mark.parametrize("name, content, outputs", [
    ("a.gfx", gfx(123, 1, (120, 150, 170, 210)), "b.gfx b.json"), ("a.sgc", sgc(5, 0), "b.sgc"),
    ("a.att", att(23, 8), "b.att b.json"), ("a.effect.json", gfx(103, 2, (100,)), "b.gfx"),
    ("a.skill.json", '{\r"flight_ms": 1}'.encode("utf-16"), "b.json"),
    ("a.skill.json", '{"fly": {"effect": "火"}}'.encode("gbk"), "b.json"),
    ("m.ecm", GAME["m.ecm"], ""), ("m.bon", GAME["old/m.bon"], "")], ids=range(8))
def test_a_document_is_read_edited_and_written(starve, put, name, content, outputs):
    put({name: content})
    starve("convert", name, *outputs.split())


@pytest.mark.parametrize("arguments", [
    "tools zap game game/gfx.pck", "stream zap absent/../b game", "pack game/gfx",
    "scene a.scene.json zap game", "parade"])
def test_other_work_fails_cleanly_or_is_counted(starve, arguments):
    starve(*arguments.split())


@pytest.mark.parametrize("file, before, after", [
    ("gfx/b.effect.json", "one", "two"), ("gfx/b.effect.json", "none", "two"),
    ("gfx.pck", "one.pck", "two.pck")])
def test_a_save_is_never_lost(starve, put, file, before, after):
    for name, count in ("one", 1), ("two", 2):
        effect = json.dumps({"elements": [SPRITE] * count}).encode()
        put({name: effect, f"{name}.pck": archive([(b"gfx\\b.effect.json", effect)])})
    put({"live/gfx/sgc/zap.skill.json": SKILL})
    starve("reload", "zap", f"live/{file}", before, after, "live")


@pytest.mark.skipif(SANITIZED, reason="a sanitizer needs the whole address space")
def test_json_c_is_not_started_without_the_memory_that_it_needs(put, tmp_path):
    put({"a.scene.json": {"timeline": [{"type": "effect", "position": [0.5] * 3}] * 8000}})
    result = subprocess.run([STARVED.with_name("probe"), "squeeze", "256", "a.scene.json"],
                            cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 20
