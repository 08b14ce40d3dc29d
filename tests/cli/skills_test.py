"""Skills as a user plays them: the log of every motion, and --explain and --gizmos."""

import json
import math

import pytest
from PIL import Image, ImageChops

POINTS = ["--caster", "point", "--target", "point", "--from", "0,0,0", "--to", "0,0,10"]
(LINEAR, PARABOLIC, MISSILE, METEORIC, HELIX, CURVED, ACCELERATED, ON_TARGET, LINK,
 RANDOM) = range(10)


def sgc(mode=LINEAR, parameter="ValType: 2\nFloat: 0", count=1, interval=0, flight=1000, fly="",
        target_mode=0, extents="0, 0, 0"):
    return (f"MOXTVersion: 4\nPath: {fly}\nPath: \nScale: 1\nMoveMode: {mode}\n"
            f"TargetMode: {target_mode}\nAttMode: 0\nCount: {count}\nInterv: {interval}\n"
            f"OneHit: 1\nFadeOut: 0\nIsArea: 0\nShape: 0\nRange: {extents}\nFlyTime: {flight}\n"
            "RelScl: 1\nTarScl: 1.8\nPath: \nScale: 1\nAttMode: 0\nCount: 1\nInterv: 0\n"
            f"TraceTarget: 0\n{parameter}\n")


def as_float(value):
    return f"ValType: 2\nFloat: {value}"


@pytest.fixture
def play(cantrip, tmp_path):
    """Plays the text of an .sgc, or a dictionary as a JSON skill."""

    def run(skill, *options, **keywords):
        is_json = isinstance(skill, dict)
        path = tmp_path / ("test.skill.json" if is_json else "test.sgc")
        path.write_text(json.dumps({"kind": "skill", **skill}) if is_json else skill)
        return cantrip("play", path.name, *options, **keywords)

    return run


@pytest.fixture
def log(play):
    """Gives the lines of each event, at 25 steps a second."""

    def run(skill, *options):
        events = {}
        for line in play(skill, *POINTS, "--fps", 25, "--log", "-", *options).stdout.splitlines():
            entry = json.loads(line)
            events.setdefault(entry["event"], []).append(entry)
        return events

    return run


@pytest.mark.parametrize("mode, parameter, start, at_240, flown_ms", [
    (LINEAR, 0, (0, 0, 0), (0, 0, 4.8), 520),
    (PARABOLIC, 0, (0, 0, 0), (0, 0.30576, 4.8), 520),
    (METEORIC, 0, (0, 10, 10), (0, 8.08, 10), 1040),
    (HELIX, 1, (1, 0, 0), (-0.5159, -0.06517, 4.8), 520),
    (CURVED, 0, (0, 0, 0), (0.624, 0, 4.8), 520),
    (ACCELERATED, 40, (0, 0, 0), (0, 0, 1.152), 720),
    (ON_TARGET, 0, (0, 0, 10), (0, 0, 10), 1040),
    (LINK, 0, (0, 0, 0), (0, 0, 0), 1040),
])
def test_the_log_of_a_motion_has_its_worked_values(log, mode, parameter, start, at_240, flown_ms):
    events = log(sgc(mode, as_float(parameter)))
    assert events["flying"][0]["t"] == 200
    assert events["flying"][0]["pos"] == pytest.approx(start, abs=1e-3)
    assert [move["t"] for move in events["move"]] == list(range(240, 200 + flown_ms, 40))
    x, y, z = events["move"][5]["pos"]
    assert (abs(x) if mode == CURVED else x, y, z) == pytest.approx(at_240, abs=1e-3)
    assert events["hit"][0]["t"] == 200 + flown_ms
    assert events["hit"][0]["pos"] == pytest.approx((0, 0, 10))
    assert len(events["finished"]) == 1


def test_a_missile_leaves_away_from_its_target_and_homes_in(log):
    events = log(sgc(MISSILE, flight=4000))
    first, last = events["move"][0]["pos"], events["move"][-1]["pos"]
    assert first[2] <= 0 and math.hypot(*first) == pytest.approx(0.2, abs=1e-3)
    assert math.dist(last, (0, 0, 10)) < 1 and events["hit"][0]["t"] < 3000


def test_a_random_walk_roams_round_its_target_as_the_seed_says(log):
    skill = sgc(RANDOM, as_float(4), extents="2, 2, 2")
    events = log(skill, "--seed", 1)
    distances = [math.dist(move["pos"], (0, 0, 10)) for move in events["move"]]
    assert 1 < max(distances) < 5 and events["hit"][0]["t"] == 1240
    assert events == log(skill, "--seed", 1) != log(skill, "--seed", 2)


def test_a_reversed_cluster_flies_from_each_target_to_the_caster(log):
    events = log(sgc(count=2, interval=80, target_mode=1), "--to", "3,0,4")
    launches = [(entry["shot"], entry["t"], entry["pos"]) for entry in events["flying"]]
    assert launches == [(1, 200, [0, 0, 10]), (3, 200, [3, 0, 4]),
                        (2, 280, [0, 0, 10]), (4, 280, [3, 0, 4])]
    assert [entry["pos"] for entry in events["hit"]] == [[0, 0, 0]] * 4


