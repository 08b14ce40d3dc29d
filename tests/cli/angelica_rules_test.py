"""The rules of Angelica's model files and skill tables, each with the format's own figures."""

import json
import re

import angelica_text
import pytest

from model_files import (BONES, FrameTrack, SegmentTrack, bon, ecm, event, floats, matrix, pack,
                         ski, smd, stck, still, string)
from pck_test import archive

STILL = (still((0, 0, 0)), still((0, 0, 0, 1)))
ALPHA, SOLID = [5, 6], [0, 0]


def edited(data, *changes):
    """Each change is "old>new", with | for a line break."""
    for change in changes:
        old, new = change.replace("|", "\r\n").encode().split(b">")
        assert old in data, old
        data = data.replace(old, new, 1)
    return data


def patched(data, offset, part):
    return data[:offset] + part + data[offset + len(part):]


@pytest.fixture
def rig(show):
    """The whole rig that m.ecm and its files give."""
    usual = {"m.ecm": ecm(), "m.smd": smd(6, ["a.ski"]), "m.bon": bon(), "a.ski": ski(9)}
    return lambda files: show({"all.rig.json": {"model": "m.ecm"}, **usual, **files},
                              "--assets", ".")


def at(value, path):
    for key in path.split("."):
        value = value[int(key) if key.isdigit() else key]
    return value


@pytest.mark.parametrize("version, kind, changes, expected", [
    (71, 100, ["LoopCount: 1|Rank>LoopCount: -1|Rank", "LoopMaxNum: 3>LoopMaxNum: -1",
               "ActStartTime: 0>ActStartTime: 40", "TimeSpan: -1>TimeSpan: 0",
               "GfxDelayTime: 0>GfxDelayTime: 70", "FadeOut: 1>FadeOut: -5",
               "Channel: 0, Rank>Channel: 16, Rank", "EventChannel: 0>EventChannel: -1"],
     {"loops": "endless", "parts.0.loops": "endless", "parts.0.start_ms": 40, "ranks": [],
      "cues.0.span_ms": 1, "cues.0.lag_ms": 70, "cues.0.fade_ms": 0, "cues.0.muted_layers": 65535}),
    (49, 100, ["FadeOut: 1>FadeOut: 0", "LoopMinNum: 2>LoopMinNum: -1"],
     {"cues.0.fade_ms": 0, "parts.0.loops": "endless"}),
    (49, 100, ["Channel: 1|>Channel: 0|"], {"cues.0.fade_ms": 1000}),
    (71, 100, ["ParamId: 201>ParamId: 102", "ParamDataType: 1>ParamDataType: 2"],
     {"cues.0.feeds": [{"element": "arc", "hook": "HH_tip", "parameter": "swing"}]}),
    (71, 100, ["IsCmd: 0|ParamDataHook>IsCmd: 1|ParamDataCmd"], {"cues.0.feeds.0.hook": ""}),
    *[(71, 100, [f"ParamId: 201>ParamId: {unknown}"], {"cues.0.feeds": []})
      for unknown in (99, 103, 202, 303)],
    (71, 100, ["GfxParamCount: 1>GfxParamCount: 3" + "".join(
        f"|ParamEleName: {name}|ParamId: 302|ParamDataType: 1|ParamDataIsCmd: 0|ParamDataHook: h"
        for name in ("arc", "other"))], {"cues.0.feeds.0.hook": "", "cues.0.feeds.1.hook": "h"}),
    (71, 102, ["TransTime: 50>TransTime: -1", "ChannelCount: 1|ChannelMask: -1>ChannelCount: 17"
               + "|ChannelMask: 3" * 17, "Channel: 1|>Channel: 16|"],
     {"cues.0.fade_ms": 0, "cues.0.muted_layers": 65535}),
])
def test_an_ecms_lines_reach_its_action(show, version, kind, changes, expected):
    [action] = show({"m.ecm": edited(ecm(version, [event(version, kind)]), *changes)})["actions"]
    assert {path: at(action, path) for path in expected} == expected


