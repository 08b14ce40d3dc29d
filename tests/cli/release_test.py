"""`release`, and playing recordings of files that have changed since."""

import json
import shutil

import pytest
from conftest import ROOT

TABLE = "game/configs/content_hashes.json"
HASH = "0123456789abcdef-0123456789abcdef"


def sparks(count):
    return {"elements": [{"type": "point_emitter", "rate": 0, "burst": count, "life_ms": 500}]}


def frames(result):
    return json.loads(result.stdout)["frames"]


@pytest.fixture
def releases(tmp_path):
    return lambda: json.loads((tmp_path / TABLE).read_text())["releases"]


def test_a_release_lists_only_what_is_new_or_changed(cantrip, put, releases):
    put({"game/gfx/a.effect.json": sparks(1), "game/gfx/b.effect.json": sparks(2),
         "game/gfx/broken.gfx": "?", "game/scenes/empty.scene.json": {"actors": []},
         "game/gfx/sgc/s.skill.json": {"hit": {"effect": "a.effect.json"}}})
    assert "broken.gfx" in cantrip("release", "game", "1").stderr
    first = releases()["1"]
    assert len(first) == 4 and "scenes/empty.scene.json" in first
    put({"game/gfx/a.effect.json": sparks(3)})
    assert "already has" in cantrip("release", "game", "1", status=1).stderr
    cantrip("release", "game", "2")
    assert releases()["1"] == first
    assert list(releases()["2"]) == ["gfx/a.effect.json", "gfx/sgc/s.skill.json"]
    cantrip("check", TABLE, "--strict")


@pytest.mark.parametrize("mount", [[], ["--assets", "game"]])
def test_a_recording_outlives_edits_and_a_conversion(cantrip, put, tmp_path, mount):
    put({"new.effect.json": sparks(1),
         "game/gfx/sgc/s.skill.json": {"hit": {"effect": "a.gfx"}}})
    cantrip("convert", "new.effect.json", "game/gfx/a.gfx")
    cantrip("release", "game", "1")
    live = cantrip("play", *mount, "game/gfx/sgc/s.skill.json", "--record", "a.ctrec", "--stats")
    (tmp_path / "game/gfx/a.gfx").unlink()
    put({"game/gfx/a.effect.json": sparks(9)})
    assert frames(cantrip("play", *mount, "a.ctrec", "--stats")) == frames(live)
    (tmp_path / TABLE).unlink()
    assert "other assets" in cantrip("play", *mount, "a.ctrec", "--stats", status=1).stderr


def test_a_released_recording_plays_from_an_edited_and_packed_starter(cantrip, put, tmp_path):
    shutil.copytree(ROOT / "assets", tmp_path / "game")
    put({"game/gfx/starter/fireball_hit.effect.json": sparks(5)})
    cantrip("pck", "pack", "game", "--out", "starter.pck")
    recording = ROOT / "tests/stored/version_1/starter/skills.ctrec"
    result = cantrip("play", "--assets", "starter.pck", recording, "--stats")
    assert frames(result) == 6000 // 20 and result.stderr == ""


def test_the_starter_table_names_files_that_exist():
    table = json.loads((ROOT / "assets/configs/content_hashes.json").read_text())
    paths = {path for files in table["releases"].values() for path in files}
    assert paths and [path for path in paths if not (ROOT / "assets" / path).exists()] == []


@pytest.mark.parametrize("files, cause", [
    ({"a.gfx": HASH[:-1]}, "16 hex digits"), ({"a.gfx": HASH + "0"}, "16 hex digits"),
    ({"a.gfx": HASH[:16]}, "16 hex digits"), ({"a.gfx": 7}, "string"),
    ({"../a.gfx": HASH}, "leads out"), ([], "object")])
def test_a_broken_table_is_named_and_kept_and_effects_still_play(cantrip, put, releases, files,
                                                                 cause):
    put({TABLE: {"releases": {"1": files}}, "game/gfx/a.effect.json": sparks(1)})
    assert cause in cantrip("check", TABLE, status=1).stdout
    assert "content_hashes.json:1: " in cantrip("release", "game", "2", status=1).stderr
    assert releases() == {"1": files}
    assert cause in cantrip("play", "game/gfx/a.effect.json", "--stats").stderr
