"""Times the fountain and the swarm in Cantrip, OGRE and Godot, and prints `cantrip bench` rows.

`make bench-peers` installs the peers and runs this. A peer is given its fastest frame, and Cantrip
its median. A peer whose particle count, life or features differ from the scene's stops the run.
"""
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "peers"
SOURCES = ROOT / "bench" / "peers"
SCENES = {"fountain": (1, 100_000), "swarm": (5_000, 20)}
FEATURES = {"gravity", "drag", "spin", "colour", "size"}
OGRE_MOST_IN_SYSTEM = 12_500  # its billboards have 16-bit indices
LIFE_FRAMES = 100
TIMED_FRAMES = 60
TOLERANCE = 0.02
TARGET = 10

Record = dict[str, Any]


def output_of(*command: object) -> str:
    """Godot keeps its settings and logs in the folders that XDG_* name."""
    folders = {f"XDG_{kind}_HOME": str(WORK) for kind in ("DATA", "CONFIG", "CACHE")}
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          cwd=WORK, env={**os.environ, **folders})
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def record_in(output: str) -> Record:
    record: Record = json.loads(output[output.index("{"):output.rindex("}") + 1])
    return record


def build_ogre() -> None:
    flags = output_of("pkg-config", "--cflags", "--libs", "OGRE").split()
    output_of("c++", "-O2", SOURCES / "ogre.cpp", "-o", WORK / "ogre", *flags)


def run_ogre(emitters: int, each: int) -> Record:
    plugins = output_of("pkg-config", "--variable=plugindir", "OGRE").strip()
    parts = -(-each // OGRE_MOST_IN_SYSTEM)
    return record_in(output_of(WORK / "ogre", plugins, emitters * parts, each // parts,
                               LIFE_FRAMES, TIMED_FRAMES))


def run_godot(emitters: int, each: int) -> Record:
    return record_in(output_of("godot3-server", "--fixed-fps", 60, "-s", SOURCES / "godot.gd",
                               emitters, each, LIFE_FRAMES, TIMED_FRAMES))


def run_cantrip(scene: str) -> Record:
    rows = record_in(output_of(ROOT / "build" / "cantrip", "bench", scene, "--json"))["results"]
    values = {row["name"]: row["value"] for row in rows}
    return {"particles": values["particles"], "life_ms": values["life"],
            "frame_ms": values["frame, median"]}


def check(name: str, peer: Record, ours: Record, lacks: str) -> None:
    for figure in ("particles", "life_ms"):
        if abs(peer[figure] / ours[figure] - 1) > TOLERANCE:
            sys.exit(f"{name} has {figure} {peer[figure]}, and Cantrip {ours[figure]}")
    missing = FEATURES.difference(peer["features"].split(), lacks.split())
    if missing:
        sys.exit(f"{name} shows no {', '.join(sorted(missing))}")


def compare(scene: str) -> list[Record]:
    ours = run_cantrip(scene)
    rows = []
    for name, run, lacks in (("OGRE", run_ogre, "drag"), ("Godot", run_godot, "")):
        peer = run(*SCENES[scene])
        check(f"{name}'s {scene}", peer, ours, lacks)
        theirs, baseline = (1e6 * of["frame_ms"] / of["particles"] for of in (peer, ours))
        print(f"{scene}: {name} takes {theirs:.1f} ns a particle, {theirs / baseline:.1f} times "
              f"Cantrip's {baseline:.1f}", file=sys.stderr)
        rows.append({"benchmark": "peers", "name": f"{scene}, {name} {peer['version']}",
                     "value": theirs, "unit": "ns/particle", "baseline": "Cantrip",
                     "baseline_value": baseline, "ratio": theirs / baseline, "at_least": TARGET,
                     "met": theirs / baseline >= TARGET})
    return rows


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    build_ogre()
    print(json.dumps({"results": [row for scene in SCENES for row in compare(scene)]}))


if __name__ == "__main__":
    main()
