"""What `cantrip play` draws, and the faults that other previews have."""

import json
import os
import subprocess

import numpy as np
import pytest
from conftest import PROGRAM
from model_files import bon, ecm, gltf, ski, smd
from PIL import Image
from playing import (GREEN_BALL, POINTS, SMALL, Report, cells_of, first_cast, green_in, read_image,
                     write_effect, write_skill)
from screen import PATIENCE_S, Window


@pytest.fixture
def draw(cantrip, tmp_path):
    def run(*arguments):
        result = cantrip("play", *SMALL, *arguments, "--out", "a.png", "--log", "-", "--stats")
        return read_image(tmp_path / "a.png"), Report(result)

    return run


def moments(sheet, report):
    """Each cell of a sheet in which a shot moved, with the pixel where the log puts it."""
    moves = {move["t"]: move["pos"] for move in report.all("move")}
    return [(cell, report.pixel_of(moves[t], cell))
            for t, cell in zip(report.stats["sheet_ms"], cells_of(sheet)) if t in moves]


def test_frames_are_lit_where_the_log_says_the_shot_is(draw, tmp_path):
    seen = moments(*draw(write_skill(tmp_path), *POINTS))
    assert len(seen) >= 10
    for cell, pixel in seen:
        assert np.argwhere(green_in(cell)).mean(axis=0) + 0.5 == pytest.approx(pixel, abs=1.5)
    assert seen[0][1][1] < 40 and seen[-1][1][1] > 120


def test_the_first_real_cast_is_lit_where_it_flies(draw, corpus):
    seen = moments(*draw(*first_cast(corpus)))
    assert len(seen) >= 2
    for cell, (row, column) in seen:
        assert cell[int(row), int(column)].max() > 150


@pytest.mark.parametrize("size", [0.004, 300])
def test_tiny_and_large_effects_fill_the_frame(draw, tmp_path, size):
    ball = {**GREEN_BALL, "half_width": size, "half_height": size, "position": [-9 * size, 0, 0]}
    green = green_in(draw(write_effect(tmp_path, ball), "--at", 100)[0])
    assert green[45, 80] and 0.2 < green.mean() < 0.8


@pytest.mark.parametrize("position", [[90, 0, 80], [-90, 0, -80], [0, 5000, 0], [0, 0, -5000]])
def test_a_sprite_is_framed_wherever_it_lies(draw, tmp_path, position):
    green = green_in(draw(write_effect(tmp_path, {**GREEN_BALL, "half_width": 2, "half_height": 2,
                                                  "position": position}), "--at", 100)[0])
    assert green[45, 80] and 0.2 < green.mean() < 0.8


@pytest.mark.parametrize("elements", [
    [{**GREEN_BALL, "type": "point_emitter", "burst": 1000000}],
    [{"type": "model", "name": "a", "is_dummy": True, "path": "starter/rock.glb"},
     {"type": "box_emitter", "dummy": "a", "burst": 5000, "color": "#00ff00"}],
    [{"type": "ring", "sectors": 1000, "color": "#00ff00"}] * 300])
def test_a_frame_too_heavy_to_draw_is_thinned_with_one_warning(cantrip, tmp_path, elements):
    result = cantrip("play", write_effect(tmp_path, *elements), *SMALL, "--time", 40, "--out=a.png")
    assert result.stderr.count("too much to draw") == 1
    assert green_in(read_image(tmp_path / "a.png")).mean() > 0.01


def test_a_stray_spark_does_not_push_the_camera_away(draw, tmp_path):
    stray = {**GREEN_BALL, "position": [0, 500, 0], "duration_ms": 30}
    assert green_in(draw(write_effect(tmp_path, GREEN_BALL, stray), "--at", 500)[0]).mean() > 0.2


def test_a_2d_effect_is_framed_wherever_it_lies(draw, tmp_path):
    tile = {**GREEN_BALL, "type": "decal", "half_width": 40, "half_height": 40,
            "position": [-700, 2000, 0]}
    green = green_in(draw(write_effect(tmp_path, tile, screen_space=True), "--at", 100)[0])
    assert green[45, 80] and 0.2 < green.mean() < 0.8


def test_a_slow_effect_gets_a_sheet_of_the_time_that_it_shows(draw, tmp_path):
    late = {**GREEN_BALL, "start_ms": 7000, "duration_ms": 400}
    sheet, report = draw(write_effect(tmp_path, late))
    assert [green_in(cell).mean() > 0.2 for cell in cells_of(sheet)] == [True] * 12
    assert all(7000 <= t <= 7450 for t in report.stats["sheet_ms"])


@pytest.mark.parametrize("fields", [
    {"edge_end": [0, 1, 0]}, {"edge_end": [0, 0, 1]}, {"edge_end": [1, 0, 0], "host_samples": True},
    {"host_start": True, "host_end": True}])
def test_a_weapon_trail_is_swung_and_fed(draw, tmp_path, fields):
    trail = {"type": "trail", "edge_start": [0, 0, 0], "edge_end": [0, 0, 0], "life_ms": 600,
             "color": "#00ff00", **fields}
    assert green_in(draw(write_effect(tmp_path, trail), "--at", 1000)[0]).mean() > 0.005


