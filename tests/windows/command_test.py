"""The Windows command under Wine, with a display of its own; scripts/checks/windows.sh runs this.
What it draws is left in build-windows/pictures."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playing import GREEN_BALL, POINTS, green_in, read_image, read_sound
from screen import PATIENCE_S, Window

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ["wine", ROOT / "build-windows/cantrip.exe"]
PICTURES = ROOT / "build-windows/pictures"
SOUNDS = ["wav", "ogg", "flac", "mp3"]


def run(program, folder, *arguments, status=0):
    result = subprocess.run([*program, *map(str, arguments)], cwd=folder, capture_output=True,
                            encoding="utf-8", timeout=300)
    assert result.returncode == status, result.stderr
    return result


@pytest.fixture
def game(tmp_path):
    """A green shot whose every file has a Chinese name."""
    PICTURES.mkdir(exist_ok=True)
    folder = tmp_path / "我的 游戏"
    for part in ("gfx/sgc", "gfx/textures", "sfx"):
        (folder / part).mkdir(parents=True)
    Image.new("RGB", (4, 4), "lime").save(folder / "gfx/textures/绿.png")
    ball = {**GREEN_BALL, "color": "#ffffff", "texture": "绿.png"}
    (folder / "gfx/球.effect.json").write_text(json.dumps({"elements": [ball]}))
    (folder / "gfx/sgc/火球.skill.json").write_text(json.dumps(
        {"kind": "skill", "fly": {"effect": "球.effect.json"},
         "motion": {"type": "linear", "speed": 10}}))
    return folder


def test_a_starter_skill_looks_and_sounds_as_it_does_here(game):
    stats = []
    for program, name in (PROGRAM, "火"), ([ROOT / "build/cantrip"], "here"):
        played = run(program, game, "play", "fireball", "--size", "240x136", "--time", 1800,
                     "--stats",
                     "--out", f"{name}.png", "--out", f"{name}.wav")
        stats.append(json.loads(played.stdout))
        assert played.stderr == ""
    shutil.copy(game / "火.png", PICTURES / "fireball.png")
    assert stats[0]["hash"] == stats[1]["hash"]
    assert abs(read_image(game / "火.png") - read_image(game / "here.png")).mean() < 0.5
    levels = [read_sound(game / f"{name}.wav") for name in ("火", "here")]
    assert levels[0].max() > 0.05 and np.corrcoef(*levels)[0, 1] > 0.95


def test_each_kind_of_sound_plays(game):
    elements = []
    for number, kind in enumerate(SOUNDS):
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i",
                        "aevalsrc=0.5*sin(2000*t):d=0.2",
                        game / f"sfx/声.{kind}"], check=True)
        elements.append({"type": "sound", "path": f"声.{kind}", "flat": True,
                         "start_ms": 400 * number,
                         "duration_ms": 300})
    (game / "gfx/声.effect.json").write_text(json.dumps({"elements": elements}))
    assert run(PROGRAM, game, "play", "gfx/声.effect.json", "--time", 1600, "--out",
               "声.wav").stderr == ""
    levels = read_sound(game / "声.wav")[:1600].reshape(len(SOUNDS), -1)
    assert (levels[:, 100:180].max(1) > 0.2).all() and (levels[:, 320:380] < 0.01).all()


def test_the_gallery_shows_a_game(game):
    run(PROGRAM, game.parent, "gallery", game.name, "--out", "网页")
    assert "火球" in (game.parent / "网页/index.html").read_text()
    sheets = [path for path in (game.parent / "网页").rglob("*") if path.suffix in (".png", ".jpg")]
    assert any(green_in(read_image(path)).sum() > 100 for path in sheets)


def test_frames_are_piped_to_the_ffmpeg_on_the_path(game, tmp_path, monkeypatch):
    arguments = ["play", "gfx/sgc/火球.skill.json", *POINTS, "--size", "32x16", "--time", 100,
                 "--out", "动 画.gif"]
    assert "install ffmpeg" in run(PROGRAM, game, *arguments, status=1).stderr
    source = Path(__file__).with_name("ffmpeg_windows.c")
    subprocess.run(["x86_64-w64-mingw32-gcc-posix", "-municode", source, "-o", "ffmpeg.exe"],
                   cwd=tmp_path, check=True)
    monkeypatch.setenv("WINEPATH", f"{os.environ['WINEPATH']};{tmp_path}")
    run(PROGRAM, game, *arguments)
    size = (game / "动 画.gif").stat().st_size
    assert size > 0 and size % (32 * 16 * 4) == 0


def dropped(path):
    """As Explorer starts it: from elsewhere, with the whole path."""
    command = [*PROGRAM, "Z:" + str(path).replace("/", "\\")]
    return Window(os.environ["DISPLAY"], command, ROOT, driver="windows")


def test_a_dropped_folder_opens_in_the_viewer_and_is_searched(game):
    with dropped(game) as viewer:
        viewer.until(lambda: viewer.title().startswith("Cantrip: "))
        viewer.focus()
        viewer.do("key ctrl+f", ["type", "fireball"], "key Return")
        viewer.until(lambda: viewer.title() == "Cantrip: fireball")
        viewer.do("key q")
        assert viewer.process.wait(PATIENCE_S) == 0


def test_a_dropped_file_plays_and_its_edit_is_saved(game):
    skill = game / "gfx/sgc/火球.skill.json"
    with dropped(skill) as viewer:
        viewer.until(lambda: viewer.title() == "Cantrip: 火球")
        viewer.focus()
        viewer.until(lambda: green_in(viewer.screen()[60:450, 260:640]).sum() > 50)
        viewer.do("key space", "key ctrl+e", ["type", "motion.speed"], "key Return ctrl+a",
                  ["type", 25],
                  "key Return")
        viewer.until(lambda: "*" in viewer.title())
        Image.fromarray(viewer.screen().astype("u1")).save(PICTURES / "viewer.png")
        viewer.do("key ctrl+s")
        viewer.until(lambda: "*" not in viewer.title())
        viewer.do("key q")
        assert viewer.process.wait(PATIENCE_S) == 0
    assert json.loads(skill.read_text())["motion"]["speed"] == 25
