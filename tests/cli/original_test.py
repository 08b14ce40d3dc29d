"""Holds Cantrip to recordings of Angelica's own code."""

import re
import subprocess

import pytest
from conftest import PROGRAM, ROOT, SANITIZED

# A nested effect that is sheared; here one only ever turns.
MAY_DISAGREE = {"random/r222"}


def test_effects_skills_and_sounds_play_as_the_original_does(corpus, tmp_path):
    compare = corpus / "original" / "compare"
    if not compare.exists():
        pytest.skip("the corpus has no recordings of the original")
    # The comparison links this build's libraries into a plain program for this machine.
    cache = (PROGRAM.parent / "CMakeCache.txt").read_text()
    if SANITIZED or re.search(r"^CMAKE_(TOOLCHAIN_FILE|SYSTEM_NAME):\w+=.", cache, re.M):
        pytest.skip("a sanitizer or cross build")
    (tmp_path / "build").symlink_to(PROGRAM.parent)
    (tmp_path / "include").symlink_to(ROOT / "include")

    result = subprocess.run([compare], cwd=tmp_path, capture_output=True, text=True, timeout=1200)
    assert result.returncode in (0, 1), result.stderr
    *faults, summary = result.stdout.splitlines()
    assert [fault for fault in faults if fault.split(":")[0] not in MAY_DISAGREE] == []
    agreeing, cases = map(int, re.fullmatch(r"(\d+) of (\d+) agree", summary).groups())
    assert cases >= 703 and agreeing == cases - len(faults)