def test_a_dark_effect_gets_a_pale_stage(draw, tmp_path):
    ink = {**GREEN_BALL, "color": "#000000", "blend": "normal"}
    image = draw(write_effect(tmp_path, ink), "--at", 100)[0]
    assert image[45, 80].max() < 10 and image[45, 5].max() > 70


def test_a_shake_moves_the_picture(draw, tmp_path):
    def spread(**fields):
        ball = {**GREEN_BALL, "duration_ms": 1000}
        sheet = draw(write_effect(tmp_path, ball, **fields), "--camera", "0,0,-2")[0]
        return np.ptp([np.argwhere(green_in(cell))[:, 0].mean() for cell in cells_of(sheet)])

    noise = {"type": "noise", "noise": {"amplitude": 0.3, "wavelength": 50}}
    assert spread() < 0.5 and spread(shake={"direction": "vertical", "controller": noise}) > 2


def test_a_texture_is_drawn_and_a_missing_one_warns_once(cantrip, tmp_path):
    Image.new("RGB", (4, 4), "#00ff00").save(tmp_path / "moss.tga")
    ball = {**GREEN_BALL, "color": "#ffffff", "texture": "MOSS.tga"}
    arguments = ["play", write_effect(tmp_path, ball, ball), *SMALL, "--out", "a.png"]
    assert cantrip(*arguments).stderr == ""
    assert green_in(read_image(tmp_path / "a.png")).mean() > 0.2
    (tmp_path / "moss.tga").unlink()
    assert cantrip(*arguments).stderr.count("MOSS.tga") == 1
    assert (read_image(tmp_path / "a.png").min(axis=2) > 150).mean() > 0.005


def test_an_effect_that_draws_nothing_says_so(cantrip, tmp_path):
    effect = write_effect(tmp_path, {**GREEN_BALL, "color": "#00ff0000"})
    assert "draws nothing" in cantrip("play", effect, *SMALL, "--out", "a.png").stderr


def test_a_model_moves_with_its_action_and_gizmos_mark_it(draw):
    cells = cells_of(draw("character", "--action", "cast")[0])
    assert (np.abs(cells[0] - cells[6])[:70].max(axis=2) > 30).mean() > 0.01
    plain, marked = (draw("character", "--at", 0, *more)[0] for more in ([], ["--gizmos"]))
    assert (np.abs(plain - marked).max(axis=2) > 60).mean() > 0.02


def test_videos_last_as_long_as_the_run_and_odd_names_stay_names(cantrip, tmp_path):
    names = ["-a $(b) %03d;'.gif", "concat:x|y 火.MP4"]
    cantrip("play", "fireball", *POINTS, "--size", "81x45", "--time", 1000,
            *(f"--out={name}" for name in names))
    assert sorted(os.listdir(tmp_path)) == names
    with Image.open(tmp_path / names[0]) as gif:
        assert (gif.size, gif.n_frames) == ((81, 45), 30)
        gif.seek(15)
        assert np.asarray(gif.convert("RGB"))[..., 0].max() > 200
    probe = subprocess.run(["ffprobe", "-v", "error", "-of", "json", "-show_streams",
                            tmp_path / names[1]], capture_output=True, check=True)
    streams = {s["codec_type"]: float(s["duration"]) for s in json.loads(probe.stdout)["streams"]}
    assert streams == pytest.approx({"video": 1, "audio": 1}, abs=0.05)


def test_a_window_shows_the_effect_until_it_is_closed(display, tmp_path):
    effect = write_effect(tmp_path, GREEN_BALL)
    with Window(display, [PROGRAM, "play", effect, *SMALL], tmp_path) as window:
        window.until(lambda: green_in(window.screen()).sum() > 0.2 * 160 * 90)
        window.process.terminate()
        assert window.process.wait(PATIENCE_S) == 0


@pytest.mark.parametrize("opacity", [b"ff", b"c0"])
@pytest.mark.parametrize("name, solid", [("r_hide.tga", True), ("hide.tga", False)])
def test_the_alpha_of_a_reflection_mask_hides_nothing(draw, put, tmp_path, name, solid, opacity):
    put({"m.ecm": ecm().replace(b"OrgColor: ff", b"OrgColor: " + opacity), "m.bon": bon(),
         "m.smd": smd(6, ["a.ski"]), "a.ski": ski(9, texture=name), f"Textures/{name}": b""})
    Image.new("RGBA", (4, 4), (0, 255, 0, 0)).save(tmp_path / "Textures" / name)
    red, green, blue = np.moveaxis(draw("m.ecm", "--at", 0)[0].astype(int), 2, 0)[:3]
    assert (((green > red + 30) & (green > blue + 20)).mean() > 0.01) == solid


def test_the_ground_does_not_cut_through_a_flier(cantrip, put, tmp_path):
    def green_pixels(height):
        model = gltf(color=(0, 1, 0))
        model["nodes"][0]["translation"] = [0, height, 0]
        put({"a.gltf": model})
        cantrip("play", "a.gltf", *SMALL, "--at", 0, "--camera", "0,0.5,4", "--out", "a.png")
        image = read_image(tmp_path / "a.png")
        return (image[..., 1] - image[..., 0] > 60).sum()

    assert green_pixels(-0.5) == pytest.approx(green_pixels(0), rel=0.15)
