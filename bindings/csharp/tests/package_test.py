"""The Unity package as `make unity` assembles it, read from its tarball."""
import json
import re
import subprocess
import tarfile
from pathlib import Path
from typing import Any

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="module")
def package(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("unity")
    (tarball,) = (ROOT / "build" / "unity").glob("*.tgz")
    with tarfile.open(tarball) as archive:
        archive.extractall(folder)
    return folder / "package"


def meta_of(path: Path) -> Any:
    return yaml.safe_load(Path(f"{path}.meta").read_text())


def test_all_that_unity_imports_has_an_id_of_its_own(package: Path) -> None:
    imported = [path for path in package.rglob("*")
                if path.suffix != ".meta" and "~" not in str(path.relative_to(package))]
    assert package / "Core" / "World.cs" in imported
    assert len({meta_of(path)["guid"] for path in imported}) == len(imported)
    assert all(path.with_suffix("").exists() for path in package.rglob("*.meta"))
    assert not list(package.glob("Starter~/**/*.meta"))


@pytest.mark.parametrize("system, name, player", [
    ("Linux", "libcantrip_native.so", "Linux64"), ("Windows", "cantrip_native.dll", "Win64")])
def test_a_plug_in_is_for_its_own_system_alone(package: Path, system: str, name: str,
                                               player: str) -> None:
    platforms = meta_of(package / "Plugins" / system / "x86_64" / name)["PluginImporter"]
    enabled = {str(*entry["first"].values()): entry["second"]["settings"]
               for entry in platforms["platformData"] if entry["second"]["enabled"]}
    assert enabled.keys() == {"Editor", player}
    assert enabled["Editor"]["OS"] == system and enabled[player]["CPU"] == "x86_64"


def test_the_windows_plug_in_has_every_function_and_needs_only_windows(package: Path) -> None:
    headers = subprocess.check_output(
        ["objdump", "-p", package / "Plugins/Windows/x86_64/cantrip_native.dll"], text=True)
    needed = set(re.findall(r"DLL Name: (\S+)", headers.replace(".DLL", ".dll")))
    assert needed and needed <= {"KERNEL32.dll", "ADVAPI32.dll", "msvcrt.dll"}
    declared = re.findall(r"extern \S+ (\w+)\(", (package / "Core/Generated/Api.g.cs").read_text())
    assert re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.M) == declared


def test_the_manifest_and_the_assemblies_name_what_is_there(package: Path) -> None:
    manifest = json.loads((package / "package.json").read_text())
    assert f"VERSION {manifest['version']} " in (ROOT / "CMakeLists.txt").read_text()
    assert list((package / manifest["samples"][0]["path"]).glob("*.cs"))
    assert f"Packages/{manifest['name']}/Starter~" in (
        package / "Editor" / "StarterLibrary.cs").read_text()
    assert (package / "Starter~/gfx/sgc/fireball.skill.json").exists()
    assemblies = [json.loads(path.read_text()) for path in package.rglob("*.asmdef")]
    names = {assembly["name"] for assembly in assemblies}
    assert len(names) == 3
    assert all(set(assembly.get("references", ())) <= names for assembly in assemblies)
