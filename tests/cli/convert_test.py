"""cantrip convert and cantrip schema."""

import json
import re
from pathlib import Path

import angelica_text
import jsonschema
import pytest

ROOT = Path(__file__).resolve().parents[2]
KINDS = ["effect", "skill", "rig", "scene", "bank"]
SPARKS = {"elements": [{"type": "point_emitter", "rate": 40, "emit_ms": 100, "drag": 2}]}


def write_all(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_bytes(text)


def validator(kind):
    schema = json.loads((ROOT / "schemas" / f"{kind}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def validate_all(paths):
    validators = {kind: validator(kind) for kind in KINDS}
    assert paths
    for path in paths:
        text = re.sub(r'("(?:\\.|[^"\\])*")|//.*|/\*(?s:.*?)\*/', lambda m: m[1] or "",
                      path.read_text())
        validators[path.suffixes[-2][1:]].validate(json.loads(text))


def assert_comes_back(cantrip, tmp_path, files):
    write_all(tmp_path / "in", files)
    assert cantrip("convert", "in", "json").stderr == ""
    said = cantrip("convert", "json", "back").stderr
    assert all(re.search('"(follow|dummy)" (names|must name)', line)  # the names are random
               for line in said.splitlines() if line.startswith(("warning", "error")))
    for name, text in files.items():
        assert (tmp_path / "back" / name).read_bytes().split(b"\r\n") == text.split(b"\r\n"), name


def test_every_element_of_every_version_comes_back_byte_for_byte(cantrip, tmp_path):
    files = {f"v{v}.gfx": angelica_text.gfx(v, seed=v) for v in [*range(1, 124), 100000]}
    assert_comes_back(cantrip, tmp_path, files)
    validate_all([tmp_path / "json" / f"v{v}.effect.json" for v in (1, 123)])


def test_every_motion_of_every_skill_version_comes_back_byte_for_byte(cantrip, tmp_path):
    files = {f"s{v}-{m}.sgc": angelica_text.sgc(v, m, 20 * v + m)
             for v in range(7) for m in range(10)}
    files |= {f"a{v}-{m}.att": angelica_text.att(v, m, 20 * v + m)
              for v in range(24) for m in range(14)}
    assert_comes_back(cantrip, tmp_path, files)
    validate_all([*tmp_path.glob("json/a23-*"), *tmp_path.glob("json/s5-*")])


def test_shipped_effects_come_back_through_json(cantrip, corpus, tmp_path):
    cantrip("convert", corpus / "game/gfx", "json")
    cantrip("convert", "json", "back")
    validate_all(list(tmp_path.glob("json/**/*.json")))
    for path in (corpus / "game/gfx").rglob("*.*"):
        back = (tmp_path / "back" / path.relative_to(corpus / "game/gfx")).read_bytes()
        changed = [new for old, new in zip(path.read_bytes().splitlines(), back.splitlines(),
                                           strict=True) if old != new]
        assert len(changed) == (3 if path.name == "ecmodel_unknown.gfx" else 0)  # typed by hand


def test_the_starter_library_is_valid_and_loses_nothing_as_json(cantrip, tmp_path):
    paths = [*ROOT.glob("assets/**/*.effect.json"), *ROOT.glob("assets/**/*.skill.json")]
    validate_all([path for kind in KINDS for path in ROOT.glob(f"assets/**/*.{kind}.json")])
    cantrip("convert", ROOT / "assets", "out", "--to", "json")
    for path in paths[::5]:
        copy = tmp_path / "out" / path.relative_to(ROOT / "assets")
        assert cantrip("show", copy, "--json").stdout == cantrip("show", path, "--json").stdout


@pytest.mark.parametrize("kind", KINDS)
def test_the_published_schemas_are_current(cantrip, kind):
    path = ROOT / "schemas" / f"{kind}.schema.json"
    assert cantrip("schema", kind).stdout == path.read_text(), f"cantrip schema {kind} > {path}"


@pytest.mark.parametrize("kind, value, valid", [
    ("effect", {"type": "sprite", "duration_ms": "endless", "roll": "30deg"}, True),
    ("effect", {"type": "decal", "rotation": {"axis": [1, 0, 0], "angle": 1}}, True),
    ("effect", {"type": "box_emitter", "scale": [1, 2], "color": "#ff000080"}, True),
    ("effect", {"type": "sound", "path": "a.wav", "blend": "screen"}, True),
    ("effect", {"type": "custom", "class": "x", "settings": {"a": 1}}, True),
    ("effect", {"type": "sprite", "burst": 3}, False),
    ("effect", {"type": "sprit"}, False),
    ("effect", {"name": "no type"}, False),
    ("effect", {"type": "sprite", "color": "red"}, False),
    ("effect", {"type": "sprite", "position": [1, 2]}, False),
    ("effect", {"type": "sprite", "blend": "bright"}, False),
    ("effect", {"type": "point_emitter", "burst": -1}, False),
    ("effect", {"type": "sprite", "controllers": [{"type": "roll", "axis": [0, 1, 0]}]}, False),
    ("skill", {"fly": {"from": "hand"}, "hit": "boom.gfx", "motion": "helix"}, True),
    ("skill", {"motion": {"type": "missile", "launch_angle": ["10deg", 1]}}, True),
    ("skill", {"motion": {"type": "linear", "radius": 1}}, False),
    ("skill", {"motion": {"radius": 1}}, False),
    ("skill", {"cluster": {"count": 5000}}, False),
    ("skill", {"flight": 1}, False),
])
def test_the_schema_and_the_reader_agree(cantrip, tmp_path, kind, value, valid):
    document = {"elements": [value]} if kind == "effect" else value
    (tmp_path / f"a.{kind}.json").write_text(json.dumps(document))
    assert validator(kind).is_valid(document) == valid
    cantrip("show", f"a.{kind}.json", status=0 if valid else 1)


def test_what_a_format_cannot_hold_is_named(cantrip, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(SPARKS))
    lost = re.findall(r"elements\[0\]\.(\w+) is left out",
                      cantrip("convert", "a.json", "a.gfx").stderr)
    assert lost == ["emit_ms", "drag"]
    assert b"EmissionRate: 40.000000\r\n" in (tmp_path / "a.gfx").read_bytes()


def test_an_existing_file_is_replaced_only_by_force_and_only_on_success(cantrip, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(SPARKS))
    (tmp_path / "bad.json").write_text(json.dumps({"elements": [{"type": "decal", "name": "🔥"}]}))
    out = tmp_path / "out.gfx"
    out.write_text("earlier")
    assert "--force" in cantrip("convert", "a.json", out, status=1).stderr
    assert "GBK" in cantrip("convert", "bad.json", out, "--force", status=1).stderr
    assert out.read_text() == "earlier"
    cantrip("convert", "a.json", out, "--force")
    assert out.read_bytes().startswith(b"MOXTVersion: 123\r\n")
    assert sorted(p.name for p in tmp_path.iterdir()) == ["a.json", "bad.json", "out.gfx"]


def test_an_extension_of_another_kind_is_refused(cantrip, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(SPARKS))
    assert ".gfx or .effect.json" in cantrip("convert", "a.json", "a.sgc", status=1).stderr
    cantrip("convert", "a.json", status=2)
    cantrip("convert", "missing.gfx", "a.effect.json", status=1)


def test_a_folder_keeps_its_shape_and_goes_on_past_a_bad_file(cantrip, tmp_path):
    write_all(tmp_path / "in", {"a.gfx": b"MOXTVersion: 9\nnonsense", "notes.txt": b""})
    skill = angelica_text.sgc(5, 0)
    write_all(tmp_path / "in/火", {"B.GFX": skill, "c.sgc": skill, "c.att": angelica_text.att(5, 2)})
    result = cantrip("convert", "in/", "out", "--force", status=1)
    assert "a.gfx:2:" in result.stderr and "two files" in result.stderr
    assert result.stdout == "converted 2 of 4 files\n"
    cantrip("convert", "--assets", "out", "火", "again")
    assert sorted(p.name for p in tmp_path.glob("out/火/*")) == ["B.skill.json", "c.skill.json"]
    assert sorted(p.name for p in tmp_path.glob("again/*")) == ["B.sgc", "c.att"]
