"""What released files may say must stay sayable. CANTRIP_WRITE_SAMPLES=1 records more names."""
import json
import os
from pathlib import Path

import pytest

NAMES = Path(__file__).parent.parent / "stored/version_1/json_names.txt"
MISREAD_MODELS = Path(__file__).parent.parent / "stored/misread_models"


def names_in(node, owner):
    """Each member of each record, and each choice, as record.member or record.member=choice."""
    if isinstance(node, list):
        for item in node:
            yield from names_in(item, owner)
    if not isinstance(node, dict):
        return
    for choice in node.get("enum", []):
        yield f"{owner}={choice}"
    for key, value in node.items():
        if key == "definitions":
            for name, record in value.items():
                yield from names_in(record, name)
        elif key == "properties":
            for name, member in value.items():
                yield f"{owner}.{name}"
                yield from names_in(member, f"{owner}.{name}")
        else:
            yield from names_in(value, owner)


def test_every_name_of_version_1_is_still_read(cantrip):
    known = set()
    for kind in ["bank", "effect", "rig", "scene", "skill"]:
        known.update(names_in(json.loads(cantrip("schema", kind).stdout), kind))
    if os.environ.get("CANTRIP_WRITE_SAMPLES"):
        NAMES.write_text("".join(name + "\n" for name in sorted(known)))
    released = set(NAMES.read_text().splitlines())
    assert "skill.motion" in released
    assert released - known == set()


@pytest.mark.parametrize("name", ["integers", "keys", "namesakes", "pivot", "z_up"])
def test_what_release_0_1_recorded_with_a_model_that_it_misread_still_plays(cantrip, name):
    played = cantrip("play", "--assets", MISREAD_MODELS, MISREAD_MODELS / f"{name}.ctrec",
                     "--stats")
    assert json.loads(played.stdout)["frames"] == 6
