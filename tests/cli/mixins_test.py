"""`cantrip hooks` on addons whose mixins conflict: tests/mixin/addons."""

import json

import pytest

from conftest import PROGRAM

ADDONS = PROGRAM.parent / "tests" / "mixin" / "addons"
REASON = "old.so overwrites Game_Fuel"

pytestmark = pytest.mark.skipif(not ADDONS.is_dir(), reason="this build patches nothing")


def test_live_the_conflicts_file_and_the_command_tell_one_story(cantrip, tmp_path):
    result = cantrip("hooks", "--addons", ADDONS, "--reports", "reports", "--json")
    listing = json.loads(result.stdout)
    point, = [point for point in listing["points"] if point["name"] == "game.fuel"]
    assert "[test.fan] game.fuel is not live" in result.stderr
    assert (point["live"], point["unavailable"]) == (False, REASON)

    written = json.loads((tmp_path / "reports" / "conflicts.json").read_text())
    assert written["conflicts"] == listing["conflicts"]
    by_kind = {conflict["kind"]: conflict for conflict in listing["conflicts"]}
    assert by_kind["unavailable"] == {
        "kind": "unavailable", "point": "game.fuel", "addon": "test.old", "reason": REASON,
        "subscribers": ["test.fan"]}
    assert by_kind["dropped"]["addon"] == "test.rival"
    assert [addon["id"] for addon in listing["addons"]] == ["test.core", "test.fan", "test.old"]


def test_every_installed_mixin_is_listed(cantrip):
    mixins = json.loads(cantrip("hooks", "--addons", ADDONS, "--json").stdout)["mixins"]
    assert [(m["function"], m["kind"], m["addon"], m["early"]) for m in mixins] == [
        ("Game_Fuel", "overwrite", "test.old", True)]
    assert "Game_Fuel: overwrite from test.old" in cantrip("hooks", "--addons", ADDONS).stdout
