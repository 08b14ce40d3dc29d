import * as THREE from 'three';
import type { BlendFactor } from '../blend.js';
import type { Batch } from '../draw-list.js';
import { setBlend } from './blending.js';
import type { Skin } from './textures.js';

/* One buffer holds floats and colour bytes, and three.js gives a buffer one type: all come as words. */
const VERTEX = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
in uvec3 centerBits;
in uint colorBits;
#ifdef QUADS
  in uvec3 rightBits, downBits;
  in uvec4 uvBits;
#else
  in uvec2 uvBits;
#endif
uniform vec4 viewport;
uniform bool onScreen;
out vec2 coordinate;
out vec3 point;
out vec4 tint;
void main() {
  point = uintBitsToFloat(centerBits);
  coordinate = uintBitsToFloat(uvBits.xy);
#ifdef QUADS
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), side = 2.0 * corner - 1.0;
  point += side.x * uintBitsToFloat(rightBits) + side.y * uintBitsToFloat(downBits);
  coordinate = mix(coordinate, uintBitsToFloat(uvBits.zw), corner);
#endif
  tint = vec4((uvec4(colorBits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  gl_Position = onScreen ? vec4((2.0 * point.xy / viewport.zw - 1.0) * vec2(1, -1), 0, 1)
                         : projectionMatrix * viewMatrix * vec4(point, 1);
#include <logdepthbuf_vertex>
}`;

/* The arithmetic is that of backends/gl/materials.c. */
const FRAGMENT = /* glsl */ `
#include <logdepthbuf_pars_fragment>
uniform sampler2D map, picture;
uniform vec4 viewport;
uniform vec4 standIn; // is one, ignores alpha, glows, darkens
uniform vec4 soft;    // is, the floor's height, whether fading changes colour too, to which grey
uniform bool distorts;
in vec2 coordinate;
in vec3 point;
in vec4 tint;
const float SOFT_DEPTH_M = 0.5, FAINTEST_LENS = 0.05, MOST_GUESSED = 0.03, SMALLEST_LEVEL = 3.0;
float strongest(vec3 c) { return max(c.r, max(c.g, c.b)); }
void main() {
#include <logdepthbuf_fragment>
  vec2 texels = coordinate * vec2(textureSize(map, 0));
  float level = log2(max(length(dFdx(texels)), length(dFdy(texels))));
  vec4 texel = textureLod(map, coordinate, clamp(round(level), 0.0, SMALLEST_LEVEL));
  vec4 result = texel * tint;
  if (distorts) {
    if (texel.a < FAINTEST_LENS) discard;
    vec2 strength = (tint.rg * 2.0 - 1.0) * tint.b;
    if (standIn.x > 0.0) strength = clamp(strength, -MOST_GUESSED, MOST_GUESSED);
    vec2 shift = (1.0 - texel.rg * 2.0) * result.a * strength * viewport.zw;
    vec2 at = (gl_FragCoord.xy - viewport.xy + shift) / viewport.zw;
    gl_FragColor = vec4(textureLod(picture, at, 0.0).rgb, 1.0);
    return;
  }
  float cover = texel.a * max(tint.a, standIn.y);
  float hides = mix(1.0, 0.72 * strongest(tint.rgb), standIn.z) - 0.4 * standIn.w;
  result = mix(result, vec4(result.rgb * (1.0 - standIn.w), hides) * cover, standIn.x);
  vec3 ray = normalize(point - cameraPosition);
  if (soft.x > 0.0 && ray.y < 0.0 && cameraPosition.y > soft.y) {
    float fade = 1.0 - clamp((soft.y - point.y) / ray.y / SOFT_DEPTH_M, 0.0, 1.0);
    result = vec4(mix(result.rgb, soft.www, fade * soft.z), result.a * (1.0 - fade));
  }
  gl_FragColor = linearToOutputTexel(sRGBTransferEOTF(result));
}`;

/** What all batches of a view share. */
export interface Stage {
  viewport: THREE.IUniform<THREE.Vector4>;
  picture: THREE.IUniform<THREE.Texture | null>;
  floor: number | undefined;
}

const readsAlpha = (factor: BlendFactor): boolean => factor === 'sourceAlpha' || factor === 'inverseSourceAlpha';

export class BatchMaterial extends THREE.ShaderMaterial {
  readonly #standIn = new THREE.Vector4();
  readonly #soft = new THREE.Vector4();

  constructor(private readonly stage: Stage, quads: boolean) {
    super({
      name: 'Cantrip batch', vertexShader: VERTEX, fragmentShader: FRAGMENT, defines: quads ? { QUADS: 1 } : {},
      side: THREE.DoubleSide, depthWrite: false, toneMapped: false, transparent: true,
    });
    this.uniforms = {
      viewport: stage.viewport, picture: stage.picture, map: { value: null }, onScreen: { value: false },
      distorts: { value: false }, standIn: { value: this.#standIn }, soft: { value: this.#soft },
    };
  }

  dress(batch: Batch, { texture, isStandIn }: Skin): void {
    const { source, destination } = batch.blend, { floor } = this.stage;
    const distorts = batch.pass === 'distortion', inWorld = distorts || batch.pass === 'world';
    const multiplies = destination !== 'one'
      && (source === 'destinationColor' || (source === 'zero' && destination === 'sourceColor'));
    const darkens = multiplies || source === 'zero';
    const glows = !darkens && (destination === 'one' || destination === 'inverseSourceColor');
    this.#standIn.set(+isStandIn, +(!readsAlpha(source) && !readsAlpha(destination)), +glows, +darkens);
    this.#soft.set(+(inWorld && batch.softEdge && floor !== undefined), floor ?? 0,
      +(isStandIn || !readsAlpha(source)), +(multiplies && !isStandIn));
    this.uniforms.map.value = texture;
    this.uniforms.onScreen.value = !inWorld;
    this.uniforms.distorts.value = distorts;
    this.depthTest = inWorld && batch.depthTest;
    // three.js draws what is not transparent first, and blends it all the same.
    this.transparent = batch.pass !== 'screenBack';
    if (distorts) setBlend(this, 'sourceAlpha', 'inverseSourceAlpha');
    else if (isStandIn) setBlend(this, 'one', 'inverseSourceAlpha');
    else setBlend(this, source, destination);
  }
}
