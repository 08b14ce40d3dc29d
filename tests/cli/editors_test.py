"""Each text format, saved as Windows editors save it, reads as the clean file does."""

from pathlib import Path

import pytest

EFFECT = '{"kind": "effect",\n"elements": [{"type": "sprite", "name": "火球乗"}]}\n'
SKILL = '{"kind": "skill",\n"fly": {"effect": "火球乗.gfx"}}\n'
ROOT = Path(__file__).resolve().parents[2]
FORMATS = {
    "a.effect.json": EFFECT, "a.gfx": EFFECT, "a.skill.json": SKILL, "a.sgc": SKILL, "a.att": SKILL,
    "a.bank.json": (ROOT / "tests/samples/sound.bank.json").read_text(),
    "a.rig.json": '{"kind": "rig",\n"joints": [{"name": "火球乗"}]}\n',
    "a.scene.json": '// A duel\n{"kind": "scene",\n"actors": [{"name": "火球乗"}]}\n',
}


@pytest.mark.parametrize("name", FORMATS)
def test_line_ends_marks_and_encodings_change_nothing(cantrip, tmp_path, name):
    text = FORMATS[name]
    if not name.endswith(".json"):
        (tmp_path / "source.json").write_text(text, encoding="utf-8")
        cantrip("convert", "source.json", name)
        text = (tmp_path / name).read_text(encoding="gbk")
    (tmp_path / name).write_bytes(text.encode())
    clean = cantrip("show", name, "--json").stdout
    assert ("火球乗" in clean) == ("火球乗" in text)
    windows = text.replace("\n", "\r\n")
    for saved in (windows.encode("utf-8-sig"), windows.rstrip("\r\n").encode(),
                  (windows + "\r\n\r\n").encode(), windows.encode("gbk"),
                  text.replace("\n", "\r").encode()):
        (tmp_path / name).write_bytes(saved)
        assert cantrip("show", name, "--json").stdout == clean
