"""Writes what the TypeScript needs to know of the C headers, as the compiler sees them for wasm32.

    declarations.py NATIVE.ts EXPORTS.json

Only the structs, enums and functions that src/ names are written, and only those functions are
exported from the module. The material shader goes beside NATIVE.ts, as shader.ts.
"""
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

WEB = Path(__file__).resolve().parent.parent
RECORD = re.compile(r"^ +0 \| struct (ct_\w+)\n(.*?)\[sizeof=(\d+)", re.M | re.S)
FIELD = re.compile(r"^ *(\d+) \|   (\S.*?) ?(\w+)$", re.M)
WIDE = {"uint64_t", "int64_t"}

Node = dict[str, Any]
Records = dict[str, tuple[int, list[tuple[str, str, str]]]]


def compiler_says(option: str) -> str:
    return subprocess.check_output(["emcc", "-fsyntax-only", f"-I{WEB}/../../include", "-Xclang",
                                    option, "-x", "c", WEB / "native" / "host.h"], text=True)


def camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda letter: letter[1].upper(), name.lower())


def constant(name: str, members: dict[str, int]) -> str:
    listed = ", ".join(f"{key}: {value}" for key, value in members.items())
    return f"export const {name} = {{ {listed} }} as const;"


def enumerators(node: Node) -> dict[str, int]:
    values, value = {}, -1
    for member in node["inner"]:
        if member["kind"] == "EnumConstantDecl":
            given = re.search(r'"value": "(-?\d+)"', json.dumps(member.get("inner", [])))
            value = int(given[1]) if given else value + 1
            values[member["name"]] = value
    prefix = os.path.commonprefix(list(values)).rfind("_") + 1
    return {camel_case(name[prefix:]): number for name, number in values.items()}


def wasm_type(c_type: str, records: Records) -> str | None:
    """None for a struct that is passed through memory. One of a single field is passed as that."""
    c_type = c_type.strip().removeprefix("const ")
    if c_type in records:
        fields = records[c_type][1]
        return wasm_type(fields[0][1], records) if len(fields) == 1 else None
    return "bigint" if c_type in WIDE else "void" if c_type == "void" else "number"


def signature(node: Node, records: Records) -> str:
    parameters = [f"{each['name']}: {wasm_type(each['type']['qualType'], records) or 'number'}"
                  for each in node.get("inner", []) if each["kind"] == "ParmVarDecl"]
    result = wasm_type(node["type"]["qualType"].partition("(")[0], records)
    if not result:
        parameters.insert(0, "result: number")
    return f"  {node['name']}({', '.join(parameters)}): {result or 'void'};"


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def shader_module() -> str:
    source = (WEB.parent.parent / "shaders" / "cantrip.glsl").read_text(encoding="utf-8")
    lines = [line.partition("//")[0].strip() for line in source.splitlines()]
    text = json.dumps("".join(f"{line}\n" for line in lines if line))
    return ("// Written by scripts/declarations.py.\n"
            "/** shaders/cantrip.glsl, without its comments. */\n"
            f"export const MATERIAL_SHADER: string = {text};\n")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    native, exports = (Path(name).resolve() for name in sys.argv[1:])
    used = {name for source in (WEB / "src").rglob("*.ts")
            if source not in (native, native.with_name("shader.ts"))
            for name in re.findall(r"\bct_\w+", source.read_text())}
    layouts = compiler_says("-fdump-record-layouts-complete")
    records = {name: (int(size), FIELD.findall(body))
               for name, body, size in RECORD.findall(layouts)}
    nodes = [node for node in json.loads(compiler_says("-ast-dump=json"))["inner"]
             if node.get("name") in used]
    functions = {node["name"]: node for node in nodes if node["kind"] == "FunctionDecl"}

    lines = ["// Written by scripts/declarations.py: sizes and offsets in bytes, and enums."]
    lines += [constant(name, {"SIZE": size, **{field: int(at) for at, _, field in fields}})
              for name, (size, fields) in records.items() if name in used]
    lines += [constant(node["name"], enumerators(node))
              for node in nodes if node["kind"] == "EnumDecl"]
    lines += ["export interface Exports {", "  memory: WebAssembly.Memory;",
              "  _initialize(): void;", "  malloc(size: number): number;",
              "  free(block: number): void;",
              *(signature(node, records) for node in functions.values()), "}", ""]
    write_if_changed(native, "\n".join(lines))
    write_if_changed(native.with_name("shader.ts"), shader_module())
    write_if_changed(exports, json.dumps([f"_{name}" for name in ("malloc", "free", *functions)]))


if __name__ == "__main__":
    main()
