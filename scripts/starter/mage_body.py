"""The starter character's skeleton and meshes. It faces +Z, and its right is +X."""

import numpy as np

from skinned import Corner, Mesh, Ring, Skeleton, Weights, unit, vector

ROBE, ROBE_DARK, HAT = "#4a62d0", "#2f3d92", "#3b4bb0"
GOLD, LEATHER, WOOD, SHADOW = "#f2c14e", "#6e4428", "#8a5a34", "#171a38"
SKIN, NOSE, HAIR, HAIR_SHADE = "#f2c29b", "#e9a583", "#f4f4f8", "#d5d8e4"
CAPE, LINING, CRYSTAL = "#c5344a", "#7d1f36", "#8ff0ff"

STAFF_X, STAFF_Z, CRYSTAL_Y = -0.41, 0.31, 1.97
CAPE_JOINTS = [(1.44, -0.17), (1.15, -0.26), (0.86, -0.33), (0.57, -0.39), (0.26, -0.45)]

SKELETON = Skeleton({
    "root": ("", (0, 0, 0)),
    "hem": ("root", (0, 0.1, 0)),
    "hips": ("root", (0, 0.95, 0)),
    "spine": ("hips", (0, 1.1, 0)),
    "chest": ("spine", (0, 1.28, 0)),
    "head": ("chest", (0, 1.5, 0)),
    "hat": ("head", (0, 2.02, -0.06)),
    "hat_bend": ("hat", (0, 2.16, -0.13)),
    "hat_tip": ("hat_bend", (0, 2.2, -0.31)),
    "right_shoulder": ("chest", (0.21, 1.4, 0)),
    "right_elbow": ("right_shoulder", (0.32, 1.15, -0.03)),
    "right_hand": ("right_elbow", (0.38, 0.92, 0.1)),
    "left_shoulder": ("chest", (-0.21, 1.4, 0)),
    "left_elbow": ("left_shoulder", (-0.33, 1.15, -0.01)),
    "left_hand": ("left_elbow", (-0.4, 1.15, 0.25)),
    "staff": ("left_hand", (STAFF_X, 1.15, STAFF_Z)),
    **{f"cape{i}": (f"cape{i - 1}" if i else "chest", (0, y, z))
       for i, (y, z) in enumerate(CAPE_JOINTS)},
})


def blend(a: str, b: str, share_of_b: float) -> Weights:
    return {a: 1 - share_of_b, b: share_of_b}


def add_robe(mesh: Mesh) -> None:
    hem, hips, chest = {"hem": 1.0}, {"hips": 1.0}, {"chest": 1.0}
    mesh.tube([
        Ring((0, 0.2, 0), 0, 0, SHADOW, hem),
        Ring((0, 0.06, 0), 0.37, 0.32, GOLD, hem, 0.06),
        Ring((0, 0.12, 0), 0.36, 0.31, ROBE_DARK, hem, 0.06),
        Ring((0, 0.22, 0), 0.335, 0.29, ROBE, blend("hem", "hips", 0.12), 0.055),
        Ring((0, 0.58, 0), 0.265, 0.225, ROBE, blend("hem", "hips", 0.6), 0.04),
        Ring((0, 0.96, 0), 0.19, 0.155, LEATHER, hips),
        Ring((0, 0.96, 0), 0.205, 0.17, LEATHER, hips),
        Ring((0, 1.05, 0), 0.2, 0.165, LEATHER, blend("hips", "spine", 0.5)),
        Ring((0, 1.05, 0), 0.185, 0.15, ROBE, blend("hips", "spine", 0.5)),
        Ring((0, 1.2, 0.005), 0.205, 0.165, ROBE, blend("spine", "chest", 0.4)),
        Ring((0, 1.4, 0), 0.21, 0.15, ROBE, chest),
    ], 14)
    mesh.tube([  # the mantle
        Ring((0, 1.34, 0), 0.1, 0.1, LINING, chest),
        Ring((0, 1.31, -0.01), 0.32, 0.21, GOLD, chest, 0.03),
        Ring((0, 1.345, -0.01), 0.315, 0.205, CAPE, chest, 0.03),
        Ring((0, 1.45, -0.01), 0.27, 0.175, CAPE, chest),
        Ring((0, 1.52, -0.01), 0.12, 0.11, CAPE, chest),
        Ring((0, 1.52, 0), 0, 0, CAPE, chest),
    ], 12)
    mesh.lump((0, 1.005, 0.17), (0.06, 0.02, 0.06), GOLD, "hips", 4, axis=(0, 0, 1))
    mesh.lump((0.17, 0.89, 0.12), (0.055, 0.075, 0.05), WOOD, "hips")
    for side in (-1, 1):
        mesh.lump((side * 0.13, 0.05, 0.26), (0.07, 0.16, 0.055), LEATHER, "root",
                  axis=(side * 0.25, 0, 1))

    # The front panel, which lies just above the skirt.
    rows = [(0.97, 0.175, 0.06, hips), (0.58, 0.245, 0.08, blend("hem", "hips", 0.6)),
            (0.3, 0.3, 0.095, blend("hem", "hips", 0.23)), (0.19, 0.325, 0.0, hem)]
    for scale, lift, color in ((1.0, 0.0, GOLD), (0.68, 0.006, CAPE)):
        edges = [[(vector((side * half * scale, y + 6 * lift * (half == 0), z + lift)), weights)
                  for side in (-1, 1)] for y, z, half, weights in rows]
        for above, below in zip(edges, edges[1:]):
            mesh.quad([below[0], below[1], above[1], above[0]], color)


