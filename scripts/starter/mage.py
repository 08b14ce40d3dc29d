"""The starter character: its clips, and the files that hold it."""

from dataclasses import astuple, dataclass, replace
from string import Template

import numpy as np

from mage_body import CRYSTAL_Y, SKELETON, meshes
from skinned import (Array, Frame, Point, inverse, multiply, rotate, to_glb, turn,
                     turn_between, unit, vector)

FRAME_MS = 1000 / 30
RELEASE_MS = 620  # when the hand is furthest out
FIRE_DELAY_MS = 200  # a skill's default, from the signal to the launch

RIG = Template("""\
// Written by scripts/starter/generate.py.
{
  "kind": "rig",
  "model": "mage.glb",
  "hooks": [
    {"name": "HH_righthand", "joint": "right_hand", "position": [0.025, -0.1, 0.06]},
    {"name": "HH_lefthand", "joint": "left_hand", "position": [-0.01, 0, 0.06]},
    {"name": "HH_chest", "joint": "chest", "position": [0, 0, 0.05]},
    {"name": "HH_head", "joint": "head", "position": [0, 0.17, 0.02]}
  ],
  "sockets": [
    {"name": "staff_tip", "joint": "staff", "position": [0, $tip, 0]},
    {"name": "overhead", "position": [0, 2.5, 0]}
  ],
  "chains": [
    {
      "root": "cape0", "tip": "cape4", "stiffness": 28, "damping": 4, "gravity": [0, -4, 0],
      "radius": 0.03,
      "colliders": [
        {"joint": "hips", "end_joint": "chest", "radius": 0.2},
        {"joint": "hem", "end_joint": "hips", "end_offset": [0, -0.4, 0], "radius": 0.35}
      ]
    },
    {"root": "hat", "tip": "hat_tip", "stiffness": 260, "damping": 9, "gravity": [0, -2, 0]}
  ],
  "actions": [
    {"name": "idle", "loops": -1},
    // A skill launches 200 ms after its signal, which is when the hand is furthest out.
    {"name": "cast", "cues": [{"type": "signal", "start_ms": $signal_ms}]}
  ],
  "bounds": {"min": [-0.4, 0, -0.35], "max": [0.4, 1.8, 0.35]}
}
""")


@dataclass(frozen=True)
class Pose:
    """Places are in the model, in metres; angles are degrees, as `turn` takes them."""

    hips: Point = (0, -0.01, 0)
    torso: Point = (0, 0, 0)
    head: Point = (0, 0, 0)
    right_hand: Point = (0.37, 0.94, 0.12)
    right_wrist: Point = (0, 0, 0)
    left_hand: Point = (-0.4, 1.13, 0.25)
    staff: Point = (0, 0, 0)
    hem: Point = (0, 0, 0)


REST = Pose()
BREATH = Pose(hips=(0.008, -0.028, 0), torso=(2.5, 3, -1), head=(2, -4, 1),
              right_hand=(0.38, 0.94, 0.15), staff=(1, 0, 0.5), hem=(0, 2, 0))
WIND_UP = Pose(hips=(0.03, -0.06, -0.09), torso=(-9, 42, 3), head=(6, -36, 0),
               right_hand=(0.42, 1.5, -0.36), right_wrist=(0, 0, 25),
               left_hand=(-0.2, 1.27, 0.36), staff=(10, 20, 8), hem=(0, 14, 0))
THROW = Pose(hips=(-0.01, -0.1, 0.15), torso=(15, -32, -2), head=(-12, 28, 0),
             right_hand=(0.16, 1.36, 0.84), right_wrist=(0, 0, 50),
             left_hand=(-0.5, 1.14, 0.05), staff=(-12, -25, 12), hem=(0, -16, 0))
FLINCH = Pose(hips=(0, -0.06, -0.13), torso=(-19, 10, 4), head=(-14, -8, 5),
              right_hand=(0.42, 1.22, 0.12), left_hand=(-0.42, 1.25, 0.1), staff=(-13, 0, 9),
              hem=(0, 7, 0))

