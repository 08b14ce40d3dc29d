import type { WorldEvent } from './events.js';
import { ct_cue_def, ct_definitions } from './native.js';
import { pointerOf, Resource } from './resource.js';
import type { Runtime } from './runtime.js';

/** What a cast looks like. Like every definition it is immutable, and worlds may share it. */
export class Skill extends Resource {
  readonly kind = 'skill';
  protected get noun(): string { return this.kind; }
  protected free(pointer: number): void { this.runtime.c.ct_skill_release(pointer); }
}

/** Particles, trails, lightning, lights, models and sounds, each on its own timeline. */
export class Effect extends Resource {
  readonly kind = 'effect';
  protected get noun(): string { return this.kind; }
  protected free(pointer: number): void { this.runtime.c.ct_effect_release(pointer); }

  /** `Infinity` for one that never ends. */
  get durationMs(): number {
    const duration = this.runtime.c.ct_effect_duration_ms(this.enter());
    return duration < 0 ? Infinity : duration;
  }
}

/** A skeleton with its hooks and sockets, and perhaps meshes and actions. */
export class Rig extends Resource {
  readonly kind = 'rig';
  protected get noun(): string { return this.kind; }
  protected free(pointer: number): void { this.runtime.c.ct_rig_release(pointer); }

  hasAction(name: string): boolean {
    return this.runtime.c.ct_rig_action_duration_ms(this.enter(), this.runtime.text(name)) >= 0;
  }

  /** What a `cue` event of an actor with this rig says; null for any other event. */
  cueOf(event: WorldEvent): { name: string; text: string } | null {
    const { c, memory } = this.runtime, cue = c.ct_rig_event_cue(this.enter(), event.shot);
    if (event.type !== 'cue' || !cue) return null;
    return { name: memory.text(memory.int(cue + ct_cue_def.name)), text: memory.text(memory.int(cue + ct_cue_def.text)) };
  }
}

export type Definition = Skill | Effect | Rig;

/** @internal */
export function writeDefinitions(runtime: Runtime, at: number, all: readonly Definition[]): number {
  const lists = [
    [Skill, ct_definitions.skills, ct_definitions.skill_count],
    [Effect, ct_definitions.effects, ct_definitions.effect_count],
    [Rig, ct_definitions.rigs, ct_definitions.rig_count],
  ] as const;
  for (const [type, items, count] of lists) {
    const chosen = all.filter((definition) => definition instanceof type);
    const pointers = Int32Array.from(chosen, (one) => pointerOf(runtime, one, type, 'definition'));
    runtime.memory.setInt(at + items, runtime.bytes(new Uint8Array(pointers.buffer)));
    runtime.memory.setInt(at + count, pointers.length);
  }
  return at;
}
