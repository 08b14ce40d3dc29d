"""`cantrip hooks`, and the example addons under `cantrip play`."""

import json
import shutil

import numpy as np
import pytest
from conftest import PROGRAM, ROOT
from PIL import Image

ADDONS = PROGRAM.parent / "addons"
POINTS = ["anchor.resolve", "asset.path", "attack.damage", "attack.fire", "effect.start",
          "shot.contact", "shot.hit", "shot.launch", "shot.tick", "shot.trigger", "skill.lookup",
          "sound.play"]

pytestmark = pytest.mark.skipif(not ADDONS.is_dir(), reason="built without CANTRIP_HOOKS")


@pytest.fixture
def play(cantrip):
    if "  play " not in cantrip("--help").stdout:
        pytest.skip("built without the back ends")
    return lambda *arguments: cantrip("play", *arguments)


def addons(*names):
    return [part for name in names for part in ("--addons", ADDONS / name)]


def events(result, kind):
    return [e for e in map(json.loads, result.stdout.splitlines()) if e["event"] == kind]


def test_without_addons_the_runtimes_points_are_live_and_two_are_hot(cantrip):
    report = json.loads(cantrip("hooks", "--json").stdout)
    assert [p["name"] for p in report["points"]] == [f"cantrip.{name}" for name in POINTS]
    assert all(p["live"] and p["handlers"] == [] and p["payload"]["fields"]
               for p in report["points"])
    hot = [p["name"] for p in report["points"] if p["hot"]]
    assert hot == ["cantrip.asset.path", "cantrip.skill.lookup"]
    assert report["conflicts"] == []


def test_the_reference_of_points_is_up_to_date(cantrip):
    page = (ROOT / "docs" / "hook-points.md").read_text(encoding="utf-8")
    assert cantrip("hooks", "--markdown").stdout == page, "run: cantrip hooks --markdown"


def test_a_cast_gives_each_handlers_calls_and_time(cantrip):
    report = json.loads(cantrip("hooks", "fireball", "--json", "--addons", ADDONS).stdout)
    assert [a["id"] for a in report["addons"]] == [
        "combat_log", "pierce", "recolour", "split_shot", "overcharge"]
    handlers = {p["name"]: p["handlers"] for p in report["points"]}
    [hit] = handlers["cantrip.shot.hit"]
    assert (hit["addon"], hit["phase"], hit["calls"]) == ("combat_log", "after", 6)
    assert hit["ms"] > 0
    assert [h["calls"] for h in handlers["split_shot.split"]] == [1]
    assert report["conflicts"] == []
    assert "after   combat_log: 6 calls" in cantrip("hooks", "fireball", "--addons", ADDONS).stdout


def test_skipped_addons_are_told_alike_in_the_log_the_listing_and_the_file(cantrip, tmp_path):
    shutil.copytree(ADDONS / "combat_log", tmp_path / "mods" / "good")
    shutil.copytree(ADDONS / "overcharge", tmp_path / "mods" / "lonely")
    broken = tmp_path / "mods" / 'q"\\\x1b[31m'
    broken.mkdir()
    (broken / "addon.json").write_text('{\n"id": }')
    result = cantrip("hooks", "--json", "--addons", "mods", "--reports", "out/reports")
    report = json.loads(result.stdout)
    assert [a["id"] for a in report["addons"]] == ["combat_log"]
    assert [c["addon"] for c in report["conflicts"]] == [broken.name, "overcharge"]
    assert "addon.json:2: not valid JSON" in report["conflicts"][0]["reason"]
    assert "overcharge skipped: it needs split_shot, which is not loaded" in result.stderr
    written = json.loads((tmp_path / "out/reports/conflicts.json").read_text())
    assert written["conflicts"] == report["conflicts"]
    listing = cantrip("hooks", "--addons", "mods")
    assert "\x1b" not in listing.stdout + listing.stderr


def test_bad_input_and_wrong_usage(cantrip):
    assert "nowhere: cannot read" in cantrip("hooks", "--addons", "nowhere", status=1).stderr
    assert "no_such_skill" in cantrip("hooks", "no_such_skill", status=1).stderr
    cantrip("hooks", "--json", "--markdown", status=2)
    cantrip("hooks", "--addons", status=2)


def test_a_folder_with_no_addon_and_a_point_that_nothing_defines_are_pointed_out(cantrip):
    assert "no addon.json in . or the folders" in cantrip("hooks", "--addons", ".").stderr
    career = PROGRAM.parent / "examples/career/addons/editor"
    assert ("subscribes to career.calendar.add_activity, which nothing defines"
            in cantrip("hooks", "--addons", career).stderr)


def test_mounting_a_folder_of_addons_runs_none(cantrip):
    assert json.loads(cantrip("hooks", "--json", "--assets", ADDONS).stdout)["addons"] == []


def test_split_shot_makes_three_and_overcharge_six(play):
    for names, hits in ((), 1), (["split_shot"], 3), (["split_shot", "overcharge"], 6):
        result = play("fireball", "--log", "-", *addons(*names))
        assert (len(events(result, "hit")), result.stderr) == (hits, "")


def test_an_addons_skill_flies_the_motion_that_it_registers(play):
    result = play("weaving_fire", "--log", "-", "--caster", "point", "--target", "point",
                  "--from", "0,0,0", "--to", "0,0,10", *addons("split_shot"))
    assert result.stderr == ""
    assert len(events(result, "hit")) == 5
    assert 1.5 < max(abs(move["pos"][0]) for move in events(result, "move")) <= 2.2


def test_an_addons_element_draws(play, tmp_path):
    def ink(*options):
        play(ADDONS / "overcharge/assets/gfx/overcharge/crown.effect.json", "--out", "a.png",
             "--at", 200, "--size", "160x90", "--camera", "0,3,-5", *options)
        return (np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))[..., 2] > 150).sum()

    assert ink(*addons("split_shot", "overcharge")) > ink() + 20


def test_recolour_turns_fire_green_and_swaps_its_sounds(cantrip, play, tmp_path):
    def red_over_green(*options):
        play("starter/fireball_hit", "--out", "a.png", "--at", 250, "--size", "160x90", *options)
        pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"), dtype=float)
        return pixels[..., 0].sum() / pixels[..., 1].sum()

    assert red_over_green() > 1 > red_over_green(*addons("recolour"))
    assert "poison_hit.ogg" in cantrip("trace", "fireball", "--json", *addons("recolour")).stdout


def test_the_combat_log_tells_a_cast_once_and_alike_at_any_thread_count(play):
    runs = [play("arcane_missiles", "--stats", "--threads", threads,
                 *addons("combat_log", "split_shot", "overcharge")) for threads in (1, 4)]
    assert runs[0].stderr == runs[1].stderr
    assert runs[0].stderr.count("the target takes 100 damage") == 1
    assert json.loads(runs[0].stdout)["hash"] == json.loads(runs[1].stdout)["hash"]


def test_addons_bring_their_own_skills_and_effects_to_a_replay(cantrip, play, tmp_path):
    take, both = tmp_path / "take.ctrec", addons("split_shot", "overcharge")
    live = play("fireball", "--record", take, "--stats", *both)
    again = play(take, "--stats", *both)
    assert json.loads(again.stdout)["hash"] == json.loads(live.stdout)["hash"]
    assert "addons" in cantrip("play", take, "--stats", status=1).stderr
