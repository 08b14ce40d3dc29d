"""examples/game, played with real keys."""

import numpy as np
from conftest import PROGRAM, ROOT
from screen import PATIENCE_S, Window

FOES = np.s_[:, 420:]


def fire_in(picture):
    return ((picture[..., 0] > 230) & (picture[..., 1] > 100) & (picture[..., 2] < 110)).sum()


def test_space_burns_a_foe_and_scores(display):
    with Window(display, [PROGRAM.parent / "examples/game/game"], ROOT, name="Game") as game:
        game.until(lambda: game.title() and game.screen().any())
        gold_trim = fire_in(game.screen()[FOES])
        game.focus()
        game.do("key space")
        game.until(lambda: game.title() == "Game: 10 points")

        def burning():
            game.do("key space")
            return fire_in(game.screen()[FOES]) > gold_trim + 1000
        game.until(burning)
        game.do("key Escape")
        assert game.process.wait(PATIENCE_S) == 0
