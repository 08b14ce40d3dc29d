"""`cantrip play` with wrong usage, bad input and writes that fail."""

import os
import resource
import signal
import subprocess
import time

import pytest
from conftest import PROGRAM
from playing import POINTS, SMALL

QUICK = ["play", "fireball", *POINTS, *SMALL, "--time", 1000]


@pytest.mark.parametrize("options, cause", [
    (["--out", "a.jpg"], ".png"),
    (["--fps", "0"], "--fps"),
    (["--time", "-1"], "--time"),
    (["--to", "1,2"], "X,Y,Z"),
    (["--to", "nan,0,0"], "--to"),
    (["--from", "1e30,0,0"], "100,000"),
    (["--size", "99999x9"], "--size"),
    (["--threads", "0"], "--threads"),
    (["--simd", "mmx"], "avx2"),
    (["--at", "5"], "--out"),
    (["--at", "500", "--time", "100", "--out", "a.png"], "--time"),
    (["--out", "a.png", "--log", "a.png"], "both"),
    (["another"], "another"),
])
def test_wrong_usage_exits_with_2_and_names_the_cause(cantrip, options, cause):
    result = cantrip("play", "fireball", "--stats", *options, status=2)
    assert cause in result.stderr and result.stdout == ""


@pytest.mark.parametrize("arguments, cause", [
    (["no_such_skill"], "no_such_skill"),
    (["999999"], "999999"),
    (["gfx/textures/starter/glow.png"], "cannot be played"),
    (["fireball", "--caster", "nobody.bon"], "nobody.bon"),
    (["fireball", "--target", "gfx/sgc/fireball.skill.json"], "fireball.skill.json"),
    (["fireball", "--action", "cats"], '"cast"'),
    (["fireball", "--caster", "point", "--action", "cast"], "no rig"),
    (["fireball", "--bank", "fireball"], "bank"),
])
def test_missing_input_exits_with_1_and_names_it(cantrip, arguments, cause):
    result = cantrip("play", *arguments, "--stats", status=1)
    assert cause in result.stderr and result.stdout == ""


@pytest.mark.parametrize("name, content, place", [
    ("a.gfx", b"", "a.gfx"),
    ("a.sgc", bytes(range(256)), "a.sgc"),
    ("a.sgc", b"MOXTVersion: 5\nPath: \n", "a.sgc:"),
    ("a.effect.json", b'{"elements": [\n{"type": "sprite", "half_width": NaN}]}',
     "a.effect.json:2: "),
])
def test_a_bad_file_leaves_the_earlier_output(cantrip, tmp_path, name, content, place):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "a.png").write_text("earlier")
    assert place in cantrip("play", name, "--out", "a.png", status=1).stderr
    assert (tmp_path / "a.png").read_text() == "earlier"


def test_with_no_display_and_no_output_it_says_what_to_do(cantrip):
    lines = cantrip("play", "fireball", *POINTS, status=1).stderr.splitlines()
    assert len(lines) == 1 and "--out" in lines[0]


@pytest.fixture
def earlier(tmp_path):
    """Makes earlier outputs, and afterwards checks that they alone are there, unchanged."""
    made = []

    def make(*names):
        made.extend(names)
        for name in names:
            (tmp_path / name).write_text("earlier")
        return [f"--out={name}" for name in names]

    yield make
    assert {f.name: f.read_bytes() for f in tmp_path.iterdir()} == dict.fromkeys(made, b"earlier")


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.mp4", "a.wav"])
def test_a_write_that_fails_midway_leaves_the_earlier_output(cantrip, earlier, name):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    result = cantrip(*QUICK, *earlier(name), preexec_fn=limit_file_size, status=1)
    assert f"cannot write {name}" in result.stderr


def test_one_failed_output_leaves_all_the_others(cantrip, earlier):
    outputs = earlier("a.wav")
    assert "nowhere/b.wav" in cantrip(*QUICK, *outputs, "--out", "nowhere/b.wav", status=1).stderr
    assert "/dev/full" in cantrip(*QUICK, *outputs, "--log", "/dev/full", status=1).stderr


def test_without_ffmpeg_it_says_so(cantrip, earlier):
    result = cantrip(*QUICK, *earlier("a.gif", "a.mp4"), env={"PATH": "none"}, status=1)
    assert "install ffmpeg" in result.stderr


def test_an_interrupt_leaves_no_half_written_file(earlier, tmp_path):
    command = [PROGRAM, *map(str, QUICK), "--time", "600000", *earlier("a.mp4")]
    with subprocess.Popen(command, cwd=tmp_path) as running:
        while len(os.listdir(tmp_path)) < 3 and running.poll() is None:
            time.sleep(0.01)
        running.terminate()
        assert running.wait(60) == -signal.SIGTERM
