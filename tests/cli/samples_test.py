"""There is a sample of every element, which shows in a picture and also plays as a .gfx."""

import json
import re

import numpy as np
import pytest
from conftest import ROOT
from playing import read_image

SAMPLES = {path.name.split(".")[0]: path for path in (ROOT / "tests/samples").glob("*.effect.json")}
SIZE = ["--size", "160x120"]
FOR_THE_HOST = {"physics"}
BEYOND_GFX = {"trail_dummy", "trail_facing"}


def test_every_type_of_element_has_a_sample(cantrip):
    header = (ROOT / "include/cantrip/element_types.h").read_text()
    types = {name.lower() for name in re.findall(r"^    CT_ELEMENT_(\w+)", header, re.MULTILINE)}
    shown = (json.loads(cantrip("show", path, "--json").stdout) for path in SAMPLES.values())
    assert {e["type"] for effect in shown for e in effect["elements"]} == types - {"custom"}


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - FOR_THE_HOST))
def test_a_sample_lights_the_picture_and_covers_the_same_ground_as_a_gfx(cantrip, tmp_path, name):
    def bounds(file, *more):
        result = cantrip("play", file, *SIZE, "--time", 1000, "--stats", *more)
        assert "warning" not in result.stderr
        return np.array(list(json.loads(result.stdout).get("bounds", {}).values()))

    own = bounds(SAMPLES[name], "--at", 600, "--out", "a.png")
    assert 0.002 < np.mean(read_image(tmp_path / "a.png").max(axis=2) > 130) < 0.5
    if name not in BEYOND_GFX:
        said = cantrip("convert", SAMPLES[name], "a.gfx").stderr
        assert all("will play differently" in line for line in said.splitlines())
        size = np.linalg.norm(own[1] - own[0]) if len(own) else 0
        assert bounds("a.gfx") == pytest.approx(own, abs=0.15 * size)


def test_physics_elements_each_warn_by_name(cantrip):
    cantrip("convert", SAMPLES["physics"], "a.gfx")
    for file in SAMPLES["physics"], "a.gfx":
        said = cantrip("play", file, "--stats").stderr
        assert re.findall(r"(\w+) are not played", said) == ["physics_particles", "physics_points"]


def test_distortion_moves_the_picture_and_adds_no_light(cantrip, tmp_path):
    def picture(text):
        (tmp_path / "a.effect.json").write_text(text)
        cantrip("play", "a.effect.json", *SIZE, "--at", 600, "--camera", "0,0,-2", "--out", "a.png")
        return read_image(tmp_path / "a.png")

    text = SAMPLES["distortion"].read_text()
    bent = picture(text)
    plain = picture(text.replace('"distort": true', '"distort": true, "color": "#ffffff00"'))
    assert (np.abs(bent - plain).max(axis=2) > 40).mean() > 0.01
    assert bent.mean() == pytest.approx(plain.mean(), rel=0.1)
