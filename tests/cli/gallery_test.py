"""`cantrip gallery`, and the flipbooks of `cantrip play`."""

import json
import wave
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image
from playing import GREEN_BALL, POINTS, green_in, read_image, write, write_effect, write_skill

MARKUP = "<img src=x onerror=alert(1)>&'\"火"


class Page(HTMLParser):
    """Each card's text, pictures and sounds."""

    def __init__(self, path):
        super().__init__()
        self.cards = []
        self.feed(path.read_text().split("</main>")[0])

    def handle_starttag(self, tag, attributes):
        if tag == "article":
            self.cards.append({"text": "", "img": [], "button": []})
        if tag in ("img", "button"):
            self.cards[-1][tag].append(dict(attributes))

    def handle_data(self, data):
        if self.cards:
            self.cards[-1]["text"] += data


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game/gfx").mkdir(parents=True)
    (tmp_path / "game/sfx").mkdir()
    return tmp_path / "game"


def test_each_file_gets_a_card_and_names_stay_text(cantrip, tmp_path, game):
    with wave.open(str(game / "sfx/hum.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    write_skill(game / "gfx", GREEN_BALL, {"type": "sound", "paths": ["hum.wav"]})
    lost = {**GREEN_BALL, "texture": MARKUP + ".png"}
    write(game / f"gfx/b{MARKUP}.effect.json", {"kind": "effect", "elements": [lost]})
    (game / "gfx/c.effect.json").write_text("{")
    assert "4 shown, 2 with faults" in cantrip("gallery", "game", "--out", "site").stdout

    skill, effect, named, broken = Page(tmp_path / "site/index.html").cards
    for card in skill, effect:
        copy = tmp_path / "site" / card["button"][0]["data-sound"]
        assert copy.read_bytes() == (game / "sfx/hum.wav").read_bytes()
    frames = read_image(tmp_path / "site" / skill["img"][0]["src"]).reshape(-1, 160, 256, 3)
    assert f"--frames:{len(frames)};" in skill["img"][0]["style"]
    balls = [green_in(frame) & (frame[..., 2] < 100) for frame in frames]
    across = [np.nonzero(ball)[1].mean() for ball in balls if ball.sum() > 20]
    assert across == sorted(across) and across[-1] - across[0] > 80
    assert f"gfx/b{MARKUP}.effect.json" in named["text"] and len(named["img"]) == 1
    assert f"missing gfx/textures/{MARKUP}.png" in named["text"]
    assert "cannot be played" in broken["text"] and "c.effect.json:1" in broken["text"]


def test_another_page_is_replaced_only_by_force(cantrip, tmp_path, game):
    assert "no skill or effect" in cantrip("gallery", game, "--out", ".", status=1).stderr
    write_effect(game / "gfx", GREEN_BALL)
    (tmp_path / "index.html").write_text("mine")
    assert "--force" in cantrip("gallery", game, "--out", ".", status=1).stderr
    assert (tmp_path / "index.html").read_text() == "mine"
    cantrip("gallery", game, "--out", ".", "--force")
    cantrip("gallery", game, "--out", ".")
    assert len(Page(tmp_path / "index.html").cards) == 1


def test_numbered_files_of_the_users_are_replaced_only_by_force(cantrip, put, tmp_path, game):
    write_effect(game / "gfx", GREEN_BALL)
    put({"site/thumbnails/1.jpg": "mine"})
    assert "--force" in cantrip("gallery", game, "--out", "site", status=1).stderr
    assert (tmp_path / "site/thumbnails/1.jpg").read_text() == "mine"
    cantrip("gallery", game, "--out", "site", "--force")
    assert Image.open(tmp_path / "site/thumbnails/1.jpg").format == "JPEG"


def test_what_a_killed_gallery_left_is_not_taken_for_the_users(cantrip, traced, tmp_path, game):
    write_effect(game / "gfx", GREEN_BALL)
    status, _ = traced("rename", "gallery", game, "--out", "site", inject="signal=KILL:when=3")
    assert status != 0 and (tmp_path / "site/thumbnails/1.jpg").exists()
    cantrip("gallery", game, "--out", "site")
    assert len(Page(tmp_path / "site/index.html").cards) == 1
    assert not list(tmp_path.glob("site/**/.*"))


def read_flipbook(folder):
    data = json.loads((folder / "a.flipbook.json").read_text())
    sheet = np.asarray(Image.open(folder / data["meta"]["image"])).astype(int)
    assert sheet.shape == (data["meta"]["size"]["h"], data["meta"]["size"]["w"], 4)
    places = [frame["frame"] for frame in data["frames"]]
    return data, [sheet[p["y"]:p["y"] + p["h"], p["x"]:p["x"] + p["w"]] for p in places]


@pytest.mark.parametrize("blend, color, expected", [
    ("normal", "#20406080", [0x20, 0x40, 0x60, 0x80]),
    ("additive", "#804000", [255, 128, 0, 0x80])])
def test_a_flipbook_keeps_colour_and_coverage(cantrip, tmp_path, blend, color, expected):
    effect = write_effect(tmp_path, {**GREEN_BALL, "blend": blend, "color": color})
    cantrip("play", effect, "--time", 100, "--size", "96x32", "--out", "a.flipbook.png")
    _, cells = read_flipbook(tmp_path)
    assert cells[0][16, 48] == pytest.approx(expected, abs=3)
    assert not cells[0][0, 0].any()


def test_a_flipbook_spans_what_shows_in_even_steps(cantrip, tmp_path):
    cantrip("play", write_skill(tmp_path), *POINTS, "--size", "96x32", "--out", "a.flipbook.png")
    data, cells = read_flipbook(tmp_path)
    times = [frame["time_ms"] for frame in data["frames"]]
    assert np.diff(times) == pytest.approx(1000 / 30, abs=0.01)
    # It fires after 200 ms, and flies 6 m at 10 m/s.
    assert times[0] == pytest.approx(200, abs=35) and times[-1] == pytest.approx(800, abs=70)
    across = [np.nonzero(cell[..., 3])[1].mean() for cell in cells]
    assert across == sorted(across)
