"""What glTF, FBX and .rig.json files become, by the rules of those formats."""

import numpy as np
import pytest

from angelica_rules_test import ALPHA, SOLID, at
from model_files import bon, data_uri, ecm, gltf, smd

TRIANGLE = gltf()["meshes"][0]["primitives"][0]
LOOSE = {"attributes": {"POSITION": 0}}


def with_stream(model, values, kind, number="<f4"):
    """Adds an accessor, and gives its index."""
    data = np.array(values, number).tobytes()
    model["buffers"].append({"uri": data_uri(data), "byteLength": len(data)})
    model["bufferViews"].append({"buffer": len(model["buffers"]) - 1, "byteLength": len(data)})
    model["accessors"].append({"bufferView": len(model["bufferViews"]) - 1, "count": len(values),
                               "type": kind, "componentType": 5126 if number == "<f4" else 5123})
    return len(model["accessors"]) - 1


def textured(*images, **material):
    return {"images": list(images), "textures": [{"source": i} for i in range(len(images))],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": len(images) - 1}},
                           **material}]}


def placed(*nodes, primitives=(LOOSE,)):
    return {"nodes": list(nodes), "scenes": [{"nodes": [0]}], "skins": [],
            "meshes": [{"primitives": list(primitives)}]}


PNG = {"uri": data_uri(b"png", "image/png")}


