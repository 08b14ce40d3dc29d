"""Effects in JSON format 2, through the commands."""

import json

import jsonschema
import pytest
from conftest import ROOT
from PIL import Image
from playing import read_image, write

SCHEMA = json.loads((ROOT / "schemas/effect.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
# These show nothing of their own, or need something named.
UNSEEN = {"none", "light", "sound", "shake", "effect", "model", "character", "owner", "host",
          "custom", "follow", "mesh", "skeleton"}
STRIPS = {"ribbon", "track"}
SWEPT = {"trail", "zigzag", *STRIPS}
TYPES = [(part, name) for part in ("renderer", "module", "shape")
         for name in SCHEMA["definitions"][part + "_2"]["properties"]["type"]["enum"]]


def effect(*elements, **members):
    return {"format": 2, "elements": list(elements), **members}


@pytest.mark.parametrize("part, name", [pair for pair in TYPES if pair[1] not in UNSEEN])
def test_a_type_with_nothing_but_its_defaults_shows(cantrip, tmp_path, part, name):
    element = {"modules": [name]} if part == "module" else {part: name}
    if name in STRIPS:
        element["spawn"] = {"rate": 30}
    write(tmp_path / "a.effect.json", effect({**element, "speed": 3 * (name in SWEPT)}))
    cantrip("play", "a.effect.json", "--size", "96x72", "--at", 300, "--out", "a.png")
    assert (read_image(tmp_path / "a.png").min(axis=2) > 130).sum() > 4


@pytest.mark.parametrize("element, valid", [
    ({}, True),
    ({"life_ms": "endless", "roll": ["10deg", 1], "modules": ["drag", {"type": "grow"}]}, True),
    ({"size": {"curve": [1, 0], "at": [0, 90], "over": "age", "times": [1, 2]}}, True),
    ({"color": {"gradient": ["#ffffff"], "times": ["#000000", "#ff0000"], "mix_hue": True}}, True),
    ({"children": [{"children": [{"renderer": "ring", "material": "a.png"}]}]}, True),
    ({"shape": {"angle": 1}, "renderer": {"width": 2}}, True),
    ({"modules": [{"type": "keyframes", "keys": [{"modules": ["roll"]}]}]}, True),
    ({"size": "1 + age", "alpha": {"expression": "curve(life)", "curve": [1, 0]}}, True),
    ({"color": {"channels": ["360 * life", [0, 255], 255, 255], "hsv": True}}, True),
    ({"spawn": {"count": "endless", "interval_ms": 9}, "transform": {"scale": {"x": 2}}}, True),
    ({"transform": {"position": [1, [2, 3], "age"], "rotation": [0, 0, "9deg"], "scale": 2}}, True),
    ("sprite", False),
    ({"type": "sprite"}, False),
    ({"size": "endless"}, False),
    ({"size": ""}, False),
    ({"size": ["age", 1]}, False),
    ({"color": "age"}, False),
    ({"transform": {"position": [1, 2]}}, False),
    ({"transform": {"position": 1}}, False),
    ({"transform": {"scale": "age"}}, False),
    ({"transform": {"scale": [1, True, 1]}}, False),
    ({"size": [1, 2, 3]}, False),
    ({"size": {"curve": []}}, False),
    ({"size": {"at": [0]}}, False),
    ({"size": {"min": 1}}, False),
    ({"color": {"curve": [1]}}, False),
    ({"modules": [{"strength": 1}]}, False),
    ({"children": [{"renderer": {"type": "ring", "width": 1}}]}, False),
])
def test_the_schema_and_the_reader_agree(cantrip, tmp_path, element, valid):
    assert VALIDATOR.is_valid(effect(element)) == valid
    cantrip("show", write(tmp_path / "a.effect.json", effect(element)), status=0 if valid else 1)


@pytest.mark.parametrize("member, cause", [
    ('"speed": {"parameter": "powr"}', 'no parameter "powr"; the nearest is "power"'),
    ('"speed": {"curve": [1, 0]}', "cannot have a curve"),
    ('"modules": [{"type": "drag", "strength": {"parameter": "x"}}]', 'no parameter "x"'),
    ('"modules": [{"type": "follow", "leader": "a"}]', 'no sibling "a" to follow'),
    ('"modules": [{"type": "keyframes", "keys": [{"mode": "continue", "modules": ["drag"]}]}]',
     "cannot be in a keyframe"),
    ('"shape": {"type": "path", "points": [[0, 0, 0]]}', "at least three points"),
    ('"renderer": {"type": "grid", "keys": [{}]}', "columns times rows"),
    ('"life_ms": -5', "at least 0"),
])
def test_what_loading_refuses_is_named_with_its_line(cantrip, tmp_path, member, cause):
    (tmp_path / "a.effect.json").write_text(
        '{"format": 2, "parameters": {"power": 1}, "elements": [{"name": "a", "children": [\n'
        '{},\n{"size": 2,\n' + member + "\n}]}]}")
    result = cantrip("check", "a.effect.json", status=1)
    first = (result.stdout + result.stderr).splitlines()[0]
    assert first.startswith("a.effect.json:4: error: ") and cause in first


@pytest.mark.parametrize("element, cause", [
    ({"spawn": {"burst": -5}}, '"burst" is below 0'),
    ({"spawn": {"rate": [-5, -1]}}, '"rate" is below 0'),
    ({"life_ms": "endless", "size": {"curve": [1, 0]}}, '"size" stays at its first key'),
    ({"life_ms": "endless", "color": {"gradient": ["#ffffff", "#000000"]}}, '"color" stays'),
    ({"size": {"curve": [1, 0], "at": [0, 300]}}, '"size" has a key past 1'),
    ({"modules": [{"type": "drag", "start_ms": 50, "end_ms": 10}]}, "never acts"),
])
def test_a_value_that_cannot_do_what_it_says_is_reported(cantrip, tmp_path, element, cause):
    result = cantrip("check", "--strict", write(tmp_path / "a.effect.json", effect(element)),
                     status=1)
    assert cause in result.stdout + result.stderr


def test_a_folder_is_upgraded_to_valid_files_that_check_cleanly(cantrip, tmp_path):
    samples = ROOT / "tests/stored/version_1/starter/samples"
    cantrip("convert", samples, "up", "--upgrade")
    paths = sorted(tmp_path.glob("up/*.effect.json"))
    assert len(paths) == len(list(samples.glob("*.effect.json")))
    for path in paths:
        content = json.loads(path.read_text())
        assert content["format"] == 2
        VALIDATOR.validate(content)
    cantrip("convert", "up", "again", "--upgrade")
    assert all(path.read_text() == (tmp_path / "again" / path.name).read_text() for path in paths)


def test_only_upgrade_changes_the_format_and_there_is_no_way_back(cantrip, tmp_path):
    write(tmp_path / "a.json", {"elements": [{"type": "ring"}]})
    cantrip("convert", "a.json", "a.gfx")
    cantrip("convert", "a.gfx", "one.json")
    cantrip("convert", "a.gfx", "two.json", "--upgrade")
    assert [json.loads((tmp_path / name).read_text())["format"]
            for name in ("one.json", "two.json")] == [1, 2]
    said = cantrip("convert", "two.json", "b.gfx", status=1).stderr
    assert "a format 2 effect can be written only as .effect.json" in said
    cantrip("convert", ".", "out", "--upgrade", "--to", "angelica", status=2)


def test_references_at_any_depth_are_traced_and_ported(cantrip, tmp_path):
    (tmp_path / "game/gfx").mkdir(parents=True)
    write(tmp_path / "ring.json", {"elements": [{"type": "ring"}]})
    cantrip("convert", "ring.json", "game/gfx/ring.gfx")
    write(tmp_path / "game/gfx/a.effect.json", effect({"material": "starter/glow.png", "children": [
        {"renderer": {"type": "effect", "effect": "ring.gfx"}},
        {"renderer": {"type": "model", "model": "starter/arrow.glb"}},
        {"renderer": {"type": "sound", "path": "starter/bow.ogg"}}]}))
    traced = cantrip("trace", "game/gfx/a.effect.json").stdout
    assert all(name in traced for name in ("glow.png", "ring.gfx", "arrow.glb", "bow.ogg"))
    cantrip("extract", "game/gfx/a.effect.json", "--out", "out", "--to", "json")
    ported = json.loads((tmp_path / "out/gfx/a.effect.json").read_text())
    assert ported["elements"][0]["children"][0]["renderer"]["effect"] == "ring.effect.json"
    cantrip("check", "--strict", "out")


def test_every_texture_of_a_material_is_checked_traced_and_ported(cantrip, tmp_path):
    names = ["main", "mask", "warp", "second", "second_mask", "second_warp", "dissolve", "normal"]
    (tmp_path / "game/gfx").mkdir(parents=True)
    (tmp_path / "game/art").mkdir()
    write(tmp_path / "game/gfx/a.effect.json", effect({"material": {
        "folder": "art", "texture": "main.tga", "lit": True,
        **{name: f"{name}.tga" for name in ("mask", "warp", "dissolve", "normal")},
        "second": {"texture": "second.tga", "mask": "second_mask.tga",
                   "warp": "second_warp.tga"}}}))
    said = cantrip("check", "game/gfx/a.effect.json").stdout
    assert all(f'"art/{name}.tga" is missing' in said for name in names)
    for name in names:
        Image.new("RGB", (2, 2)).save(tmp_path / f"game/art/{name}.tga")
    cantrip("extract", "game/gfx/a.effect.json", "--out", "out", "--to", "json")
    ported = {path.name for path in (tmp_path / "out/art").iterdir()}
    assert ported == {f"{name}.tga.png" for name in names}
    cantrip("check", "--strict", "out")


def test_a_feature_that_a_renderer_cannot_show_is_reported(cantrip, tmp_path):
    write(tmp_path / "a.effect.json", effect(
        {"renderer": {"type": "decal", "project": True}, "material": {"intensity": 2}},
        {"material": {"distort": True, "mask": "starter/noise.png"}}))
    said = cantrip("check", "a.effect.json").stdout
    assert '"intensity" does nothing' in said and '"mask" does nothing' in said
