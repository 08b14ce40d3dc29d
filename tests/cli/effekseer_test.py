"""Effekseer's files through the commands: where their textures are found, and converting them."""

import io
import json
import re
import shutil
import struct
import wave

import pytest
from PIL import Image

TRIANGLE = struct.pack("<3i", 1, 1, 3) + b"".join(
    struct.pack("<14fI", x, y, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0xFFFFFFFF)
    for x, y in [(4, 0), (5, 0), (4, 1)]) + struct.pack("<4i", 1, 0, 1, 2)


def png(color):
    data = io.BytesIO()
    Image.new("RGB", (4, 4), color).save(data, "PNG")
    return data.getvalue()


def wav():
    data = io.BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(160))
    return data.getvalue()


def paths(*names):
    return struct.pack("<i", len(names)) + b"".join(
        struct.pack("<i", len(name) + 1) + (name + "\0").encode("utf-16-le") for name in names)


def efk(texture, sound="s.wav"):
    """Version 1: a sprite 2 m across, with a sound."""
    life = struct.pack("<10i2f", 44, 1, 2, 2, 2, 1, 0, 0, 50, 50, 0, 0)
    still = struct.pack("<2i3f", 0, 12, 0, 0, 0)
    motion = still + struct.pack("<2i", 0, 0) + still + struct.pack("<2i3f", 0, 12, 2, 2, 2)
    shape = struct.pack("<5iI3i", 2, 0, 1, 0, 0, 0xFFFFFFFF, 0, 0, 0)
    return b"".join([
        b"SKFE", struct.pack("<i", 1), paths(texture), paths(sound), struct.pack("<3i", -1, 1, 2),
        life, motion, bytes(32), shape,
        struct.pack("<2i4fi3f3i", 1, 0, 1, 1, 0, 0, 0, 0, 0, 10, 0, 0, 0)])


PACK = {"pack/Effect/a.efk": efk("..\\TEXTURE\\Red.png", "../sound/s.wav"),
        "pack/Texture/red.png": png("red"), "pack/Sound/S.wav": wav()}


def is_whole(result):
    return result.stdout.endswith(" 0 errors, 0 warnings\n")


@pytest.mark.parametrize("root, arguments", [
    ("", ["pack/Effect/a.efk"]),
    ("", ["--assets", "pack", "effect/A.efk"]),
    ("game/gfx/", ["game/gfx/pack/Effect/a.efk"]),
    ("game/gfx/", ["--assets", "game", "gfx/sgc/s.skill.json"]),
    ("game/gfx/", ["--assets", "gfx.pck", "gfx/sgc/s.skill.json"]),
    ("", ["pack/Effect/s.skill.json"]),
])
def test_an_effects_files_are_found_from_its_folder(cantrip, put, tmp_path, root, arguments):
    put({root + name: content for name, content in PACK.items()})
    put({"game/gfx/sgc/s.skill.json": {"kind": "skill", "fly": {"effect": "pack/Effect/a.efk"}},
         "pack/Effect/s.skill.json": {"kind": "skill", "fly": {"effect": "a.efk"}}})
    if "gfx.pck" in arguments:
        cantrip("pck", "pack", "game", "--out", "gfx.pck")
        shutil.rmtree(tmp_path / "game")
    assert is_whole(cantrip("check", *arguments))
    played = cantrip("play", *arguments, "--log", "-")
    assert re.search(r'"(gfx/pack/)?sound/s.wav"', played.stdout)
    cantrip("extract", *arguments, "--out", "out", "--to", "json")
    assert len(list((tmp_path / "out").rglob("*.png"))) == 1
    assert is_whole(cantrip("check", "out", "--assets", "out"))


def test_two_folders_keep_their_own_textures_of_one_name(cantrip, put):
    put({f"{color}/{name}": content for color in ("red", "blue")
         for name, content in [("a.efk", efk("t.png")), ("t.png", png(color))]})
    for color in ("red", "blue"):
        assert f"{color}/t.png" in cantrip("trace", f"{color}/a.efk", status=None).stdout


@pytest.mark.parametrize("texture, mounts", [
    ("../secret.png", []), ("../../secret.png", []), ("../../other/secret.png", []),
    ("../other/secret.png", ["--assets", "pack/Effect"]), ("{}/secret.png", [])])
def test_a_path_cannot_leave_the_mounts_or_the_package(cantrip, put, tmp_path, texture, mounts):
    put({f"{folder}secret.png": png("red") for folder in ("", "other/", "pack/", "pack/other/")})
    put({"pack/Effect/a.efk": efk(texture.format(tmp_path))})
    assert "secret.png" in cantrip("check", "pack/Effect/a.efk", *mounts).stdout
    cantrip("extract", "pack/Effect/a.efk", *mounts, "--out", "out")
    assert not list((tmp_path / "out").rglob("*.png"))


def test_converting_into_another_folder_brings_the_files_that_fit_there(cantrip, put, tmp_path):
    put({**PACK, "b.efk": efk("pack/Texture/red.png", "pack/Sound/S.wav")})
    cantrip("convert", "pack", "whole")
    assert is_whole(cantrip("check", "whole/Effect/a.effect.json"))
    cantrip("convert", "b.efk", "far/away/b.effect.json")
    assert is_whole(cantrip("check", "far/away/b.effect.json"))
    assert "outside its folder" in cantrip("convert", "pack/Effect/a.efk", "one/a.json").stderr
    assert not (tmp_path / "TEXTURE").exists()


def test_a_model_file_is_mirrored_and_a_broken_one_is_refused_with_its_offset(cantrip, put):
    place = {"birthplace": {"model": "m.efkmodel", "on_mesh": "each_triangle"}}
    put({"m.efkmodel": TRIANGLE, "cut.efkmodel": TRIANGLE[:-1], "a.effect.json": {
        "kind": "effect", "format": 2, "relative_paths": True, "elements": [{"transform": place}]}})
    stats = json.loads(cantrip("play", "a.effect.json", "--stats", "--sample", 0).stdout)
    assert stats["samples"][0]["elements"][0]["centroid"] == pytest.approx([-13 / 3, 1 / 3, 0])
    assert is_whole(cantrip("check", "m.efkmodel"))
    assert re.match("cut.efkmodel: .*at byte 196", cantrip("show", "cut.efkmodel", status=1).stderr)


def test_a_project_is_refused_with_advice(cantrip, put):
    put({"a.efkproj": '<?xml version="1.0"?>\n<EffekseerProject></EffekseerProject>'})
    assert "editor" in cantrip("play", "a.efkproj", status=1).stderr


def test_real_effects_convert_to_json_that_plays_the_same(cantrip, corpus, tmp_path):
    effects = corpus / "effekseer" / "effects"
    cantrip("convert", effects, "json")
    missing = [sorted(re.findall(r'"(\S+)" is missing', cantrip("check", folder).stdout))
               for folder in (effects, "json")]
    assert missing[0] == missing[1]
    assert "does nothing" not in cantrip("check", "json").stdout
    originals = sorted([*effects.rglob("*.efk"), *effects.rglob("*.efkefc")])
    assert len(originals) >= 173
    for original in originals:
        name = original.relative_to(effects)
        first, second = (
            json.loads(cantrip("play", "--assets", folder, file, "--time", 700, "--stats").stdout)
            for folder, file in [(effects, name), ("json", name.with_suffix(".effect.json"))])
        assert first["hash"] == second["hash"], name
