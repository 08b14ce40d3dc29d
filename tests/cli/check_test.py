"""`cantrip check` and `cantrip trace`, on a small game with one fault of each kind."""

import json
import os
import wave

import pytest
from PIL import Image

FLY = """{"elements": [
{"type": "sprite", "name": "glow", "texture": "Glow.PNG"},
{"type": "sprite", "name": "lost", "texture": "fire\\\\absent.dds"},
{"type": "sprite", "name": "torn", "texture": "torn.png"},
{"type": "sound", "name": "hum", "paths": ["hum.wav", "noise.wav"], "event": "spells/hum"},
{"type": "container", "name": "tail", "effect": "tail.gfx"},
{"type": "container", "name": "gone", "effect": "gone.gfx"},
{"type": "sprite", "name": "lost again", "texture": "fire/absent.dds"}
]}"""


@pytest.fixture
def game(tmp_path):
    files = {
        "gfx/sgc/bolt.skill.json": '{"fly": {"effect": "fly.gfx"}, "hit": {"effect": "tail.gfx"}}',
        "gfx/fly.effect.json": FLY,
        "gfx/tail.effect.json": '{"elements": [{"type": "sprite", "texture": "glow.png"}]}',
        "gfx/textures/torn.png": "not a picture",
        "sfx/noise.wav": "not a sound",
        "readme.txt": "not ours to read",
    }
    for path, text in files.items():
        (tmp_path / "game" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "game" / path).write_text(text)
    Image.new("RGB", (2, 2)).save(tmp_path / "game/gfx/textures/glow.png")
    with wave.open(str(tmp_path / "game/sfx/hum.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    return tmp_path / "game"


def check(cantrip, *arguments, status=0):
    report = json.loads(cantrip("check", "--json", *arguments, status=status).stdout)
    levels = [problem["level"] for problem in report["problems"]]
    assert report["errors"] == levels.count("error")
    assert report["warnings"] == levels.count("warning")
    return report


def places(report, level):
    return sorted((p["file"], p["line"]) for p in report["problems"] if p["level"] == level)


def test_missing_and_broken_references_are_warnings_at_their_lines(cantrip, game):
    report = check(cantrip, "game/gfx/sgc/bolt.skill.json")
    assert report["files"] == 1
    assert places(report, "warning") == [("game/gfx/fly.effect.json", n) for n in (3, 4, 5, 7)]
    cantrip("check", "--strict", "game/gfx/sgc/bolt.skill.json", status=1)


def test_a_folder_has_each_file_read_and_each_fault_told_once(cantrip, game):
    report = check(cantrip, "game", "game/gfx", status=1)
    assert (report["files"], report["warnings"]) == (7, 4)
    assert places(report, "error") == [("game/gfx/textures/torn.png", 0), ("game/sfx/noise.wav", 0)]


def test_no_refs_checks_each_file_alone(cantrip, game):
    assert check(cantrip, "--no-refs", "game/gfx/fly.effect.json", "game/gfx/sgc")["problems"] == []


def test_a_path_may_be_a_folder_within_the_mounts(cantrip, game):
    os.rename(game / "gfx/sgc", game / "gfx/sgc2")
    assert check(cantrip, "--assets", "game", "GFX\\sgc2")["files"] == 1


def test_one_bad_file_stops_nothing(cantrip, tmp_path):
    (tmp_path / "a.gfx").write_bytes(b"")
    (tmp_path / "b.effect.json").write_text('{"elements": [\n{"type": "sprit"}]}')
    (tmp_path / "c.sgc").write_bytes(bytes(range(256)))
    (tmp_path / "d.skill.json").write_text("{}")
    os.mkfifo(tmp_path / "pipe.gfx")
    (tmp_path / "loop").symlink_to(".")
    lines = cantrip("check", ".", "absent.gfx", status=1).stdout.splitlines()
    assert lines[1].startswith("./b.effect.json:2: error: ")
    assert lines[-1] == "5 files, 4 errors, 0 warnings"


def test_names_stay_text_whatever_their_bytes(cantrip, tmp_path):
    (tmp_path / os.fsdecode("火球.gfx".encode("gbk"))).write_bytes(b"")
    (tmp_path / 'q"\n\x1b[2J.gfx').write_bytes(b"")
    (tmp_path / os.fsdecode(b"\xff.skill.json")).write_text("{}")
    report = check(cantrip, ".", status=1)
    assert report["files"] == 3
    assert {problem["file"] for problem in report["problems"]} == {"./火球.gfx", './q"\n\x1b[2J.gfx'}
    assert "\x1b" not in cantrip("check", ".", status=1).stdout


def test_a_folder_of_many_files_warns_once_of_what_they_share(cantrip, game):
    for index in range(200):
        (game / f"gfx/sgc/s{index}.skill.json").write_text('{"hit": {"effect": "fly.gfx"}}')
    report = check(cantrip, "game/gfx/sgc")
    assert (report["files"], report["warnings"]) == (201, 4)


def test_the_corpus_has_no_error(cantrip, corpus):
    documents = [path for path in (corpus / "game").rglob("*")
                 if path.suffix in (".gfx", ".sgc", ".bon", ".ecm", ".smd", ".ski")]
    assert check(cantrip, corpus / "game")["files"] >= len(documents) > 10


def outline(node, key):
    mark = "?" if node["missing"] else "!" if "fault" in node else ""
    return [node["path"] + mark, *[outline(child, key) for child in node[key]]]


def test_trace_goes_from_a_skill_to_all_that_it_needs(cantrip, game):
    tree = json.loads(cantrip("trace", "--assets", "game", "bolt", "--json").stdout)
    assert outline(tree, "references") == [
        "gfx/sgc/bolt.skill.json",
        ["gfx/fly.effect.json", ["gfx/textures/glow.png"], ["gfx/textures/fire/absent.dds?"],
         ["gfx/textures/torn.png!"], ["sfx/hum.wav"], ["sfx/noise.wav!"], ["spells/hum"],
         ["gfx/tail.effect.json", ["gfx/textures/glow.png"]], ["gfx/gone.gfx?"]],
        ["gfx/tail.effect.json"]]
    assert tree["references"][1]["repeated"]
    text = cantrip("trace", "game/gfx/sgc/bolt.skill.json").stdout
    assert "    effect gfx/gone.gfx  (gone, line 7)  MISSING\n" in text


@pytest.mark.parametrize("what", ["game/sfx/hum.wav", "hum.wav", "spells/hum", "FIRE\\absent.dds"])
def test_users_go_back_from_a_file_an_event_or_a_missing_file(cantrip, game, what):
    tree = json.loads(cantrip("trace", "--users", what, "--assets", "game", "--json").stdout)
    assert outline(tree, "users")[1:] == [["gfx/fly.effect.json", ["gfx/sgc/bolt.skill.json"]]]


def test_users_of_a_file_on_disk_need_no_mount(cantrip, game):
    assert "bolt.skill.json" in cantrip("trace", "--users", "game/sfx/hum.wav").stdout


def test_tracing_what_does_not_exist_is_bad_input(cantrip, game):
    cantrip("trace", "nothing", status=1)
    cantrip("trace", "nothing", "--users", "--assets", "game", status=1)


def test_a_circle_is_traced_once_each_way(cantrip, tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.effect.json").write_text(
            json.dumps({"elements": [{"type": "container", "effect": f"{other}.gfx"}]}))
    assert "inside itself" in cantrip("trace", "a.effect.json").stdout.splitlines()[2]
    assert len(cantrip("trace", "--users", "a.effect.json").stdout.splitlines()) == 3
