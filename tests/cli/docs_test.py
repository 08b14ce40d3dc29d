"""The manual's links lead somewhere, its names exist, and every sample is compiled or run.

A page's fenced blocks are taken in order, in one folder that has the `reader` fixture's files.

    c, cpp     compiled: as it is if it has an #include, otherwise with tests/manual/context.h
    jsonc      `cantrip check` finds nothing wrong
    sh         run, and must succeed
    console    the lines after `$ ` are run, and must print the others; `...` stands for any text

A block that begins `// NAME` is saved under that name. A comment above a block hands it to a file
that CI builds or runs: with `<!-- from PATH -->` its lines must stand in that file in order, and
with `<!-- run by PATH -->` that script must name the page. Any other block fails.
"""

import os
import re
import shutil
import subprocess

import pytest
from conftest import PROGRAM, ROOT
from pages import anchors_of, blocks_of, prose_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN_BY_CI = (".ci/", "assets/", "examples/", "scripts/checks/", "tests/")
COMPILERS = {"c": ["cc", "-xc", "-std=c11"], "cpp": ["c++", "-xc++", "-std=c++17"]}
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wno-unused", "-Wno-unused-parameter", "-Werror"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def shell(script, folder):
    env = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    env["PATH"] = f"{PROGRAM.parent}{os.pathsep}{env['PATH']}"
    result = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=folder, env=env,
                            capture_output=True, encoding="utf-8", timeout=300)
    assert result.returncode == 0, script + result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def possessions(tmp_path_factory):
    """Two models, and an Angelica game with the starter fireball as bolt.sgc in its archive."""
    folder = tmp_path_factory.mktemp("possessions")
    shutil.copy(ROOT / "assets/models/starter/mage.glb", folder / "knight.glb")
    shutil.copy(ROOT / "assets/gfx/models/starter/arrow.glb", folder / "sword.glb")
    (folder / "format_1").symlink_to(ROOT / "tests/stored/version_1/starter")
    shell("""cantrip extract --assets format_1/ fireball --out loose
             cantrip convert loose loose --to angelica
             find loose -name '*.json' -delete
             mv loose/gfx/sgc/{fireball,bolt}.sgc
             mkdir my_game && mv loose/sfx my_game
             cantrip pck pack loose --out my_game/gfx.pck
             rm -r loose format_1""", folder)
    return folder


@pytest.fixture
def reader(possessions, tmp_path):
    shutil.copytree(possessions, tmp_path, dirs_exist_ok=True)
    (tmp_path / "build").symlink_to(PROGRAM.parent)
    (tmp_path / "include").symlink_to(ROOT / "include")
    return tmp_path


def compile_code(block, folder):
    source = f'#line {block.line} "{block.page}"\n{block.text}'
    if "#include" not in block.text:
        defines_functions = re.match(r"static |CT_", block.text)
        source = source if defines_functions else f"void sample(void) {{\n{source}}}\n"
        source = f'#include "{ROOT}/tests/manual/context.h"\n{source}'
    command = [*COMPILERS[block.language], *WARNINGS, "-Iinclude", "-fsyntax-only", "-"]
    result = subprocess.run(command, input=source, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def load_bindings(folder):
    shell(f"cc -shared -fPIC -Iinclude '{ROOT}/tests/manual/load_bindings.c' -o a.so", folder)
    (folder / "addon.json").write_text('{"id": "a", "version": "1", "library": "a"}')
    assert '"conflicts":[]' in shell("cantrip hooks --json --addons .", folder)


def check_json(block, folder):
    assert block.file_name, f"{block}: begin it with // and a file's name"
    if block.file_name == "bindings.json":
        load_bindings(folder)
    elif block.file_name.endswith("addon.json"):
        assert f"--addons {os.path.dirname(block.file_name)}" in block.page.read_text()
    else:
        report = shell(f"cantrip check {block.file_name}", folder).splitlines()[:-1]
        assert [line for line in report if "is registered" not in line] == [], block


def run_session(block, folder):
    for session in re.split(r"^\$ ", block.text, flags=re.M)[1:]:
        command, shown = session.split("\n", 1)
        pattern = ".*".join(map(re.escape, shown.replace("...\n", "...").split("...")))
        printed = shell(command, folder)
        assert re.fullmatch(pattern, printed, flags=re.S), f"{block}: it printed\n{printed}"


def check_handed_over(block):
    match = re.fullmatch(r"(from|run by) (\S+)", block.note)
    assert match and match[2].startswith(RUN_BY_CI), f"{block}: CI does not run {block.note}"
    holder = (ROOT / match[2]).read_text()
    if match[1] == "run by":
        assert block.page.name in holder, f"{block}: {match[2]} does not read this page"
        return
    for line in block.text.splitlines():
        code = re.sub(r"\s+# .*", "", line).strip()
        assert code in holder, f"{block}: {match[2]} has no {code!r} there"
        holder = holder[holder.index(code) + len(code):]


CHECKS = {"c": compile_code, "cpp": compile_code, "jsonc": check_json, "console": run_session,
          "sh": lambda block, folder: shell(block.text, folder)}


def cover(text, page, folder):
    for block in blocks_of(text, page):
        if block.file_name:
            (folder / block.file_name).parent.mkdir(exist_ok=True)
            (folder / block.file_name).write_text(block.text)
        if block.note:
            check_handed_over(block)
        else:
            assert block.language in CHECKS, f"{block}: nothing covers this block"
            CHECKS[block.language](block, folder)


@each_page
def test_every_sample_is_compiled_or_run(page, reader):
    if page.name == "mixins.md" and not (reader / "build/examples/racing").exists():
        pytest.skip("this build patches nothing")
    cover(page.read_text(), page, reader)


@pytest.mark.parametrize("sample", [
    "```\nuncovered\n```", "```python\nprint()\n```", "```c\nct_cast(world);\n```",
    "```sh\ncantrip play no_such_skill --stats\n```", "```console\n$ echo one\ntwo\n```",
    '```jsonc\n// a.skill.json\n{"flys": 1}\n```', "```jsonc\n{}\n```",
    "<!-- from examples/first_cast.c -->\n```c\nint nowhere;\n```",
    "<!-- from docs/engine.md -->\n```c\nmove_actors();\n```"])
def test_a_wrong_or_uncovered_sample_fails(sample, reader):
    with pytest.raises(AssertionError):
        cover(sample, ROOT / "README.md", reader)


@each_page
def test_no_sample_hides_outside_a_fence(page):
    assert re.findall(r"\n\n(?: {4}|\t).*|^\s*(?:```|~~~).*", prose_of(page), flags=re.M) == []


def test_the_readme_shows_the_whole_of_its_example():
    assert (ROOT / "examples/first_cast.c").read_text() in (ROOT / "README.md").read_text()


@each_page
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), (path, anchor)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@each_page
def test_the_public_names_that_it_mentions_exist(page):
    headers = {path.name: path.read_text() for path in (ROOT / "include/cantrip").iterdir()}
    shader = (ROOT / "shaders/cantrip.glsl").read_text()
    public = set(re.findall(r"\w+", "".join(headers.values()) + shader)) | set(headers)
    names = re.findall(r"\b(?:ct|CT)_\w+|(?<=`)\w+\.h(?:pp)?(?=`)", prose_of(page))
    assert set(names) - public == set()
