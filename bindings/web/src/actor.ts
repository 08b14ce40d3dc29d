import type { Attack } from './attack.js';
import type { Rig } from './definitions.js';
import { CantripError } from './error.js';
import { Handle } from './handle.js';
import { ct_anchor_def, ct_play_def, ct_transform } from './native.js';
import { TRANSFORM_FLOATS } from './rig-def.js';
import { type Box, type Quat, type Vec3, vec3 } from './values.js';

export interface ActorOptions {
  rig?: Rig;
  /** Of the feet. */
  position?: Vec3;
  /** Unturned, an actor faces +Z. */
  rotation?: Quat;
  scale?: number;
  /** In its own space; by default the rig's, or else a point. */
  bounds?: Box;
  /** Free shots spare their own team. The default, 0, has no allies. */
  team?: number;
}

export interface PlayOptions {
  /** Played in a loop once this one ends. */
  next?: string;
  loop?: boolean;
  speed?: number;
  /** From the present pose; 200 by default, and negative for none. */
  fadeMs?: number;
  /** An attack that waits for the action's signal cue, or else for its end. */
  signal?: Attack;
  /** For the action's own attack cues. */
  target?: Actor;
}

/** A character or thing that casts, is hit and carries effects. */
export class Actor extends Handle {
  protected get noun(): string { return 'actor'; }
  protected existsIn(world: number): number { return this.world.runtime.c.ct_actor_exists(world, this.id); }

  /** Without a rotation, it faces +Z. */
  move(position: Vec3, rotation?: Quat): void {
    const { runtime } = this.world;
    runtime.c.ct_actor_move(this.enter(), this.id, runtime.vec3(position), runtime.quat(rotation));
  }

  /** Says that its move before the next step is a teleport, so what follows it leaves no streak. */
  markTeleport(): void {
    this.world.runtime.c.ct_actor_mark_teleport(this.enter(), this.id);
  }

  setScale(scale: number): void {
    this.world.runtime.c.ct_actor_set_scale(this.enter(), this.id, scale);
  }

  get team(): number {
    return this.world.runtime.c.ct_actor_team(this.enter(), this.id);
  }

  set team(team: number) {
    this.world.runtime.c.ct_actor_set_team(this.enter(), this.id, team);
  }

  /** While false, as in a roll, no free shot touches or seeks it. */
  setHittable(hittable: boolean): void {
    this.world.runtime.c.ct_actor_set_hittable(this.enter(), this.id, hittable ? 1 : 0);
  }

  /** The name of the hitbox that is an event's `part`; empty if it has none. */
  partName(part: number): string {
    const { c, memory } = this.world.runtime;
    return memory.name(c.ct_actor_part_name(this.enter(), this.id, part));
  }

  /** Hands over `TRANSFORM_FLOATS` numbers for each joint: its transform to its parent or to the actor. */
  setPose(joints: Float32Array, space: 'parent' | 'actor' = 'parent'): void {
    const { runtime } = this.world, world = this.enter();
    const at = runtime.zeroed(4 * joints.length), count = joints.length / TRANSFORM_FLOATS;
    runtime.memory.floats.set(joints, at >> 2);
    const refused = !Number.isInteger(count) || (space === 'actor'
      ? runtime.c.ct_actor_set_model_pose(world, this.id, at, count)
      : runtime.c.ct_actor_set_pose(world, this.id, at, count));
    if (refused) {
      throw new CantripError('invalid', `a pose needs ${TRANSFORM_FLOATS} finite numbers for each joint of the rig`);
    }
  }

  /** Plays one of its rig's actions or clips. */
  play(action: string, options: PlayOptions = {}): void {
    const { runtime, actors, attacks } = this.world, { memory } = runtime, world = this.enter();
    const def = runtime.zeroed(ct_play_def.SIZE);
    memory.setInt(def + ct_play_def.action, runtime.text(action));
    memory.setInt(def + ct_play_def.next, runtime.text(options.next));
    memory.setBool(def + ct_play_def.loop, options.loop);
    memory.setFloat(def + ct_play_def.speed, options.speed);
    memory.setFloat(def + ct_play_def.fade_ms, options.fadeMs);
    attacks.write(def + ct_play_def.signal, options.signal);
    actors.write(def + ct_play_def.target, options.target);
    runtime.check(runtime.c.ct_actor_play(world, this.id, def, runtime.error));
  }

  /** Where a hook, joint or socket is in the world. For one that is missing, about the chest. */
  locate(hook: string, into: Vec3 = vec3()): Vec3 {
    const { runtime } = this.world, world = this.enter();
    const anchor = runtime.zeroed(ct_anchor_def.SIZE), transform = runtime.zeroed(ct_transform.SIZE);
    runtime.memory.setInt(anchor + ct_anchor_def.hook, runtime.text(hook));
    runtime.c.ct_actor_get_anchor(world, this.id, anchor, transform);
    return runtime.memory.vec3(transform + ct_transform.origin, into);
  }

  destroy(): void {
    this.world.runtime.c.ct_actor_destroy(this.enter(), this.id);
  }
}
