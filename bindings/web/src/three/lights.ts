import * as THREE from 'three';
import type { DrawList, Light } from '../draw-list.js';
import { LINEAR } from './model.js';

function outshines(a: Light, b: Light): boolean {
  return (a.color.r + a.color.g + a.color.b) * a.range > (b.color.r + b.color.g + b.color.b) * b.range;
}

/** The brightest of the effects' lights. Their number is fixed, as a change recompiles shaders. */
export class Lights extends THREE.Object3D {
  readonly #lamps: THREE.PointLight[];
  readonly #chosen: (Light | null)[];

  constructor(count: number) {
    super();
    this.#lamps = Array.from({ length: count }, () => new THREE.PointLight(0, 0, 1, 1));
    this.#chosen = this.#lamps.map(() => null);
    for (const lamp of this.#lamps) this.add(lamp);
  }

  update(list: DrawList): void {
    const chosen = this.#chosen.fill(null);
    for (let i = 0; i < list.lights.length; i++) {
      let light: Light | null = list.lights.at(i);
      if (light.type === 'directional' || !(light.range > 0)) continue;
      for (let rank = 0; light && rank < chosen.length; rank++) {
        const held: Light | null = chosen[rank];
        if (held && !outshines(light, held)) continue;
        chosen[rank] = light;
        light = held;
      }
    }
    for (let rank = 0; rank < chosen.length; rank++) shine(this.#lamps[rank], chosen[rank]);
  }
}

/** three.js has a falloff of its own, which is matched at a third of the range. */
function shine(lamp: THREE.PointLight, light: Light | null): void {
  lamp.intensity = 0;
  if (!light) return;
  const { attenuation, color, range } = light, distance = range / 3;
  const weaker = attenuation.x + distance * (attenuation.y + distance * attenuation.z);
  lamp.intensity = Math.PI * distance / Math.max(weaker, 0.6);
  lamp.distance = range;
  lamp.position.copy(light.position);
  lamp.color.r = LINEAR[color.r];
  lamp.color.g = LINEAR[color.g];
  lamp.color.b = LINEAR[color.b];
}