def add_arm(mesh: Mesh, side: str) -> None:
    names = [f"{side}_{part}" for part in ("shoulder", "elbow", "hand")]
    shoulder, elbow, hand = (SKELETON.place(name) for name in names)
    upper, lower = {names[0]: 1.0}, {names[1]: 1.0}
    along = unit(hand - elbow)
    mesh.lump(shoulder, (0.075, 0.075, 0.075), ROBE, names[0])
    mesh.tube([Ring(shoulder, 0.072, 0.072, ROBE, upper), Ring(elbow, 0.07, 0.07, ROBE, upper)],
              8, elbow - shoulder)
    mesh.lump(elbow, (0.076, 0.076, 0.076), ROBE, names[1], 8, along)
    mesh.tube([Ring(elbow, 0.07, 0.07, ROBE, lower),
               Ring(hand - along * 0.06, 0.105, 0.105, GOLD, lower),
               Ring(hand - along * 0.02, 0.115, 0.115, SHADOW, lower),
               Ring(hand - along * 0.08, 0, 0, SHADOW, lower)], 8, along)
    mesh.tube([Ring(hand - along * 0.08, 0.036, 0.036, SKIN, lower),
               Ring(hand + along * 0.02, 0.034, 0.034, SKIN, {names[2]: 1})], 6, along)
    if side == "left":
        mesh.lump(hand + along * 0.055, (0.055, 0.06, 0.058), SKIN, names[2], 6, along)
        return
    mesh.lump(hand + along * 0.07, (0.03, 0.085, 0.056), SKIN, names[2], 6, along)
    mesh.lump(hand + along * 0.04 + vector((-0.012, 0.012, 0.055)), (0.019, 0.042, 0.019), SKIN,
              names[2], 5, along + vector((0, 0.4, 0.9)))


def add_head(mesh: Mesh) -> None:
    head = {"head": 1.0}
    mesh.lump((0, 1.65, 0.01), (0.135, 0.16, 0.135), SKIN, "head", 10)
    mesh.lump((0, 1.62, -0.055), (0.15, 0.16, 0.125), HAIR_SHADE, "head", 8)
    mesh.lump((0, 1.635, 0.155), (0.028, 0.042, 0.036), NOSE, "head", 5, (0, 1, -0.5))
    for side in (-1, 1):
        mesh.lump((side * 0.056, 1.675, 0.131), (0.014, 0.02, 0.01), SHADOW, "head")
        mesh.lump((side * 0.062, 1.712, 0.132), (0.015, 0.046, 0.016), HAIR, "head", 4,
                  (side, 0.25, -0.35))
        mesh.lump((side * 0.055, 1.583, 0.155), (0.024, 0.068, 0.024), HAIR, "head", 5,
                  (side, -0.5, -0.2))
    mesh.tube([  # the beard
        Ring((0, 1.16, 0.225), 0, 0, HAIR, blend("head", "chest", 0.8)),
        Ring((0, 1.33, 0.2), 0.07, 0.045, HAIR, blend("head", "chest", 0.6), 0.12),
        Ring((0, 1.49, 0.125), 0.125, 0.09, HAIR, blend("head", "chest", 0.15), 0.08),
        Ring((0, 1.6, 0.05), 0.14, 0.105, HAIR, head),
        Ring((0, 1.6, 0.05), 0, 0, HAIR, head),
    ], 10)
    mesh.tube([  # the hat, tipped back to show the face
        Ring((0, 1.77, 0), 0, 0, ROBE_DARK, head),
        Ring((0, 1.755, 0), 0.33, 0.33, HAT, head, 0.025),
        Ring((0, 1.772, 0), 0.33, 0.33, HAT, head, 0.025),
        Ring((0, 1.8, -0.005), 0.165, 0.165, GOLD, head),
        Ring((0, 1.86, -0.018), 0.15, 0.15, HAT, head),
        Ring((0, 2.02, -0.06), 0.092, 0.092, HAT, blend("head", "hat", 0.5)),
    ], 12, (0, 1, -0.2))
    mesh.tube([Ring((0, 2.02, -0.06), 0.092, 0.092, HAT, blend("head", "hat", 0.5)),
               Ring((0, 2.16, -0.13), 0.05, 0.058, HAT, blend("hat", "hat_bend", 0.5)),
               Ring((0, 2.215, -0.22), 0.024, 0.04, HAT, {"hat_bend": 1}),
               Ring((0, 2.2, -0.33), 0, 0, HAT, {"hat_bend": 1})], 12, (0, 1, -0.2))
    mesh.lump((0, 2.195, -0.335), (0.026, 0.026, 0.026), GOLD, "hat_bend", 5)


