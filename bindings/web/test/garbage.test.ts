import { WorldView } from 'cantrip/three';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapSpaceStatistics } from 'node:v8';
import * as THREE from 'three';
import { cantrip, duel, STEP_MS } from './fixtures.js';

const FRAMES = 1000, MOST_ROUNDS = 60;
/** One small object in a frame would be 16 bytes or more. The rest is the measuring's own. */
const MOST_BYTES_A_FRAME = 8;

const young = (): number => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_used_size ?? NaN;

// Until V8 has compiled a function it boxes numbers, so this waits for a round that is steady.
await test('a frame makes no garbage', () => {
  const { assets, world, target } = duel('fireball', true), view = new WorldView(world, assets);
  const camera = new THREE.PerspectiveCamera(), place = new THREE.Vector3(0.5, 0, 6), turn = new THREE.Quaternion();
  const pose = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
  const puppet = world.createActor({ rig: cantrip.createRig({ joints: [{ name: 'root', parent: -1, rest: pose }] }) });
  camera.position.set(0, 1, 14);
  for (const name of ['meteor_fly', 'ball_lightning_fly', 'fireball_fly']) {
    world.start({ effect: assets.effect(`gfx/starter/${name}.effect.json`), actor: target });
  }
  let seen = 0, least = Infinity;
  function frame(index: number): void {
    place.x = index % 50 / 20;
    target.move(place, turn);
    puppet.setPose(pose);
    world.step(STEP_MS);
    for (let i = 0; i < world.events.length; i++) seen += world.events.at(i).shot;
    for (let i = 0; i < world.sounds.length; i++) seen += world.sounds.at(i).path.length;
    seen += world.stats.particles > 0 ? 1 : 0;
    view.update(camera);
  }
  for (let round = 0; round < MOST_ROUNDS && least > MOST_BYTES_A_FRAME; round++) {
    const collections = new GCProfiler();
    collections.start();
    const before = young();
    for (let i = 0; i < FRAMES; i++) frame(i);
    const made = young() - before;
    if (collections.stop().statistics.length === 0) least = Math.min(least, made / FRAMES);
  }
  const { quads, indices, meshes, lights } = world.drawList();
  assert.ok(seen > FRAMES && quads.count > 0 && indices.count > 0 && meshes.length > 0 && lights.length > 0);
  assert.ok(least <= MOST_BYTES_A_FRAME, `${least} bytes a frame`);
});
