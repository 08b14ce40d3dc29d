"""scripts/check_neutral.py keeps the importers' knowledge out of the core."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def check(root):
    command = [sys.executable, ROOT / "scripts/check_neutral.py", root]
    return subprocess.run(command, capture_output=True, text=True)


def check_line(root, name, line):
    (root / "include/cantrip").mkdir(parents=True)
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(f"/* One.\n * Two. */\n{line}\n")
    return check(root)


def test_the_core_is_neutral():
    result = check(ROOT)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    "name, line",
    [
        ("src/effect/sim/a.c", "/* As in Angelica. */"),
        ("src/render/a.h", "#define ANGELICA_BLEND 1"),
        ("src/skill/a.c", "if (def->version < 5) return;"),
        ("src/effect/a.c", 'FIELD(INT, group, "", NOT_PLAYED),'),
        ("include/cantrip/sound.h", "int block_version;"),
        ("include/cantrip/world.h", "int group; /* kept, like the rest */"),
        ("include/cantrip/skill.h", "/* All kept. */"),
    ],
)
def test_a_trace_of_a_foreign_file_is_named_by_its_line(tmp_path, name, line):
    result = check_line(tmp_path, name, line)
    assert result.returncode == 1 and result.stderr.startswith(f"{name}:3: ")


@pytest.mark.parametrize(
    "name, line",
    [
        ("include/cantrip/angelica.h", "int angelica_version; /* kept */"),
        ("src/effect/a.c", "if (archive->version < 2) return conversion;"),
        ("src/skill/a.c", "int kept = 0; kept++; /* they are kept in order */"),
    ],
)
def test_the_importers_header_and_a_snapshots_version_pass(tmp_path, name, line):
    assert check_line(tmp_path, name, line).returncode == 0
