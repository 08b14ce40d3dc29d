"""The rule that every command follows when it writes a file."""

import json
import os
import re
import signal
import subprocess
import time

import pytest
from archives import archive, tree
from conftest import PROGRAM, ROOT
from playing import POINTS, SMALL

COMMENTED = '// Mine.\n{"elements": [{"type": "sprite"}]}'
QUICK = [*POINTS, *SMALL, "--time", 50]


@pytest.fixture
def game(put, tmp_path):
    """A skill that reaches a nested effect, a texture, a sound and an archive of two parts."""
    whole = archive([(b"gfx\\packed.effect.json", COMMENTED.encode())])
    put({"game/gfx/sgc/a.skill.json": {"fly": "outer.effect.json", "hit": "packed.effect.json"},
         "game/gfx/outer.effect.json": {"elements": [{"type": "container", "effect": "Inner.gfx"}]},
         "game/gfx/inner.effect.json": {"elements": [{"type": "sprite", "texture": "T.PNG"},
                                                     {"type": "sound", "path": "s.wav"}]},
         "game/gfx/textures/t.png": (ROOT / "assets/gfx/textures/starter/glow.png").read_bytes(),
         "game/sfx/s.wav": b"sound",
         "game/configs/skills.json": {"skills": {"7": "a.skill.json"}},
         "game/gfx.pck": whole[:99], "game/gfx.pkx": whole[99:]})
    (tmp_path / "link.txt").symlink_to("game/gfx/inner.effect.json")
    (tmp_path / "textures").symlink_to("game/gfx/textures")
    os.link(tmp_path / "game/gfx/outer.effect.json", tmp_path / "hard.txt")


@pytest.mark.parametrize("option, path", [
    ("--log", "game/gfx/sgc/a.skill.json"), ("--log", "game/sfx/../gfx/inner.effect.json"),
    ("--log", "link.txt"), ("--log", "hard.txt"), ("--log", "game/gfx.pck"),
    ("--log", "game/gfx.pkx"), ("--log", "game/configs/skills.json"),
    ("--out", "textures/t.png"), ("--out", "game/gfx/textures/T.png"), ("--out", "game/sfx/s.wav")])
def test_play_refuses_to_write_over_an_input(cantrip, game, tmp_path, option, path):
    before = tree(tmp_path)
    said = cantrip("play", "--assets", "game", 7, *QUICK, option, path, status=1).stderr
    assert f"{path}: is " in said and "another name" in said and tree(tmp_path) == before


def test_a_log_replaces_an_earlier_log_but_no_games_file(cantrip, put, tmp_path):
    put({"other.effect.json": COMMENTED, "log.json": "earlier"})
    cantrip("play", "fireball", *QUICK, "--log", "other.effect.json", status=1)
    cantrip("play", "fireball", *POINTS, "--log", "log.json")
    assert (tmp_path / "other.effect.json").read_text() == COMMENTED
    assert '"event":"hit"' in (tmp_path / "log.json").read_text()


def test_a_replay_is_not_written_over_its_recording(cantrip, tmp_path):
    cantrip("play", "fireball", *QUICK, "--record", "a.ctrec")
    before = tree(tmp_path)
    assert "is an input" in cantrip("play", "a.ctrec", "--log", "a.ctrec", status=1).stderr
    assert tree(tmp_path) == before


@pytest.mark.parametrize("options", [["--out", "a.wav", "--log", "./a.wav"],
                                     ["--out", "a.flipbook.png", "--log", "a.flipbook.json"]])
def test_two_outputs_cannot_be_one_file(cantrip, tmp_path, options):
    assert "one file" in cantrip("play", "fireball", *QUICK, *options, status=1).stderr
    assert not tree(tmp_path)


def test_a_log_to_redirected_output_is_appended(tmp_path):
    (tmp_path / "all").write_text("earlier\n")
    with open(tmp_path / "all", "a") as stream:
        subprocess.run([PROGRAM, "play", "fireball", *POINTS, "--log", "/dev/stdout"],
                       stdout=stream, check=True)
    assert (tmp_path / "all").read_text().startswith('earlier\n{"t":')


@pytest.mark.parametrize("arguments", [
    ["convert", "g/gfx/a.effect.json", "g/gfx/a.effect.json"],
    ["convert", "--assets", "g", "A", "g/gfx/../gfx/a.effect.json", "--threads", 4],
    ["convert", "g", "g", "--to", "json", "--threads", 4],
    ["extract", "g/gfx/a.effect.json", "--out", "g", "--to", "json"]])
