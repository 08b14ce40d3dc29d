"""glTF 2.0, by its specification. gltf_files.py works out what each model should give."""

import json
import struct

import numpy as np
import pytest

from gltf_files import Gltf, random_model

TIMES_MS = [0, 130, 370, 555, 810, 1090, 2000]
TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
UP = [[0, 1, 0]] * 3


def triangle(node=None, **attributes):
    """Each attribute is the arguments of an accessor."""
    model = Gltf()
    given = {name: model.accessor(*value)
             for name, value in {"POSITION": [TRIANGLE], **attributes}.items()}
    model.append("nodes", {"name": "body", "mesh": model.mesh(**given), **(node or {})})
    return model


def primitive_of(model):
    return model.json["meshes"][0]["primitives"][0]


def near(expected, within=1e-5):
    return pytest.approx(np.array(expected, float), abs=within)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_model_has_its_joints_and_vertices_where_the_specification_says(poses, seed):
    model = random_model(seed)
    files = {"a.glb": model.glb()} if seed % 2 else {"a.gltf": model.text()}
    for pose, seconds in zip(poses(files, *TIMES_MS), [None] + [ms / 1000 for ms in TIMES_MS]):
        joints = [frame[:3, 3] for node, frame in model.frames(seconds).items() if node < 6]
        assert pose["joints"] == near(joints, 4e-3)
        # A prop that is mirrored at rest has its corners in the other order.
        assert (np.sort(pose["corners"][:, 0].reshape(-1, 3, 3), 1)
                == near(np.sort(model.corners(seconds).reshape(-1, 3, 3), 1), 4e-3))


@pytest.mark.parametrize("kind, values, heights", [
    ("LINEAR", [0, 2], [0.5, 1, 1.998, 2]), ("STEP", [0, 2], [0, 0, 0, 2]),
    ("CUBICSPLINE", [9, 0, 0, 0, 2, 9], [0.3125, 1, 2, 2]),
    ("CUBICSPLINE", [9, 0, 4, -4, 0, 9], [0.75, 1, 0.004, 0])])
def test_keys_are_mixed_as_their_sampler_says(poses, kind, values, heights):
    model = triangle()
    model.animate(0, "translation", [0, 1], model.accessor([[0, y, 0] for y in values]), kind)
    found = poses({"a.glb": model.glb()}, 250, 500, 999, 1000)[1:]
    assert [pose["joints"][0][1] for pose in found] == pytest.approx(heights, abs=3e-4)


@pytest.mark.parametrize("number, largest", [("i1", 127), ("<i2", 32767)])
def test_the_least_signed_integer_is_minus_one(poses, number, largest):
    model = triangle(POSITION=[[[-(largest + 1) / largest, 0, 0], *TRIANGLE[1:]], number, True, 8])
    assert poses({"a.glb": model.glb()})[0]["corners"][0, 0] == near([-1, 0, 0])


def test_integers_that_are_not_normalised_keep_their_values(poses):
    model = triangle({"scale": [0.01] * 3}, POSITION=[np.multiply(TRIANGLE, -300), "<i2", False, 8])
    assert poses({"a.glb": model.glb()})[0]["corners"][:, 0] == near(np.multiply(TRIANGLE, -3))


@pytest.mark.parametrize("stride, zeros", [(0, False), (20, False), (0, True)])
def test_sparse_values_are_packed_whatever_lies_under_them(poses, stride, zeros):
    model = triangle(POSITION=[TRIANGLE, "<f4", False, stride, [1, 2], zeros])
    assert poses({"a.glb": model.glb()})[0]["corners"][:, 0] == near(TRIANGLE)


@pytest.mark.parametrize("mode, order", [(5, [0, 1, 2, 2, 1, 3]), (6, [0, 1, 2, 0, 2, 3])])
def test_strips_and_fans_are_triangles(poses, mode, order):
    square = np.array(TRIANGLE + [[1, 1, 0]])
    model = triangle(POSITION=[square])
    primitive_of(model)["mode"] = mode
    assert poses({"a.glb": model.glb()})[0]["corners"][:, 0] == near(square[order])


def test_without_normals_each_triangle_is_flat(poses):
    model = triangle(POSITION=[TRIANGLE + [[0, 0, 1]]])
    primitive_of(model)["indices"] = model.accessor([0, 1, 2, 0, 2, 3], "u1")
    normals = poses({"a.glb": model.glb()})[0]["corners"][:, 1]
    assert normals == near([[0, 0, 1]] * 3 + [[1, 0, 0]] * 3)


@pytest.mark.parametrize("x", [2, -2])
def test_normals_stay_square_to_a_stretched_mesh(poses, x):
    model = triangle({"scale": [x, 1, 1]}, NORMAL=[[[0.5 ** 0.5, 0.5 ** 0.5, 0]] * 3])
    normal = poses({"a.glb": model.glb()})[0]["corners"][0, 1]
    assert normal == near(np.array([np.sign(x), 2, 0]) / 5 ** 0.5)


