"""What all commands share: help, options, exit statuses and output."""

import json
import os
import subprocess

import pytest
from conftest import PROGRAM


def test_help_lists_commands_that_each_have_their_own(cantrip):
    listing = cantrip("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    names = [line.split()[0] for line in listing.splitlines()]
    assert {"check", "trace", "bench"} <= set(names)
    for name in names:
        assert cantrip(name, "--help").stdout.startswith(f"Usage: cantrip {name}")


def test_version_has_three_numbers(cantrip):
    name, version = cantrip("--version").stdout.split()
    assert name == "cantrip" and len([int(part) for part in version.split(".")]) == 3


@pytest.mark.parametrize("arguments, cause", [
    ([], "Usage"),
    (["dance"], 'no command "dance"'),
    (["check"], "needs PATH"),
    (["trace", "a", "b"], 'unexpected argument "b"'),
    (["check", "a", "--jsno"], "no option --jsno"),
    (["check", "a", "--json=1"], "takes no value"),
    (["check", "a", "--assets"], "--assets needs a value"),
    (["bench", "nothing"], 'no benchmark "nothing"'),
])
def test_wrong_usage_exits_with_2_and_says_why(cantrip, arguments, cause):
    result = cantrip(*arguments, status=2)
    assert cause in result.stderr and not result.stdout


def test_assets_may_stand_anywhere_and_the_later_wins(cantrip, tmp_path):
    for mount in ("a", "b"):
        (tmp_path / mount / "gfx/sgc").mkdir(parents=True)
        (tmp_path / mount / "gfx/sgc/fireball.skill.json").write_text("{}")
    for line, winner in (("--assets a trace fireball --json", "a"),
                         ("--assets a trace --assets=b fireball --json", "b"),
                         ("trace --assets b fireball --json --assets a", "a")):
        assert json.loads(cantrip(*line.split()).stdout)["file"].startswith(winner + "/")


def test_a_missing_mount_is_bad_input(cantrip):
    assert "absent: no such folder" in cantrip("--assets", "absent", "check", ".", status=1).stderr


def test_two_dashes_end_the_options(cantrip, tmp_path):
    (tmp_path / "--json.skill.json").write_text("{}")
    assert cantrip("check", "--", "--json.skill.json").stdout.startswith("1 file,")


def test_the_starter_library_is_found_through_a_link_to_the_program(tmp_path):
    (tmp_path / "linked").symlink_to(PROGRAM)
    result = subprocess.run(["./linked", "trace", "fireball"], cwd=tmp_path, capture_output=True)
    assert result.stdout.startswith(b"skill gfx/sgc/fireball.skill.json")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
def test_a_full_standard_output_is_a_failure():
    with open("/dev/full", "w") as full:
        result = subprocess.run([PROGRAM, "--help"], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 1 and b"cannot write" in result.stderr


def test_every_benchmark_runs_and_gives_its_ratios(cantrip):
    names = {line.split(":")[0] for line in cantrip("bench", "--list").stdout.splitlines()}
    rows = json.loads(cantrip("bench", "--quick", "--json").stdout)["results"]
    assert {row["benchmark"] for row in rows} | {"corpus", "effekseer"} == names
    for row in rows:
        if row.get("baseline_value"):
            assert row["ratio"] == pytest.approx(row["value"] / row["baseline_value"])


def test_a_path_in_place_of_a_command_is_played_or_viewed(cantrip, put, tmp_path):
    put({"game/a.effect.json": {"elements": [{"type": "sprite"}]}})
    assert '"frames"' in cantrip(tmp_path / "game/a.effect.json", "--stats").stdout
    assert "no display" in cantrip(tmp_path / "game", status=1).stderr
    assert "no command" in cantrip("game", status=2).stderr
