import type { Actor } from './actor.js';
import type { Skill } from './definitions.js';
import { Handle } from './handle.js';
import type { ct_aim_mode } from './native.js';
import type { Color, Vec3 } from './values.js';

/** An actor or a place. `damage` and the `modifiers` bits come back on events. */
export interface Target { actor?: Actor; position?: Vec3; damage?: number; modifiers?: number }

export interface CastOptions {
  skill: Skill;
  caster?: Actor;
  /** Shots leave this place instead of the caster. */
  origin?: Vec3;
  /** The primary target; by default the first of `targets`. */
  target?: Actor;
  /** A place to cast at, instead of `target`. */
  point?: Vec3;
  /** All who take damage. */
  targets?: readonly Target[];
  /** Wait for `Attack.signal`, or for the action that is given the attack. */
  waitForSignal?: boolean;
  timeScale?: number;
  /** A whole number of yours, which comes back on every event of the attack. */
  tag?: number;
  /** Where free shots go; by default the primary target, or else straight ahead. */
  aim?: Vec3;
  /** `level` takes the point at the height of the launch, as for a cursor on the ground. */
  aimMode?: keyof typeof ct_aim_mode;
  /** Of its free shots; by default the caster's. */
  team?: number;
  /** Of all its effects, and of its free shots' radii. */
  scale?: number;
  tint?: Color;
  /** Each as if by `Attack.setNumber`. */
  parameters?: Readonly<Record<string, number>>;
}

/** One cast. It exists until its damage is dealt and its last shot has finished. */
export class Attack extends Handle {
  protected get noun(): string { return 'attack'; }
  protected existsIn(world: number): number { return this.world.runtime.c.ct_attack_exists(world, this.id); }

  /** Starts the countdown to firing, as when the wind-up animation ends. */
  signal(): void {
    this.world.runtime.c.ct_attack_signal(this.enter(), this.id);
  }

  /** Aims its free shots afresh: those yet to leave, and a channel's. */
  setAim(aim: Vec3): void {
    const { runtime } = this.world;
    runtime.c.ct_attack_set_aim(this.enter(), this.id, runtime.vec3(aim));
  }

  /** Fires a charge, or ends a channel. */
  release(): void {
    this.world.runtime.c.ct_attack_release(this.enter(), this.id);
  }

  /** Ends a charge unfired, or a channel. What is in flight flies on. */
  interrupt(): void {
    this.world.runtime.c.ct_attack_interrupt(this.enter(), this.id);
  }

  setTimeScale(timeScale: number): void {
    this.world.runtime.c.ct_attack_set_time_scale(this.enter(), this.id, timeScale);
  }

  /**
   * Sets a parameter in each effect that its shots play, now or later. False if the number is not
   * finite, or 16 other names have been set.
   */
  setNumber(name: string, number: number): boolean {
    const { runtime } = this.world;
    return runtime.c.ct_attack_set_number(this.enter(), this.id, runtime.text(name), number) !== 0;
  }

  /** Ends it and its shots at once, with no further impact or damage. */
  cancel(): void {
    this.world.runtime.c.ct_attack_cancel(this.enter(), this.id);
  }
}
