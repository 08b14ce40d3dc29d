"""Comments and encodings in Angelica's text files."""

import base64
import json
import random
import re
import shutil
import struct
from pathlib import Path

import angelica_text
import pytest
from model_files import ecm, event
from pck_test import archive

MISREAD = Path(__file__).parent.parent / "stored/misread_by_0_1"
COMMENTS = [b" # note", b"\t#note", b"   #2nd try", b" // note", b" //note", b"  #"]
SKILL = ("MOXTVersion: 1\r\nPath: %s\r\nPath: \r\nMoveMode: 0\r\nTargetMode: 0\r\nAttMode: 0\r\n"
         "Count: 1\r\nInterv: 0\r\nIsArea: 0\r\nShape: 0\r\nRange: 0.000000, 0.000000, 0.000000\r\n"
         "FlyTime: 10\r\nRelScl: 0\r\nTarScl: 1.800000\r\nPath: \r\nAttMode: 0\r\nCount: 1\r\n"
         "Interv: 0\r\nTraceTarget: 0\r\nValType: 1\r\nInt: 0\r\n").encode()


def commented(text, seed):
    pick = random.Random(seed)
    return b"".join(line + pick.choice(COMMENTS) + b"\r\n" for line in text.split(b"\r\n")[:-1])


def test_a_comment_after_every_line_changes_no_effect_or_skill(cantrip, put, tmp_path):
    files = {f"{v}.gfx": angelica_text.gfx(v, seed=v) for v in range(3, 124, 8)}
    files |= {f"s{v}.sgc": angelica_text.sgc(v, v, v) for v in range(6)}
    files |= {f"a{v}.att": angelica_text.att(v, v % 14, v) for v in range(24)}
    put({f"in/{name}": commented(text, name) for name, text in files.items()})
    cantrip("convert", "in", "out", "--to", "angelica")
    for name, text in files.items():
        assert (tmp_path / "out" / name).read_bytes() == text, name


@pytest.mark.parametrize("version", [6, 25, 41, 71])
def test_a_comment_after_every_line_changes_no_model(show, version):
    kinds = range(100, 110) if version == 71 else [100, 101]
    text = ecm(version, [event(version, kind, "a.gfx") for kind in kinds], children=[("a", "b")])
    noted = commented(text, version).replace(b"\nBip01 Spine", b"\n// the back\r\nBip01 Spine")
    assert show({"m.ecm": noted}) == show({"m.ecm": text})


@pytest.mark.parametrize("written, read", [
    ("a b.gfx # c", "a b.gfx"), ("a #b", "a"), ("# none", ""), ("  #none", ""), ("//none", ""),
    ("#", "#"), ("#1.gfx", "#1.gfx"), ("Bone #2", "Bone #2"),
    ("Bone #2 # c", "Bone #2"), ("a#b//c", "a#b//c")])
def test_a_comment_begins_after_a_blank_unless_the_editor_writes_such_names(show, written, read):
    assert show({"a.sgc": SKILL % written.encode()})["fly"]["effect"] == read


def test_a_name_that_would_be_read_as_a_comment_is_not_written(cantrip, put):
    put({"a.skill.json": {"fly": {"from": "hand # right"}}})
    assert "would begin a comment" in cantrip("convert", "a.skill.json", "a.sgc", status=1).stderr


def test_base64_that_begins_with_two_slashes_is_no_comment(cantrip, put, tmp_path):
    texts = (angelica_text.gfx(123, seed, types=(210,)) for seed in range(99))
    text = next(text for text in texts if b"GridAnimationLines: 1\r\n" in text)
    line = re.search(rb"GridAnimationLines: 1\r\n(\S+)", text)[1]
    slashed = base64.b64encode(struct.pack("<i", 0xFFFF) + base64.b64decode(line)[4:])
    assert slashed.startswith(b"//")
    put({"a.gfx": text.replace(line, b"// the key\r\n" + slashed, 1)})
    cantrip("convert", "a.gfx", "b.gfx")
    assert (tmp_path / "b.gfx").read_bytes() == text.replace(line, slashed, 1)


