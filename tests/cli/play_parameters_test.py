"""`cantrip play --set`."""

import pytest
from playing import POINTS, Report, write


@pytest.fixture
def effect(tmp_path):
    """A burst of ten particles for each unit of power."""
    return write(tmp_path / "a.effect.json", {
        "format": 2, "kind": "effect", "parameters": {"power": 1, "heat": 0},
        "elements": [{"spawn": {"burst": {"parameter": "power", "times": 10}}}]})


@pytest.fixture
def skill(tmp_path, effect):
    return write(tmp_path / "a.skill.json", {"kind": "skill", "hit": {"effect": effect.name}})


def most_particles(cantrip, *arguments):
    return Report(cantrip("play", *arguments, "--stats")).stats["peak_particles"]


def test_it_reaches_the_first_burst_of_an_effect_and_the_last_value_wins(cantrip, effect):
    assert most_particles(cantrip, effect) == 10
    assert most_particles(cantrip, effect, "--set", "power=9", "--set", "power=2.5") == 25


def test_it_reaches_a_skills_hit_effect_and_is_recorded(cantrip, skill, tmp_path):
    record = tmp_path / "a.ctrec"
    assert most_particles(cantrip, skill, *POINTS, "--set", "power=3", "--record", record) == 30
    assert most_particles(cantrip, record) == 30
    assert "without --set" in cantrip("play", record, "--set", "power=1", status=2).stderr


def test_an_unknown_name_is_refused_with_those_that_there_are(cantrip, effect, skill):
    for what, known in [(effect, '"power", "heat"'), (skill, '"power", "heat"'),
                        ("character", "none")]:
        said = cantrip("play", what, "--set", "pow=2", "--stats", status=1).stderr
        assert f'{what}: has no parameter "pow" to --set; it has {known}' in said


@pytest.mark.parametrize("text", ["power", "power=", "=1", "power=1x", "power=nan", "power=1e99"])
def test_it_needs_a_name_and_a_finite_number(cantrip, effect, text):
    said = cantrip("play", effect, "--set", text, status=2).stderr
    assert f'--set needs NAME=NUMBER, not "{text}"' in said
