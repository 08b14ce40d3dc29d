"""Assembles build/unity/dev.cantrip.effects, and a tarball of it, from the built plug-ins."""
import hashlib
import json
import shutil
import sys
import tarfile
from pathlib import Path

BINDING = Path(__file__).resolve().parent.parent
ROOT = BINDING.parent.parent
OUT = ROOT / "build" / "unity"
MANIFEST = json.loads((BINDING / "unity" / "package.json").read_text(encoding="utf-8"))
PARTS = {
    ".": BINDING / "unity",
    "Runtime/Resources/CantripMaterial.cginc": ROOT / "shaders/cantrip.glsl",
    "Core": BINDING / "Cantrip",
    "Starter~": ROOT / "assets",
    "LICENSE.md": ROOT / "LICENSE",
    "Plugins/Linux/x86_64/libcantrip_native.so": ROOT / "build/csharp/libcantrip_native.so",
    "Plugins/Windows/x86_64/cantrip_native.dll": ROOT / "build-windows/csharp/cantrip_native.dll",
}
LINKED_IN = {"json-c": Path("/usr/share/doc/libjson-c-dev/copyright"),
             "zlib": Path("/usr/share/doc/zlib1g-dev/copyright"),
             "stb": Path("/usr/share/doc/libstb-dev/copyright"),
             "cgltf": ROOT / "build/generated/cgltf/licence.txt"}
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter",
             ".shader": "ShaderImporter", ".cginc": "ShaderIncludeImporter",
             ".md": "TextScriptImporter", ".json": "PackageManifestImporter"}
# By a plug-in's suffix: the editor's name for its system, and the player's.
SYSTEMS = {".so": ("Linux", "Linux64"), ".dll": ("Windows", "Win64")}
PLAYERS = ("Linux64", "OSXUniversal", "Win", "Win64")


def platform(first: str, enabled: bool, settings: dict[str, str]) -> str:
    listed = "".join(f"\n        {key}: {value}" for key, value in settings.items()) or " {}"
    return (f"  - first:\n      {first}\n    second:\n      enabled: {enabled:d}\n"
            f"      settings:{listed}\n")


def plug_in_settings(system: str, player: str) -> str:
    """For that one system's editor and 64-bit player."""
    editor = {"CPU": "x86_64", "DefaultValueInitialized": "true", "OS": system}
    platforms = [platform("Any: ", False, {}), platform("Editor: Editor", True, editor)]
    platforms += [platform(f"Standalone: {name}", name == player,
                           {"CPU": "x86_64" if name == player else "None"}) for name in PLAYERS]
    return ("  serializedVersion: 2\n  isPreloaded: 0\n  isOverridable: 0\n"
            "  isExplicitlyReferenced: 0\n  validateReferences: 1\n  platformData:\n"
            + "".join(platforms))


def meta(path: Path, within: Path) -> str:
    """The id comes from the path, so that scenes keep their references through an upgrade."""
    guid = hashlib.sha256(f"{MANIFEST['name']}/{within.as_posix()}".encode()).hexdigest()[:32]
    head = f"fileFormatVersion: 2\nguid: {guid}\n"
    shared = "  externalObjects: {}\n"
    if path.is_dir():
        return f"{head}folderAsset: yes\nDefaultImporter:\n{shared}"
    if path.suffix in SYSTEMS:
        return f"{head}PluginImporter:\n{shared}{plug_in_settings(*SYSTEMS[path.suffix])}"
    if path.suffix == ".cs":
        shared += "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n"
    return f"{head}{IMPORTERS[path.suffix]}:\n{shared}"


def notices() -> str:
    sections = []
    for library, terms in LINKED_IN.items():
        if not terms.exists():
            sys.exit(f"{terms} is missing, and {library} may not be passed on without it")
        sections.append(f"## {library}\n\n```\n{terms.read_text(encoding='utf-8')}```\n")
    return "# Libraries in the plug-ins\n\n" + "\n".join(sections)


def assemble(package: Path) -> None:
    for name, source in PARTS.items():
        if not source.exists():
            sys.exit(f"{source} is missing: run `make -C bindings/csharp unity`")
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, package / name, dirs_exist_ok=True)
        else:
            shutil.copy(source, package / name)
    (package / "Third Party Notices.md").write_text(notices(), encoding="utf-8")
    for path in sorted(package.rglob("*")):
        within = path.relative_to(package)
        # Unity skips a folder whose name ends in ~, but copies a sample's contents into a project.
        is_sample = within.parts[0] == "Samples~" and len(within.parts) > 2
        if is_sample or not within.parts[0].endswith("~"):
            Path(f"{path}.meta").write_text(meta(path, within), encoding="utf-8")


def main() -> None:
    draft = OUT.with_suffix(".tmp")
    shutil.rmtree(draft, ignore_errors=True)
    assemble(draft / MANIFEST["name"])
    tarball = f"{MANIFEST['name']}-{MANIFEST['version']}.tgz"
    with tarfile.open(draft / tarball, "w:gz") as archive:
        archive.add(draft / MANIFEST["name"], "package")
    shutil.rmtree(OUT, ignore_errors=True)
    draft.rename(OUT)
    print(OUT / tarball)


if __name__ == "__main__":
    main()