def test_force_backs_up_an_input_that_changes(cantrip, put, tmp_path, arguments):
    put({"g/gfx/a.effect.json": COMMENTED, "g/gfx/a.effect.json.bak": "older"})
    before = tree(tmp_path)
    cantrip(*arguments, status=1)
    assert tree(tmp_path) == before
    assert "a.effect.json.bak2" in cantrip(*arguments, "--force").stderr
    assert cantrip(*arguments, "--force").stderr == ""
    files = tree(tmp_path / "g/gfx")
    assert json.loads(files.pop("a.effect.json"))["elements"][0]["type"] == "sprite"
    assert files == {"a.effect.json.bak": b"older", "a.effect.json.bak2": COMMENTED.encode()}


def test_an_archive_that_holds_its_own_name_is_backed_up(cantrip, put, tmp_path):
    whole = archive([(b"a.pck", b"inner")])
    put({"a.pck": whole})
    cantrip("pck", "extract", "a.pck", "--out", ".", "--force")
    assert tree(tmp_path) == {"a.pck": b"inner", "a.pck.bak": whole}


def test_an_output_is_written_through_a_link_that_leads_nowhere_yet(cantrip, put, tmp_path):
    put({"a.effect.json": COMMENTED})
    (tmp_path / "link.gfx").symlink_to("real.gfx")
    cantrip("convert", "a.effect.json", "link.gfx")
    assert (tmp_path / "link.gfx").is_symlink() and (tmp_path / "real.gfx").is_file()


WRITERS = [["convert", "game", "out"], ["extract", "--assets", "game", "a", "--out", "out"],
           ["pck", "extract", "game/gfx.pck", "--out", "out"],
           ["pck", "pack", "game/sfx", "--out", "out/a.pck", "--part-size", 200],
           ["pck", "update", "game/sfx", "--out", "game/gfx.pck"],
           ["play", "fireball", *QUICK, "--log", "a.log", "--out", "a.wav", "--record", "a.ctrec"]]


@pytest.mark.parametrize("arguments", [*WRITERS, ["hooks", "--reports", "out"],
                                       ["pck", "extract", "many.pck", "--out", "out"]])
def test_every_file_is_synced_before_it_is_renamed(traced, game, put, arguments):
    put({"many.pck": archive([(b"%d" % i, b"x") for i in range(150)])})
    status, calls = traced("fsync|rename", *arguments)
    assert status == 0
    renames = [i for i, call in enumerate(calls) if call.startswith("rename")]
    assert renames
    for i in renames:
        name = re.search(r'\.cantrip-[^"]+', calls[i])[0]
        assert any(call.startswith("fsync") and name in call for call in calls[:i])


@pytest.mark.parametrize("inject", ["error=EIO", "signal=INT"])
@pytest.mark.parametrize("arguments", WRITERS)
def test_a_failed_sync_or_an_interrupt_leaves_no_trace(traced, game, tmp_path, arguments, inject):
    before = tree(tmp_path)
    status, _ = traced("fsync", *arguments, inject=inject)
    assert status == (1 if "error" in inject else -signal.SIGINT) and tree(tmp_path) == before


def test_what_a_kill_leaves_is_never_used_and_is_cleared_away(cantrip, traced, put, tmp_path):
    put({"a.effect.json": COMMENTED, "work/b.effect.json": COMMENTED})
    traced("rename", "convert", "a.effect.json", "work/a.gfx", inject="signal=KILL")
    assert len(tree(tmp_path / "work")) == 2
    assert cantrip("check", "work").stdout.startswith("1 file,")
    assert cantrip("convert", "work", "out").stdout == "converted 1 of 1 files\n"
    assert cantrip("pck", "pack", "work", "--out", "a.pck").stdout == "packed 1 file\n"
    cantrip("convert", "a.effect.json", "work/a.gfx")
    assert sorted(tree(tmp_path / "work")) == ["a.gfx", "b.effect.json"]


def test_the_temporary_file_of_a_running_command_is_left_alone(cantrip, put, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [PROGRAM, "play", "fireball", *POINTS, "--out", "a.wav", "--log", "pipe"]
    with subprocess.Popen(command, cwd=tmp_path) as running:  # it waits for the pipe's reader
        while not list(tmp_path.glob(".*.wav")) and running.poll() is None:
            time.sleep(0.01)
        cantrip("convert", "fireball", "a.sgc")
        assert (tmp_path / "pipe").read_text()
        assert running.wait(60) == 0
    assert (tmp_path / "a.wav").read_bytes().startswith(b"RIFF")


@pytest.mark.skipif(not (PROGRAM.parent / "addons").is_dir(), reason="built without CANTRIP_HOOKS")
@pytest.mark.parametrize("name", ["addon.json", "mod.so"])
def test_a_log_replaces_no_file_of_an_addon(cantrip, put, tmp_path, name):
    put({"addons/mod/addon.json": {"id": "mod", "version": "1.0"}, "addons/mod/mod.so": b"code"})
    before = tree(tmp_path)
    said = cantrip("play", "fireball", "--addons", "addons", "--log", f"addons/mod/{name}",
                   status=1).stderr
    assert "is an input" in said and tree(tmp_path) == before
