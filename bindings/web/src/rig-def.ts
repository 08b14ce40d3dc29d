import { Rig } from './definitions.js';
import { CantripError } from './error.js';
import * as native from './native.js';
import type { Runtime } from './runtime.js';
import type { Box, Quat, Vec3 } from './values.js';

/** The floats of a transform: its x, y and z axes, and then its origin. */
export const TRANSFORM_FLOATS = native.ct_transform.SIZE / 4;

export interface JointDef {
  name: string;
  /** An index, or -1 for a root. */
  parent: number;
  /** Joint to parent, in `TRANSFORM_FLOATS` numbers. */
  rest: ArrayLike<number>;
}

/** A named place that skills can aim at. Without a joint it is fixed to the actor's origin. */
export interface PlaceDef { name: string; joint?: string; position?: Vec3; rotation?: Quat }

/** A sphere on a joint or, with `endJoint`, a capsule between two, which free shots hit. */
export interface HitboxDef { name: string; joint: string; endJoint?: string; offset?: Vec3; endOffset?: Vec3; radius: number }

export interface RigDef {
  joints: readonly JointDef[];
  hooks?: readonly PlaceDef[];
  sockets?: readonly PlaceDef[];
  /** With none, free shots hit the capsule that fills the bounds. */
  hitboxes?: readonly HitboxDef[];
  /** By default, around the joints. */
  bounds?: Box;
  /** All of the above is right-handed in any world. By default it is in the space of the world that uses it. */
  rightHanded?: boolean;
}

/** Mirroring both of a transform's spaces in X negates these of its floats. */
const MIRRORED = [1, 2, 3, 6, 9];

function transformOf({ position, rotation }: PlaceDef): number[] {
  const { x, y, z, w } = rotation ?? { x: 0, y: 0, z: 0, w: 1 };
  return [
    1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w),
    2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w),
    2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y),
    position?.x ?? 0, position?.y ?? 0, position?.z ?? 0,
  ];
}

/** @internal */
export function createRig(runtime: Runtime, def: RigDef): Rig {
  const { ct_box, ct_collider_def, ct_hitbox_def, ct_joint_def, ct_rig_def, ct_rig_hook_def, ct_socket_def } = native;
  const { memory } = runtime, sign = def.rightHanded ? -1 : 1;
  runtime.enter();
  const rig = runtime.zeroed(ct_rig_def.SIZE);

  function setList<Item>(
    items: number, count: number, size: number, list: readonly Item[],
    write: (item: Item, at: number) => void,
  ): void {
    const first = runtime.zeroed(list.length * size);
    list.forEach((item, index) => { write(item, first + index * size); });
    memory.setInt(rig + items, first);
    memory.setInt(rig + count, list.length);
  }

  function setTransform(at: number, floats: ArrayLike<number>): void {
    for (let i = 0; i < TRANSFORM_FLOATS; i++) {
      memory.setFloat(at + 4 * i, floats[i] * (MIRRORED.includes(i) ? sign : 1));
    }
  }

  const mirrored = (p?: Vec3) => p && { x: sign * p.x, y: p.y, z: p.z };

  setList(ct_rig_def.joints, ct_rig_def.joint_count, ct_joint_def.SIZE, def.joints, (joint, at) => {
    memory.setInt(at + ct_joint_def.name, runtime.text(joint.name));
    memory.setInt(at + ct_joint_def.parent, joint.parent);
    setTransform(at + ct_joint_def.rest, joint.rest);
  });
  setList(ct_rig_def.hooks, ct_rig_def.hook_count, ct_rig_hook_def.SIZE, def.hooks ?? [], (hook, at) => {
    memory.setInt(at + ct_rig_hook_def.name, runtime.text(hook.name));
    memory.setInt(at + ct_rig_hook_def.joint, jointOf(def, hook));
    setTransform(at + ct_rig_hook_def.frame, transformOf(hook));
  });
  setList(ct_rig_def.sockets, ct_rig_def.socket_count, ct_socket_def.SIZE, def.sockets ?? [], (socket, at) => {
    const { position: p, rotation: q } = socket;
    jointOf(def, socket);
    memory.setInt(at + ct_socket_def.name, runtime.text(socket.name));
    memory.setInt(at + ct_socket_def.joint, runtime.text(socket.joint));
    memory.setVec3(at + ct_socket_def.position, mirrored(p));
    memory.setQuat(at + ct_socket_def.rotation, q && { x: q.x, y: sign * q.y, z: sign * q.z, w: q.w });
  });
  setList(ct_rig_def.hitboxes, ct_rig_def.hitbox_count, ct_hitbox_def.SIZE, def.hitboxes ?? [], (hitbox, at) => {
    const shape = at + ct_hitbox_def.shape;
    memory.setInt(at + ct_hitbox_def.name, runtime.text(hitbox.name));
    memory.setInt(shape + ct_collider_def.joint, runtime.text(hitbox.joint));
    memory.setInt(shape + ct_collider_def.end_joint, runtime.text(hitbox.endJoint));
    memory.setVec3(shape + ct_collider_def.offset, mirrored(hitbox.offset));
    memory.setVec3(shape + ct_collider_def.end_offset, mirrored(hitbox.endOffset));
    memory.setFloat(shape + ct_collider_def.radius, hitbox.radius);
  });
  if (def.bounds) {
    const { min, max } = def.bounds, xs = [sign * min.x, sign * max.x];
    memory.setVec3(rig + ct_rig_def.bounds + ct_box.min, { x: Math.min(...xs), y: min.y, z: min.z });
    memory.setVec3(rig + ct_rig_def.bounds + ct_box.max, { x: Math.max(...xs), y: max.y, z: max.z });
  }
  memory.setBool(rig + ct_rig_def.left_handed, def.rightHanded); // as it has been mirrored above
  return new Rig(runtime, runtime.made(runtime.c.ct_rig_create(rig, 0, runtime.error)));
}

function jointOf(def: RigDef, { name, joint }: PlaceDef): number {
  if (joint === undefined) return -1;
  const index = def.joints.findIndex((each) => each.name.toLowerCase() === joint.toLowerCase());
  if (index < 0) throw new CantripError('notFound', `"${name}" is on "${joint}", which is no joint`);
  return index;
}
