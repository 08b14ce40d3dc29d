"""The nine starter skills that can miss, and what `play` has for them."""

import json

import numpy as np
import pytest
from conftest import PROGRAM
from playing import SMALL, Report, read_image, write

IN_LINE = ["--to", "0,0,4", "--to", "0,0,6", "--to", "0,0,8", "--to", "0,0,10"]
BODY_M = 0.4  # the radius of the starter character's collider


@pytest.fixture
def play(cantrip):
    def run(*arguments):
        result = cantrip("play", *arguments, "--log", "-", "--stats")
        assert result.stderr == ""
        return Report(result)
    return run


def victims(report):
    return [line["target"] for line in report.all("damage")]


def test_the_bolt_damages_the_first_three_at_any_rate_and_stops_at_a_wall(play):
    for fps in (15, 60, 240):
        report = play("piercing_bolt", *IN_LINE, "--fps", fps)
        assert victims(report) == [1, 2, 3]
    assert set(report.all("damage")[0]) == {"t", "event", "target", "pos"}
    assert report.all("damage")[0]["pos"][1] == pytest.approx(
        report.all("flying")[0]["pos"][1], abs=0.2)  # the bolt's radius
    walled = play("piercing_bolt", *IN_LINE, "--wall", 7)
    assert victims(walled) == [1, 2] and walled.all("hit")[-1]["pos"][2] == pytest.approx(7)
    assert victims(play("piercing_bolt", "--aim", "5,1.5,7")) == []


def test_the_grenade_bounces_and_splits_into_three_that_each_damage_an_area(play):
    report = play("grenade", "--to", "0,0,8", "--to", "0,0,16")
    assert [line["shot"] for line in report.all("bounce")] == [1, 1]
    assert report.all("bounce")[0]["pos"] == pytest.approx([0, 0, 8], abs=0.01)
    assert len(report.all("flying")) == 4 and victims(report) == [1, 1, 1]
    walled = play("grenade", "--to", "0,0,8", "--wall", 5)
    assert walled.all("bounce")[0]["pos"][2] == pytest.approx(5) and victims(walled) == []


def test_the_beam_ticks_on_the_first_in_its_way_for_as_long_as_it_is_held(play):
    assert victims(play("beam", *IN_LINE, "--hold", 450)) == [1] * 5
    assert victims(play("beam", *IN_LINE, "--hold", 1950, "--fps", 25)) == [1] * 20
    assert victims(play("beam", *IN_LINE, "--wall", 3)) == []


def test_the_cloud_ticks_on_those_inside_and_then_is_gone(play):
    report = play("poison_cloud", "--to", "0,0,7", "--to", "2,0,7", "--to", "4,0,7")
    assert victims(report) == [1, 2] * 8
    assert np.diff([line["t"] for line in report.all("damage")[::2]]) == pytest.approx(500, abs=17)
    assert report.stats["frames"] < 6 * 60


def test_the_boomerang_damages_on_both_ways_and_comes_back(play):
    report = play("boomerang", "--to", "0,0,4", "--to", "0,0,8")
    assert victims(report) == [1, 2, 2, 1] and len(report.all("flying")) == 1
    assert np.linalg.norm(report.all("finished")[0]["pos"][::2]) < 0.8


def test_the_seeker_goes_to_the_nearest_wherever_it_is_aimed(play):
    assert victims(play("seeker", "--to", "0,0,14", "--to", "-5,0,4")) == [2]


def test_each_pellet_that_lands_is_one_damage(play):
    assert victims(play("shotgun", "--to", "0,0,2.5")) == [1] * 7
    report = play("shotgun", "--to", "0,0,10")
    assert len(report.all("flying")) == 7 and 0 < len(victims(report)) < 4


def test_the_charged_shot_fires_on_release_and_is_wider_the_longer_it_was_held(play):
    reaches = []
    for hold_ms in (700, 2000):
        report = play("charged_shot", "--hold", hold_ms)
        assert report.all("flying")[0]["t"] == pytest.approx(hold_ms + 1000 / 60, abs=1)
        reaches.append(7 - BODY_M - report.all("finished")[0]["pos"][2])
    assert reaches == pytest.approx([0.16 * (1 + 1.5 * 7 / 12), 0.16 * 2.5], abs=0.02)


def test_the_cleave_hits_each_in_front_once_from_right_to_left(play):
    report = play("cleave", "--to", "0,0,2.5", "--to", "-1.5,0,2", "--to", "1.5,0,2",
                  "--to", "0,0,-2", "--to", "0,0,5")
    assert victims(report) == [3, 1, 2]


def test_a_recording_replays_the_wall_the_aim_and_the_release(play, tmp_path):
    for skill in ("grenade", "beam"):
        take = tmp_path / f"{skill}.ctrec"
        live = play(skill, *IN_LINE, "--wall", 5, "--hold", 300, "--record", take)
        again = play(take)
        assert again.log == live.log and victims(live)
        assert again.stats["gameplay_hash"] == live.stats["gameplay_hash"]