def test_a_mesh_that_is_flat_in_one_axis_shows_and_one_that_grows_from_nothing_too(poses):
    model = triangle({"scale": [1, 1, 0]})
    assert poses({"a.glb": model.glb()})[0]["corners"][:, 0] == near(TRIANGLE)
    model = triangle({"scale": [0, 0, 0]})
    model.animate(0, "scale", [0, 1], model.accessor([[0, 0, 0], [2, 2, 2]]))
    for pose, size in zip(poses({"a.glb": model.glb()}, 0, 500), [0, 0, 1]):
        assert pose["corners"][:, 0] == near(np.multiply(TRIANGLE, size), 1e-4)


def test_a_mesh_may_lie_under_very_small_scales(poses):
    model = triangle({"scale": [1e-4] * 3}, POSITION=[np.multiply(TRIANGLE, 1e8)])
    model.json["scenes"][0]["nodes"] = [model.append("nodes",
                                                     {"children": [0], "scale": [1e-4] * 3})]
    model.animate(0, "translation", [0], model.accessor([[0, 0, 0]]))
    assert poses({"a.glb": model.glb()}, 0)[1]["corners"][:, 0] == near(TRIANGLE)


def test_a_skin_takes_nothing_from_the_node_that_shows_it(poses):
    model = triangle({"skin": 0, "scale": [0, 0, 0], "translation": [5, 5, 5]},
                     JOINTS_0=[[[0] * 4] * 3, "u1"], WEIGHTS_0=[[[1, 0, 0, 0]] * 3])
    model.json["scenes"][0]["nodes"].append(model.append("nodes", {"translation": [0, 1, 0]}))
    model.append("skins", {"joints": [1]})
    assert poses({"a.glb": model.glb()})[0]["corners"][:, 0] == near(np.add(TRIANGLE, UP))


def test_the_greatest_weights_may_be_in_a_second_set(poses):
    model = triangle({"skin": 0}, JOINTS_0=[[[0] * 4] * 3, "u1"],
                     JOINTS_1=[[[1, 0, 0, 0]] * 3, "u1"],
                     WEIGHTS_0=[[[0.25, 0, 0, 0]] * 3], WEIGHTS_1=[[[0.75, 0, 0, 0]] * 3])
    model.json["scenes"][0]["nodes"] += [model.append("nodes", {"translation": [0, y, 0]})
                                         for y in (0, 4)]
    model.append("skins", {"joints": [1, 2]})
    assert poses({"a.glb": model.glb()})[0]["corners"][0, 0] == near([0, 3, 0])


@pytest.mark.parametrize("node, lift", [({}, 0.5), ({"weights": [2]}, 2), ({"weights": [0]}, 0)])
def test_morph_targets_stand_at_their_weights_at_rest(poses, node, lift):
    model = triangle(node)
    primitive_of(model)["targets"] = [{"POSITION": model.accessor(UP)}]
    model.json["meshes"][0]["weights"] = [0.5]
    model.animate(0, "weights", [0, 1], model.accessor([0, 1]))
    assert poses({"a.glb": model.glb()})[0]["corners"][0, 0] == near([0, lift, 0])


def test_the_texture_picks_and_moves_its_coordinates(poses):
    model = triangle(TEXCOORD_0=[[[9, 9]] * 3], TEXCOORD_1=[[[1, 0.2]] * 3, "u1", True, 4],
                     COLOR_0=[[[0, 0.5 ** 2.2, 0, 1]] * 3, "<u2", True])
    moved = {"offset": [0.5, 0], "scale": [2, 5], "rotation": np.pi / 2, "texCoord": 1}
    model.json |= {"images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [
        {"extensions": {"KHR_materials_pbrSpecularGlossiness": {
            "diffuseTexture": {"index": 0, "extensions": {"KHR_texture_transform": moved}}}}}]}
    primitive_of(model)["material"] = 0
    assert poses({"a.glb": model.glb()})[0]["corners"][0, 2] == near([1.5, -2, 0.5], 3e-3)


def test_names_and_paths_lose_their_escapes(show):
    model = triangle({"name": '手 "🔥"'})
    model.json |= {"images": [{"uri": "%E7%9A%AE/a%20b.png"}], "textures": [{"source": 0}],
                   "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
                   "buffers": [{"uri": "数%20据.bin", "byteLength": len(model.data)}]}
    primitive_of(model)["material"] = 0
    text = "\ufeff" + json.dumps(model.json, indent=1).replace("\n", "\r\n").replace("/", "\\/")
    mesh, = show({"a.gltf": text, "数 据.bin": model.data, "皮/a b.png": "", "a b.png": ""})["meshes"]
    assert (mesh["name"], mesh["texture"]) == ('手 "🔥"', "皮/a b.png")