@pytest.mark.parametrize("changes, expected", [
    (["OrgColor: ffffffff>OrgColor: 0X80FF8000"], {"color": "#ff800080", "blend": ALPHA}),
    (["SrcBlend: 5>SrcBlend: 2"], {"color": "#ffffff", "blend": [2, 6]}),
    (["DestBlend: 6>DestBlend: 2"], {"blend": [5, 2]}),
    (["DestBlend: 6>DestBlend: 99", "SrcBlend: 5>SrcBlend: 0"], {"blend": SOLID}),
    (["EmissiveCol: 0>EmissiveCol: ff0180"], {"emissive": "#ff018000"}),
])
def test_an_ecm_tints_and_blends_its_meshes(rig, changes, expected):
    glowing = ski(9).replace(floats([1] * 8 + [0] * 9), floats([1] * 9 + [0] * 8))
    files = {"m.ecm": edited(ecm(), *changes),
             "a.ski": glowing if "emissive" in expected else ski(9)}
    mesh = rig(files)["meshes"][0]
    assert {key: mesh[key] for key in expected} == expected


def dds(code=b"", bits=0, alpha_mask=0):
    return b"DDS " + bytes(76) + pack("I4sI12xI20x", 4 * bool(code), code, bits, alpha_mask)


@pytest.mark.parametrize("name, content, blend", [
    ("a.tga", b"", ALPHA), ("a.dds", dds(b"DXT3"), ALPHA), ("a.dds", dds(b"DXT5"), ALPHA),
    ("a.dds", dds(b"DXT1"), SOLID), ("a.dds", dds(b"", 32, 0xFF000000), ALPHA),
    ("a.dds", dds(b"", 32), SOLID), ("a.dds", dds(b"", 16, 0xF000), ALPHA),
    ("a.dds", dds(b"", 16, 0x8000), SOLID), ("a.png", bytes(200), SOLID),
    ("r_a.dds", dds(b"DXT5"), SOLID), ("R_a.tga", b"", SOLID), ("rw_a.dds", dds(b"DXT5"), ALPHA),
    ("ar_a.dds", dds(b"DXT5"), ALPHA)], ids=range(13))
def test_a_skins_texture_decides_whether_it_is_blended(rig, name, content, blend):
    meshes = rig({"a.ski": ski(9, texture=name), f"Textures/{name}": content})["meshes"]
    assert [(mesh["texture"], mesh["blend"]) for mesh in meshes] == [
        (f"Textures/{name}", blend)] * 2


ADDED = "AddiSkinCount: 0>AddiSkinCount: 2|AddiSkinPath: x\\b.ski|AddiSkinPath: x\\c.ski"


@pytest.mark.parametrize("changes, skins, worn",
                         [([ADDED], ["m.ski", "c.ski"], ["m.ski"]),
                          ([ADDED], ["Models/x/b.ski", "c.ski"], ["b.ski", "c.ski"]),
                          ([ADDED], [], ["hide.png"]),
                          (["RenderModel: 1>RenderModel: 0"], ["m.ski"], [])])
def test_the_first_kind_of_skin_that_yields_a_file_is_worn(rig, changes, skins, worn):
    files = {name: ski(9, texture=name[-5:]) for name in skins}
    meshes = rig({"m.ecm": edited(ecm(), *changes), **files})["meshes"]
    assert [mesh["texture"].split("/")[-1] for mesh in meshes[::2]] == worn


@pytest.mark.parametrize("path, files, joints", [
    ("Models\\x\\n.smd", {"Models/x/n.smd": smd(6), "Models/x/m.bon": bon(BONES[:2])}, 2),
    ("Models\\moved\\m.smd", {}, 3), ("", {}, 0)])
def test_an_smd_is_found_from_the_root_and_then_beside(rig, path, files, joints):
    model = edited(ecm(), f"m.smd>{path}", "ParticleBonesCount: 1|2>ParticleBonesCount: 1|-2")
    assert len(rig({"m.ecm": model, **files})["joints"]) == joints


