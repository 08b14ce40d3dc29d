"""The contract of `cantrip play`: what it plays, the log, the statistics and the sound."""

import json
import platform
import re

import numpy as np
import pytest
from playing import (GREEN_BALL, POINTS, SMALL, Report, first_cast, read_sound, write,
                     write_effect, write_skill)

ARM = {"kind": "rig",
       "joints": [{"name": "hips", "position": [0, 1, 0]},
                  {"name": "hand", "parent": "hips", "position": [0.5, 0.25, 0]}],
       "hooks": [{"name": "HH_palm", "joint": "hand", "position": [0, 0, 0.125]}]}


@pytest.fixture
def play(cantrip):
    return lambda *arguments: Report(cantrip("play", *arguments, "--log", "-", "--stats"))


def test_the_first_real_cast_leaves_the_hook_and_is_heard(play, corpus, tmp_path):
    report = play(*first_cast(corpus), "--out", "cast.wav")
    assert report.all("flying")[0]["pos"] == pytest.approx([0.8045, 1.1762, 0.2652], abs=1e-3)
    # The target's HH_Spine, turned to face the caster.
    assert report.all("hit")[0]["pos"] == pytest.approx([-0.0003, 1.5106, 15.004], abs=1e-3)
    start = report.all("sound_start")[0]
    assert start["path"].lower() == "sfx/monster/技能/飞火球.wav"
    levels = read_sound(tmp_path / "cast.wav")
    assert levels[:int(start["t"])].max() == 0 and levels[int(start["t"]):].max() > 0.02


@pytest.mark.parametrize("to, launch", [
    ("2,0,9", [2.5, 1.25, 3.125]), ("8,0,3", [2.125, 1.25, 2.5])])
def test_a_shot_leaves_the_hook_of_a_caster_turned_to_its_target(play, tmp_path, to, launch):
    skill = write_skill(tmp_path, **{"from": {"hook": "hh_PALM"}})
    report = play(skill, "--caster", write(tmp_path / "arm.rig.json", ARM), "--target", "point",
                  "--from", "2,0,3", "--to", to)
    assert report.all("flying")[0]["pos"] == pytest.approx(launch, abs=1e-5)


def test_a_shot_logs_each_state_and_one_move_a_step(play, tmp_path):
    report = play(write_skill(tmp_path), *POINTS, "--fps", 50)
    states = [line for line in report.log if line["event"] != "move"]
    assert [line["event"] for line in states] == ["wait", "flying", "hit", "finished"]
    assert all(set(line) == {"t", "event", "shot", "pos"} for line in report.log)
    assert {line["shot"] for line in report.log} == {1}
    wait, flying, hit, finished = states
    assert 200 <= wait["t"] <= 220
    assert (flying["pos"], hit["pos"]) == ([0, 1, 0], [0, 1, 6])
    assert hit["t"] - flying["t"] == pytest.approx(600, abs=20)
    moves = report.all("move")
    assert set(np.diff([move["t"] for move in moves])) == {20} and len(moves) >= 29
    assert np.diff([move["pos"][2] for move in moves])[:-1] == pytest.approx(0.2, abs=1e-4)
    assert report.stats["frames"] * 20 == finished["t"]


def test_each_to_is_a_target(play, tmp_path):
    report = play(write_skill(tmp_path), *POINTS, "--to", "-3,2,1")
    assert sorted(hit["pos"] for hit in report.all("hit")) == [[-3, 2, 1], [0, 1, 6]]
    assert report.stats["peak_shots"] == 2


def test_statistics_count_over_all_frames(play, tmp_path):
    burst = {"type": "point_emitter", "rate": 0, "burst": 40, "life_ms": 5000}
    stats = play(write_effect(tmp_path, burst), "--fps", 30, "--time", 1000).stats
    assert (stats["frames"], stats["peak_particles"], stats["peak_shots"]) == (30, 40, 0)
    assert 40 * 28 <= stats["particle_steps"] <= 40 * 30
    assert stats["step_ms"] > 0 and stats["draw_list_ms"] > 0
    [cost] = stats["effects"]
    assert cost["file"].endswith(".effect.json")
    assert (cost["peak_instances"], cost["peak_particles"], cost["peak_quads"]) == (1, 40, 40)
    assert 0 < cost["step_ms"] <= stats["step_ms"] and 0 < cost["draw_ms"] <= stats["draw_list_ms"]


