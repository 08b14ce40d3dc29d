import { type Blend, readBlend } from './blend.js';
import { ct_cull, ct_feature, ct_filter, ct_sampled_map, ct_shader_setup, ct_wrap } from './native.js';
import type { Runtime } from './runtime.js';
import { namesOf } from './values.js';

/** The bits of `ShaderSetup.features`. Bit n, from 1 to 7, says that `maps[n]` is read. */
export const FEATURES = ct_feature;

export interface SampledMap {
  /** For `Assets.image`; empty for plain white. */
  texture: string;
  filter: keyof typeof ct_filter;
  wrap: keyof typeof ct_wrap;
  mipmaps: boolean;
}

/** All that a renderer sets to draw a material with `MATERIAL_SHADER`. */
export interface ShaderSetup {
  /** `CT_FEATURES`. */
  features: number;
  /** `ct_map0` to `ct_map7`. */
  maps: SampledMap[];
  blend: Blend;
  /** For a picture that is laid over another. */
  alphaBlend: Blend;
  subtract: boolean;
  depthTest: boolean;
  depthWrite: boolean;
  /** A front goes clockwise on the screen. */
  cull: keyof typeof ct_cull;
  /** `ct_material`. */
  uniforms: Float32Array;
}

const FILTERS = namesOf(ct_filter), WRAPS = namesOf(ct_wrap), CULLS = namesOf(ct_cull);

/** @internal */
export function readSetup(runtime: Runtime, material: number, missing: number): ShaderSetup {
  const { memory } = runtime, at = runtime.zeroed(ct_shader_setup.SIZE);
  runtime.c.ct_material_setup(material, missing, at);
  const blendAt = (offset: number): Blend => {
    const blend: Blend = { source: 'one', destination: 'one' };
    readBlend(memory, at + offset, blend);
    return blend;
  };
  const maps: SampledMap[] = [];
  for (let map = at + ct_shader_setup.maps; map < at + ct_shader_setup.blend; map += ct_sampled_map.SIZE) {
    maps.push({
      texture: memory.text(memory.int(map + ct_sampled_map.texture)), filter: FILTERS[memory.int(map + ct_sampled_map.filter)],
      wrap: WRAPS[memory.int(map + ct_sampled_map.wrap)], mipmaps: !memory.bool(map + ct_sampled_map.no_mipmaps),
    });
  }
  return {
    features: memory.int(at + ct_shader_setup.features), maps,
    blend: blendAt(ct_shader_setup.blend), alphaBlend: blendAt(ct_shader_setup.alpha_blend),
    subtract: memory.bool(at + ct_shader_setup.subtract), depthTest: memory.bool(at + ct_shader_setup.depth_test),
    depthWrite: memory.bool(at + ct_shader_setup.depth_write), cull: CULLS[memory.int(at + ct_shader_setup.cull)],
    uniforms: memory.floats.slice((at + ct_shader_setup.uniforms) / 4, (at + ct_shader_setup.SIZE) / 4),
  };
}
