"""examples/own_renderer, which includes the material shader, against cantrip-gl."""

import subprocess

import numpy as np
from conftest import PROGRAM, ROOT

WIDTH, HEIGHT, CARD = 480, 400, 80
STAND_IN = 3, 4  # the example paints none


def cards_of(program, *words):
    written = subprocess.run([PROGRAM.parent / program, *words], cwd=ROOT, check=True,
                             stdout=subprocess.PIPE).stdout
    pixels = np.frombuffer(written[-4 * WIDTH * HEIGHT:], np.uint8).astype(int)
    return pixels.reshape(HEIGHT // CARD, CARD, WIDTH // CARD, CARD, 4)[..., :3]


def test_every_card_is_as_cantrip_gl_draws_it():
    ours = cards_of("tests/draw-cards", "assets", "tests/gl/cards")
    theirs = cards_of("examples/own_renderer", "tests/gl/cards", "cards.effect.json")
    apart = np.abs(ours - theirs).mean(axis=(1, 3, 4))
    apart[STAND_IN] = 0
    assert apart.max() < 0.3, apart.round(2)
    assert np.ptp(ours, axis=(1, 3, 4)).min() > 40