def test_the_hash_is_the_same_on_every_path_and_for_every_output(cantrip):
    def hashes(*options):
        stats = json.loads(cantrip("play", "fireball", "--to", "0,0,7", "--to", "3,0,5", *SMALL,
                                   "--stats", *options).stdout)
        return stats["hash"], stats["gameplay_hash"]

    usual = hashes()
    kernels = ["scalar", "sse2"] if platform.machine() == "x86_64" else ["scalar"]
    for options in [*(["--simd", kind] for kind in kernels), ["--threads", 2], ["--threads", 7],
                    ["--out", "a.png", "--out", "a.wav", "--log", "a.log", "--gizmos"]]:
        assert hashes(*options) == usual, options
    assert hashes("--seed", 1)[0] != usual[0]
    assert hashes("--camera", "90,9,0")[1] == usual[1]


def test_a_skill_is_named_by_word_id_or_file(play):
    names = ["fireball", "1", "gfx/sgc/fireball.skill.json"]
    assert len({play(name, *POINTS).stats["hash"] for name in names}) == 1


def test_the_starter_character_winds_up_but_a_loaded_model_rests(play):
    def launch(*options):
        return play("fireball", *options).all("flying")[0]

    at_once = launch(*POINTS)["t"]
    assert launch("--caster", "character")["t"] == at_once
    assert launch()["t"] > at_once
    assert launch("--caster", "character", "--action", "cast")["t"] == launch()["t"]


def test_the_wav_is_silent_before_sound_start_and_not_after(play, tmp_path):
    report = play("fireball", "--out", "a.wav", "--time", 1500)
    start = report.all("sound_start")[0]
    assert start["path"].startswith("sfx/") and start["loop"] is False
    levels, start_ms = read_sound(tmp_path / "a.wav"), int(start["t"])
    assert len(levels) == 1500
    assert levels[:start_ms].max() == 0 and levels[start_ms:start_ms + 300].max() > 0.02


def test_an_endless_effect_ends_once_it_has_been_seen(play, tmp_path):
    assert 3 * 60 <= play(write_effect(tmp_path, GREEN_BALL)).stats["frames"] < 4 * 60
    late = write_effect(tmp_path, {**GREEN_BALL, "start_ms": 6000})
    assert 7 * 60 <= play(late).stats["frames"] < 9 * 60
    assert play(late, "--time", 12000).stats["frames"] == 12 * 60
    long = write_effect(tmp_path, {**GREEN_BALL, "duration_ms": 50000})
    assert play(long).stats["frames"] == 10 * 60


def test_an_endless_count_plays_past_its_wait_a_life_and_a_gap(play, tmp_path):
    spawn = {"count": "endless", "wait_ms": 4000, "interval_ms": 1000}
    file = write(tmp_path / "a.effect.json", {"format": 2, "elements": [{"spawn": spawn}]})
    assert 6 * 60 <= play(file).stats["frames"] < 8 * 60


def test_a_scene_plays_its_timeline(play, tmp_path):
    write_skill(tmp_path)
    scene = write(tmp_path / "a.scene.json", {
        "kind": "scene",
        "actors": [{"name": "a", "position": [1, 1, 0]}, {"name": "b", "position": [4, 1, 0]}],
        "timeline": [{"type": "cast", "at_ms": 1000, "actor": "b", "target": "a",
                      "skill": "a.skill.json"}]})
    report = play(scene)
    assert report.all("flying")[0]["t"] > 1000 and report.all("hit")[0]["pos"] == [1, 1, 0]
    assert report.stats["frames"] < 2 * 60


def test_the_log_and_statistics_need_no_graphics_or_sound(cantrip, tmp_path):
    nothing = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none", "ALSOFT_DRIVERS": "none", "PATH": "none"}
    result = cantrip("play", "fireball", "--log", "a.log", "--stats", env=nothing)
    assert result.stderr == "" and json.loads(result.stdout)["peak_shots"] == 1
    assert '"hit"' in (tmp_path / "a.log").read_text()
    result = cantrip("play", "fireball", "--out", "a.png", env=nothing, status=1)
    assert "OpenGL ES 3" in result.stderr and not (tmp_path / "a.png").exists()


# The editor measured some effects before their own scale was applied, and some after.
@pytest.mark.parametrize("name, scale", [
    ("grid_decal_3d", 1.5), ("lightning_ex", 1), ("lightning_v58", 1), ("ltn_bolt", 1),
    ("particle_point", 0.5)])
def test_real_effects_are_as_wide_as_their_editor_measured(play, corpus, name, scale):
    path = corpus / "game" / "gfx" / f"{name}.gfx"
    stored = [float(x) * scale for x in re.findall(rb"^Vec: ([^,]+),", path.read_bytes(), re.M)[:2]]
    drawn = play(path).stats["bounds"]
    assert [drawn["min"][0], drawn["max"][0]] == pytest.approx(stored, rel=0.12)
