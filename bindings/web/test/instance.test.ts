import { QUAD_LAYOUT, type Vec3, type World } from 'cantrip';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, cantrip, format2EffectOf, run } from './fixtures.js';

const BURST = { spawn: { burst: { parameter: 'power', times: 10 } } };
const STREAM = { spawn: { rate: 600 }, life_ms: 5000, speed: 0 };
const AHEAD = { x: 0, y: 0, z: 20 }, ASIDE = { x: 2, y: 0, z: 20 };

function stage(element: object) {
  const assets = cantrip.createAssets();
  assets.add('game/gfx/trial.effect.json', format2EffectOf(element));
  assets.add('game/gfx/sgc/dart.skill.json', '{"flight_ms": 100, "hit": {"effect": "trial.effect.json"}}');
  assets.mount('game');
  return { assets, world: cantrip.createWorld(), effect: assets.effect('gfx/trial.effect.json') };
}

function centers(world: World): Vec3[] {
  const { floats, count, stride } = world.drawList().quads;
  return Array.from({ length: count }, (_, i) => {
    const [x, y, z] = floats.subarray(i * stride + QUAD_LAYOUT.center);
    return { x, y, z };
  });
}

await test('a parameter reaches its own instance alone', () => {
  const { world, effect } = stage(BURST);
  const strong = world.start({ effect, position: AHEAD }), plain = world.start({ effect, position: AHEAD });
  assert.deepEqual([strong.setNumber('power', 3), plain.setNumber('might', 3), plain.setNumber('power', NaN)], [true, false, false]);
  run(world, 2);
  assert.equal(world.stats.particles, 30 + 10);
});

await test("an attack's parameter reaches the effect of its hit", () => {
  const { world, assets } = stage(BURST);
  assert.ok(world.cast({ skill: assets.skill('dart'), origin: ASIDE, point: AHEAD }).setNumber('power', 4));
  run(world, 30);
  assert.equal(world.stats.particles, 40);
});

await test('emission stops, and resumes at its rate', () => {
  const { world, effect } = stage(STREAM), instance = world.start({ effect, position: AHEAD });
  run(world, 10);
  const before = world.stats.particles;
  instance.stopEmitting();
  run(world, 10);
  assert.equal(world.stats.particles, before);
  instance.resumeEmitting();
  run(world, 10);
  assert.ok(Math.abs(world.stats.particles - before - 100) <= 1);
});

await test('a marked move leaves no particles on its way', () => {
  for (const onActor of [false, true]) {
    for (const marked of [false, true]) {
      const { world, effect } = stage(STREAM), actor = world.createActor({ position: AHEAD });
      const instance = world.start(onActor ? { effect, actor } : { effect, position: AHEAD });
      const moved = onActor ? actor : instance;
      run(world, 3);
      moved.move(ASIDE);
      if (marked) moved.markTeleport();
      run(world, 1);
      assert.equal(centers(world).some(({ x }) => x > 0.1 && x < 1.9), !marked);
    }
  }
});

await test('shifting the origin moves actors and particles', () => {
  const { world, effect } = stage({ spawn: { burst: 1 }, speed: 0 }), actor = world.createActor({ position: ASIDE });
  world.start({ effect, position: AHEAD });
  run(world, 2);
  world.shiftOrigin({ x: 1, y: 2, z: 3 });
  assertNear(actor.locate(''), { x: 1, y: -2, z: 17 });
  assertNear(centers(world)[0], { x: -1, y: -2, z: 17 }, 0.002);
  assert.throws(() => { world.shiftOrigin({ x: NaN, y: 0, z: 0 }); }, { code: 'invalid' });
});
