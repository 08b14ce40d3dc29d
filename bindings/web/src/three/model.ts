import * as THREE from 'three';
import type { MeshDraw } from '../meshes.js';
import { TRANSFORM_FLOATS } from '../rig-def.js';
import { setBlend } from './blending.js';

/** A byte as it is shown, in the linear light that three.js works in. */
export const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => new THREE.Color(byte << 16).r);

const LEAST_TESTED_ALPHA = 0.33, LEAST_BLENDED_ALPHA = 0.02;

/** Every material gets this same function, so that they still share their programs. */
function allowIgnoringAlpha(this: THREE.Material, shader: THREE.WebGLProgramParametersWithUniforms): void {
  shader.uniforms.ignoresAlpha = this.userData.ignoresAlpha as THREE.IUniform<number>;
  shader.fragmentShader = 'uniform float ignoresAlpha;\n' + shader.fragmentShader.replace('#include <map_fragment>',
    '#include <map_fragment>\ndiffuseColor.a = mix(diffuseColor.a, opacity, ignoresAlpha);');
}

/** One posed mesh of the draw list. */
export class Model extends THREE.SkinnedMesh<THREE.BufferGeometry, THREE.MeshLambertMaterial | THREE.MeshBasicMaterial> {
  readonly #lit: THREE.MeshLambertMaterial;
  readonly #unlit: THREE.MeshBasicMaterial;
  readonly #ignoresAlpha = { value: 0 };

  constructor(geometry: THREE.BufferGeometry, map: THREE.Texture | null, boneCount: number) {
    const lit = new THREE.MeshLambertMaterial({ map, emissiveMap: map, vertexColors: true });
    super(geometry, lit);
    this.#lit = lit;
    this.#unlit = new THREE.MeshBasicMaterial({ map, vertexColors: true });
    for (const material of [lit, this.#unlit]) {
      material.userData.ignoresAlpha = this.#ignoresAlpha;
      material.onBeforeCompile = allowIgnoringAlpha;
    }
    this.bindMode = THREE.DetachedBindMode;
    this.skeleton = new THREE.Skeleton(Array.from({ length: boneCount }, () => new THREE.Bone()));
    this.boundingSphere = new THREE.Sphere(new THREE.Vector3(), Infinity);
    this.frustumCulled = this.matrixAutoUpdate = false;
  }

  setBones(floats: Float32Array, first: number): void {
    const { bones } = this.skeleton;
    for (let bone = 0; bone < bones.length; bone++) {
      const { elements } = bones[bone].matrixWorld, from = first + bone * TRANSFORM_FLOATS;
      for (let column = 0; column < 4; column++) {
        for (let row = 0; row < 3; row++) elements[4 * column + row] = floats[from + 3 * column + row];
      }
    }
  }

  dress({ color, tint, emissive, blend, twoSided, lit, writeDepth, alphaTest, ignoreTextureAlpha }: MeshDraw): void {
    const material = this.material = lit ? this.#lit : this.#unlit;
    const white = color.r + color.g + color.b + color.a === 0 ? 255 : 0;
    const r = LINEAR[color.r + white] * LINEAR[tint.r], g = LINEAR[color.g + white] * LINEAR[tint.g];
    const b = LINEAR[color.b + white] * LINEAR[tint.b];
    material.color.r = r;
    material.color.g = g;
    material.color.b = b;
    material.opacity = (color.a + white) * tint.a / (255 * 255);
    this.#ignoresAlpha.value = ignoreTextureAlpha ? 1 : 0;
    this.#lit.emissive.r = r * LINEAR[emissive.r];
    this.#lit.emissive.g = g * LINEAR[emissive.g];
    this.#lit.emissive.b = b * LINEAR[emissive.b];

    const blends = blend.source !== 'one' || blend.destination !== 'zero';
    const side = twoSided || blends ? THREE.DoubleSide : THREE.FrontSide;
    if (material.transparent !== blends || material.side !== side) material.needsUpdate = true;
    material.transparent = blends;
    material.side = side;
    material.forceSinglePass = true;
    material.depthWrite = !blends || writeDepth;
    const leastAlpha = alphaTest ? LEAST_TESTED_ALPHA : blends ? LEAST_BLENDED_ALPHA : 0;
    if (material.alphaTest !== leastAlpha) material.alphaTest = leastAlpha;
    if (blends) setBlend(material, blend.source, blend.destination);
    else material.blending = THREE.NormalBlending;
    this.castShadow = !blends;
  }

  free(): void {
    this.#lit.dispose();
    this.#unlit.dispose();
    this.skeleton.dispose();
  }
}
