"""Fails if a source includes a private header of a layer that it may not use."""

import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
CORE = ["base", "hooks", "fields", "rig", "actor", "sound", "render", "effect"]
CORE += ["skill", "model", "world"]
# Each library's layers from the bottom up; a layer may use itself and those before it.
LIBRARIES = [CORE, ["base", "hooks", "addons", "mixin"], CORE + ["formats", "import", "assets"]]
LAYERS = {layer for library in LIBRARIES for layer in library}
PUBLIC_API_ONLY = ["include", "cli", "examples"]
INCLUDE = re.compile(r'\s*#\s*include\s+"([^"/]+)/')


def allowed_for(layer: str) -> set[str]:
    for library in LIBRARIES:
        if layer in library:
            return set(library[: library.index(layer) + 1])
    sys.exit(f"src/{layer} is not a known layer; add it to {Path(__file__).name}")


def faults_in(folder: Path, allowed: set[str]) -> Iterator[str]:
    for path in sorted(folder.rglob("*.[ch]*")):
        for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
            match = INCLUDE.match(line)
            if match and (match[1] == ".." or match[1] in LAYERS - allowed):
                yield f"{path.relative_to(ROOT)}:{number}: may not include from {match[1]}/"


def main() -> int:
    rules = [(path, allowed_for(path.name)) for path in (ROOT / "src").iterdir() if path.is_dir()]
    rules += [(ROOT / name, set()) for name in PUBLIC_API_ONLY]
    rules.append((ROOT / "backends", {"base"}))
    faults = [fault for folder, allowed in rules for fault in faults_in(folder, allowed)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
