"""Effects drawn as Effekseer's own pictures of them were, and compared by the mean of its plays."""

import json
import subprocess

import numpy as np
import pytest
from conftest import PROGRAM, SANITIZED
from PIL import Image

SIDE, FRAMES, GROUND, CELL = 128, 3, 48, 8
LEFT_OUT = {"material_files", "procedural"}
UNLIKE = {
    "nextsoft01/MagicHeal1": "Effekseer reads unset memory for its sprites, and draws none",
    "andrewfm01/smallTexturesSquareWave_orbital": "its lines are thinner than a pixel",
    "features/15/Lighing_Parameters1": "Effekseer leaves the back of a ribbon unlit",
}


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


def in_cells(pixels):
    cut = pixels.reshape(*pixels.shape[:-3], SIDE // CELL, CELL, FRAMES * SIDE // CELL, CELL, 3)
    return cut.mean(axis=(-4, -2))


def matches(plays, picture):
    """Beyond rounding, the two means may be apart by 1.5 times what chance gives two means of so
    many plays, and by 2% of all that is drawn."""
    ours, theirs = in_cells(plays), in_cells(picture[SIDE:])
    mean = ours.mean(axis=0)
    by_chance = np.sqrt(2 / np.pi) * ours.std(axis=0, ddof=1) * np.sqrt(2 / len(ours))
    drawn = (np.abs(mean - GROUND) + np.abs(theirs - GROUND)) / 2
    apart = np.maximum(np.abs(mean - theirs) - 0.5, 0)
    return apart.sum() <= (1.5 * by_chance + 0.02 * drawn).sum()


@pytest.mark.skipif(SANITIZED, reason="it takes too long under a sanitizer")
def test_every_picture_matches(corpus):
    wanted = {name: stored for name, stored in pictured(corpus).items()
              if not LEFT_OUT & set(stored["needs"])}
    unlike = {name for name, stored in wanted.items()
              if not matches(our_plays(corpus, stored), their_picture(corpus, name))}
    assert len(wanted) > 120
    assert unlike <= set(UNLIKE)


@pytest.mark.parametrize("fault, name", [
    ("blend", "basic/Laser01"), ("blend", "tktk01/Dark1"),
    ("flip", "nextsoft01/MagicSword"), ("flip", "basic/Simple_Ring_Shape2"),
    ("facing", "features/sprite_billboard"), ("facing", "tktk01/Blow2")])
def test_a_mistake_does_not_match(corpus, fault, name):
    plays = our_plays(corpus, pictured(corpus)[name], fault)
    assert not matches(plays, their_picture(corpus, name))