def add_cape(mesh: Mesh) -> None:
    columns = np.linspace(-1, 1, 9)
    rows = [(y, z, blend(f"cape{i - 1}", f"cape{i}", 0.5) if i else {"chest": 1.0})
            for i, (y, z) in enumerate(CAPE_JOINTS)]
    rows.append((0.21, -0.46, rows[-1][2]))

    def row(index: int, inset: float) -> list[Corner]:
        y, z, weights = rows[index]
        fall = (1.44 - y) / 1.2
        return [(vector((x * (0.22 + 0.2 * fall), y + 0.07 * fall * x * x,
                         z + inset + (0.07 + 0.08 * fall) * x * x - 0.035 * fall * (i % 2))),
                 weights) for i, x in enumerate(columns)]

    for index in range(len(rows) - 1):
        trim = index == len(rows) - 2
        for inset, color in ((0.0, CAPE), (0.008, LINING)):
            above, below = row(index, inset), row(index + 1, inset)
            for i in range(len(columns) - 1):
                corners = [below[i], below[i + 1], above[i + 1], above[i]]
                # Both layers are cut along the same diagonal, or one would show through.
                order = (0, 1, 2, 3) if inset else (0, 3, 2, 1)
                mesh.quad([corners[k] for k in order], GOLD if trim else color)


def add_staff(mesh: Mesh, crystal: Mesh) -> None:
    staff = {"staff": 1.0}

    def ring(y: float, radius: float, color: str, x: float = 0, z: float = 0) -> Ring:
        return Ring((STAFF_X + x, y, STAFF_Z + z), radius, radius, color, staff)

    mesh.tube([ring(0.05, 0, GOLD), ring(0.07, 0.018, GOLD), ring(0.17, 0.023, WOOD),
               ring(0.6, 0.022, WOOD, 0.012), ring(1.15, 0.024, WOOD),
               ring(1.5, 0.026, WOOD, -0.014), ring(1.72, 0.03, GOLD), ring(1.73, 0.043, GOLD),
               ring(1.79, 0.043, WOOD), ring(1.83, 0, WOOD)], 6)
    for angle in np.radians([30, 150, 270]):
        claw = ((1.78, 0.02, 0.022), (1.88, 0.095, 0.02), (1.99, 0.112, 0.015), (2.11, 0.06, 0))
        mesh.tube([ring(y, radius, WOOD, out * np.sin(angle), out * np.cos(angle))
                   for y, out, radius in claw], 4)
    crystal.tube([ring(CRYSTAL_Y - 0.12, 0, "#3fb8e8"), ring(CRYSTAL_Y - 0.03, 0.06, CRYSTAL),
                  ring(CRYSTAL_Y + 0.04, 0.06, "#d8fbff"), ring(CRYSTAL_Y + 0.16, 0, CRYSTAL)], 5)


def meshes() -> list[Mesh]:
    body, cape, staff = Mesh("body"), Mesh("cape"), Mesh("staff_shaft")
    crystal = Mesh("staff_crystal", glow="#7098a8")
    add_robe(body)
    add_arm(body, "left")
    add_arm(body, "right")
    add_head(body)
    add_cape(cape)
    add_staff(staff, crystal)
    return [body, cape, staff, crystal]
