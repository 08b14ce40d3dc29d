"""The models of Debian's assimp-testmodels, but for those that are there to crash a reader."""

import re
from pathlib import Path

import pytest

MODELS = Path("/usr/share/assimp/models")
pytestmark = pytest.mark.skipif(not MODELS.is_dir(), reason="assimp-testmodels is not installed")
FILES = [path for path in sorted(MODELS.rglob("*"))
         if path.is_file() and not re.search("crash|fuzz|OutOfMemory", str(path), re.I)]
OURS = [path for path in FILES if path.suffix.lower() in (".gltf", ".glb", ".fbx")]
# Damaged on purpose, with no triangles, or binary glTF 1.
REFUSED = (r"transparentTest|glTF/BoxTextured-glTF-Binary|Infinites|AllIndices|MissingBin|Recursive"
           r"|SchemaFailures|NoRootNode|wrongTypes/bad[AEOS]|Mode_(0[0-37-9]|10)")


def test_each_gltf_and_fbx_loads_unless_it_is_broken(cantrip):
    assert len(OURS) > 60
    for path in OURS:
        cantrip("show", path, status=1 if re.search(REFUSED, str(path)) else 0)


def test_no_other_format_crashes_the_command_under_any_name(cantrip, tmp_path):
    for number, path in enumerate(FILES):
        if path not in OURS and path.suffix.lower() not in (".png", ".jpg", ".tga", ".bmp"):
            for suffix in {path.suffix, ".gltf", ".fbx"}:
                (tmp_path / f"{number}{suffix}").write_bytes(path.read_bytes())
    assert " errors" in cantrip("check", ".", status=1).stdout


def test_draco_gives_the_model_that_was_packed(show):
    names = "2CylinderEngine-glTF-Binary/2CylinderEngine.glb", "draco/2CylinderEngine.gltf"
    plain, packed = (show({"a.rig.json": {"model": name}}, "--assets", MODELS / "glTF2")
                     for name in names)
    assert len(packed["meshes"]) == len(plain["meshes"])
    assert sum(packed["bounds"], []) == pytest.approx(sum(plain["bounds"], []), abs=0.5)
