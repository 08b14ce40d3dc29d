import type { Actor } from './actor.js';
import type { Attack } from './attack.js';
import type { Instance } from './instance.js';
import { ct_cause, ct_event, ct_event_type, ct_shake } from './native.js';
import { ReusedList } from './reused-list.js';
import { namesOf, type Vec3, vec3 } from './values.js';
import type { World } from './world.js';

/** Fields that do not apply to the type are zero or null. */
export interface WorldEvent {
  type: keyof typeof ct_event_type;
  /** Of the shot: 1 for a world's first, 2 for its second, and so on. */
  shot: number;
  tag: number;
  attack: Attack | null;
  instance: Instance | null;
  caster: Actor | null;
  target: Actor | null;
  position: Vec3;
  direction: Vec3;
  cause: keyof typeof ct_cause;
  modifiers: number;
  damage: number;
  /** Add it to the camera's position, for this frame only. */
  shake: Vec3;
  /** The hitbox that a free shot touched, from 1; see `Actor.partName`. */
  part: number;
  /** Out of what a free shot touched. */
  normal: Vec3;
  /** Of the attack, 0 to 1. */
  charge: number;
  /** The world's time within the step, on a free shot's events. */
  timeMs: number;
}

const TYPES = namesOf(ct_event_type), CAUSES = namesOf(ct_cause);

const blank = (): WorldEvent => ({
  type: 'cast', shot: 0, tag: 0, attack: null, instance: null, caster: null, target: null,
  position: vec3(), direction: vec3(), cause: 'none', modifiers: 0, damage: 0, shake: vec3(),
  part: 0, normal: vec3(), charge: 0, timeMs: 0,
});

/** @internal */
export function eventList(world: World): ReusedList<WorldEvent> {
  const { memory } = world.runtime;
  return new ReusedList(ct_event.SIZE, blank, (event, at) => {
    event.type = TYPES[memory.int(at + ct_event.type)];
    event.shot = memory.int(at + ct_event.serial) >>> 0;
    event.tag = memory.wide(at + ct_event.tag);
    event.attack = world.attacks.read(at + ct_event.attack);
    event.instance = world.instances.read(at + ct_event.instance);
    event.caster = world.actors.read(at + ct_event.caster);
    event.target = world.actors.read(at + ct_event.target);
    memory.vec3(at + ct_event.position, event.position);
    memory.vec3(at + ct_event.direction, event.direction);
    event.cause = CAUSES[memory.int(at + ct_event.cause)];
    event.modifiers = memory.int(at + ct_event.modifiers) >>> 0;
    event.damage = memory.float(at + ct_event.damage);
    memory.vec3(at + ct_event.shake + ct_shake.offset, event.shake);
    event.part = memory.int(at + ct_event.part);
    memory.vec3(at + ct_event.normal, event.normal);
    event.charge = memory.float(at + ct_event.charge);
    event.timeMs = memory.doubles[(at + ct_event.time_ms) >> 3];
  });
}