def test_a_json_skill_has_what_an_sgc_cannot_say(log):
    events = log({"motion": {"type": "helix", "radius": 2, "keep_radius": True}})
    for move in events["move"]:
        assert math.hypot(*move["pos"][:2]) == pytest.approx(2, abs=1e-3)
    events = log({"motion": {"type": "link"}, "chain": True}, "--to", "3,0,4")
    assert [entry["pos"] for entry in events["flying"]] == [[0, 0, 0], [0, 0, 10]]


def test_an_att_plays_with_its_own_speed_and_warns_of_what_is_left_out(cantrip, tmp_path):
    anchor = "Hook: \nPos: 0, 0, 0\nRelHook: 0\nHanger: \nChildHook: 0\n"
    (tmp_path / "test.att").write_text(
        f"MOXTVersion: 11\nPath: \n{anchor}Path: \nPath: \nScale: 1\nMoveMode: 0\nTargetMode: 0\n"
        "AttMode: 0\nCount: 1\nInterv: 0\nOneHit: 1\nFadeOut: 0\nIsArea: 0\nShape: 0\n"
        "Range: 0, 0, 0\nFlyTime: 1000\nFlySpeed: 40\nRelScl: 1\nTarScl: 1.8\nPath: \nScale: 1\n"
        "AttMode: 0\nCount: 1\nInterv: 0\nTraceTarget: 0\nValType: 1\nInt: 0\nStayTime: 300\n")
    result = cantrip("play", "test.att", *POINTS, "--fps", 25, "--log", "-")
    moves = [json.loads(line) for line in result.stdout.splitlines() if '"move"' in line]
    assert moves[0]["pos"] == pytest.approx((0, 0, 1.6), abs=1e-3)
    assert "StayTime" in result.stderr


@pytest.mark.parametrize("skill, named", [
    (sgc(mode=10), "MoveMode"), (sgc(count=-1), "Count"), (sgc(count=2000000000), "Count"),
    (sgc(HELIX, as_float("nan")), "Float"), ({"motion": {"type": "zigzag"}}, "zigzag"),
])
def test_a_bad_skill_is_refused_by_name(play, skill, named):
    assert named in play(skill, *POINTS, "--log", "-", status=1).stderr


@pytest.mark.parametrize("skill, said", [
    (sgc(), "hits by arrival"),
    (sgc(METEORIC), "the flight time of 1000 ms ran out 2.00 m from the destination"),
    (sgc(ACCELERATED, "ValType: 1\nInt: 40"), "did not move: its acceleration is 0"),
    (sgc(RANDOM), "did not move: the random walk's speed is 0"),
    (sgc(flight=0), "did not move: the flight time is 0"),
    (sgc(interval=1500), "it never flew"),
    (sgc(count=0), "count is 0"),
    (sgc(fly="lost\\bolt.gfx"), "lost/bolt.gfx is missing"),
])
def test_explain_answers_in_words(play, skill, said):
    assert said in play(skill, *POINTS, "--explain").stdout


def test_explain_names_the_hook_found_or_the_nearest_to_a_missing_one(play):
    said = play({"fly": {"from": {"hook": "HH_rihgthand"}, "to": {"hook": "hh_chest"}}},
                "--explain").stdout
    source, destination = [line for line in said.splitlines() if ", on the " in line][:2]
    assert 'nearest is "HH_righthand"' in source and "falls back" in source
    assert '"HH_chest"' in destination and "falls back" not in destination


def test_explain_keeps_out_of_a_log_on_stdout(play):
    result = play(sgc(), *POINTS, "--explain", "--log", "-")
    assert all(json.loads(line) for line in result.stdout.splitlines())
    assert "by arrival" in result.stderr


def test_gizmos_draw_the_path_of_an_unseen_shot(play, tmp_path):
    for name, options in [("plain.png", []), ("gizmos.png", ["--gizmos"])]:
        play(sgc(PARABOLIC), *POINTS, "--at", 600, "--size", "320x180", "--out", name, *options)
    plain = Image.open(tmp_path / "plain.png").convert("RGB")
    gizmos = Image.open(tmp_path / "gizmos.png").convert("RGB")
    changed = ImageChops.difference(plain, gizmos).getdata()
    blue = [r for (r, _, b), change in zip(gizmos.getdata(), changed) if any(change) and b > r + 60]
    assert len(blue) > 50


def test_explain_tells_of_a_missing_file_once_and_offers_names_that_share_a_word(cantrip, tmp_path):
    sprite = {"type": "sprite", "texture": "lost.png"}
    files = {"a.effect.json": {"kind": "effect", "elements": [sprite, sprite]},
             "a.skill.json": {"kind": "skill", "fly": {"effect": "a.effect.json",
                                                       "from": {"hook": "HH_righthand"}}},
             "a.rig.json": {"kind": "rig", "joints": [{"name": "wrist.l"}, {"name": "hand.r"}]}}
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    said = cantrip("play", "a.skill.json", "--caster", "a.rig.json", "--explain").stdout
    assert said.count("lost.png is missing") == 1
    assert 'nearest is "hand.r"' in said
