"""Writes the core as one cantrip.c and one cantrip.h.

Each source keeps its own scope: its macros end with it, and a static name that another source has
too gets the file's name in front.
"""

import argparse
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Callable

import c_names

ROOT = Path(__file__).resolve().parents[2]
PUBLIC = ROOT / "include"
INCLUDE = re.compile(r'^#include "([^"]+)".*\n', re.MULTILINE)
MODULE_HALVES = re.compile(r"^#ifdef CT_MODULE_KERNELS\n(.*?)^#else\n(.*?)^#endif\n",
                           re.MULTILINE | re.DOTALL)
PREFIXES = ("ct_", "CT_")

SOURCE_PREAMBLE = """\
#ifdef __FAST_MATH__
#error "Compile cantrip.c without fast math, which would change what it computes"
#endif

/* A fused multiply-add rounds differently, which would make hashes depend on the processor. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#if __GNUC__ < 13 && (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__))
#pragma GCC target("no-fma,no-fma4,no-avx512f") /* its vectoriser fuses all the same */
#endif
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#pragma warning(disable : 4068) /* the kernels' "#pragma GCC unroll" */
#endif

/* Joining makes these: a local may share its name with another part's static, and a header's inline
 * function may serve only another library. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#include "cantrip.h"
"""


@cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def locate(name: str) -> Path:
    return PUBLIC / name if name.startswith("cantrip/") else ROOT / "src" / name


def expand(path: Path, pasted: set[Path], belongs: Callable[[Path], bool]) -> str:
    """The file with the headers that belong pasted in, once each, and the others left out."""
    if path in pasted or not belongs(path):
        return ""
    pasted.add(path)
    text = INCLUDE.sub(lambda line: expand(locate(line[1]), pasted, belongs), read(path))
    return f"\n/* ==== {path.relative_to(ROOT).as_posix()} ==== */\n{text}"


def reached(paths: list[Path]) -> set[Path]:
    found: set[Path] = set()
    for path in paths:
        expand(path, found, lambda _: True)
    return found


def shared_headers(sources: list[Path]) -> set[Path]:
    """Those that declare something of the library's. The rest, such as the kernels, are compiled
    anew in each source that includes them."""
    headers = reached(sources) - set(sources)
    return reached([header for header in headers if PUBLIC in header.parents or any(
        name.startswith(PREFIXES) for name in c_names.declared(read(header), set()))])


def own_text(source: Path, shared: set[Path]) -> str:
    """Of each module it has only the half that it compiles, since the other declares nothing."""
    text = expand(source, set(), lambda path: path not in shared)
    half = 1 if "CT_MODULE_KERNELS" in c_names.macros(text) else 2
    return MODULE_HALVES.sub(lambda halves: halves[half], text)


def own_names(source: Path, text: str, shared_macros: dict[Path, set[str]]) -> set[str]:
    own_macros = c_names.macros(text)
    seen = own_macros.union(*(shared_macros.get(path, set()) for path in reached([source])))
    return c_names.declared(text, seen) | own_macros & set().union(*shared_macros.values())


def join_sources(sources: list[Path], shared: set[Path], shared_text: str) -> str:
    texts = [own_text(source, shared) for source in sources]
    shared_macros = {header: c_names.macros(read(header)) for header in shared}
    owned = [own_names(source, text, shared_macros) for source, text in zip(sources, texts)]
    macros = c_names.macros(shared_text)
    owners = Counter(c_names.declared(shared_text, macros) | macros)
    for names in owned:
        owners.update(names)

    joined = ""
    for source, text, names in zip(sources, texts, owned):
        clashing = [name for name in names if owners[name] > 1 and not name.startswith(PREFIXES)]
        prefix = f"{source.parent.name}_{source.stem}_"
        text = c_names.rename(text, {name: prefix + name for name in clashing})
        joined += text + "".join(f"#undef {name}\n" for name in sorted(c_names.macros(text)))
    return joined


def write(path: Path, about: str, text: str) -> None:
    licence = "".join(f" * {line}".rstrip() + "\n" for line in read(ROOT / "LICENSE").splitlines())
    draft = path.with_name(path.name + ".draft")
    draft.write_text(f"/* {about}\n *\n{licence} */\n{text}", encoding="utf-8")
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to")
    parser.add_argument("files", type=Path, nargs="+", help="the core's sources and public headers")
    arguments = parser.parse_args()
    files = sorted(path.resolve() for path in arguments.files)
    sources = [path for path in files if path.suffix == ".c"]
    shared = shared_headers(sources) | reached([path for path in files if path.suffix == ".h"])

    pasted: set[Path] = set()
    public, private = ("".join(
        expand(path, pasted, lambda _: True)
        for path in sorted(shared) if folder in path.parents) for folder in (PUBLIC, ROOT / "src"))
    code = SOURCE_PREAMBLE + private + join_sources(sources, shared, public + private)

    arguments.out.mkdir(parents=True, exist_ok=True)
    write(arguments.out / "cantrip.h", "The public API of Cantrip's core. Generated.", public)
    write(arguments.out / "cantrip.c",
          "Cantrip's core, generated from its sources. Compile it as C11, and link libm.", code)


if __name__ == "__main__":
    main()