@pytest.mark.parametrize("name", ["éclair", "Éclair", "ñu", "лёд", "β", "火", "🔥"])
def test_a_file_that_can_be_utf8_is_utf8(show, name):
    assert show({"a.sgc": SKILL % name.encode()})["fly"]["effect"] == name


@pytest.mark.parametrize("meant", ["小", "小木", "éclair"])
@pytest.mark.parametrize("place", ["utf-8", "gbk", "archive"])
def test_bytes_valid_in_both_encodings_find_their_file(cantrip, put, tmp_path, meant, place):
    both = (meant + ".gfx").encode("utf-8" if meant == "éclair" else "gbk")
    effect = angelica_text.gfx(1, types=())
    put({"g/gfx/sgc/a.sgc": SKILL % both})
    if place == "archive":
        put({"g/gfx.pck": archive([(f"gfx\\{meant}.gfx".encode("gbk"), effect)])})
    else:
        with open(bytes(tmp_path) + f"/g/gfx/{meant}.gfx".encode(place), "wb") as file:
            file.write(effect)
    assert "0 errors, 0 warnings" in cantrip("check", "g/gfx/sgc/a.sgc", "--strict").stdout


def test_bytes_valid_in_both_encodings_come_back_as_they_were(cantrip, put, tmp_path):
    pick = random.Random(5)
    names = [bytes([pick.randrange(0xC2, 0xE0), pick.randrange(0x80, 0xC0)]) for _ in range(40)]
    names += ["小".encode("gbk"), "小木".encode("gbk"), "é".encode(), "é".encode("gbk")]
    put({f"in/{i}.sgc": SKILL % name for i, name in enumerate(names)})
    assert cantrip("convert", "in", "json").stderr == ""
    assert cantrip("convert", "json", "back").stderr == ""
    assert cantrip("convert", "in", "same", "--to", "angelica").stderr == ""
    for i, name in enumerate(names):
        for folder in ["back", "same"]:
            assert (tmp_path / folder / f"{i}.sgc").read_bytes() == SKILL % name


def test_bytes_valid_in_both_encodings_come_back_from_an_extract(cantrip, put, tmp_path):
    name = "小".encode("gbk")
    put({"g/gfx/sgc/a.sgc": SKILL % (name + b".gfx"), "g/gfx/小.effect.json": {"elements": [
        {"type": "container", "effect": "inner.gfx"}]}, "g/gfx/inner.gfx": angelica_text.gfx(
            1, types=())})
    cantrip("extract", "g/gfx/sgc/a.sgc", "--out", "out", "--to", "json")
    cantrip("convert", "out/gfx/sgc/a.skill.json", "a.sgc")
    assert (tmp_path / "a.sgc").read_bytes() == SKILL % (name + b".effect.json")
    assert "MISSING" not in cantrip("trace", "out/gfx/sgc/a.skill.json").stdout
    assert '"inner.effect.json"' in (tmp_path / "out/gfx/小.effect.json").read_text()


def test_gbk_that_could_pass_for_utf8_is_written_so_that_it_cannot(cantrip, put, tmp_path):
    put({"a.skill.json": {"fly": {"from": "小"}}})
    assert cantrip("convert", "a.skill.json", "a.sgc").stderr == ""
    assert "Hook: 小\r\n" in (tmp_path / "a.sgc").read_bytes().decode("gbk")
    assert json.loads(cantrip("show", "a.sgc", "--json").stdout)["fly"]["from"]["hook"] == "小"


@pytest.mark.parametrize("name", ["comment", "accent", "nested", "scene", "id", "null"])
def test_what_release_0_1_recorded_from_a_file_that_it_misread_still_plays(cantrip, tmp_path, name):
    shutil.copytree(MISREAD, tmp_path / "g")
    (tmp_path / "g/gfx/eclair.effect.json").rename(tmp_path / "g/gfx/éclair.effect.json")
    played = cantrip("play", "--assets", "g", f"g/{name}.ctrec", "--stats")
    assert json.loads(played.stdout)["frames"] == 6
