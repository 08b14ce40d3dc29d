"""Writes the tables of docs/performance.md, and its chart, from the output of `cantrip bench`.

    scripts/performance_page.py BENCH.json [PEERS.json]

The page marks each place with <!-- figures: NAME --> and <!-- end -->. NAME is a benchmark or one
of `machine`, `scenes` and `others`. A place for which no rows are given keeps what it has.
"""
import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parent.parent / "docs"
PLACE = re.compile(r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)", re.S)
SCENES = ("fountain", "swarm", "battle", "corpus")
BAR_LEFT, BAR_ROOM, BAR_PITCH = 190, 430, 26

Row = dict[str, Any]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(lines: list[list[str]]) -> str:
    head, *body = ["| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |"
                   for line in lines]
    return "\n".join([head, "|---" * len(lines[0]) + "|", *body]) + "\n"


def target_of(row: Row) -> str:
    bounds = [f"{sign} {row[key]:g}" for key, sign in (("at_least", "≥"), ("at_most", "≤"))
              if key in row]
    return f"{', '.join(bounds)}: {'met' if row['met'] else '**missed**'}" if bounds else ""


def cells_of(row: Row) -> list[str]:
    against = f"{row['baseline']}: {number(row['baseline_value'])}" if "baseline" in row else ""
    ratio = number(row["ratio"]) if row.get("ratio") else ""
    return [row["name"], f"{number(row['value'])} {row['unit']}", against, ratio, target_of(row)]


def ratio_table(rows: list[Row]) -> str:
    return table([["Measure", "Figure", "Against", "Ratio", "Target"], *map(cells_of, rows)])


def is_plain(row: Row) -> bool:
    return "baseline" not in row and "met" not in row


def scene_tables(rows: list[Row]) -> str:
    """Plain figures with the scenes side by side, and then those with a baseline or a target."""
    scenes = list(dict.fromkeys(row["benchmark"] for row in rows))
    plain: dict[str, dict[str, str]] = {}
    for row in filter(is_plain, rows):
        label = f"{row['name']} ({row['unit']})"
        plain.setdefault(label, {})[row["benchmark"]] = number(row["value"])
    lines = [[label, *(values.get(scene, "") for scene in scenes)]
             for label, values in plain.items()]
    judged = [{**row, "name": f"{row['benchmark']}: {row['name']}"}
              for row in rows if not is_plain(row)]
    return table([["", *scenes], *lines]) + "\n" + ratio_table(judged)


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = subprocess.check_output(["cc", "--version"], text=True).splitlines()[0]
    return (f"Measured on {os.cpu_count()} cores of an {model[1] if model else 'unnamed processor'}"
            f" under Linux, built by `{compiler}` at `-O2`.\n")


def chart(peers: list[Row]) -> str:
    bars: dict[str, float] = {}
    for row in peers:
        bars[row["name"].split(",")[0] + ", Cantrip"] = row["baseline_value"]
        bars[row["name"]] = row["value"]
    parts = ['<rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="22" font-weight="bold">Step and draw list, in ns for each particle; '
             'shorter is faster</text>']
    for index, (name, value) in enumerate(bars.items()):
        y, width = 40 + index * BAR_PITCH, BAR_ROOM * value / max(bars.values())
        color = "#d9480f" if name.endswith("Cantrip") else "#868e96"
        parts += [f'<text x="10" y="{y + 14}">{html.escape(name)}</text>',
                  f'<rect x="{BAR_LEFT}" y="{y}" width="{width:.1f}" height="18" fill="{color}"/>',
                  f'<text x="{BAR_LEFT + width + 6:.1f}" y="{y + 14}">{number(value)}</text>']
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{BAR_LEFT + BAR_ROOM + 60}" '
            f'height="{48 + len(bars) * BAR_PITCH}" font-family="sans-serif" font-size="14">\n'
            + "\n".join(parts) + "\n</svg>\n")


def fill(page: str, rows: list[Row]) -> str:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        name = "scenes" if row["benchmark"] in SCENES else row["benchmark"]
        groups.setdefault(name, []).append(row)
    texts = {name: (scene_tables if name == "scenes" else ratio_table)(group)
             for name, group in groups.items()}
    placed = {match[2] for match in PLACE.finditer(page)}
    others = "".join(f"## `{name}`\n\n{texts[name]}\n" for name in groups if name not in placed)
    texts.update(others=others, machine=machine())
    return PLACE.sub(lambda m: f"{m[1]}{texts[m[2]]}{m[3]}" if m[2] in texts else m[0], page)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    rows = [row for name in sys.argv[1:] for row in json.loads(Path(name).read_text())["results"]]
    page = DOCS / "performance.md"
    page.write_text(fill(page.read_text(encoding="utf-8"), rows), encoding="utf-8")
    peers = [row for row in rows if row["benchmark"] == "peers"]
    if peers:
        (DOCS / "performance.svg").write_text(chart(peers))


if __name__ == "__main__":
    main()
