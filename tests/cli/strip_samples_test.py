"""The sample of each strip and grid element shows in a picture."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
NAMES = """trail trail_facing trail_key_points trail_dummy extended_trail ribbon lightning_trail
           lightning extended_lightning bolt ring paraboloid grid_decal grid_sprite""".split()


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_plays_without_a_warning_and_lights_the_picture(cantrip, tmp_path, name):
    result = cantrip("play", SAMPLES / f"{name}.effect.json", "--at", 600, "--size", "160x120",
                     "--out", "a.png")
    assert "warning" not in result.stderr
    brightest = np.asarray(Image.open(tmp_path / "a.png").convert("RGB")).max(axis=2)
    assert 0.002 < np.mean(brightest > 130) < 0.5
