import * as THREE from 'three';
import type { Blend, BlendFactor } from '../blend.js';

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

const UNTOUCHED: Blend = { source: 'zero', destination: 'one' };

/** Without `alpha`, it leaves the picture's alone. */
export function setBlend(material: THREE.Material, source: BlendFactor, destination: BlendFactor, alpha = UNTOUCHED): void {
  material.blending = THREE.CustomBlending;
  material.blendSrc = FACTORS[source];
  material.blendDst = FACTORS[destination] as THREE.BlendingDstFactor;
  material.blendSrcAlpha = FACTORS[alpha.source];
  material.blendDstAlpha = FACTORS[alpha.destination] as THREE.BlendingDstFactor;
  material.blendEquationAlpha = THREE.AddEquation;
}
