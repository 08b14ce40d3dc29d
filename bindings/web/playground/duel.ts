import type { Actor, Attack, Cantrip, Effect, Gizmos, Instance, Skill, World } from 'cantrip';
import { Quaternion, Vector3 } from 'three';
import type { Library } from './library.js';

const UP = new Vector3(0, 1, 0);
export const MAGE_AT = new Vector3(-3.5, 0, 0.5);
/** From the first target. */
const CROWD = [new Vector3(), new Vector3(-0.6, 0, -4.2), new Vector3(-1.7, 0, 2.6)];
const REST_MS = 350, HOLD_MS = 2000, LONGEST_CAST_MS = 7000, EFFECT_HEIGHT_M = 1;

/** A mage who casts one skill again and again, at one or three others. */
export class Duel {
  readonly world: World;
  repeats = true;
  hits = 0;
  gizmos: Gizmos | null = null;
  readonly #mage: Actor;
  readonly #foes: Actor[] = [];
  readonly #place = new Vector3();
  readonly #turn = new Quaternion();
  #subject: Skill | Effect | null = null;
  #attack: Attack | null = null;
  /** The attack until its button comes up, which fires a charge and ends a channel. */
  #held: Attack | null = null;
  #instance: Instance | null = null;
  #castAtMs = 0;
  #busyAtMs = 0;

  constructor(cantrip: Cantrip, private readonly library: Library, private readonly target: Vector3) {
    this.world = cantrip.createWorld({ seed: 1, rightHanded: true, capacity: { particles: 200_000 } });
    this.#mage = this.#stand();
    this.setCrowd(false);
  }

  setCrowd(three: boolean): void {
    while (this.#foes.length < (three ? CROWD.length : 1)) this.#foes.push(this.#stand());
    for (const foe of this.#foes.splice(three ? CROWD.length : 1)) foe.destroy();
    this.#arrange();
  }

  showGizmos(on: boolean): void {
    if (on === (this.gizmos !== null)) return;
    this.gizmos?.dispose();
    this.gizmos = on ? this.world.createGizmos(['paths', 'colliders', 'contacts']) : null;
  }

  /** Ends what is playing, and plays this instead. */
  play(subject: Skill | Effect | null): void {
    if (this.#attack?.exists) this.#attack.cancel();
    this.#subject = subject;
    this.cast();
  }

  cast(): void {
    const subject = this.#subject, { world } = this;
    if (this.#instance?.exists) this.#instance.stop();
    if (this.#held?.exists) this.#held.release();
    this.#castAtMs = this.#busyAtMs = world.timeMs;
    if (subject?.kind === 'skill') {
      const targets = this.#foes.map((actor) => ({ actor }));
      this.#held = this.#attack = world.cast({ skill: subject, caster: this.#mage, targets, waitForSignal: true });
      this.#mage.play('cast', { next: 'idle', signal: this.#attack });
    } else if (subject) {
      this.#instance = world.start({ effect: subject });
    }
  }

  step(ms: number): void {
    const { world } = this;
    this.#arrange();
    if (this.#held?.exists && world.timeMs - this.#castAtMs > HOLD_MS) {
      this.#held.release();
      this.#held = null;
    }
    world.step(ms);
    this.gizmos?.update();
    for (let i = 0; i < world.events.length; i++) {
      const { type, target, cause } = world.events.at(i);
      if (type !== 'hit' && !(type === 'damage' && cause === 'blast')) continue;
      if (cause === 'level') continue;
      this.hits++;
      if (target?.exists && target !== this.#mage) target.play('hit', { next: 'idle' });
    }
    if (this.#attack?.exists || this.#instance?.exists) this.#busyAtMs = world.timeMs;
    const overlong = this.#attack?.exists && world.timeMs - this.#castAtMs > LONGEST_CAST_MS;
    if (this.repeats && (overlong || world.timeMs - this.#busyAtMs > REST_MS)) this.play(this.#subject);
  }

  #stand(): Actor {
    const actor = this.world.createActor({ rig: this.library.character });
    actor.play('idle', { loop: true });
    return actor;
  }

  #facing(from: Vector3, to: Vector3): Quaternion {
    return this.#turn.setFromAxisAngle(UP, Math.atan2(to.x - from.x, to.z - from.z));
  }

  #arrange(): void {
    const place = this.#place, { target } = this;
    this.#mage.move(MAGE_AT, this.#facing(MAGE_AT, target));
    for (const [index, foe] of this.#foes.entries()) {
      foe.move(place.addVectors(target, CROWD[index]), this.#facing(place, MAGE_AT));
    }
    if (!this.#instance?.exists) return;
    this.#instance.move(place.lerpVectors(MAGE_AT, target, 0.5).setY(EFFECT_HEIGHT_M), this.#facing(MAGE_AT, target));
    this.#instance.setEnd('start', this.#mage.locate('HH_righthand', place));
    this.#instance.setEnd('end', this.#foes[0].locate('HH_chest', place));
  }
}
