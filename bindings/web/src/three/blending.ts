import * as THREE from 'three';
import type { BlendFactor } from '../blend.js';

const FACTORS: Record<BlendFactor, THREE.BlendingSrcFactor> = {
  zero: THREE.ZeroFactor,
  one: THREE.OneFactor,
  sourceColor: THREE.SrcColorFactor,
  inverseSourceColor: THREE.OneMinusSrcColorFactor,
  sourceAlpha: THREE.SrcAlphaFactor,
  inverseSourceAlpha: THREE.OneMinusSrcAlphaFactor,
  destinationAlpha: THREE.DstAlphaFactor,
  inverseDestinationAlpha: THREE.OneMinusDstAlphaFactor,
  destinationColor: THREE.DstColorFactor,
  inverseDestinationColor: THREE.OneMinusDstColorFactor,
  sourceAlphaSaturated: THREE.SrcAlphaSaturateFactor,
};

/** It leaves the picture's alpha alone. */
export function setBlend(material: THREE.Material, source: BlendFactor, destination: BlendFactor): void {
  material.blending = THREE.CustomBlending;
  material.blendSrc = FACTORS[source];
  material.blendDst = FACTORS[destination] as THREE.BlendingDstFactor;
  material.blendSrcAlpha = THREE.ZeroFactor;
  material.blendDstAlpha = THREE.OneFactor;
}
