"""Fixtures for tests that run the cantrip command as a user would."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CANTRIP_PROGRAM", ROOT / "build" / "cantrip")).resolve()
WIDTH, HEIGHT = 800, 400  # of the display


@pytest.fixture
def cantrip(tmp_path):
    """Runs the command in tmp_path, with no display, and checks its exit status."""

    def run(*arguments, status=0, env=None, **options):
        inherited = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY")}
        result = subprocess.run(
            [PROGRAM, *map(str, arguments)], cwd=tmp_path, env={**inherited, **(env or {})},
            capture_output=True, encoding="utf-8", timeout=300, **options)
        assert result.returncode == status, result.stderr
        return result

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
