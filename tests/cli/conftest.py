"""Fixtures for tests that run the cantrip command as a user would."""

import json
import os
import resource
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CANTRIP_PROGRAM", ROOT / "build" / "cantrip")).resolve()
WIDTH, HEIGHT = 800, 400  # of the display
SANITIZED = bool(os.environ.get("CANTRIP_SANITIZE"))
# Even for offline sound, OpenAL would otherwise look for the machine's sound servers.
os.environ["ALSOFT_DRIVERS"] = "null"


class Sparse(NamedTuple):
    """A file's first bytes, and the size to which zeroes fill it."""

    start: bytes
    size: int


def cap_memory_and_time():
    """For a child process. A sanitizer needs the whole address space, and more time."""
    resource.setrlimit(resource.RLIMIT_CPU, (200 if SANITIZED else 20,) * 2)
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (3 << 30,) * 2)


@pytest.fixture
def put(tmp_path):
    """Writes files into tmp_path. Each is bytes, text, Sparse, or else becomes JSON."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            data = content.start if isinstance(content, Sparse) else content
            text = data if isinstance(data, (bytes, str)) else json.dumps(data)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
            if isinstance(content, Sparse):
                os.truncate(tmp_path / name, content.size)

    return write


@pytest.fixture
def cantrip(tmp_path):
    """Runs the command in tmp_path, with no display, and checks its exit status; None is 0 or 1."""

    def run(*arguments, status=0, env=None, **options):
        inherited = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY")}
        result = subprocess.run(
            [PROGRAM, *map(str, arguments)], cwd=tmp_path, env={**inherited, **(env or {})},
            capture_output=True, encoding="utf-8", timeout=300, **options)
        assert result.returncode in ((0, 1) if status is None else (status,)), result.stderr
        return result

    return run


@pytest.fixture
def traced(tmp_path, tmp_path_factory):
    """Runs the command under strace, and gives its exit status and its calls of the named kinds.

    `inject` is strace's, such as "signal=KILL:when=2" to end it before the second such call."""

    def run(calls, *arguments, inject=None):
        log = tmp_path_factory.mktemp("strace") / "calls"
        faults = ["-e", f"inject=/^({calls}):{inject}"] if inject else []
        result = subprocess.run(
            ["strace", "-f", "-y", "-qq", "-o", log, "-e", f"trace=/^({calls})", *faults, PROGRAM,
             *map(str, arguments)], cwd=tmp_path, capture_output=True, timeout=300,
            env={**os.environ, "LSAN_OPTIONS": "detect_leaks=0"})  # it cannot run under a tracer
        return result.returncode, [line.split(None, 1)[1] for line in log.read_text().splitlines()]

    return run


@pytest.fixture
def corpus():
    if not os.environ.get("CANTRIP_CORPUS"):
        pytest.skip("CANTRIP_CORPUS is not set")
    return Path(os.environ["CANTRIP_CORPUS"]).resolve()


@pytest.fixture
def display():
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-noreset"],
        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    yield ":" + server.stdout.readline().strip()
    server.terminate()
    server.wait()


@pytest.fixture
def show(cantrip, put):
    """Writes files, and gives what `show --json` says of the first."""

    def run(files, *options):
        put(files)
        return json.loads(cantrip("show", next(iter(files)), "--json", *options).stdout)

    return run


@pytest.fixture
def poses(put, tmp_path):
    """Writes files, and gives the first one's poses, as tests/import/poses.c prints them."""

    def run(files, *times_ms):
        put(files)
        result = subprocess.run(
            [PROGRAM.parent / "tests/poses", tmp_path / next(iter(files)), *map(str, times_ms)],
            capture_output=True, text=True, timeout=300)
        assert result.returncode == 0, result.stdout + result.stderr
        return [{key: np.array(value) for key, value in pose.items()}
                for pose in json.loads(result.stdout)]

    return run
