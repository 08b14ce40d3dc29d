"""Every module, renderer and shape has a sample, which shows in a picture."""

import json
import re

import numpy as np
import pytest
from conftest import ROOT
from features import HEADERS, offered, read, used_by
from playing import read_image


def samples_in(folder):
    return {path.name.split(".")[0]: path for path in (ROOT / folder).glob("*.effect.json")}


SAMPLES = samples_in("tests/samples")
FORMAT_1 = samples_in("tests/stored/version_1/starter/samples")
SIZE = ["--size", "160x120"]
FOR_THE_HOST = {"renderer_host"}
BEYOND_GFX = {"physics", "trail_dummy", "trail_facing"}


def stats(cantrip, file, *more):
    result = cantrip("play", file, *SIZE, "--time", 1000, "--stats", *more)
    assert "warning" not in result.stderr
    return json.loads(result.stdout)


def bounds(cantrip, file, *more):
    return np.array(list(stats(cantrip, file, *more).get("bounds", {}).values()))


def test_every_module_renderer_and_shape_has_a_sample_of_its_name():
    assert {read(path).get("format") for path in SAMPLES.values()} == {2}
    for name in set().union(*map(offered, HEADERS)) - {"renderer_custom"}:
        assert name in used_by(read(SAMPLES[name])["elements"])


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - FOR_THE_HOST))
def test_a_sample_lights_the_picture(cantrip, tmp_path, name):
    stats(cantrip, SAMPLES[name], "--at", 600, "--out", "a.png")
    assert 0.002 < np.mean(read_image(tmp_path / "a.png").max(axis=2) > 130) < 0.5


@pytest.mark.parametrize("name", sorted(offered("module")))
def test_the_sample_of_a_module_looks_different_without_it(cantrip, put, tmp_path, name):
    def strip(elements):
        for element in elements:
            element["modules"] = [module for module in element.get("modules", [])
                                  if name not in used_by([{"modules": [module]}])]
            strip(element.get("children", []))

    def picture(file):
        cantrip("play", file, *SIZE, "--at", 600, "--camera", "0,2,-5", "--out", "a.png")
        return read_image(tmp_path / "a.png")

    effect = read(SAMPLES[name])
    strip(effect["elements"])
    put({"a.effect.json": json.dumps(effect)})
    assert np.abs(picture(SAMPLES[name]) - picture("a.effect.json")).max() > 20


@pytest.mark.parametrize("name", sorted(FORMAT_1.keys() - BEYOND_GFX))
def test_a_sample_of_format_1_covers_the_same_ground_as_a_gfx(cantrip, name):
    own = bounds(cantrip, FORMAT_1[name])
    said = cantrip("convert", FORMAT_1[name], "a.gfx").stderr
    assert all("will play differently" in line for line in said.splitlines())
    size = np.linalg.norm(own[1] - own[0]) if len(own) else 0
    assert bounds(cantrip, "a.gfx") == pytest.approx(own, abs=0.15 * size)


def test_physics_elements_each_warn_by_name(cantrip):
    cantrip("convert", FORMAT_1["physics"], "a.gfx")
    for file in FORMAT_1["physics"], "a.gfx":
        said = cantrip("play", file, "--stats").stderr
        assert re.findall(r"(\w+) are not played", said) == ["physics_particles", "physics_points"]


def test_distortion_moves_the_picture_and_adds_no_light(cantrip, tmp_path):
    def picture(effect):
        (tmp_path / "a.effect.json").write_text(json.dumps(effect))
        cantrip("play", "a.effect.json", *SIZE, "--at", 600, "--camera", "0,0,-2", "--out", "a.png")
        return read_image(tmp_path / "a.png")

    effect = read(SAMPLES["distortion"])
    bent = picture(effect)
    effect["elements"][1]["color"] = "#ffffff00"
    plain = picture(effect)
    assert (np.abs(bent - plain).max(axis=2) > 40).mean() > 0.01
    assert bent.mean() == pytest.approx(plain.mean(), rel=0.1)
