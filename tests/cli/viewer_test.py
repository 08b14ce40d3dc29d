"""The viewer under Xvfb, driven by real keys and clicks and judged by its screen and its files."""

import json
import shutil
import signal
import subprocess

import numpy as np
import pytest
from conftest import HEIGHT, PROGRAM, ROOT, WIDTH
from effekseer_test import efk
from PIL import Image
from playing import GREEN_BALL, POINTS, green_in, write, write_effect, write_skill
from screen import PATIENCE_S, Window

# Places in the smallest window that has panels.
PICTURE = np.s_[70:312, 260:440]
TIMELINE_LATE = (660, 372)
HIDE_FIRST, SOLO_FIRST = (484, 92), (526, 92)
SOLO_SECOND, SECOND_ELEMENT = (526, 112), (640, 112)
FIRST_ELEMENT = (640, 92)
SECOND_FILE = (640, 112)


def red_in(image):
    return (image[..., 0] > 150) & (image[..., 1] < 90)


class Viewer(Window):
    def until_title(self, text):
        self.until(lambda: self.title() == "Cantrip: " + text)

    def until_colours(self, green, red):
        def shown():
            picture = self.screen()[PICTURE]
            return (green_in(picture).sum() > 300, red_in(picture).sum() > 300) == (green, red)
        self.until(shown)

    def click(self, place):
        self.do(["mousemove", *place, "click", 1])

    def drag(self, start, end):
        self.do(["mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1])
        self.do("mousemove 0 0")

    def set_field(self, path, value):
        self.do("key ctrl+e", ["type", path], "key Return ctrl+a", ["type", value], "key Return")


@pytest.fixture
def start(display, tmp_path):
    if " view " not in subprocess.run([PROGRAM, "--help"], capture_output=True, text=True).stdout:
        pytest.skip("built without the viewer")
    viewers = []

    def open_paused(*arguments, program=PROGRAM, size=f"{WIDTH}x{HEIGHT}"):
        viewer = Viewer(display, [program, *arguments, "--size", size], tmp_path)
        viewers.append(viewer)
        viewer.until(lambda: viewer.title().startswith("Cantrip: "))
        viewer.focus()
        viewer.do("key space r")
        viewer.until(lambda: "paused at 17 ms" in viewer.title())
        return viewer

    yield open_paused
    for viewer in viewers:
        viewer.process.kill()
        viewer.process.wait()


def test_an_edit_can_be_undone_and_is_saved_in_the_files_own_format(start, tmp_path):
    path = write_skill(tmp_path)
    old = "// A ball.\n" + path.read_text() + "\n// The end.\n"
    path.write_text(old)
    viewer = start("play", path, *POINTS)
    viewer.do("key Right Right Left")
    viewer.set_field("motion.speed", 25)
    viewer.until_title("a * - paused at 33 ms")
    viewer.do("key ctrl+z")
    viewer.until_title("a - paused at 33 ms")
    viewer.do("key ctrl+y", "key q")
    viewer.until_title("a * - paused at 33 ms")
    assert path.read_text() == old
    viewer.do("key Return")
    assert viewer.process.wait(PATIENCE_S) == 0
    comment, content = path.read_text().split("\n", 1)
    assert comment == "// A ball." and json.loads(content)["motion"]["speed"] == 25
    assert (tmp_path / "a.skill.json.bak").read_text() == old


def test_edits_of_an_effekseer_file_are_saved_beside_it_as_json(start, tmp_path):
    (tmp_path / "a.efk").write_bytes(efk("t.png"))
    viewer = start("play", tmp_path / "a.efk")
    viewer.set_field("speed", 2)
    viewer.until(lambda: "*" in viewer.title())
    viewer.do("key q", "key Return")
    assert viewer.process.wait(PATIENCE_S) == 0
    assert json.loads((tmp_path / "a.effect.json").read_text())["speed"] == 2
    assert (tmp_path / "a.efk").read_bytes() == efk("t.png")


def test_a_key_straight_after_leaving_a_field_is_not_lost(start, tmp_path):
    viewer = start("play", write_effect(tmp_path, GREEN_BALL))
    viewer.do("key ctrl+e", "type speed", "key Return ctrl+a", "type 2")
    viewer.process.send_signal(signal.SIGSTOP)
    viewer.do("key Return q Return")
    viewer.process.send_signal(signal.SIGCONT)
    assert viewer.process.wait(PATIENCE_S) == 0


def test_saves_reload_and_a_broken_one_keeps_the_last_good_version(start, tmp_path):
    Image.new("RGB", (4, 4), "lime").save(tmp_path / "t.png")
    path = write_effect(tmp_path, {**GREEN_BALL, "color": "#ffffff", "texture": "t.png"})
    viewer = start("play", path)
    viewer.until_colours(green=True, red=False)
    Image.new("RGB", (8, 8), "red").save(tmp_path / "t.png")
    viewer.until_colours(green=False, red=True)
    path.write_text('{"kind": "effect", "elements": [')
    viewer.until_title("a - paused at 17 ms - 1 to fix")
    viewer.until_colours(green=False, red=True)
    write_effect(tmp_path, GREEN_BALL)
    viewer.until_title("a - paused at 17 ms")
    viewer.until_colours(green=True, red=False)


def test_hide_and_solo_change_the_picture_but_not_the_file(start, tmp_path):
    red = {**GREEN_BALL, "color": "#ff0000", "position": [0, 0.4, 0]}
    viewer = start("play", write_effect(tmp_path, GREEN_BALL, red))
    viewer.until_colours(green=True, red=True)
    viewer.click(SOLO_FIRST)
    viewer.until_colours(green=True, red=False)
    viewer.click(SOLO_FIRST)
    viewer.click(HIDE_FIRST)
    viewer.until_colours(green=False, red=True)
    viewer.do("key q")
    assert viewer.process.wait(PATIENCE_S) == 0


def test_a_format_2_tree_is_hidden_edited_and_saved_as_format_2(start, tmp_path):
    ball = {"life_ms": "endless", "size": 0.3, "material": {"blend": "normal"}}
    red = {**ball, "color": "#ff0000", "position": [0, 0.4, 0]}
    path = write(tmp_path / "a.effect.json",
                 {"format": 2, "elements": [{**ball, "color": "#00ff00", "children": [red]}]})
    viewer = start("play", path)
    viewer.until_colours(green=True, red=True)
    viewer.click(SOLO_SECOND)
    viewer.until_colours(green=False, red=True)
    viewer.click(SOLO_SECOND)
    viewer.click(HIDE_FIRST)
    viewer.until_colours(green=False, red=False)
    viewer.click(HIDE_FIRST)
    viewer.click(SECOND_ELEMENT)
    viewer.set_field("size.max", 0.5)
    viewer.until(lambda: "*" in viewer.title())
    viewer.do("key ctrl+s")
    viewer.until(lambda: "*" not in viewer.title())
    saved = json.loads(path.read_text())
    assert saved["format"] == 2 and saved["elements"][0]["children"][0]["size"] == [0.3, 0.5]


def test_an_expression_is_typed_and_half_of_one_leaves_the_picture(start, tmp_path):
    ball = {"life_ms": "endless", "size": "0.3", "color": "#00ff00",
            "material": {"blend": "normal"}}
    path = write(tmp_path / "a.effect.json", {"format": 2, "elements": [ball]})
    viewer = start("play", path)
    viewer.until_colours(green=True, red=False)
    viewer.click(FIRST_ELEMENT)
    viewer.set_field("size.expression", "min(0,")
    viewer.until(lambda: "1 to fix" in viewer.title())
    viewer.until_colours(green=True, red=False)
    viewer.set_field("size.expression", "min(0, age)")
    viewer.until(lambda: "to fix" not in viewer.title())
    viewer.until_colours(green=False, red=False)
    viewer.do("key ctrl+s")
    viewer.until(lambda: "*" not in viewer.title())
    assert json.loads(path.read_text())["elements"][0]["size"] == "min(0, age)"


def test_scrubbing_repeats_a_moment_and_dragging_moves_the_target_or_camera(start, tmp_path):
    viewer = start("play", write_skill(tmp_path), "--caster", "point", "--target", "point",
                   "--from", "0,1,0", "--to", "0,0,3", "--camera", "9,6,1.5")

    def ball():
        green = green_in(viewer.screen()[PICTURE])
        return tuple(np.argwhere(green).mean(axis=0)) if green.any() else None

    def until_ball_leaves(place):
        viewer.until(lambda: ball() not in (None, place))

    viewer.click(TIMELINE_LATE)
    until_ball_leaves(None)
    first = ball()
    viewer.do("key Left Left Left")
    until_ball_leaves(first)
    viewer.click(TIMELINE_LATE)
    viewer.until(lambda: ball() == first)

    def ring():
        picture = viewer.screen()[150:312, 320:440]
        lit = np.argwhere((picture[..., 2] > 110) & (picture[..., 2] > picture[..., 0] + 45))
        return lit.mean(axis=0)[::-1] + (320, 150) if len(lit) > 20 else np.zeros(2)

    feet = ring().round().astype(int)
    viewer.drag(feet, feet + (-10, 30))
    viewer.until(lambda: ring() == pytest.approx(feet + (-10, 30), abs=4))
    assert ball() != first
    moved = ball()
    viewer.drag((275, 280), (335, 280))
    until_ball_leaves(moved)


def test_on_a_small_screen_the_action_is_framed_for_the_window_that_fits(start, tmp_path):
    bar = write_effect(tmp_path, {**GREEN_BALL, "half_width": 3})

    def picture(size):
        with start("play", bar, size=size) as viewer:
            return green_in(viewer.screen()[PICTURE])
    fitting = picture(f"{WIDTH}x{HEIGHT}")
    assert fitting.any() and (picture("1360x768") == fitting).all()


def test_search_finds_a_file_in_an_archive_and_saving_puts_it_beside(start, cantrip, tmp_path):
    (tmp_path / "loose/gfx").mkdir(parents=True)
    (tmp_path / "game").mkdir()
    source = write(tmp_path / "s.json", {"kind": "effect", "elements": [GREEN_BALL]})
    cantrip("convert", source, "loose/gfx/火球_zq.gfx")
    cantrip("pck", "pack", "loose", "--out", "game/gfx.pck")
    viewer = start("view", "game")
    viewer.do("key ctrl+f", "type _ZQ", "key Return")
    viewer.until_title("火球_zq.gfx")
    viewer.until_colours(green=True, red=False)
    viewer.set_field("alpha", 0)
    viewer.until_colours(green=False, red=False)
    viewer.do("key ctrl+s")
    saved = tmp_path / "game/gfx/火球_zq.gfx"
    viewer.until(lambda: saved.exists() and "*" not in viewer.title())
    assert saved.read_bytes().startswith(b"MOXTVersion")
    assert json.loads(cantrip("show", saved, "--json").stdout)["alpha"] == 0
    viewer.do("key ctrl+z")
    viewer.until_colours(green=True, red=False)


@pytest.fixture
def installed(tmp_path):
    """A copy of the program, and its own starter library."""
    library = shutil.copytree(ROOT / "assets", tmp_path / "usr/share/cantrip/assets")
    (tmp_path / "usr/bin").mkdir()
    return shutil.copy(PROGRAM, tmp_path / "usr/bin"), library


@pytest.mark.parametrize("options, own", [([], "my_assets"), (["--assets", "game"], "game")])
def test_edits_of_the_starter_library_go_to_the_users_folder(start, installed, tmp_path, options,
                                                             own):
    program, library = installed
    (tmp_path / "game").mkdir()
    original = write_effect(library / "gfx", GREEN_BALL)
    before = original.read_bytes()
    saved = tmp_path / own / "gfx/a.effect.json"

    viewer = start("play", "a", *options, program=program)
    viewer.until_colours(green=True, red=False)
    for alpha in (0.9, 0):
        viewer.set_field("alpha", alpha)
        viewer.until(lambda: "*" in viewer.title())
        viewer.do("key ctrl+s")
        viewer.until(lambda: saved.exists() and "*" not in viewer.title())
    viewer.until_colours(green=False, red=False)
    assert json.loads(saved.read_text())["alpha"] == 0 and original.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]
    viewer.do("key ctrl+z")
    viewer.until_colours(green=True, red=False)


def test_saving_over_another_programs_broken_save_keeps_it(start, tmp_path):
    path = write_skill(tmp_path)
    viewer = start("play", path, *POINTS)
    viewer.set_field("motion.speed", 25)
    viewer.until(lambda: "*" in viewer.title())
    path.write_text('{"half": "typed')
    viewer.do("key ctrl+s")
    viewer.until(lambda: "*" not in viewer.title())
    assert json.loads(path.read_text())["motion"]["speed"] == 25
    assert (tmp_path / "a.skill.json.bak").read_text() == '{"half": "typed'


def test_a_saved_starter_effect_plays_where_the_original_was_used(start, installed, tmp_path):
    program, library = installed
    write_effect(library / "gfx", GREEN_BALL)
    write(tmp_path / "outer.effect.json",
          {"elements": [{"type": "container", "effect": "a.effect.json"}]})
    viewer = start("play", "outer.effect.json", program=program)
    viewer.until_colours(green=True, red=False)
    viewer.click(SECOND_FILE)
    viewer.set_field("alpha", 0)
    viewer.until_colours(green=False, red=False)
    viewer.do("key ctrl+s")
    saved = tmp_path / "my_assets/gfx/a.effect.json"
    viewer.until(lambda: saved.exists() and "*" not in viewer.title())
    write_effect(saved.parent, {**GREEN_BALL, "color": "#ff0000"})
    viewer.until_colours(green=False, red=True)