def weighted(weights, slots, texture=0, material=0):
    usual = floats([1, 0, 0]) + bytes([1, 200, 200, 200])
    data = ski(9).replace(usual, floats(weights) + bytes(slots))
    return data.replace(b"weighted" + pack("2i", 0, 0), b"weighted" + pack("2i", texture, material))


@pytest.mark.parametrize("skin, expected", [
    (weighted([0.25] * 3, [0, 1, 2, 3]), {"bones": 4, "two_sided": True}),
    (weighted([0.5, 0.25, 0.25], [0, 1, 1, 99]), {"bones": 2}),
    (weighted([0.5, 0.25, 0.24999], [0, 1, 2, 99], -1, -1),
     {"bones": 3, "texture": "", "two_sided": False}),
    (weighted([0, 1, 0], [9] * 4, 5, 5), {"bones": 1, "texture": "", "two_sided": False}),
], ids=range(4))
def test_a_skins_sum_of_weights_stops_at_the_first_zero(show, skin, expected):
    mesh = show({"a.ski": skin})["meshes"][0]
    assert {key: mesh[key] for key in expected} == expected


def test_show_gives_what_each_file_holds(cantrip, show):
    model = show({"m.smd": smd(9, ["a.ski"], [("sword", "HH_tip", "b.smd", "CC_grip")], (2, 8))})
    assert model["actions"] == [
        {"name": "wave", "first_frame": 2, "last_frame": 8, "frame_rate": 10, "tracks": "wave.stck"}
    ]
    assert model["children"] == [
        {"name": "sword", "model": "b.smd", "hook": "HH_tip", "grip": "CC_grip"}]
    assert (model["skins"], model["properties"]) == (["a.ski"], ["key", "value"])
    assert "- a.ski" in cantrip("show", "m.smd").stdout
    no_records = smd(5).replace(pack("4i2fif", 0, 1, 0, 0, 0, 20, 1, 1), pack("3i", 0, 0, 0))
    [action] = show({"m.smd": no_records})["actions"]
    assert action == {"name": "wave", "first_frame": 0, "last_frame": 0}
    assert "skins" not in cantrip("show", "m.smd").stdout
    assert show({"a.stck": stck(1, {4: STILL})})["tracks"] == [{"joint": 4, "end_ms": 1000}]
    for kind in (12, 16, 17):
        skeleton = show({"m.bon": bon().replace(pack("i", 15) * 3, pack("i", kind) * 3)})
        assert skeleton["hooks"][0] == {"name": "HH_tip", "joint": 1, "position": [0.5, 0, 0]}


@pytest.mark.parametrize("files, lengths", [
    ({"m.smd": smd(6, frames=(3, 20)), "m.bon": patched(bon(tracks=[STILL] * 3), 32, bytes(4))},
     [1134]),
    ({"m.smd": smd(8).replace(string("keys"), string("")), "wave.stck": stck(1, {0: STILL})},
     [2001]),
    ({"m.smd": smd(8).replace(string("wave.stck"), string(""))}, [])])
def test_an_action_lasts_from_its_first_frame_to_its_last_and_one_ms(rig, files, lengths):
    assert [clip["length_ms"] for clip in rig(files)["clips"]] == lengths


def with_position(track, version=1):
    turn = STILL[1] if version == 1 else FrameTrack([(0, 0, 0, 1)], [0], 0)
    return stck(version, {0: (track, turn)})