def test_the_scene_is_the_named_one_or_else_every_node(show):
    model = triangle()
    model.append("nodes", {"name": "other", "mesh": 0})
    model.json |= {"scenes": [{"nodes": [0]}, {"nodes": [1]}], "scene": 1}
    assert [mesh["name"] for mesh in show({"a.glb": model.glb()})["meshes"]] == ["other"]
    del model.json["scenes"], model.json["scene"]
    assert [mesh["name"] for mesh in show({"a.glb": model.glb()})["meshes"]] == ["body", "other"]


def test_an_extension_that_is_not_required_is_ignored(show):
    instancing = {"attributes": {"TRANSLATION": 0}}
    model = triangle({"extensions": {"EXT_mesh_gpu_instancing": instancing}})
    model.json["extensionsUsed"] = ["EXT_mesh_gpu_instancing"]
    assert len(show({"a.glb": model.glb()})["meshes"]) == 1


def test_the_clips_of_another_file_pair_off_joints_of_one_name(poses):
    model = triangle({"name": "a", "children": [1]})
    model.append("nodes", {"name": "a"})
    for node in (0, 1):
        model.animate(node, "translation", [0], model.accessor([[0, node + 1, 0]]))
    clips = model.glb()
    model.json["animations"][0]["channels"] = []
    model.json["nodes"][0]["translation"] = [1, 0, 0]
    del model.json["animations"]
    files = {"a.rig.json": {"model": "b.glb", "clip_files": ["c.glb"]}, "b.glb": model.glb(),
             "c.glb": clips}
    assert poses(files, 0)[1]["joints"] == near([[0, 1, 0], [0, 3, 0]])


def changed(path, value):
    """A skinned, animated triangle with one value set, or for None removed."""
    model = triangle({"skin": 0, "children": [1]}, POSITION=[TRIANGLE, "<f4", False, 0, [2]],
                     NORMAL=[UP])
    model.append("nodes", {})
    model.append("skins",
                 {"joints": [1], "inverseBindMatrices": model.accessor([np.eye(4).ravel()])})
    model.animate(1, "scale", [0, 1], model.accessor([[1, 1, 1]] * 2))
    primitive_of(model)["indices"] = model.accessor([0, 1, 2, 0, 1, 3], "u1")
    whole = at = model.text()
    *above, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in above:
        at = at[key]
    at[last] = value
    if value is None:
        del at[last]
    return whole


GLB = triangle().glb()
FAULTS = {
    "requires the glTF extension EXT_meshopt_compression":
        changed("extensionsRequired", ["KHR_materials_unlit", "EXT_meshopt_compression"]),
    "of another format or version": changed("asset.version", "3.0"),
    "a.gltf:3: ": '{"asset": {"version": "2.0"},\n\n"nodes": [}',
    "an index is out of range": changed("nodes.0.mesh", 7),
    "buffer 0 ends early": changed("buffers.0.byteLength", 9999),
    "neither a URI nor a chunk": changed("buffers.0.uri", None),
    "is not in base64": changed("buffers.0.uri", "data:text/plain,abc"),
    "buffer view 0 lies outside": changed("bufferViews.0.byteOffset", -4),
    "accessor 0 lies outside": changed("accessors.0.count", 4),
    "accessor 1 lies outside": changed("accessors.1.byteOffset", 2 ** 40),
    "sparse index past its last": changed("accessors.0.count", 2),
    "accessor 0 is not of a type for positions": changed("accessors.0.type", "VEC2"),
    "accessor 1 is not of a type for normals": changed("accessors.1.componentType", 7),
    "the limit is 16777216": changed("accessors.1.count", 2 ** 25),
    "accessor 0 has 4194305 items; the limit": changed("accessors.0.count", 2 ** 22 + 1),
    "accessor 4 has 4194305 items; the limit": changed("accessors.4.count", 2 ** 22 + 1),
    "has 2 joints, but 1 inverse bind": changed("skins.0.joints", [0, 1]),
    "too few for 2 keys": changed("animations.0.samplers.0.interpolation", "CUBICSPLINE"),
    "the normals of a mesh are left out": changed("accessors.1.count", 2),
    "1 triangles are left out": changed("asset.version", "2.1"),
    "is singular or NaN": changed("nodes.1.matrix", [0] * 16),
    "version 3, where 2": GLB[:4] + struct.pack("<I", 3) + GLB[8:],
    "chunk at byte 12 runs past": GLB[:12] + struct.pack("<I", 2 ** 32 - 4) + GLB[16:],
    "has no JSON chunk": GLB.replace(b"JSON", b"JUNK"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named(cantrip, put, cause):
    put({"a.gltf": FAULTS[cause]})
    assert cause in cantrip("check", "a.gltf", status=None).stdout
