"""Effects drawn as Effekseer's own pictures of them were, and compared by the mean of many plays."""

import json
import subprocess

import numpy as np
import pytest
from conftest import PROGRAM
from PIL import Image

SIDE, FRAMES, GROUND = 128, 3, 48


def pictured(corpus):
    """The stored values of each effect that has a picture, by name."""
    stored = [json.loads(path.read_text())
              for path in sorted((corpus / "effekseer/expected").rglob("*.json"))]
    return {each["file"].rsplit(".", 1)[0]: each for each in stored if each.get("picture")}


def their_picture(corpus, name):
    """One play above and the mean below, with three frames in each row."""
    return np.asarray(Image.open(corpus / f"effekseer/pictures/{name}.png").convert("RGB"), float)


def our_plays(corpus, stored, fault="none"):
    picture = stored["picture"]
    words = [corpus / "effekseer/effects" / stored["file"], picture["plays"], fault,
             *picture["eye"], *picture["target"], *picture["frames"]]
    written = subprocess.run([PROGRAM.parent / "tests/draw-plays", *map(str, words)], check=True,
                             stdout=subprocess.PIPE).stdout
    frames = np.frombuffer(written, np.uint8).reshape(-1, FRAMES, SIDE, SIDE, 4)[..., :3]
    return frames.transpose(0, 2, 1, 3, 4).reshape(-1, SIDE, FRAMES * SIDE, 3).astype(float)
