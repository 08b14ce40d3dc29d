/** Draws and plays small effects for adapter.test.ts, and hands back pixels and samples. */
import { AudioPlayer, Cantrip, type Vec3 } from 'cantrip';
import { WorldView } from 'cantrip/three';
import * as THREE from 'three';
import { drawCards, type Host } from './cards.js';

export interface Trial { effect: string; files?: Record<string, number[]>; position?: Vec3 }

const SIDE = 64, RATE = 48_000;
const cantrip = await Cantrip.load();
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIDE, SIDE);

function start({ effect, files = {}, position }: Trial) {
  const warnings: string[] = [], assets = cantrip.createAssets({ onWarning: ({ message }) => warnings.push(message) });
  for (const [path, bytes] of Object.entries(files)) assets.add(`game/${path}`, Uint8Array.from(bytes));
  assets.add('game/gfx/trial.effect.json', effect);
  assets.mount('game');
  const world = cantrip.createWorld({ rightHanded: true });
  return { assets, world, warnings, instance: world.start({ effect: assets.effect('gfx/trial.effect.json'), position }) };
}

/** The middle of each quarter of the picture, in reading order, seen from 5 m along +Z. */
function draw(trial: Trial, background: number): { quarters: number[][]; warnings: string[] } {
  const { assets, world, warnings } = start(trial), view = new WorldView(world, assets);
  const camera = new THREE.PerspectiveCamera(20), gl = renderer.getContext();
  const scene = Object.assign(new THREE.Scene().add(view.object), { background: new THREE.Color(background) });
  camera.position.z = 5;
  for (let i = 0; i < 3; i++) {
    view.update(camera);
    world.step(10);
  }
  view.update(camera);
  renderer.render(scene, camera);
  const quarters = [[1, 3], [3, 3], [1, 1], [3, 1]].map(([x, y]) => {
    const pixel = new Uint8Array(4);
    gl.readPixels(x * SIDE / 4, y * SIDE / 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.subarray(0, 3)];
  });
  views.push(view);
  world.dispose();
  assets.dispose();
  return { quarters, warnings };
}
/** Disposing them would have three.js compile the shader anew for each trial. */
const views: WorldView[] = [];

/** The peak of the left and right ears, while it plays and after it is stopped. */
async function listen(trial: Trial, path: string): Promise<{ playing: number[]; stopped: number[]; warnings: string[] }> {
  const { assets, world, instance, warnings } = start(trial), context = new OfflineAudioContext(2, RATE, RATE);
  const audio = new AudioPlayer(context, assets);
  const frames = (): void => {
    for (let i = 0; i < 3; i++) {
      world.step(10);
      audio.update(world);
    }
  };
  world.setView({ position: { x: 0, y: 0, z: 0 }, forward: { x: 0, y: 0, z: -1 } });
  await audio.preload(path);
  frames();
  void context.suspend(0.5).then(() => {
    instance.stop();
    frames();
    return context.resume();
  });
  await Promise.resolve();
  const heard = await context.startRendering();
  const peaks = (from: number): number[] => [0, 1].map((ear) => Math.max(...heard.getChannelData(ear).subarray(from * RATE, (from + 0.1) * RATE)));
  return { playing: peaks(0.3), stopped: peaks(0.8), warnings };
}

function cards(trial: Trial, host: Host): { pixels: string; warnings: string[] } {
  const { assets, world, warnings } = start(trial);
  return { pixels: drawCards(world, assets, host), warnings };
}

declare global {
  interface Window { probe?: { draw: typeof draw; cards: typeof cards; listen: typeof listen } }
}
window.probe = { draw, cards, listen };
