/** Options, written as the C API's descriptors. */
import type { ActorOptions } from './actor.js';
import type { CastOptions } from './attack.js';
import { Effect, Rig, Skill } from './definitions.js';
import type { Ground, Walls } from './host.js';
import type { InstanceOptions } from './instance.js';
import {
  ct_actor_def, ct_aim_mode, ct_anchor_def, ct_box, ct_capacity, ct_cast_def, ct_instance_def, ct_level,
  ct_named_number, ct_simd, ct_target, ct_view, ct_world_def,
} from './native.js';
import { pointerOf } from './resource.js';
import type { Runtime } from './runtime.js';
import type { Vec3 } from './values.js';
import type { World } from './world.js';

export interface WorldOptions {
  seed?: number | bigint;
  /** Set it for three.js. All that goes in and comes out is then mirrored in X. */
  rightHanded?: boolean;
  /** Without it, the ground is at height 0. */
  ground?: Ground;
  /** What stops free shots, besides the ground. */
  walls?: Walls;
  /** Free shots pass through `ground`, as the floors are among the `walls`. */
  wallsIncludeGround?: boolean;
  /** Pools grow up to these counts. Past `particles`, the least important effects thin. */
  capacity?: Partial<Record<Exclude<keyof typeof ct_capacity, 'SIZE'>, number>>;
  /** Give a `move` event for every flying shot on every step. */
  reportMoves?: boolean;
}

/** The camera, which is also the listener. */
export interface View {
  position: Vec3;
  forward?: Vec3;
  up?: Vec3;
  /** The full vertical angle in radians; without it nothing is culled. */
  fovY?: number;
  aspect?: number;
  near?: number;
  far?: number;
  /** For decals that are sized in pixels. */
  heightPx?: number;
}

/** @internal */
export function worldDef(runtime: Runtime, options: WorldOptions): number {
  const { memory } = runtime, def = runtime.zeroed(ct_world_def.SIZE);
  memory.setId(def + ct_world_def.seed, BigInt(options.seed ?? 0));
  for (const pool of ['actors', 'attacks', 'shots', 'instances', 'voices', 'particles'] as const) {
    memory.setInt(def + ct_world_def.capacity + ct_capacity[pool], options.capacity?.[pool]);
  }
  if (options.ground) runtime.c.ct_web_ground(def + ct_world_def.ground);
  if (options.walls) runtime.c.ct_web_walls(def + ct_world_def.level);
  memory.setBool(def + ct_world_def.level + ct_level.no_ground, options.wallsIncludeGround);
  memory.setInt(def + ct_world_def.simd, ct_simd.wasm);
  memory.setBool(def + ct_world_def.right_handed, options.rightHanded);
  memory.setBool(def + ct_world_def.report_moves, options.reportMoves);
  return def;
}

/** @internal */
export function viewDef(runtime: Runtime, view: View): number {
  const { memory } = runtime, def = runtime.zeroed(ct_view.SIZE);
  memory.setVec3(def + ct_view.position, view.position);
  memory.setVec3(def + ct_view.forward, view.forward);
  memory.setVec3(def + ct_view.up, view.up);
  memory.floats[(def + ct_view.fov_y) >> 2] = view.fovY ?? 0;
  memory.floats[(def + ct_view.aspect) >> 2] = view.aspect ?? 0;
  memory.floats[(def + ct_view.near_plane) >> 2] = view.near ?? 0;
  memory.floats[(def + ct_view.far_plane) >> 2] = view.far ?? 0;
  memory.floats[(def + ct_view.height_px) >> 2] = view.heightPx ?? 0;
  return def;
}

/** @internal */
export function actorDef(runtime: Runtime, options: ActorOptions): number {
  const { memory } = runtime, def = runtime.zeroed(ct_actor_def.SIZE);
  if (options.rig) memory.setInt(def + ct_actor_def.rig, pointerOf(runtime, options.rig, Rig, 'rig'));
  memory.setVec3(def + ct_actor_def.position, options.position);
  memory.setQuat(def + ct_actor_def.rotation, options.rotation);
  memory.setFloat(def + ct_actor_def.scale, options.scale);
  memory.setVec3(def + ct_actor_def.bounds + ct_box.min, options.bounds?.min);
  memory.setVec3(def + ct_actor_def.bounds + ct_box.max, options.bounds?.max);
  memory.setInt(def + ct_actor_def.team, options.team);
  return def;
}