# Each clip passes through its poses at these times, easing in and out of each.
CLIPS = {
    "idle": [(0, REST), (1400, BREATH), (2800, REST)],
    "cast": [(0, REST), (380, WIND_UP),
             (460, replace(WIND_UP, torso=(-11, 47, 3), right_hand=(0.4, 1.54, -0.4))),
             (RELEASE_MS + 20, THROW),
             (950, replace(THROW, hips=(-0.01, -0.08, 0.12), torso=(11, -27, -1),
                           right_hand=(0.18, 1.33, 0.74))),
             (1500, REST)],
    "hit": [(0, REST), (100, FLINCH),
            (380, replace(BREATH, hips=(0, -0.06, -0.03), torso=(9, 0, 0), head=(9, 0, 0))),
            (700, REST)],
}


def pose_at(keys: list[tuple[int, Pose]], time_ms: float) -> Pose:
    (start, before), (end, after) = next(
        pair for pair in zip(keys, keys[1:]) if time_ms <= pair[1][0])
    f = (time_ms - start) / (end - start)
    f = f * f * (3 - 2 * f)
    return Pose(*(vector(a) * (1 - f) + vector(b) * f
                  for a, b in zip(astuple(before), astuple(after))))


def reach(side: str, shoulder: Array, chest: Array, hand: Point) -> tuple[Array, Array]:
    """The turns of the upper arm and the forearm, in the model, that bring the hand to a place."""
    upper, lower = SKELETON.offset(f"{side}_elbow"), SKELETON.offset(f"{side}_hand")
    a, b = float(np.linalg.norm(upper)), float(np.linalg.norm(lower))
    way = unit(vector(hand) - shoulder)
    distance = min(float(np.linalg.norm(vector(hand) - shoulder)), 0.995 * (a + b))
    along = (a * a - b * b + distance * distance) / (2 * distance)
    out = rotate(chest, (0.6 if side == "right" else -0.6, -0.7, -0.6))
    elbow = way * along + unit(out - way * float(out @ way)) * (a * a - along * along) ** 0.5
    arm = multiply(turn_between(rotate(chest, upper), elbow), chest)
    return arm, multiply(turn_between(rotate(arm, lower), way * distance - elbow), arm)


def frame_of(pose: Pose, time_ms: float) -> Frame:
    third = turn(vector(pose.torso) / 3)
    turns = {"hem": turn(pose.hem), "hips": third, "spine": third, "chest": third,
             "head": turn(pose.head)}
    place, facing = SKELETON.place("hips") + vector(pose.hips), third
    for joint in ("spine", "chest"):
        place = place + rotate(facing, SKELETON.offset(joint))
        facing = multiply(facing, third)
    for side, hand in (("right", pose.right_hand), ("left", pose.left_hand)):
        shoulder = place + rotate(facing, SKELETON.offset(f"{side}_shoulder"))
        arm, forearm = reach(side, shoulder, facing, hand)
        turns[f"{side}_shoulder"] = multiply(inverse(facing), arm)
        turns[f"{side}_elbow"] = multiply(inverse(arm), forearm)
        turns[f"{side}_hand"] = (turn(pose.right_wrist) if side == "right"
                                 else multiply(inverse(forearm), turn(pose.staff)))
    return Frame(time_ms, turns, {"hips": vector(pose.hips)})


def frames_of(keys: list[tuple[int, Pose]]) -> list[Frame]:
    length_ms = keys[-1][0]
    times = np.linspace(0, length_ms, round(length_ms / FRAME_MS) + 1)
    return [frame_of(pose_at(keys, time_ms), time_ms) for time_ms in times]


def rig_file() -> bytes:
    tip = CRYSTAL_Y - SKELETON.place("staff")[1]
    return RIG.substitute(tip=f"{tip:.2f}", signal_ms=RELEASE_MS - FIRE_DELAY_MS).encode()


def model_file() -> bytes:
    return to_glb(SKELETON, meshes(), {name: frames_of(keys) for name, keys in CLIPS.items()})
