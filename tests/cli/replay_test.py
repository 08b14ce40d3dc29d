"""`play --record`, and playing what it wrote."""

import json
from pathlib import Path

import pytest
from playing import Report

EFFECT = {"elements": [{"type": "point_emitter", "rate": 50, "duration_ms": 500}]}
FAR_AWAY = Path(__file__).parent.parent / "stored/version_1/far_away.ctrec"


def hashes(result):
    stats = json.loads(result.stdout)
    return stats["frames"], stats["hash"], stats["gameplay_hash"]


@pytest.fixture
def recorded(cantrip, tmp_path):
    effect, recording = tmp_path / "sparks.effect.json", tmp_path / "take.ctrec"
    effect.write_text(json.dumps(EFFECT))
    cantrip("play", effect, "--record", recording)
    return effect, recording


def test_a_replay_has_the_hashes_of_the_run_on_any_kernel(cantrip, tmp_path):
    path = tmp_path / "take.ctrec"
    live = cantrip("play", "chain_lightning", "--seed", 4, "--fps", 50, "--record", path, "--stats")
    again = cantrip("play", path, "--stats", "--simd", "scalar", "--threads", 2)
    assert hashes(again) == hashes(live) and again.stderr == ""


def test_seeking_gives_the_rest_of_the_events(cantrip, tmp_path):
    def hits(result):
        events = map(json.loads, result.stdout.splitlines())
        return [(event["t"], event["pos"]) for event in events if event["event"] == "hit"]

    path = tmp_path / "take.ctrec"
    live = hits(cantrip("play", "arcane_missiles", "--fps", 50, "--record", path, "--log", "-"))
    rest = hits(cantrip("play", path, "--seek", live[0][0], "--log", "-"))
    assert rest == [hit for hit in live if hit[0] > live[0][0]] != []


def test_a_damaged_recording_is_refused(cantrip, recorded):
    _, recording = recorded
    whole = recording.read_bytes()
    for damaged, reason in [(whole[:-9], "shorter"), (whole[:-1] + b"\x55", "checksum"),
                            (b"", "not a Cantrip recording")]:
        recording.write_bytes(damaged)
        message = cantrip("play", recording, "--stats", status=1).stderr
        assert "take.ctrec" in message and reason in message


def test_a_recording_of_other_assets_is_refused(cantrip, recorded):
    effect, recording = recorded
    effect.write_text(json.dumps(EFFECT).replace("50,", "51,"))
    assert "other assets" in cantrip("play", recording, "--stats", status=1).stderr


def test_options_that_do_not_apply_are_refused(cantrip, recorded, tmp_path):
    effect, recording = recorded
    cantrip("play", effect, "--seek", 100, "--stats", status=2)
    cantrip("play", effect, "--record", tmp_path / "take.bin", status=2)
    cantrip("play", recording, "--record", tmp_path / "copy.ctrec", status=2)
    assert "ends at" in cantrip("play", recording, "--seek", 60000, "--stats", status=1).stderr


def test_a_recording_that_release_0_1_made_99_km_away_still_plays(cantrip):
    """Its fireball leaves at 200 ms and flies 6 m at 9 m/s."""
    result = cantrip("play", FAR_AWAY, "--log", "-", "--stats")
    hit, = Report(result).all("hit")
    assert hit["pos"] == [0, 1, 99006]
    assert abs(hit["t"] - (200 + 6000 / 9)) <= 17
