"""Sound as `cantrip play` writes it to a WAV."""

import json
import re
import subprocess
import wave

import numpy as np
import pytest

TONE_HZ = 440
STEP_MS = 20
# The camera stands at -Z and looks at the origin, so +X is on its right.
CAMERA = "0,1,-6"


@pytest.fixture(autouse=True)
def tone(tmp_path):
    """A fifth of a second of a tone, at game/sfx/tone.wav."""
    path = tmp_path / "game" / "sfx" / "tone.wav"
    path.parent.mkdir(parents=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        samples = 16000 * np.sin(2 * np.pi * TONE_HZ * np.arange(4410) / 22050)
        file.writeframes(samples.astype("<i2").tobytes())
    return path


class Recording:
    def __init__(self, path, result):
        with wave.open(str(path)) as file:
            assert (file.getnchannels(), file.getsampwidth()) == (2, 2)
            self.rate = file.getframerate()
            self.frames = np.frombuffer(file.readframes(-1), "<i2").reshape(-1, 2) / 32768
        self.log = [json.loads(line) for line in result.stdout.splitlines()]
        self.messages = result.stderr

    def between(self, start_ms, end_ms):
        part = self.frames[int(start_ms * self.rate / 1000):int(end_ms * self.rate / 1000)]
        assert len(part) > 0
        return part

    def levels(self, start_ms=0, end_ms=1000):
        return np.sqrt(np.mean(self.between(start_ms, end_ms) ** 2, axis=0))

    def times(self, event):
        return [line["t"] for line in self.log if line["event"] == event]


@pytest.fixture
def record(cantrip, tmp_path):
    """Plays one sound element, between two marks that keep the camera aimed at the middle."""

    def run(*options, **fields):
        marks = [{"type": "sprite", "position": [x, 1, 0], "duration_ms": 1000} for x in (-9, 9)]
        sound = {"type": "sound", "paths": ["tone.wav"], "duration_ms": 900, **fields}
        (tmp_path / "a.effect.json").write_text(json.dumps({"elements": [*marks, sound]}))
        result = cantrip("play", "--assets", "game", "a.effect.json", "--camera", CAMERA,
                         "--fps", 1000 // STEP_MS, "--time", 1000, "--out", "a.wav", "--log", "-",
                         *options)
        return Recording(tmp_path / "a.wav", result)

    return run


def test_it_is_silent_before_the_logged_start_and_not_after(record):
    heard = record(start_ms=300, duration_ms=500)
    [start] = heard.times("sound_start")
    assert 300 <= start <= 300 + STEP_MS
    assert not heard.between(0, start).any()
    assert heard.levels(start, start + 20).min() > 0.02
    assert not heard.between(start + 220, 1000).any()


def test_writing_a_file_looks_for_no_sound_server(cantrip):
    result = cantrip("play", "fireball", "--out", "a.wav", env={"ALSOFT_LOGLEVEL": "3"})
    assert re.findall(r'backend "(\w+)"', result.stderr) == ["null"]


def test_it_is_louder_on_the_side_where_the_source_is(record):
    left, right = record(position=[5, 1, -4]).levels()
    assert right > 2 * left > 0
    left, right = record(position=[-5, 1, -4]).levels()
    assert left > 2 * right > 0


def test_it_is_silent_out_of_range_unless_it_is_flat(record):
    heard = record(distance=[1, 5])
    assert not heard.times("sound_start") and not heard.frames.any()
    assert not record(distance=[1, 20], position=[0, 0, 50]).frames.any()
    assert record(distance=[1, 5], flat=True).levels().min() > 0.05


def test_a_loop_stops_with_its_element(record):
    heard = record(loop=True, duration_ms=700)
    [stop] = heard.times("sound_stop")
    assert 700 <= stop <= 700 + STEP_MS
    assert heard.levels(600, 700) == pytest.approx(heard.levels(50, 150), rel=0.02)
    assert heard.levels(600, 700).min() > 0.05
    assert not heard.between(stop + 20, 1000).any()


def test_volume_is_in_percent_and_pitch_in_semitones(record):
    full, changed = record(loop=True), record(loop=True, volume=25, pitch=7)
    assert changed.levels(100, 800) == pytest.approx(full.levels(100, 800) / 4, rel=0.03)
    spectrum = np.abs(np.fft.rfft(changed.between(100, 600)[:, 0]))
    assert 2 * spectrum.argmax() == pytest.approx(TONE_HZ * 2 ** (7 / 12), abs=2)


@pytest.mark.parametrize("extension", ["ogg", "flac"])
def test_other_encoders_files_sound_like_the_wav(record, tone, extension):
    subprocess.run(["ffmpeg", "-v", "error", "-i", tone, tone.with_suffix("." + extension)],
                   check=True, stdin=subprocess.DEVNULL)
    encoded = record(paths=["TONE." + extension])
    assert encoded.levels() == pytest.approx(record().levels(), rel=0.05)


def test_a_bank_plays_the_event_in_place_of_the_file(record, tmp_path):
    bank = {"events": [{"name": "magic/hum", "path": "tone.wav", "loop": True}]}
    (tmp_path / "a.bank.json").write_text(json.dumps(bank))
    heard = record("--bank", "a.bank.json", event="Magic/Hum", duration_ms=700)
    assert heard.levels(600, 700).min() > 0.05
    assert not heard.between(740, 1000).any()
    heard = record("--bank", "a.bank.json", event="magic/hun")
    assert not heard.frames.any()
    assert 'nearest is "magic/hum"' in heard.messages


@pytest.mark.parametrize("name", ["missing.wav", "broken.wav"])
def test_a_bad_file_gives_one_message_and_the_rest_plays(record, tone, name):
    tone.with_name("broken.wav").write_bytes(tone.read_bytes()[:30])
    heard = record(paths=[name], duration_ms=200, repeats=4)
    assert len([line for line in heard.messages.splitlines() if name in line]) == 1
    assert len(heard.times("sound_start")) == 4 and not heard.frames.any()


def test_check_finds_a_truncated_sound_and_a_file_that_a_bank_lacks(cantrip, tone, tmp_path):
    tone.write_bytes(tone.read_bytes()[:3000])
    bank = {"events": [{"name": "hum", "path": "gone.wav"}]}
    (tmp_path / "game" / "a.bank.json").write_text(json.dumps(bank))
    report = json.loads(cantrip("check", "--assets", "game", "game", "--json", status=1).stdout)
    messages = {problem["level"]: problem["message"] for problem in report["problems"]}
    assert "cut short" in messages["error"] and "gone.wav" in messages["warning"]


@pytest.mark.parametrize("name, options", [
    ("a.mp3", []), ("bare.mp3", ["-id3v2_version", "0", "-write_xing", "0"]),
    ("varying.mp3", ["-q:a", "0", "-write_xing", "0"]), ("inside.wav", ["-c:a", "libmp3lame"]),
    ("varying.wav", ["-c:a", "libmp3lame", "-q:a", "0"])])
def test_mp3_plays_whole_and_is_not_called_cut_short(cantrip, record, tone, name, options):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "anoisesrc=d=0.1:a=0.4:seed=1",
                    "-f", "lavfi",
                    "-i", f"aevalsrc=0.5*sin(2*PI*{TONE_HZ}*t):d=0.6:s=48000", "-filter_complex",
                    "concat=2:0:1", *options, tone.with_name(name)], check=True)
    heard = record(paths=[name], flat=True)
    assert heard.messages == ""
    part = heard.between(300, 680)[:, 0]
    assert abs(np.fft.rfft(part)).argmax() * heard.rate / len(part) == pytest.approx(TONE_HZ, abs=3)
    assert heard.levels(640, 690) == pytest.approx(heard.levels(300, 350), rel=0.1)
    checked = cantrip("check", "game")
    assert "2 files, 0 errors, 0 warnings" in checked.stdout and checked.stderr == ""
