"""Compiles the HLSL of the Unity shader with glslang, in each variant that Unity makes of it."""
import itertools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BINDING = Path(__file__).resolve().parent.parent
SHADER = BINDING / "unity" / "Runtime" / "Resources" / "CantripEffect.shader"
STAGES = {"vertex": "vert", "fragment": "frag"}
VARIANTS: list[list[str]] = [[], ["-DUNITY_REVERSED_Z=1", "-DUNITY_COLORSPACE_GAMMA=1"]]


def main() -> None:
    head, _, rest = SHADER.read_text(encoding="utf-8").partition("CGPROGRAM")
    program = "\n" * head.count("\n") + rest.partition("ENDCG")[0]
    entries = dict(re.findall(r"#pragma (vertex|fragment) (\w+)", program))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, SHADER.name)
        source.write_text(program, encoding="utf-8")
        for stage, defines in itertools.product(STAGES, VARIANTS):
            result = subprocess.run(
                ["glslangValidator", "-D", "-V", "-S", STAGES[stage], "-e", entries[stage],
                 *defines, f"-I{BINDING / 'unity-stand-in'}", "-o", f"{source}.spv", source],
                capture_output=True, text=True, check=False)
            if result.returncode or "WARNING" in result.stdout:
                sys.exit(result.stdout + result.stderr)


if __name__ == "__main__":
    main()
