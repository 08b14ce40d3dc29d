"""Each row of docs/limits.md, at its figure and just past it, under caps on memory and time."""

import re
import subprocess
from typing import NamedTuple

import pytest

from conftest import PROGRAM, ROOT, SANITIZED, cap_memory_and_time
from limit_cases import CASES, Trial, chain, check, containers, names, probe
from model_files import bon, gltf, matrix, smd, stck, still, SegmentTrack

PROBE = PROGRAM.parent / "tests" / "probe"
UNTIDY = ["env", "LSAN_OPTIONS=detect_leaks=0"]
pytestmark = pytest.mark.skipif(not PROBE.exists(), reason="this build lacks a library")


class Row(NamedTuple):
    of: str
    what: str
    most: int
    seen: int
    past: str

    @property
    def key(self):
        """The longest name of a case that it begins with."""
        return max((key for key in CASES[self.of] if self.what.startswith(key)), key=len)


def number(text):
    return int(re.sub(r"\D", "", text) or 0)


ROWS = [Row(of, what, number(most), number(seen), past) for of, what, most, seen, past in
        re.findall(r"^\| (.+) \| (.+) \| ([\d,]+) \|(.*)\| (\w+) \|$",
                   (ROOT / "docs" / "limits.md").read_text(), re.MULTILINE)]


@pytest.fixture
def attempt(put, tmp_path):
    def run(trial, folder="."):
        (tmp_path / folder).mkdir(exist_ok=True)
        put({f"{folder}/{name}": content for name, content in trial.files.items()})
        words = [str(word) for word in trial.arguments]
        command = [*UNTIDY, PROBE, *words[1:]] if words[0] == "probe" else [PROGRAM, *words]
        return subprocess.run(command, cwd=tmp_path / folder, preexec_fn=cap_memory_and_time,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                              errors="replace", timeout=600)

    return run


def test_the_table_and_the_cases_are_in_step():
    assert sorted((row.of, row.key) for row in ROWS) == sorted(
        (of, key) for of in CASES for key in CASES[of])
    assert all(row.most >= row.seen for row in ROWS)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.of}: {row.key}")
def test_a_limit_holds_at_its_figure(attempt, row):
    only_past = row.what.endswith("*") or SANITIZED
    for count in [row.most + 1] if only_past else [row.most, row.most + 1]:
        trials = CASES[row.of][row.key](count)
        for index, trial in enumerate([trials] if isinstance(trials, Trial) else trials):
            result = attempt(trial, f"{count}-{index}")
            said = result.stdout[-2000:]
            assert "out of memory" not in said
            if row.past == "capped":
                assert result.returncode == 0, said
                assert (trial.measure(result) if trial.measure else
                        int(said.splitlines()[-1])) == row.most
            elif count == row.most:
                assert result.returncode == bool(trial.then) and trial.then in said, said
                assert row.past == "refused" or not warns(said), said
            elif row.past == "warning":
                assert result.returncode == 0 and warns(said), said
            else:
                assert result.returncode in (1, 2), said
                figure = rf"\b({row.most}|{row.most >> 20} MiB)\b"
                assert re.search(trial.names or figure, said), said


def warns(output):
    return re.search("warning:|skipped:", output)


LONG_TRACK = SegmentTrack([(0, 0, 0)] * 2000, [(0, 200000, 0, 1999)])
MANY_BONES = [(f"b{i}", -1, matrix()) for i in range(64)]


@pytest.mark.parametrize("files", [
    chain(8, "rig.json", lambda name: {"clip_files": [name] * 256}, {"joints": names(1)}),
    {"a.effect.json": {"elements": [{"type": "mesh_emitter", "mesh": "a.gltf"}] * 1024},
     "a.gltf": gltf(200)},
    {"a.gltf": {**gltf(200), "scenes": [{"nodes": list(range(900))}],
                "nodes": gltf(200)["nodes"] + [{"mesh": 0}] * 699}},
    {"a.rig.json": {"model": "m.bon", "clip_files": ["m.smd"] * 256}, "m.smd": smd(7),
     "m.bon": bon(MANY_BONES), "tcks_m/wave.stck": stck(1, {0: (LONG_TRACK, still((0, 0, 0, 1)))})},
], ids=["clip files", "mesh emitters", "glTF instances", "tracks"])
def test_small_files_that_multiply_meet_the_size_of_a_load(attempt, files):
    result = attempt(probe("load", 4 << 20, files))
    assert result.returncode == 1
    assert f"{next(iter(files))}: loading it and the files that it names takes more than 4194304" \
        in result.stdout


def test_a_thousand_containers_on_each_of_six_levels_are_cut_down(attempt):
    files = chain(7, "effect.json", lambda name: containers(*[name] * 1000),
                  {"elements": [{"type": "point_emitter", "rate": 1000}]})
    result = attempt(Trial(files, ["play", "0.effect.json", "--time", 50, "--stats"]))
    assert result.returncode == 0 and "one instance may hold at most" in result.stdout


def test_the_line_of_a_reference_is_found_without_a_search(attempt):
    events = names(3000, paths=["a.wav"] * 64)
    assert attempt(probe("load", 0, {"a.bank.json": {"events": events}})).stdout == "192000\n"
    many = '{"elements": [\n' + '{"type": "sprite", "name": "a"},\n' * 900
    said = attempt(check({"a.effect.json": many + '{"type": "container", "effect": "b"}]}'})).stdout
    assert "a.effect.json:902:" in said