@pytest.mark.parametrize("changes, expected", [
    ({"materials": [{"alphaMode": "BLEND", "emissiveFactor": [1, 0, 0],
                     "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0.5 ** 2.2, 0.2]}}]},
     {"meshes.0.blend": ALPHA, "meshes.0.color": "#00ff8033", "meshes.0.emissive": "#ff0000",
      "meshes.0.two_sided": False}),
    ({"materials": [{"alphaMode": "MASK"}]}, {"meshes.0.blend": ALPHA}),
    (textured({"uri": "C:\\art/skin.png"}),
     {"meshes.0.texture": "textures/skin.png", "meshes.0.blend": SOLID}),
    (textured({"uri": "art/hair.png"}), {"meshes.0.texture": "art/hair.png"}),
    ({**textured(PNG, PNG, emissiveTexture={"index": 0}, emissiveFactor=[1, 1, 1]),
      "meshes": [{"primitives": [TRIANGLE] * 2}]},
     {"meshes.1.texture": "(embedded)", "meshes.1.emissive": "#00000000"}),
    (placed({"mesh": 0, "scale": [-1, 1, 1], "translation": [0, 2, 0]}),
     {"meshes.0.triangles": 1, "bounds": [[-1, 2, 0], [1, 3, 0]]}),
    (placed({"name": "arm", "translation": [1, 0, 0], "children": [1, 2]}, {"name": "tip"},
            {"name": "tip", "mesh": 0}),
     {"joints.0": {"name": "arm", "parent": -1, "position": [-1, 0, 0]}, "joints.1.parent": 0,
      "bounds": [[-2, 0, 0], [0, 1, 0]]}),
], ids=range(7))
def test_a_gltf_keeps_its_materials_and_is_mirrored_in_x(show, changes, expected):
    rig = show({"a.gltf": {**gltf(), **changes}, "textures/skin.png": "", "art/hair.png": ""})
    assert {path: at(rig, path) for path in expected} == expected


def test_points_and_flattened_meshes_are_left_out(show):
    changes = placed({"children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "scale": [0, 0, 0]},
                     primitives=[LOOSE, {**LOOSE, "mode": 0}])
    assert len(show({"a.gltf": {**gltf(), **changes}})["meshes"]) == 1


def test_a_vertex_keeps_its_four_greatest_weights(show):
    model = gltf(5)
    attributes = model["meshes"][0]["primitives"][0]["attributes"]
    sets = [([0, 1, 2, 3], [0.3, 0.2, 0.2, 0.2]), ([4, 0, 0, 0], [0.1, 0, 0, 0])]
    for number, (joints, weights) in enumerate(sets):
        attributes[f"WEIGHTS_{number}"] = with_stream(model, [weights] * 15, "VEC4")
        attributes[f"JOINTS_{number}"] = with_stream(model, [joints] * 15, "VEC4", "<u2")
    lift = (0.2 * 0.01 + 0.2 * 0.02 + 0.2 * 0.03) / 0.9
    assert show({"a.gltf": model})["bounds"][0][1] == pytest.approx(lift, abs=1e-6)


def test_clips_are_named_without_their_armature(show):
    model = gltf(2)
    sampler = {
        "input": with_stream(model, [0, 2], "SCALAR"), "output":
        with_stream(model, [[0, 0, 0]] * 2, "VEC3")}
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    model["nodes"][1]["name"] = "j0"
    twin = {**channel, "target": {"node": 1, "path": "translation"}}
    model["animations"] = [{"name": name, "samplers": [sampler], "channels": [channel, twin]}
                           for name in ("Armature|wave", "odd|", "")]
    assert show({"a.gltf": model})["clips"] == [{"name": name, "length_ms": 2000}
                                                for name in ("wave", "odd|", "clip2")]


FBX = """; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXHeaderVersion: 1003
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UnitScaleFactor", "double", "Number", "",1
 }
}
Objects: {
 Geometry: 1, "Geometry::", "Mesh" {
  Vertices: *12 {
   a: 0,0,0,100,0,0,100,200,0,0,200,0
  }
  PolygonVertexIndex: *4 {
   a: 0,1,2,-4
  }
  LayerElementMaterial: 0 {
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {
    a: 0
   }
  }
  Layer: 0 {
   LayerElement: {
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }
  }
 }
 Model: 2, "Model::sign", "Mesh" {
 }
 Material: 3, "Material::paint", "" {
  ShadingModel: "phong"
  Properties70: {
   P: "DiffuseColor", "Color", "", "A",1,0,0
  }
 }
 Texture: 4, "Texture::wood", "" {
  RelativeFilename: "D:\\art\\wood.png"
 }
 Video: 5, "Video::wood", "Clip" {
  RelativeFilename: "other\\wood.png"
  Content: , "cG5n"
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
 C: "OO",3,2
%s}
"""
PAINTED = ' C: "OP",4,3,"DiffuseColor"\n'


@pytest.mark.parametrize("name, links, color, texture", [
    ("a.fbx", "", "#ff0000", ""), ("a.glb", PAINTED, "#ffffff", "wood.png"),
    ("a.fbx", PAINTED + ' C: "OO",5,4\n', "#ffffff", "(embedded)")], ids=range(3))
def test_an_fbx_is_in_centimetres_and_its_texture_replaces_its_colour(
        show, name, links, color, texture):
    rig = show({name: FBX % links})
    assert np.array(rig["bounds"]) == pytest.approx(np.array([[-1, 0, 0], [0, 2, 0]]))
    assert [(mesh["triangles"], mesh["color"], mesh["texture"]) for mesh in rig["meshes"]] == [
        (2, color, texture)]


def deep(levels):
    return placed(*[{"children": [i + 1]} for i in range(levels)], {"mesh": 0})


JOINT = {"joints": [{"name": "hip"}]}
FAULTS = {
    "is not a usable FBX model": {"a.fbx": "Kaydara FBX Binary  \0\x1a\0" + "\1" * 40},
    "FBX-Parser": {"a.fbx": "no model at all"},
    "of another format or version": {"a.gltf": "no model at all"},
    "none.bin": {"a.gltf": {**gltf(), "buffers": [{"uri": "none.bin", "byteLength": 36}] * 5}},
    "nests them more than 256 deep": {"a.gltf": {**gltf(), **deep(257)}},
    'no mesh "hat" to hide': {"a.rig.json": {"hidden_meshes": ["hat"], **JOINT}},
    'does not exist; nearest is ""': {"a.rig.json": {"hooks": [{"name": "a", "joint": "b"}] * 2}},
    "nested 9 deep": {f"{i}.rig.json": {"children": [{"model": f"{i + 1}.rig.json"}], **JOINT}
                      for i in range(50)},
    "needs a name": {"a.rig.json": {"joints": [{}]}},
    '"no.glb" is missing': {"a.rig.json": {"clip_files": ["no.glb"], **JOINT}},
    "is not a model or a rig": {
        "a.rig.json": {"clip_files": ["b.skill.json"] * 2}, "b.skill.json": {}},
    "holds other data, not a model": {
        "a.rig.json": {"children": [{"model": "b.bank.json"}]}, "b.bank.json": {}},
    "has no mesh to emit from": {
        "a.effect.json": {"elements": [{"type": "mesh_emitter", "mesh": "b.rig.json"}]},
        "b.rig.json": JOINT},
    '"gfx/models/no.glb" is missing': {
        "a.effect.json": {"elements": [{"type": "mesh_emitter", "mesh": "no.glb"}]}},
    "actors[1]: another actor": {"a.scene.json": {"actors": [{"name": "a"}] * 2}},
    '"gfx/no" is missing': {"a.scene.json": {"timeline": [{"type": "effect", "effect": "no"}]}},
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named(cantrip, put, cause):
    put(FAULTS[cause])
    assert cause in cantrip("check", next(iter(FAULTS[cause])), status=None).stdout


@pytest.mark.parametrize("modifier", [
    '"drivers": [{"joint": "hip", "source": "hips"}]',
    '"snaps": [{"joint": "hips", "target": "hip"}]',
    '"chains": [{"root": "hip", "tip": "toe", "colliders": [{"joint": "hips"}]}]'])
def test_a_modifiers_unknown_joint_is_blamed_at_its_line_with_no_other_file(cantrip, put, modifier):
    joints = '[{"name": "hip"}, {"name": "toe", "parent": "hip", "position": [0, 1, 0]}]'
    put({"a.rig.json": f'{{"joints": {joints},\n{modifier}}}'})
    assert "a.rig.json:2: " in cantrip("check", "a.rig.json", "--no-refs", status=None).stdout


def test_a_file_that_needs_others_passes_alone(cantrip, put):
    put({"d/a.rig.json": {"model": "no.glb"},
         "d/b.rig.json": {"hooks": [{"name": "a", "joint": "b"}]},
         "d/c.rig.json": {"clip_files": ["no.glb"], **JOINT}, "d/d.gltf": gltf(),
         "d/e.skill.json": {"motion": {"type": "custom", "class": "the game's"}}})
    assert "5 files, 0 errors, 0 warnings" in cantrip("check", "d", "--no-refs").stdout


def test_a_namesake_for_another_model_adds_nothing(show):
    rig = show({"a.gltf": gltf(), "b.gltf": gltf(), "a.rig.json": {"model": "b.gltf", **JOINT}})
    assert [joint["name"] for joint in rig["joints"]] == ["j0"]


def test_the_outline_of_a_rig_has_all_its_parts(cantrip, put):
    put({"m.bon": bon(), "m.smd": smd(6), "b.gltf": gltf(),
         "m.ecm": ecm(scales=["BoneIndex: 0|BoneScale: 0, 0, 2"], new_scale=True),
         "a.rig.json": {"model": "m.ecm", "hooks_only": True,
                        "joints": [{"name": "tail\a", "parent": "root", "position": [0, 0, 1]}],
                        "chains": [{"root": "root", "tip": "tail\a"}],
                        "children": [{"hanger": "flag", "model": "b.gltf"}]}})
    outline = cantrip("show", "a.rig.json").stdout + cantrip("show", "b.gltf").stdout
    for part in ("tail?", "{name: root, tip: tail\\u0007}", "{name: flag, model: b.gltf", "Wave",
                 '{name: flag, vertices: 3, triangles: 1, texture: ""}'):
        assert part in outline
