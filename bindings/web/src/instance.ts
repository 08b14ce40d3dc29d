import type { Actor } from './actor.js';
import type { Effect } from './definitions.js';
import { Handle } from './handle.js';
import { ct_parameter, ct_parameter_value } from './native.js';
import type { Color, Quat, Vec3 } from './values.js';

export interface InstanceOptions {
  effect: Effect;
  position?: Vec3;
  rotation?: Quat;
  /** Follow this actor's `hook` instead, and fade out if it vanishes. */
  actor?: Actor;
  hook?: string;
  scale?: number;
  speed?: number;
  /** Multiplies every colour. */
  tint?: Color;
  /** A whole number of yours, which comes back on its events. */
  tag?: number;
}

/** One playing effect. It ends by itself unless it is endless. */
export class Instance extends Handle {
  protected get noun(): string { return 'instance'; }
  protected existsIn(world: number): number { return this.world.runtime.c.ct_instance_exists(world, this.id); }

  /** Also detaches it from any actor. */
  move(position: Vec3, rotation?: Quat): void {
    const { runtime } = this.world;
    runtime.c.ct_instance_move(this.enter(), this.id, runtime.vec3(position), runtime.quat(rotation));
  }

  /** Says that its move before the next step is a teleport, which leaves no streak. */
  markTeleport(): void {
    this.world.runtime.c.ct_instance_mark_teleport(this.enter(), this.id);
  }

  /** Sets one of its effect's parameters. False if there is none of that name, or the number is not finite. */
  setNumber(name: string, number: number): boolean {
    const { runtime } = this.world;
    return runtime.c.ct_instance_set_number(this.enter(), this.id, runtime.text(name), number) !== 0;
  }

  /** Places one end of the lightning and trails that take their ends from the game. */
  setEnd(end: 'start' | 'end', point: Vec3): void {
    const { runtime } = this.world, world = this.enter();
    const value = runtime.zeroed(ct_parameter_value.SIZE);
    runtime.memory.setVec3(value + ct_parameter_value.point, point);
    runtime.c.ct_instance_set_parameter(world, this.id, 0, ct_parameter[end], value);
  }

  stopEmitting(): void {
    this.world.runtime.c.ct_instance_stop_emitting(this.enter(), this.id);
  }

  /** Undoes `stopEmitting`. What fell due meanwhile is not made up for. */
  resumeEmitting(): void {
    this.world.runtime.c.ct_instance_resume_emitting(this.enter(), this.id);
  }

  fadeOut(fadeMs: number): void {
    this.world.runtime.c.ct_instance_fade_out(this.enter(), this.id, fadeMs, 0);
  }

  /** Ends it at once, particles, trails, sounds and all. */
  stop(): void {
    this.world.runtime.c.ct_instance_stop(this.enter(), this.id);
  }
}
