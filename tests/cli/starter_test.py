"""The starter library: clean, complete, small, and made by its generators."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT
from features import offered, read, used_by
from PIL import Image

ASSETS = ROOT / "assets"
SKILLS = sorted(path.name.split(".")[0] for path in ASSETS.glob("gfx/sgc/*.skill.json"))
MOTIONS = {"linear", "parabolic", "missile", "meteoric", "helix", "curved", "accelerated",
           "on_target", "link", "random"}
# A game brings the first two. The skills are made of sprites, grids and trails.
NOT_IN_SKILLS = {f"renderer_{name}" for name in (
    "host", "custom", "decal", "quad", "disc", "ribbon", "track", "mesh")}


def paths_under(node):
    return {node["path"]}.union(*map(paths_under, node["references"]))


@pytest.fixture
def needs(cantrip):
    """The files that each skill in the table of ids leads to."""
    table = json.loads(cantrip("trace", "configs/skills.json", "--json").stdout)
    return {skill["path"]: paths_under(skill) for skill in table["references"]}


def test_check_finds_nothing(cantrip):
    assert json.loads(cantrip("check", ASSETS, "--json").stdout)["problems"] == []


def test_every_skill_has_an_id_a_sound_and_a_place_in_the_gallery(needs):
    assert sorted(needs) == [f"gfx/sgc/{name}.skill.json" for name in SKILLS]
    assert len(needs) >= 12
    assert all(any(path.startswith("sfx/") for path in paths) for paths in needs.values())
    pictures = re.findall(r"\(gallery/(\w+)\.gif\)", (ROOT / "docs/gallery.md").read_text())
    assert sorted(pictures) == sorted(path.stem for path in ROOT.glob("docs/gallery/*")) == SKILLS


def test_every_effect_is_in_format_2_and_names_its_elements():
    effects = [read(path) for path in ASSETS.rglob("*.effect.json")]
    assert {effect.get("format") for effect in effects} == {2}
    assert all(element.get("name") for effect in effects for element in effect["elements"])


def test_the_skills_use_every_motion_shape_and_renderer(needs):
    effects = {path for paths in needs.values() for path in paths if path.endswith(".effect.json")}
    used = used_by(element for path in effects for element in read(ASSETS / path)["elements"])
    assert (offered("renderer") | offered("shape")) - used == NOT_IN_SKILLS
    skills = [read(ASSETS / path) for path in needs]
    assert {skill["motion"]["type"] for skill in skills if "shot" not in skill} == MOTIONS


def test_nothing_is_unused_and_all_of_it_is_small(needs):
    files = [path for path in ASSETS.rglob("*") if path.is_file()]
    own = {path.relative_to(ASSETS).as_posix() for path in files if path.parent.name == "starter"}
    for_materials = {f"gfx/textures/starter/{name}.png" for name in ("noise", "bumps")}
    assert own - set().union(for_materials, *needs.values()) == set()
    assert sum(path.stat().st_size for path in files) < 2_500_000


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_hits_sounds_and_ends_without_a_warning(cantrip, skill):
    is_free = "shot" in read(ASSETS / f"gfx/sgc/{skill}.skill.json")
    result = cantrip("play", skill, "--fps", 30, "--log", "-", *["--to", "0,0,3"] * is_free)
    events = [json.loads(line) for line in result.stdout.splitlines()]
    kinds = [event["event"] for event in events]
    assert kinds.count("flying") == kinds.count("finished") > 0
    assert "damage" in kinds if is_free else kinds.count("hit") == kinds.count("flying")
    assert "sound_start" in kinds and events[-1]["t"] < 6000
    assert result.stderr == ""


def test_sounds_have_headroom_and_end_in_silence():
    for path in ASSETS.glob("sfx/starter/*"):
        decoded = subprocess.run(["ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-"],
                                 capture_output=True, check=True).stdout
        level = np.abs(np.frombuffer(decoded, "<f4"))
        assert 0.2 < level.max() < 0.75 and level[-100:].max() < 0.01, path


def test_the_generator_makes_the_committed_textures(tmp_path):
    names = ["flame", "cracks", "shock"]
    subprocess.run([sys.executable, "-B", ROOT / "scripts/starter/generate.py", "--out", tmp_path,
                    *names], check=True)
    for name in names:
        made, kept = (np.asarray(Image.open(root / f"gfx/textures/starter/{name}.png"), dtype=int)
                      for root in (tmp_path, ASSETS))
        assert np.abs(made - kept).mean() < 0.1  # another processor may round a few differently
