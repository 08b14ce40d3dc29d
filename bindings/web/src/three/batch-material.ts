import * as THREE from 'three';
import type { DrawList } from '../draw-list.js';
import { MATERIAL_SHADER } from '../shader.js';
import { FEATURES } from '../shader-setup.js';
import { setBlend } from './blending.js';
import type { Textures } from './textures.js';

/* One buffer holds floats and colour bytes, and three.js gives a buffer one type: all come as words. */
const VERTEX = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
#define CT_VERTEX
${MATERIAL_SHADER}
#define floats uintBitsToFloat
in uvec3 placeBits, xBits, yBits, zBits, originBits, normalBits, tangentBits, binormalBits;
in uvec2 uvBits;
in uvec4 rectBits;
in uint colorBits, tintBits;
uniform vec4 viewport;
uniform ivec2 first; // the batch's first shading, and the way from a vertex to its detail
vec4 bytes(uint word) { return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }
void main() {
  float shading = float(first.x + gl_InstanceID);
#if defined(QUADS)
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  CtPoint p = ct_quad_point(floats(placeBits), floats(xBits), floats(yBits), floats(rectBits), bytes(colorBits), corner, shading);
#elif defined(TRIANGLES)
  CtPoint p = ct_triangle_point(floats(placeBits), floats(uvBits), bytes(colorBits), gl_VertexID + first.y);
#else
  CtPoint own = CtPoint(floats(placeBits), floats(uvBits), vec2(0), bytes(colorBits), floats(normalBits), floats(tangentBits), floats(binormalBits), vec2(0));
  CtPoint p = ct_mesh_point(own, mat3(floats(xBits), floats(yBits), floats(zBits)), floats(originBits), floats(rectBits), bytes(tintBits), shading);
#endif
  ct_send(p);
  gl_Position = ON_SCREEN ? vec4((2.0 * p.position.xy / viewport.zw - 1.0) * vec2(1, -1), 0, 1)
                          : projectionMatrix * viewMatrix * vec4(p.position, 1);
#include <logdepthbuf_vertex>
}`;

const FRAGMENT = /* glsl */ `
#include <logdepthbuf_pars_fragment>
uniform mat4 projectionMatrix;
uniform highp sampler2D picture;
uniform vec4 viewport;
uniform vec3 toLight, light, ambient;
uniform float floorHeight;
uniform bool convertsOutput;
vec2 ct_project(vec3 position) {
  if (ON_SCREEN) return 2.0 * position.xy / viewport.zw * vec2(1, -1);
  vec4 clip = projectionMatrix * viewMatrix * vec4(position, 1);
  return clip.xy / clip.w;
}
vec3 ct_read_picture(vec2 shift) {
  vec2 at = clamp(gl_FragCoord.xy + shift * viewport.zw, viewport.xy + 0.5, viewport.xy + viewport.zw - 0.5);
  return textureLod(picture, at / vec2(textureSize(picture, 0)), 0.0).rgb;
}
#define CT_FRAGMENT
#define CT_HAS_PICTURE
${MATERIAL_SHADER}
void main() {
#include <logdepthbuf_fragment>
  CtPoint p = ct_receive();
  vec3 back = vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z), fromPoint = cameraPosition - p.position;
  vec3 toEye = ON_SCREEN ? vec3(0, 0, -1) : isOrthographic ? back : ct_unit(fromPoint);
  float gap = toEye.y > 0.0 && cameraPosition.y > floorHeight ? (p.position.y - floorHeight) / toEye.y : 1e9;
  vec3 forward = ON_SCREEN ? -toEye : -back;
  gl_FragColor = ct_shade(p, CtScene(toEye, forward, dot(fromPoint, back), gap, normalize(toLight), light, ambient));
  if (convertsOutput) gl_FragColor = linearToOutputTexel(sRGBTransferEOTF(gl_FragColor));
}`;

/** The uniforms that all batches of a view share. */
export interface Stage {
  viewport: THREE.IUniform<THREE.Vector4>;
  /** Set just before each batch is drawn. */
  first: THREE.IUniform<Int32Array>;
  convertsOutput: THREE.IUniform<boolean>;
  /** Undefined for none. */
  floorHeight: THREE.IUniform<number | undefined>;
  [other: string]: THREE.IUniform;
}

/** A front goes clockwise, which three.js calls the back. */
const SIDES = { none: THREE.DoubleSide, back: THREE.BackSide, front: THREE.FrontSide };

/** One material of the draw list, on one kind of geometry. */
export class BatchMaterial extends THREE.ShaderMaterial {
  readonly features: number;

  constructor(list: DrawList, index: number, stage: Stage, textures: Textures) {
    const batch = list.batches.at(index), { maps, features: wanted } = list.shaderSetup(index);
    const standsIn = (list.shaderSetup(index, 1).features & FEATURES.standIn) !== 0;
    const uniforms: Record<string, THREE.IUniform> = { ...stage };
    let missing = 0;
    for (const [slot, map] of maps.entries()) {
      if (slot > 0 && !(wanted >> slot & 1)) continue;
      const standIn = slot === 0 && standsIn ? batch : undefined;
      if (!textures.image(map.texture, standIn ? undefined : 'drawing without it')) missing |= 1 << slot;
      uniforms[`ct_map${slot}`] = { value: textures.sampled(map, standIn) };
    }
    const setup = list.shaderSetup(index, missing), hasFloor = stage.floorHeight.value !== undefined;
    const features = hasFloor ? setup.features : setup.features & ~FEATURES.soft;
    const onScreen = batch.pass === 'screenBack' || batch.pass === 'screenFront';
    super({
      name: 'Cantrip batch', vertexShader: VERTEX, fragmentShader: FRAGMENT, toneMapped: false,
      defines: { CT_FEATURES: features, ON_SCREEN: String(onScreen), [batch.geometry.toUpperCase()]: 1 },
      uniforms: { ...uniforms, floorHeight: { value: stage.floorHeight.value ?? 0 }, ct_material: { value: setup.uniforms } },
      side: SIDES[setup.cull], depthTest: setup.depthTest, depthWrite: setup.depthWrite,
      // three.js draws what is not transparent first, and blends it all the same.
      transparent: batch.pass !== 'screenBack',
    });
    this.features = features;
    setBlend(this, setup.blend.source, setup.blend.destination, setup.alphaBlend);
    if (setup.subtract) this.blendEquation = THREE.ReverseSubtractEquation;
  }
}
