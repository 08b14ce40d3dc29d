"""Compiles the HLSL of the Unity shaders with glslang, in each variant that Unity makes of them."""
import itertools
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BINDING = Path(__file__).resolve().parent.parent
RESOURCES = BINDING / "unity" / "Runtime" / "Resources"
MATERIAL = BINDING.parent.parent / "shaders" / "cantrip.glsl"
STAGES = {"vertex": "vert", "fragment": "frag"}
PLATFORMS: list[list[str]] = [[], ["-DUNITY_REVERSED_Z=1", "-DUNITY_COLORSPACE_GAMMA=1"]]


def check(shader: Path, folder: Path) -> None:
    head, _, rest = shader.read_text(encoding="utf-8").partition("CGPROGRAM")
    program = "\n" * head.count("\n") + rest.partition("ENDCG")[0]
    entries = dict(re.findall(r"#pragma (vertex|fragment) (\w+)", program))
    names = re.findall(r"multi_compile_local __ (\w+)", program)
    keywords: list[list[str]] = [[], *([f"-D{name}"] for name in names)]
    source = folder / shader.name
    source.write_text(program, encoding="utf-8")
    for stage, platform, keyword in itertools.product(STAGES, PLATFORMS, keywords):
        result = subprocess.run(
            ["glslangValidator", "-D", "-V", "-S", STAGES[stage], "-e", entries[stage], *platform,
             *keyword, f"-I{BINDING / 'unity-stand-in'}", f"-I{RESOURCES}", f"-I{folder}",
             "-o", f"{source}.spv", source], capture_output=True, text=True, check=False)
        if result.returncode or "WARNING" in result.stdout:
            sys.exit(result.stdout + result.stderr)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(MATERIAL, Path(folder, "CantripMaterial.cginc"))
        for shader in sorted(RESOURCES.glob("*.shader")):
            check(shader, Path(folder))


if __name__ == "__main__":
    main()