/** @internal */
export function castDef({ runtime, actors }: World, options: CastOptions): number {
  const { memory } = runtime, def = runtime.zeroed(ct_cast_def.SIZE), targets = options.targets ?? [];
  memory.setInt(def + ct_cast_def.skill, pointerOf(runtime, options.skill, Skill, 'skill'));
  actors.write(def + ct_cast_def.caster, options.caster);
  actors.write(def + ct_cast_def.target, options.target);
  if (options.point) memory.setInt(def + ct_cast_def.point, runtime.vec3(options.point));
  if (options.origin) memory.setInt(def + ct_cast_def.origin, runtime.vec3(options.origin));
  const first = targets.length > 0 ? runtime.zeroed(targets.length * ct_target.SIZE) : 0;
  for (const [index, target] of targets.entries()) {
    const at = first + index * ct_target.SIZE;
    actors.write(at + ct_target.actor, target.actor);
    memory.setVec3(at + ct_target.position, target.position);
    memory.setInt(at + ct_target.modifiers, target.modifiers);
    memory.setFloat(at + ct_target.damage, target.damage);
  }
  memory.setInt(def + ct_cast_def.targets, first);
  memory.setInt(def + ct_cast_def.target_count, targets.length);
  memory.setBool(def + ct_cast_def.wait_for_signal, options.waitForSignal);
  memory.setFloat(def + ct_cast_def.time_scale, options.timeScale);
  memory.setWide(def + ct_cast_def.tag, options.tag);
  if (options.aim) memory.setInt(def + ct_cast_def.aim, runtime.vec3(options.aim));
  const aimMode = options.aimMode ?? 'point';
  if (!(aimMode in ct_aim_mode)) throw new TypeError(`"${aimMode}" is no aim mode`);
  memory.setInt(def + ct_cast_def.aim_mode, ct_aim_mode[aimMode]);
  memory.setInt(def + ct_cast_def.team, options.team);
  memory.setFloat(def + ct_cast_def.scale, options.scale);
  memory.setColor(def + ct_cast_def.tint, options.tint);
  if (options.parameters) writeParameters(runtime, def, Object.entries(options.parameters));
  return def;
}

function writeParameters(runtime: Runtime, cast: number, parameters: [string, number][]): void {
  const { memory } = runtime, first = runtime.zeroed(parameters.length * ct_named_number.SIZE);
  for (const [index, [name, value]] of parameters.entries()) {
    const at = first + index * ct_named_number.SIZE;
    memory.setInt(at + ct_named_number.name, runtime.text(name));
    memory.setFloat(at + ct_named_number.value, value);
  }
  memory.setInt(cast + ct_cast_def.parameters, first);
  memory.setInt(cast + ct_cast_def.parameter_count, parameters.length);
}

/** @internal */
export function instanceDef({ runtime, actors }: World, options: InstanceOptions): number {
  const { memory } = runtime, def = runtime.zeroed(ct_instance_def.SIZE);
  memory.setInt(def + ct_instance_def.effect, pointerOf(runtime, options.effect, Effect, 'effect'));
  memory.setVec3(def + ct_instance_def.position, options.position);
  memory.setQuat(def + ct_instance_def.rotation, options.rotation);
  actors.write(def + ct_instance_def.actor, options.actor);
  memory.setInt(def + ct_instance_def.anchor + ct_anchor_def.hook, runtime.text(options.hook));
  memory.setFloat(def + ct_instance_def.scale, options.scale);
  memory.setFloat(def + ct_instance_def.speed, options.speed);
  memory.setColor(def + ct_instance_def.tint, options.tint);
  memory.setWide(def + ct_instance_def.tag, options.tag);
  return def;
}
