"""Fails if the core's effect or skill code, or a game's header, knows an importer's files."""

import re
import sys
from pathlib import Path
from typing import Iterator, NamedTuple

FOLDERS = ["src/effect", "src/render", "src/skill"]
IMPORTERS_HEADERS = {"angelica.h", "assets_api.h"}
# These version something else: the library, a payload, an addon, an archive or a mount's file.
VERSIONED_HEADERS = {"base.h", "addon.h", "assets.h", "hooks.h", "hooks.hpp", "library_api.h",
                     "pck.h", "points.h"}
COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)


class Rule(NamedTuple):
    pattern: str
    fault: str


ENGINE = Rule(r"(?i)angelica", "names the Angelica engine")
STORED_ONLY = Rule(
    r"(?i)(/\*|//|;|\ball|\bonly) kept\b(?! ?[-+=])|\"kept\"|only stored|stored.only"
    r"|NOT_PLAYED|ct_only_kept|\bRETIRED\(",
    "has a field that is only stored",
)
# A snapshot's own version is the one that restoring may ask for.
VERSION = Rule(r"(?<!archive->)\b(\w+_)?version(_\w+)?\b", "has a file's version")


def without_comments(text: str) -> str:
    return COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def faults_in(root: Path, path: Path) -> Iterator[str]:
    text = path.read_text(errors="replace")
    searches = [(ENGINE, text), (STORED_ONLY, text)]
    if path.parent.name != "cantrip" or path.name not in VERSIONED_HEADERS:
        searches.append((VERSION, without_comments(text)))
    for rule, searched in searches:
        for number, line in enumerate(searched.split("\n"), 1):
            if re.search(rule.pattern, line):
                where = path.relative_to(root).as_posix()
                yield f"{where}:{number}: {rule.fault}; that belongs in src/import"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    paths = [path for name in FOLDERS for path in (root / name).rglob("*") if path.is_file()]
    paths += [p for p in (root / "include/cantrip").iterdir() if p.name not in IMPORTERS_HEADERS]
    faults = [fault for path in sorted(paths) for fault in faults_in(root, path)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
