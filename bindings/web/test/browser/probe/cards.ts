/** Draws the material cards as tests/gl/cards/draw_cards.c does, in each kind of host. */
import type { Assets, World } from 'cantrip';
import { WorldView } from 'cantrip/three';
import * as THREE from 'three';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';

export interface Host {
  antialias?: boolean;
  /** The canvas is left clear, and laid over a page of this colour. */
  page?: string;
  target?: { type: 'half' | 'srgb'; samples: number };
}

const WIDTH = 480, HEIGHT = 400;

function render(renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera, target: Host['target']): void {
  const kinds = { half: { type: THREE.HalfFloatType }, srgb: { colorSpace: THREE.SRGBColorSpace } };
  const buffer = target ? new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { ...kinds[target.type], samples: target.samples }) : null;
  renderer.setRenderTarget(buffer);
  renderer.render(scene, camera);
  if (buffer) Object.assign(new OutputPass(), { renderToScreen: true }).render(renderer, buffer, buffer, 0, false);
}

/** The page as it shows, in RGBA bytes from the top, as Base64. */
export function drawCards(world: World, assets: Assets, { antialias, page, target }: Host): string {
  const renderer = new THREE.WebGLRenderer({ antialias, alpha: page !== undefined }), view = new WorldView(world, assets);
  const camera = new THREE.PerspectiveCamera(43, WIDTH / HEIGHT), scene = new THREE.Scene().add(view.object);
  renderer.setSize(WIDTH, HEIGHT);
  if (!page) scene.background = new THREE.Color(0x202020);
  camera.position.z = -13;
  camera.lookAt(0, 0, 0);
  view.light.direction.set(1, 1, -1);
  view.light.color.set(0.9, 0.9, 0.8);
  view.light.ambient.set(0.1, 0.1, 0.2);
  view.update(camera);
  for (let i = 0; i < 50; i++) world.step(10);
  view.update(camera);
  render(renderer, scene, camera, target);
  const failure = renderer.getContext().getError(), shown = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  if (failure || !shown) throw new Error(`WebGL error ${failure}`);
  shown.fillStyle = page ?? 'black';
  shown.fillRect(0, 0, WIDTH, HEIGHT);
  shown.drawImage(renderer.domElement, 0, 0);
  view.dispose();
  renderer.dispose();
  return btoa(Array.from(shown.getImageData(0, 0, WIDTH, HEIGHT).data, (byte) => String.fromCharCode(byte)).join(''));
}
