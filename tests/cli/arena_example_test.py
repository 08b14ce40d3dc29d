"""examples/arena, played with a real mouse and keys."""

import re

import pytest
from conftest import PROGRAM, ROOT
from screen import PATIENCE_S, Window

ARENA = PROGRAM.parent / "examples/arena/arena"
# The pixel of the ground under the nearest foe.
IN_THE_OPEN = 628, 270


def score(game, name):
    return int(re.search(rf"(\d+) {name}", game.title())[1])


@pytest.mark.skipif(not ARENA.exists(), reason="the arena needs Bullet")
def test_a_foe_dodges_a_bolt_but_not_the_beam(display):
    with Window(display, [ARENA], ROOT, name="Arena") as game:
        game.until(lambda: "damage" in (game.title() or ""))
        game.focus()
        game.do(["search", "--name", "^Arena", "mousemove", "--window", "%1", *IN_THE_OPEN],
                "click 1")
        game.until(lambda: score(game, "dodges") > 0)
        game.do("key 3")
        game.until(lambda: "beam" in game.title())
        game.do("mousedown 1")
        game.until(lambda: score(game, "kills") > 0)
        game.do("mouseup 1 key Escape")
        assert game.process.wait(PATIENCE_S) == 0
