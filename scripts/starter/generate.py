"""Makes the starter library's textures, sounds, props and character.

    python3 scripts/starter/generate.py [--out FOLDER] [NAME]...

Every random number is seeded, so a run gives the same files. It needs NumPy, Pillow and ffmpeg.
"""

import argparse
import io
import subprocess
from pathlib import Path
from typing import Callable, TypeVar

import clouds
import lights
import mage
import marks
import props
import sounds
from canvas import Field, to_image
from synth import RATE, Wave

TEXTURES: list[Callable[[], Field]] = [
    clouds.blaze, clouds.smoke, clouds.flame, clouds.wisp, clouds.noise, clouds.bumps,
    lights.glow, lights.spark, lights.flare, lights.streak, lights.rays, lights.shock, lights.halo,
    lights.swirl, lights.crescent, lights.trail, lights.strands, lights.beam, lights.curtain,
    lights.dome, lights.ripple,
    marks.runes, marks.bloom, marks.scorch, marks.cracks, marks.rime, marks.snowflake, marks.shards,
    marks.bubble, marks.droplet, marks.splat, marks.leaf,
]
SOUNDS: list[Callable[[], Wave]] = [
    sounds.fire_cast, sounds.fire_hit, sounds.meteor_fall, sounds.quake, sounds.frost_cast,
    sounds.frost_hit, sounds.zap, sounds.thunder, sounds.heal, sounds.smite, sounds.poison_cast,
    sounds.poison_hit, sounds.bow, sounds.arrow_hit, sounds.arcane_cast, sounds.arcane_hit,
    sounds.drain, sounds.collapse, sounds.gust, sounds.slash, sounds.shimmer, sounds.bolt,
    sounds.clank, sounds.gunshot, sounds.hum, sounds.charge, sounds.whirl, sounds.swing,
]
PROPS: list[Callable[[], props.Prop]] = [props.arrow, props.crystal, props.rock]

Made = TypeVar("Made")


def to_png(picture: Field) -> bytes:
    file = io.BytesIO()
    to_image(picture).save(file, "PNG", optimize=True)
    return file.getvalue()


def to_ogg(wave: Wave) -> bytes:
    return subprocess.run(
        ["ffmpeg", "-v", "error", "-f", "f32le", "-ar", str(RATE), "-ac", "1", "-i", "-",
         "-c:a", "libvorbis", "-q:a", "3", "-fflags", "+bitexact", "-flags", "+bitexact",
         "-f", "ogg", "-"],
        input=wave.astype("<f4").tobytes(), stdout=subprocess.PIPE, check=True).stdout


def recipes(pattern: str, makers: list[Callable[[], Made]],
            encode: Callable[[Made], bytes]) -> dict[Path, Callable[[], bytes]]:
    """Each file is named for the function that makes it."""

    def recipe(make: Callable[[], Made]) -> Callable[[], bytes]:
        return lambda: encode(make())

    return {Path(pattern.format(make.__name__)): recipe(make) for make in makers}


def main() -> None:
    files = {**recipes("gfx/textures/starter/{}.png", TEXTURES, to_png),
             **recipes("sfx/starter/{}.ogg", SOUNDS, to_ogg),
             **recipes("gfx/models/starter/{}.glb", PROPS, props.to_glb),
             Path("models/starter/mage.glb"): mage.model_file,
             Path("models/starter/mage.rig.json"): mage.rig_file}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parents[2] / "assets")
    parser.add_argument("names", nargs="*", metavar="NAME", help="make only these")
    options = parser.parse_args()
    for name in set(options.names) - {path.stem for path in files}:
        parser.error(f"nothing is named {name}")

    for path, make in files.items():
        if options.names and path.stem not in options.names:
            continue
        target = options.out / path
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = target.with_suffix(".part")
        temporary.write_bytes(make())
        temporary.replace(target)


if __name__ == "__main__":
    main()
