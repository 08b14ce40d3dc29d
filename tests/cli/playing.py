"""Small files to play, and readers for what `cantrip play` writes."""

import json
import wave

import numpy as np
from PIL import Image

POINTS = ["--caster", "point", "--target", "point", "--from", "0,1,0", "--to", "0,1,6"]
SMALL = ["--size", "160x90"]
GREEN_BALL = {"type": "sprite", "half_width": 0.15, "half_height": 0.15, "color": "#00ff00"}
MONSTER = "models/fallen_general/兵殇将军.bon"


def write(path, content):
    path.write_text(json.dumps(content))
    return path


def write_effect(folder, *elements, **fields):
    return write(folder / "a.effect.json", {"kind": "effect", "elements": elements, **fields})


def write_skill(folder, *elements, **fly):
    """A shot that flies at 10 m/s and shows these elements."""
    write_effect(folder, *(elements or [GREEN_BALL]))
    return write(folder / "a.skill.json", {
        "kind": "skill", "fly": {"effect": "a.effect.json", **fly},
        "motion": {"type": "linear", "speed": 10}})


def first_cast(corpus):
    return ["--assets", corpus / "game", "gfx/sgc/first_cast.sgc", "--caster", MONSTER,
            "--target", MONSTER, "--from", "0,0,0", "--to", "0,0,15"]


class Report:
    """Standard output: the log's lines, then the statistics."""

    def __init__(self, result):
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        self.log = [line for line in lines if "event" in line]
        self.stats = lines[-1]

    def all(self, event):
        return [line for line in self.log if line["event"] == event]

    def pixel_of(self, point, image):
        """The row and column in which a pinhole camera sees a point."""
        camera, (height, width) = self.stats["camera"], image.shape[:2]
        forward = np.array(camera["forward"])
        right = np.cross([0, 1, 0], forward)
        right /= np.linalg.norm(right)
        ray = np.array(point) - camera["position"]
        ray *= height / 2 / np.tan(camera["fov_y"] / 2) / (ray @ forward)
        return height / 2 - ray @ np.cross(forward, right), width / 2 + ray @ right


def read_image(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def green_in(image):
    return (image[..., 1] > 150) & (image[..., 0] < 110)


def cells_of(sheet, width=160, height=90, gutter=2):
    return [sheet[top:top + height, left:left + width]
            for top in range(0, sheet.shape[0], height + gutter)
            for left in range(0, sheet.shape[1], width + gutter)]


def read_sound(path):
    """The loudest sample of each millisecond, from 0 to 1."""
    with wave.open(str(path)) as file:
        samples = np.frombuffer(file.readframes(-1), "<i2") / 32768
        per_ms = file.getframerate() * file.getnchannels() // 1000
    return np.abs(samples[:len(samples) // per_ms * per_ms]).reshape(-1, per_ms).max(axis=1)