def test_explain_says_by_how_much_a_shot_missed_and_names_the_part_that_it_hit(cantrip, tmp_path):
    said = cantrip("play", "piercing_bolt", "--to", "0,0,4", "--to", "3,0,8", "--wall", 12,
                   "--explain", "--log", "a.log").stdout
    assert "hits target 1" in said and "ends (hit the level)" in said
    assert "it missed target 2 by 2.5" in said
    write(tmp_path / "boxed.rig.json", {
        "kind": "rig", "model": "models/starter/mage.rig.json",
        "hitboxes": [{"name": "head", "joint": "head", "radius": 0.3}]})
    assert "in the head" in cantrip("play", "piercing_bolt", "--target", "boxed.rig.json",
                                    "--explain", "--log", "a.log").stdout


def test_gizmos_and_the_wall_are_drawn(cantrip, tmp_path):
    for name, options in (("plain", []), ("gizmos", ["--gizmos"]), ("wall", ["--wall", 30])):
        cantrip("play", "cleave", "--to", "0,0,2", "--at", 600, "--out", f"{name}.png", *SMALL,
                "--camera", "2,2,-4", *options)
    plain, gizmos, wall = (read_image(tmp_path / f"{n}.png") for n in ("plain", "gizmos", "wall"))
    assert (plain != gizmos).any(axis=2).sum() > 200 and (plain != wall).any()


def chain_link(folder, name, cast, count=1):
    (folder / "gfx/sgc").mkdir(parents=True, exist_ok=True)
    write(folder / f"gfx/sgc/{name}.skill.json", {
        "kind": "skill", "cluster": {"count": count}, "shot": {"type": "projectile", "range": 0.2},
        "triggers": [{"on": "end", "cast": f"{cast}.skill.json"}]})


@pytest.mark.parametrize("count, shots, why", [(1, 9, "too deep"), (4, 4 + 1024, "too many")])
def test_skills_that_cast_each_other_are_shed_at_the_limits(cantrip, tmp_path, count, shots, why):
    chain_link(tmp_path, "ping", "pong", count)
    chain_link(tmp_path, "pong", "ping", count)
    result = cantrip("play", "ping", "--assets", ".", "--log", "-", "--stats", "--explain")
    report = Report(result)
    assert len(report.all("flying")) == shots and report.stats["shed_casts"] > 0
    assert why in result.stderr and "warning" not in result.stderr
    assert json.loads(cantrip("check", ".", "--json").stdout)["problems"] == []


def test_a_trigger_whose_skill_is_missing_or_broken_warns_and_the_rest_plays(cantrip, tmp_path):
    chain_link(tmp_path, "ping", "pong")
    for text, said in ((None, "is missing"), ("{", "pong.skill.json:1"),
                       ('{"kind": "effect"}', "holds no skill")):
        if text:
            (tmp_path / "gfx/sgc/pong.skill.json").write_text(text)
        result = cantrip("play", "ping", "--assets", ".", "--log", "-")
        assert said in result.stderr and "ping.skill.json:1" in result.stderr
        assert '"finished"' in result.stdout


@pytest.mark.parametrize("keys, said", [
    ({"shot": {"type": "projectile", "life_ms": 1e9}}, "must be at most 600000"),
    ({"shot": {"type": "area", "tick_ms": 1}}, "at least 10"),
    ({"shot": {"type": "beam", "speed": 3}}, "speed"),
    ({"shot": "beam", "hold": {"type": "charge", "min_ms": 20000}}, "above its max_ms"),
    ({"shot": "beam", "triggers": [{"damage": 1}]}, '"on"'),
])
def test_a_bad_free_skill_is_refused_with_its_line_and_cause(cantrip, tmp_path, keys, said):
    write(tmp_path / "a.skill.json", {"kind": "skill", **keys})
    message = cantrip("play", "a.skill.json", "--stats", status=1).stderr
    assert "a.skill.json:1" in message and said in message


def test_extracting_a_skill_brings_what_it_casts(cantrip, tmp_path):
    for options in ([], ["--to", "json"]):
        cantrip("extract", "grenade", "--out", "out", "--force", *options)
        assert (tmp_path / "out/gfx/sgc/starter/bomblets.skill.json").exists()
        assert (tmp_path / "out/gfx/starter/bomblet_burst.effect.json").exists()


def test_the_pierce_addon_takes_any_projectile_or_beam_through_everyone(cantrip):
    addon = PROGRAM.parent / "addons/pierce"
    if not addon.exists():
        pytest.skip("addons are not built")
    for skill in ("charged_shot", "beam", "seeker", "piercing_bolt"):
        result = cantrip("play", skill, *IN_LINE, "--addons", addon, "--log", "-")
        assert victims(Report(result))[:4] == [1, 2, 3, 4]