LINE = [(x, 0, 0) for x in range(40)]
TWO_TRACKS = stck(1, {0: STILL, 7: STILL})
KEYS = "keys/wave.stck"
FAULTS = {
    "uses bone 99 of 3": {"a.ski": weighted([0.5, 0.5, 0], [0, 99, 0, 0])},
    "version 50 is not known": {"a.ski": ski(50)},
    "1 morph, cloth or muscle meshes": {"a.ski": patched(ski(9), 20, pack("i", 1))},
    "unknown kind 13": {"m.bon": bon().replace(pack("i", 15) * 3, pack("i", 13) * 3)},
    "is a .ski file, where a .bon is needed": {"m.bon": ski(9)},
    "is a .bon file, where a .ski is needed": {"a.ski": bon()},
    "the file is empty": {"m.bon": b""},
    "joint 0 is out of range or comes twice": {KEYS: TWO_TRACKS.replace(pack("i", 7), bytes(4))},
    "joint -1 is out": {KEYS: stck(1, {-1: STILL})},
    "joint 4096 is out": {KEYS: stck(1, {4096: STILL})},
    "starts at key -1": {KEYS: with_position(SegmentTrack(LINE, [(0, 9, -1, 1)]))},
    "use its keys too many times": {KEYS: with_position(
        SegmentTrack(LINE, [(9000 * i + 4000, 9000 * i + 9000, 20, 39) for i in range(90)]))},
    "frames go backwards": {KEYS: with_position(FrameTrack(LINE[:3], [0, 5, 4], 1), 2)},
    "thinning 3": {KEYS: with_position(FrameTrack(LINE[:2], [0, 5], 3), 2)},
    "version -1 is not known": {"m.ecm": edited(ecm(), "Version: 71>Version: -1")},
    "should end before this line": {"m.ecm": ecm() + b"More: 1\r\n"},
    "a hexadecimal number": {"m.ecm": edited(ecm(), "ffffffff>gg")},
    '"gfx/skillattack/a.att" is missing': {"m.ecm": ecm(events=[event(71, 104, "a.att")])},
    'model "no.ecm" is missing': {"m.ecm": ecm(children=[("a", "no.ecm")])},
    "model left out: b.ecm": {"m.ecm": ecm(children=[("a", "b.ecm")]), "b.ecm": ecm(72)},
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_of_a_part_is_named(cantrip, put, cause):
    put({"m.ecm": ecm(), "m.smd": smd(9, ["a.ski"]), "m.bon": bon(), "a.ski": ski(9),
         "keys/wave.stck": stck(1, {0: STILL}), **FAULTS[cause]})
    report = json.loads(cantrip("check", "m.ecm", "--json", status=None).stdout)
    assert any(cause in problem["message"] for problem in report["problems"]), report


def test_every_truncation_of_every_kind_is_an_error(cantrip, put):
    thinned = (FrameTrack(LINE[:2], [0, 5], 1), FrameTrack([(0, 0, 0, 1)] * 2, [0, 5], 2, True))
    files = {"bon": bon([("a", -1, matrix())], [("h", 0, matrix())], [STILL]), "ski": ski(101),
             "smd": smd(9, ["a"], [("a", "b", "c", "d")]), "stck": stck(2, {1: thinned}),
             "ecm": ecm(events=[event(71, kind) for kind in range(100, 110)]).rstrip(),
             "rig.json": b'{"joints": [{"name": "a", "position": [0, 1.5, 0]}]}',
             "scene.json": b'{"actors": [{"name": "a"}]}',
             "bank.json": b'{"events": [{"name": "a", "path": "b"}]}'}
    cuts = [(f"{size}.{kind}".encode(), data[:size])
            for kind, data in files.items() for size in range(len(data))]
    put({"cuts.pck": archive(cuts)})
    report = json.loads(cantrip("check", "cuts.pck", "--no-refs", "--json", status=1).stdout)
    assert report["errors"] == report["files"] == len(cuts)


@pytest.mark.parametrize("text, outcome", [
    (b'\xef\xbb\xbfa,7;{ "12,ab,gfx/sgc/a.sgc,more" "0,0,x" }\r/* open', None),
    (b'a 7\r{\r"12,0,gfx/sgc/a.sgc" }', None),
    (b'# ids\na 7 { # b\n"12,0,gfx/sgc/a.sgc" # c\n}', None),
    ('a 7 { "12,0,gfx/sgc/a.sgc" }'.encode("utf-16"), None),
    (b'a 7 {\r"1,0,x\n', ':2: this " is never closed'),
    (b'a\n7 { }', ":1: expected a label"), (b'a -7 { }', "expected a label"),
    (b'a 2147483648 { }', "expected a label"), (b'a "" { }', "expected a label"),
    (b'a 7 { "x,0" }', 'expected "section,suffix,path"'),
    (b'a 7 { " " 5 }', 'expected "section,suffix,path"'), (b'a " " 7', "expected a label"),
    (b'a', "expected a label"), (b'a 7 b', "ends before the { and } of skill 7"),
    (b'a\0 7', "is not GBK or UTF-8 text"),
    (b'a 7 { "12,0,gfx/sgc/none.sgc" }', "skill 7: gfx/sgc/none.sgc: no such file"),
], ids=range(16))
def test_the_table_of_sections_is_a_stream_of_tokens(cantrip, put, text, outcome):
    put({"configs/multi_section_skill.txt": text, "gfx/sgc/a.skill.json": {"flight_ms": 44}})
    result = cantrip("show", "7:12", "--assets", ".", status=bool(outcome))
    assert outcome in result.stderr if outcome else "flight_ms: 44" in result.stdout


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_a_games_list_of_skills_hides_the_starters(cantrip, put, encoding):
    text = ("// id, file\r\n3   \r\n1   斩 击.att  # a slash\r\n\r\n2\tNULL\r\n4   火.gfx\r\n"
            "5   斩 击.att\r\n001   other.att")
    put({"g/configs/SkillSgc.txt": text.encode(encoding),
         "g/configs/skills.json": {"skills": {"5": "five.sgc"}},
         "g/gfx/sgc/five.skill.json": {"flight_ms": 55},
         "g/gfx/SkillAttack/斩 击.att": angelica_text.att(23, 0)})
    assert "斩 击.att" in cantrip("trace", "--assets", "g", 1).stdout.splitlines()[0]
    assert "flight_ms: 55" in cantrip("show", "--assets", "g", 5).stdout
    for skill, cause in [(2, ":5: skill 2 names no file"), (3, ":2: skill 3 names no file"),
                         (4, ':6: skill 4 names the effect "火.gfx"')]:
        assert cause in cantrip("trace", "--assets", "g", skill, status=1).stderr


@pytest.mark.parametrize("line", ["slash.att", "-1 a.att", "1:2 a.att", "1.5 a", "9999999999 a"])
def test_a_line_of_that_list_needs_an_id(cantrip, put, line):
    put({"skillsgc.txt": f"1 null\n{line}\n"})
    said = cantrip("check", "skillsgc.txt", status=1).stdout
    assert "skillsgc.txt:2: error: expected a skill's id" in said


def test_the_shipped_list_of_skills_is_read_whole(cantrip, corpus):
    said = cantrip("check", corpus / "npcs/configs/skillsgc.txt", status=None).stdout
    assert len(re.findall(r":\d+: warning: skill \d+ names the effect", said)) == 9
    assert " 0 errors" in said
    assert "gfx/skillattack/技能刀攻击.att" in said


@pytest.mark.parametrize("name, text", [
    ("skills.json", '{"skills": {\n"12": "",\n"12:1": "",\n"012": ""}}'),
    ("skills.json", '{"skills": {\n"12": "",\n"1:2": "",\n"12:0": ""}}'),
    ("skillsgc.txt", "\n12 null\n13\n012\n"),
    ("multi_section_skill.txt", 'a 12 {\n"1,0"\n} a 012 { "2,0"\n"1,b" }')], ids=range(4))
def test_an_id_that_comes_twice_in_a_table_is_reported(cantrip, put, name, text):
    put({name: text})
    said = cantrip("check", "--strict", name, status=1).stdout
    assert f"{name}:4: warning: skill 12" in said and "is already given on line 2" in said
    assert "1 warning" in said


@pytest.mark.parametrize("table, cause", [
    ({"skills": []}, "must be an object"), ({"skills": {"1x": ""}}, "is no id"),
    ({"skills": {"1:256": ""}}, "is no id"), ({"skills": {"99999999999": ""}}, "is no id"),
    ({"kind": "skill", "skills": {}}, 'where "skill_table" is wanted'), ([], "must be an object"),
    ({"format": 1, "skils": {}}, 'the nearest is "skills"')])
def test_a_faulty_table_of_skills_is_refused(cantrip, put, table, cause):
    put({"skills.json": table})
    assert cause in cantrip("check", "skills.json", status=1).stdout
