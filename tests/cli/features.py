"""The modules, renderers and shapes that the headers offer, and those that an effect uses."""

import json
import re

from conftest import ROOT

HEADERS = {"module": "module.h", "renderer": "renderer.h", "shape": "element.h"}


def read(path):
    return json.loads(re.sub(r"(?m)^\s*//.*$", "", path.read_text()))


def offered(kind):
    """Names such as "module_drag"."""
    header = (ROOT / "include/cantrip" / HEADERS[kind]).read_text()
    return {name.lower() for name in re.findall(rf"(?m)^ +CT_({kind.upper()}_\w+)", header)}


def type_of(part, default=None):
    return part if isinstance(part, str) else part.get("type", default)


def used_by(elements):
    used = set()
    for element in elements:
        used.add("renderer_" + type_of(element.get("renderer", {}), "sprite"))
        used.add("shape_" + type_of(element.get("shape", {}), "cone"))
        used.update("module_" + type_of(module) for module in element.get("modules", []))
        used |= used_by(element.get("children", []))
    return used
