/** The module's glTF reader, which is every platform's, against three.js's. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { World } from 'cantrip';
import { assertNear, cantrip, ROOT, scratch } from './fixtures.js';

const RANDOM_MODELS = 40, WITHIN_M = 5e-3;

function ourCorners(world: World): THREE.Vector3[] {
  const list = world.drawList(), corners = [];
  for (const { mesh, firstBone } of list.meshes) {
    for (const index of mesh.indices) {
      const [x, y, z] = mesh.positions.subarray(3 * index), corner = new THREE.Vector3();
      for (let i = 4 * index; i < 4 * index + 4; i++) {
        const bone = list.bones.floats.subarray(firstBone + 12 * mesh.bones[i]);
        [x, y, z, 1].forEach((part, column) => {
          corner.addScaledVector(new THREE.Vector3().fromArray(bone, 3 * column), part * mesh.weights[i]);
        });
      }
      corners.push(corner);
    }
  }
  return corners;
}

function theirCorners(scene: THREE.Object3D): THREE.Vector3[] {
  return (scene.getObjectsByProperty('isMesh', true) as THREE.Mesh[]).flatMap((mesh) => {
    const { index, attributes } = mesh.geometry;
    const order = index ? [...index.array] : [...Array(attributes.position.count).keys()];
    return order.map((vertex) => mesh.localToWorld(mesh.getVertexPosition(vertex, new THREE.Vector3())));
  });
}

async function assertPosedAlike(path: string, clip: string): Promise<void> {
  const bytes = new Uint8Array(readFileSync(path)), assets = cantrip.createAssets();
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
  const mixer = new THREE.AnimationMixer(scene), world = cantrip.createWorld({ rightHanded: true });
  const action = mixer.clipAction(animations.find(({ name }) => name === clip) ?? assert.fail(clip));
  action.setLoop(THREE.LoopOnce, 1).play().clampWhenFinished = true;
  assets.add('a.glb', bytes);
  const actor = world.createActor({ rig: assets.rig('a.glb') });
  actor.play(clip, { fadeMs: -1 });
  const bones = scene.getObjectsByProperty('isBone', true);
  const names = bones.map((bone) => bone.userData.name as string);
  for (let step = 0; step < 5; step++) {
    world.step(173);
    mixer.update(0.173);
    scene.updateMatrixWorld(true);
    bones.forEach((bone, i) => {
      if (names.indexOf(names[i]) !== names.lastIndexOf(names[i])) return;
      assertNear(actor.locate(names[i]), bone.getWorldPosition(new THREE.Vector3()), WITHIN_M);
    });
    // The two order meshes and corners differently, so each axis is compared as a sorted list.
    const ours = ourCorners(world), theirs = theirCorners(scene);
    assert.equal(ours.length, theirs.length);
    for (const axis of ['x', 'y', 'z'] as const) {
      const [a, b] = [ours, theirs].map((corners) => Float64Array.from(corners, (corner) => corner[axis]).sort());
      assert.ok(a.every((value, i) => Math.abs(value - b[i]) < WITHIN_M), `${path}, step ${step}`);
    }
  }
  world.dispose();
  assets.dispose();
}

await test('random models have the joints and skinned vertices that three.js gives them', async () => {
  execFileSync(process.env.PYTHON ?? '/usr/bin/python3', ['-B', join(ROOT, 'tests/cli/gltf_files.py'), scratch, String(RANDOM_MODELS)]);
  for (let seed = 0; seed < RANDOM_MODELS; seed++) await assertPosedAlike(join(scratch, `${seed}.glb`), 'go');
});

await test('so has the starter character', async () => {
  await assertPosedAlike(join(ROOT, 'assets/models/starter/mage.glb'), 'cast');
});
