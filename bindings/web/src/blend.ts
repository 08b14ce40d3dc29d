import type { Memory } from './memory.js';
import { ct_blend, ct_blend_factor } from './native.js';
import { namesOf } from './values.js';

export type BlendFactor = Exclude<keyof typeof ct_blend_factor, `both${string}`>;

/** result = source colour * `source` + colour so far * `destination`. */
export interface Blend { source: BlendFactor; destination: BlendFactor }

const FACTORS = namesOf(ct_blend_factor);

/** @internal The pair that leaves nothing of the colour so far stands for solid. */
export function readBlend(memory: Memory, at: number, into: Blend): void {
  const source = FACTORS[memory.int(at + ct_blend.source) || ct_blend_factor.one];
  const destination = FACTORS[memory.int(at + ct_blend.destination) || ct_blend_factor.zero];
  if (source === 'bothSourceAlpha' || source === 'bothInverseSourceAlpha') {
    into.source = source === 'bothSourceAlpha' ? 'sourceAlpha' : 'inverseSourceAlpha';
    into.destination = source === 'bothSourceAlpha' ? 'inverseSourceAlpha' : 'sourceAlpha';
  } else {
    into.source = source;
    into.destination = destination === 'bothSourceAlpha' || destination === 'bothInverseSourceAlpha' ? 'zero' : destination;
  }
}
