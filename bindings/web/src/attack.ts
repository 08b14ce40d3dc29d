import type { Actor } from './actor.js';
import type { Skill } from './definitions.js';
import { Handle } from './handle.js';
import type { Vec3 } from './values.js';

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
}

/** One cast. It exists until its damage is dealt and its last shot has finished. */
export class Attack extends Handle {
  protected get noun(): string { return 'attack'; }
  protected existsIn(world: number): number { return this.world.runtime.c.ct_attack_exists(world, this.id); }

  /** Starts the countdown to firing, as when the wind-up animation ends. */
  signal(): void {
    this.world.runtime.c.ct_attack_signal(this.enter(), this.id);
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
