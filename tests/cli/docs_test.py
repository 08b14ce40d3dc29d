"""The manual's links lead somewhere, and its samples are ones that run."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.S | re.M)


def test_the_readme_shows_the_example_that_is_compiled_and_run():
    assert blocks(ROOT / "README.md", "c") == [(ROOT / "examples/first_cast.c").read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.S | re.M)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_spark_burst_plays_as_written(cantrip, tmp_path):
    (tmp_path / "sparks.effect.json").write_text(blocks(ROOT / "docs/effects.md", "json")[0])
    result = cantrip("play", "sparks.effect.json", "--stats")
    assert json.loads(result.stdout)["peak_particles"] == 80
    assert result.stderr == ""
