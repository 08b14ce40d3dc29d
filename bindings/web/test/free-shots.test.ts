import type { CastOptions, Walls, World, WorldEvent } from 'cantrip';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, cantrip, run, starterAssets, STEP_MS } from './fixtures.js';

const BODY = { min: { x: -0.5, y: 0, z: -0.5 }, max: { x: 0.5, y: 2, z: 0.5 } };
const ahead = (z: number, x = 0) => ({ x, y: 0, z });

function dart(more: object = {}): CastOptions {
  const assets = starterAssets();
  assets.add('dart.skill.json', JSON.stringify({ kind: 'skill', shot: { type: 'projectile', damage: 3, range: 10 }, ...more }));
  return { skill: assets.skill('dart.skill.json'), origin: { x: 0, y: 1, z: 0 }, aim: ahead(1), aimMode: 'direction', team: 1 };
}

function eventsOf(world: World, type: WorldEvent['type']): WorldEvent[] {
  const found: WorldEvent[] = [];
  for (let i = 0; i < 60; i++) {
    world.step(STEP_MS);
    for (const event of world.events) {
      if (event.type === type) found.push({ ...event, position: { ...event.position }, normal: { ...event.normal } });
    }
  }
  return found;
}

await test('a shot passes an ally and one who rolls, and names the part that it hits', () => {
  const world = cantrip.createWorld({ rightHanded: true });
  const rig = cantrip.createRig({
    joints: [{ name: 'neck', parent: -1, rest: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0] }],
    hitboxes: [{ name: 'head', joint: 'neck', offset: { x: 2, y: 0, z: 0 }, radius: 0.5 }],
    rightHanded: true,
  });
  world.createActor({ bounds: BODY, position: ahead(2) }).team = 1;
  world.createActor({ bounds: BODY, position: ahead(4) }).setHittable(false);
  const foe = world.createActor({ rig, position: ahead(6, -2), team: 2 });
  world.cast(dart());
  const [blow, ...others] = eventsOf(world, 'damage');
  assert.deepEqual([others.length, blow.target === foe, foe.partName(blow.part), foe.team], [0, true, 'head', 2]);
  assertNear(blow.position, { x: 0, y: 1, z: 5.5 });
  assertNear(blow.normal, ahead(-1));
  assert.ok(Math.abs(blow.timeMs - (200 + 5.4 / 20 * 1000)) < 0.1);
});

await test('a wall stops a shot and its aim line, and what it throws comes out of the step', () => {
  let walls: Walls = (from, to, radius) => to.z < 4 - radius ? null : { fraction: (4 - radius - from.z) / (to.z - from.z), normal: ahead(-1) };
  const world = cantrip.createWorld({ walls: (...sweep) => walls(...sweep) });
  assertNear(world.predictPath(dart()).pop() ?? ahead(0), { x: 0, y: 1, z: 3.9 }, 0.002);
  world.cast(dart());
  assert.deepEqual(eventsOf(world, 'hit').map(({ cause }) => cause), ['level']);
  walls = () => { throw new RangeError('no level'); };
  world.cast(dart());
  assert.throws(() => { run(world, 30); }, RangeError);
});

await test('a charge goes where it was last aimed, unless it is interrupted', () => {
  for (const ending of ['release', 'interrupt'] as const) {
    const world = cantrip.createWorld();
    world.createActor({ bounds: BODY, position: ahead(0, 5) });
    const attack = world.cast({ ...dart({ hold: { type: 'charge', charge_ms: 100 } }), parameters: { power: 2 } });
    run(world, 30);
    attack.setAim(ahead(0, 1));
    attack[ending]();
    assert.deepEqual(eventsOf(world, 'damage').map(({ charge }) => charge), ending === 'release' ? [1] : []);
  }
});

await test('gizmos say by how much a shot missed', () => {
  const world = cantrip.createWorld(), gizmos = world.createGizmos(['colliders', 'contacts']);
  world.createActor({ bounds: BODY, position: ahead(5, 1) });
  world.cast(dart());
  for (let i = 0; i < 50; i++) {
    world.step(STEP_MS);
    gizmos.update();
  }
  assert.ok(gizmos.lines.length > 0);
  assert.match([...gizmos.labels].map(({ text }) => text).join('; '), /missed by 4\d cm: out of range/);
  world.dispose();
  assert.ok(gizmos.disposed);
});
