"""FBX's axes and pivots. A node's transform is, by Autodesk's formula,
T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1, and its meshes take G too."""

import numpy as np
import pytest

SECOND = 46186158000
TRIANGLE = np.array([[0, 0, 0], [100, 0, 0], [0, 200, 50]])


def array(name, values):
    return f'{name}: *{len(values)} {{\na: {",".join(map(str, values))}\n}}\n'


def properties(values):
    return "Properties70: {\n" + "".join(
        f'P: "{name}", "int", "Integer", "",{value}\n' if isinstance(value, int)
        else f'P: "{name}", "Vector3D", "Vector", "",{",".join(map(str, value))}\n'
        for name, value in values.items()) + "}\n"


def fbx(nodes, settings=(), moves=()):
    """A line of nodes in centimetres, the last with a triangle. Each of `moves` is a node, a
    property, and its values at 0 and 1 s."""
    objects = ('Geometry: 1, "Geometry::", "Mesh" {\n' + array("Vertices", TRIANGLE.ravel())
               + array("PolygonVertexIndex", [0, 1, -3]) + "}\n")
    links = [f'"OO",1,{9 + len(nodes)}']
    for i, node in enumerate(nodes):
        objects += f'Model: {10 + i}, "Model::n{i}", "Null" {{\n{properties(node)}}}\n'
        links.append(f'"OO",{10 + i},{9 + i if i else 0}')
    if moves:
        objects += 'AnimationStack: 2, "AnimStack::go", "" {\n}\n'
        objects += 'AnimationLayer: 3, "AnimLayer::", "" {\n}\n'
        links.append('"OO",3,2')
    for number, (node, name, *ends) in enumerate(moves):
        owner = 100 + 10 * number
        objects += f'AnimationCurveNode: {owner}, "AnimCurveNode::", "" {{\n}}\n'
        links += [f'"OO",{owner},3', f'"OP",{owner},{10 + node},"{name}"']
        for curve, axis, values in zip(range(owner + 1, owner + 4), "XYZ", zip(*ends)):
            objects += (f'AnimationCurve: {curve}, "AnimCurve::", "" {{\n'
                        + array("KeyTime", [0, SECOND]) + array("KeyValueFloat", values) + "}\n")
            links.append(f'"OP",{curve},{owner},"d|{axis}"')
    return ("; FBX 7.4.0 project file\n"
            "FBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}\n"
            f"GlobalSettings: {{\n{properties({'TimeMode': 6, **dict(settings)})}}}\n"
            f"Objects: {{\n{objects}}}\nConnections: {{\n"
            + "".join(f"C: {link}\n" for link in links) + "}\n")


def move(by):
    return np.block([[np.eye(3), np.reshape(by, (3, 1))], [0, 0, 0, 1]])


def turn(degrees):
    whole = np.eye(4)
    for axis, angle in enumerate(np.radians(degrees)):
        step, a, b = np.eye(4), (axis + 1) % 3, (axis + 2) % 3
        cosine, sine = np.cos(angle), np.sin(angle)
        step[[a, a, b, b], [a, b, a, b]] = cosine, -sine, sine, cosine
        whole = step @ whole
    return whole


def corners(nodes):
    whole = np.eye(4)
    for node in nodes:
        t, r_offset, r_pivot, pre, r, s_offset, s_pivot = (
            np.array(node.get(name, [0] * 3))
            for name in ("Lcl Translation", "RotationOffset", "RotationPivot", "PreRotation",
                         "Lcl Rotation", "ScalingOffset", "ScalingPivot"))
        whole = (whole @ move(t + r_offset + r_pivot) @ turn(pre) @ turn(r)
                 @ move(s_offset + s_pivot - r_pivot)
                 @ np.diag([*node.get("Lcl Scaling", [1] * 3), 1]) @ move(-s_pivot))
    whole = whole @ move(nodes[-1].get("GeometricTranslation", [0] * 3))
    return (np.c_[TRIANGLE, np.ones(3)] @ whole.T)[:, :3] / 100


TURN = (0, "Lcl Rotation", [0, 0, 0], [0, 0, 90])
MIXAMO = [{"Lcl Translation": [0, 100, 0], "PreRotation": [10, 0, 40]},
          {"Lcl Translation": [0, 45, 0], "PreRotation": [0, 30, 180]}]
CASES = {
    "a pivot": ([{"RotationPivot": [50, 20, 0], "Lcl Translation": [0, 0, 30]}], [TURN]),
    "every pivot and offset": (
        [{"RotationPivot": [50, 20, 0], "RotationOffset": [1, 2, 3], "PreRotation": [0, 90, 0],
          "ScalingPivot": [0, 70, 0], "ScalingOffset": [9, 0, 0]}, {"Lcl Translation": [0, 10, 0]}],
        [TURN, (0, "Lcl Scaling", [1, 1, 1], [2, 2, 2]),
         (0, "Lcl Translation", [0, 0, 0], [0, 80, 0])]),
    "joints as Mixamo's": (MIXAMO, [TURN, (1, "Lcl Rotation", [0, 0, 0], [60, 0, 0]),
                                    (0, "Lcl Translation", [0, 100, 0], [0, 90, 50])]),
    "a pivot under such a joint": (
        [MIXAMO[0], {"RotationPivot": [0, 60, 0]}], [TURN, (1, *TURN[1:])]),
    "geometric offsets": ([{"GeometricTranslation": [500, 0, 0]},
                           {"GeometricTranslation": [0, 0, 70]}],
                          [TURN, (1, *TURN[1:])]),
}


@pytest.mark.parametrize("name", CASES)
def test_a_node_moves_by_autodesks_formula(poses, show, name):
    nodes, moves = CASES[name]
    files = {"a.fbx": fbx(nodes, moves=moves)}
    for pose, time in zip(poses(files, 0, 408, 1000), [None, 0, 0.408, 1]):
        now = [dict(node) for node in nodes]
        for node, key, start, end in moves if time is not None else []:
            now[node][key] = np.add(start, np.subtract(end, start) * time)
        assert pose["corners"][:, 0] == pytest.approx(corners(now), abs=2e-3)
    assert {joint["name"] for joint in show(files)["joints"]} <= {"n0", "n1"}


@pytest.mark.parametrize("right, up, front",
                         [(1, 2, 3), (1, 3, -2), (-1, 3, 2), (3, 2, -1), (-2, 1, 3)])
def test_the_files_axes_become_right_up_and_front(poses, right, up, front):
    settings, rows = {}, []
    for name, axis in zip(["CoordAxis", "UpAxis", "FrontAxis"], [right, up, front]):
        settings |= {name: abs(axis) - 1, name + "Sign": int(np.sign(axis))}
        rows.append(np.eye(3)[abs(axis) - 1] * np.sign(axis))
    rest, end = poses({"a.fbx": fbx(MIXAMO, settings, [TURN])}, 1000)
    turned = [{**MIXAMO[0], TURN[1]: TURN[3]}, MIXAMO[1]]
    assert rest["corners"][:, 0] == pytest.approx(corners(MIXAMO) @ np.transpose(rows), abs=1e-4)
    assert end["corners"][:, 0] == pytest.approx(corners(turned) @ np.transpose(rows), abs=1e-4)
