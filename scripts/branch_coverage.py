"""Prints the branch coverage of the core and the readers, and fails if either is under 95%.

The counts are Clang's source-based ones. Each condition is two branches, true and false, so
`a && b` is four; each case of a switch is one, and so is a default that was left out. A macro
counts at each use. A function in a header counts once, and is taken if any copy of it was. Nothing
that this platform compiles is left out.
"""

import argparse
import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-coverage"
PROFILE = BUILD / "all.profdata"
LEAST_PERCENT = 95
CORE = "base hooks fields rig actor sound render effect skill model world"
PARTS = {
    "core": [f"src/{layer}" for layer in CORE.split()],
    "readers": ["src/formats", "src/import", "src/assets", "backends/image"],
}
LIBRARIES = ["cantrip", "cantrip-assets", "cantrip-image"]
# The first knows the bytes of uninstrumented code; the rest spend minutes on pictures and sound.
SKIPPED_TESTS = "^mixin/racing$|^cli/(gallery|viewer|play_pictures|starter|samples|sound)$"


class Branch(NamedTuple):
    file: str
    line: int
    column: int
    outcome: str
    condition: str
    number: int  # in its function, to tell apart the conditions of one macro


def run_tests(names: list[str]) -> None:
    """Runs all tests afresh, or adds the named ones to the last profile."""
    raw = BUILD / "profiles"
    shutil.rmtree(raw, ignore_errors=True)
    subprocess.run(["cmake", "--preset", "coverage"], stdout=subprocess.DEVNULL, check=True)
    build = ["cmake", "--build", str(BUILD)]
    ctest = ["ctest", "--test-dir", str(BUILD), "--output-on-failure", "--no-tests=error"]
    if names:
        targets = ["cantrip-cli" if name.startswith("cli/") else "test-" + name for name in names]
        build += ["--target", *LIBRARIES, *(target.replace("/", "-") for target in targets)]
        ctest += ["-R", f"^({'|'.join(names)})$"]
    else:
        ctest += ["-E", SKIPPED_TESTS, "-j", str(os.cpu_count())]
    subprocess.run(build, check=True)
    environment = {**os.environ, "LLVM_PROFILE_FILE": str(raw / "%m.profraw")}
    environment.pop("CANTRIP_CORPUS", None)
    tests = subprocess.run(ctest, env=environment, check=False)
    earlier = [PROFILE] if names and PROFILE.exists() else []
    subprocess.run(["llvm-profdata", "merge", "-o", PROFILE, raw, *earlier], check=True)
    tests.check_returncode()


class Sources:
    def __init__(self) -> None:
        self.files: dict[str, tuple[str, list[str]]] = {}

    def open(self, compiled_as: str) -> tuple[str, list[str]]:
        """A file's path from the root, and its lines."""
        if compiled_as not in self.files:
            path = BUILD / compiled_as
            self.files[compiled_as] = os.path.relpath(path, ROOT), path.read_text().split("\n")
        return self.files[compiled_as]

    def quote(self, compiled_as: str, region: list[int]) -> str:
        line, column, last_line, last_column = region[:4]
        text = "".join(self.open(compiled_as)[1][line - 1:line])
        return text[column - 1:last_column - 1 if last_line == line else None]


def branches_of(function: dict[str, Any], sources: Sources) -> Iterator[tuple[Branch, bool]]:
    files = function["filenames"]
    macro_uses = {region[6]: region for region in function["regions"] if region[7] == 1}
    for number, region in enumerate(function["branches"]):
        condition = sources.quote(files[region[6]], region)
        place, file_id = region, region[6]
        while file_id in macro_uses:
            place = macro_uses[file_id]
            file_id = place[5]
        outcomes = {"true": region[4], "false": region[5]}
        if re.match(r"case\b|default\b", condition):
            del outcomes["false"]
        file = sources.open(files[file_id])[0]
        for outcome, count in outcomes.items():
            yield Branch(file, place[0], place[1], outcome, condition, number), count > 0


def objects_of(folder: str) -> list[Path]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    commands = [shlex.split(entry["command"]) for entry in entries
                if Path(entry["file"]).is_relative_to(ROOT / folder)]
    objects = [BUILD / words[words.index("-o") + 1] for words in commands]
    return [path for path in objects if path.exists()]


def read_branches() -> dict[Branch, bool]:
    """Whether each branch was taken."""
    sources = Sources()
    taken: dict[Branch, bool] = {}
    for folder in itertools.chain(*PARTS.values()):
        first, *rest = objects_of(folder)
        # It warns of the inline functions that a file includes and does not use.
        export = subprocess.check_output(
            ["llvm-cov", "export", "-skip-expansions", f"-instr-profile={PROFILE}", str(first),
             *(f"-object={path}" for path in rest)], stderr=subprocess.DEVNULL)
        for function in json.loads(export)["data"][0]["functions"]:
            for branch, was_taken in branches_of(function, sources):
                taken[branch] = taken.get(branch, False) or was_taken
    return taken


def print_row(name: str, folders: list[str], taken: dict[Branch, bool]) -> float:
    prefixes = tuple(folder + "/" for folder in folders)
    counted = [was for branch, was in taken.items() if branch.file.startswith(prefixes)]
    percent = 100 * sum(counted) / len(counted)
    print(f"{name:<18}{sum(counted):>6} of {len(counted):<6}{percent:6.2f}%")
    return percent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", nargs="*", metavar="NAME",
                        help="run only these, such as skill/attack, and add to the last run")
    parser.add_argument("--missed", nargs="+", metavar="PATH", default=[],
                        help="list the missed branches under these paths, from the last run")
    options = parser.parse_args()
    os.chdir(ROOT)
    if options.tests or not options.missed:
        run_tests(options.tests or [])
    taken = read_branches()

    for branch in sorted(taken):
        if not taken[branch] and branch.file.startswith(tuple(options.missed)):
            print(f"{branch.file}:{branch.line}: never {branch.outcome}: {branch.condition}")
    short = []
    for part, folders in PARTS.items():
        for folder in folders:
            print_row("  " + folder, [folder], taken)
        if print_row(part, folders, taken) < LEAST_PERCENT:
            short.append(part)
    if short:
        print(f"Under {LEAST_PERCENT}%: {', '.join(short)}", file=sys.stderr)
    return 1 if short else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure.cmd[0]} failed")
