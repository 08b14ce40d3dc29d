import { SkinnedActor } from 'cantrip/three';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { assertNear, cantrip, starterAssets } from './fixtures.js';

const OFFSET = new THREE.Vector3(0.1, -0.2, 0.3);

async function castingMage() {
  const assets = starterAssets(), world = cantrip.createWorld({ rightHanded: true });
  const { scene, animations } = await new GLTFLoader().parseAsync(assets.read('models/starter/mage.glb').buffer, '');
  const mixer = new THREE.AnimationMixer(scene), hand = scene.getObjectByName('right_hand');
  for (const clip of animations) if (clip.name === 'cast') mixer.clipAction(clip).play();
  assert.ok(hand);
  scene.position.set(2, 0, -3);
  scene.rotation.y = 0.7;
  return { assets, world, scene, mixer, hand };
}

await test('hooks and sockets are where three.js puts a child of their bone', async () => {
  const { world, scene, mixer, hand } = await castingMage();
  const place = { joint: 'right_hand', position: OFFSET };
  const mage = new SkinnedActor(world, scene, {
    hooks: [{ name: 'hook', ...place }],
    sockets: [{ name: 'socket', ...place }, { name: 'fixed', position: OFFSET }],
  });
  scene.scale.setScalar(1.5);
  for (let i = 0; i < 5; i++) {
    mixer.update(0.15);
    mage.update();
    for (const name of ['hook', 'socket']) assertNear(mage.actor.locate(name), hand.localToWorld(OFFSET.clone()));
    assertNear(mage.actor.locate('fixed'), scene.localToWorld(OFFSET.clone()));
  }
});

await test("a bone answers to the file's name and to the one that three.js makes of it", async () => {
  const glb = Buffer.from(starterAssets().read('models/starter/mage.glb'));
  glb.write('"mix:hand.r"', glb.indexOf('"right_hand"'));
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '');
  const hand = scene.getObjectByName('mixhandr') ?? assert.fail('three.js kept the name');
  const { actor } = new SkinnedActor(cantrip.createWorld({ rightHanded: true }), scene, {
    hooks: [{ name: 'a', joint: 'mix:hand.r' }, { name: 'b', joint: 'mixhandr' }],
    sockets: [{ name: 'c', joint: 'MIX:hand.r' }, { name: 'd', joint: 'mixhandr' }],
  });
  for (const name of ['mix:hand.r', 'mixhandr', 'a', 'b', 'c', 'd']) {
    assertNear(actor.locate(name), hand.getWorldPosition(new THREE.Vector3()));
  }
});

await test('a shot leaves the moving hand', async () => {
  const { assets, world, scene, mixer, hand } = await castingMage();
  const mage = new SkinnedActor(world, scene, { hooks: [{ name: 'HH_righthand', joint: 'right_hand' }] });
  const attack = world.cast({ skill: assets.skill('fireball'), caster: mage.actor, point: { x: 9, y: 1, z: 9 } });
  let launch;
  while (!launch && attack.exists) {
    mixer.update(0.02);
    mage.update();
    world.step(20);
    launch = [...world.events].find(({ type }) => type === 'flying');
  }
  assert.ok(launch);
  assertNear(launch.position, hand.getWorldPosition(new THREE.Vector3()));
});

await test('a missing bone, a mesh without bones and a left-handed world are refused', async () => {
  const { world, scene } = await castingMage();
  assert.throws(() => new SkinnedActor(world, scene, { hooks: [{ name: 'a', joint: 'paw' }] }), /"paw", which is no joint/);
  assert.throws(() => new SkinnedActor(world, new THREE.Mesh()), /no SkinnedMesh/);
  assert.throws(() => new SkinnedActor(cantrip.createWorld(), scene), /rightHanded/);
});
