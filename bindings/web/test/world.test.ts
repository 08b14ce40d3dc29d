import { Cantrip, type CantripError, PartialRecordingError, QUAD_LAYOUT, TRANSFORM_FLOATS } from 'cantrip';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, cantrip, duel, effectOf, run, starterAssets, STEP_MS } from './fixtures.js';

const code = (expected: CantripError['code']) => ({ name: 'CantripError', code: expected });
const HERE = { x: 0, y: 0, z: 0 };

await test('a shot hits after distance over speed, and its events carry the handles and the tag', () => {
  const assets = starterAssets(), world = cantrip.createWorld();
  assets.add('dart.skill.json', '{"kind": "skill", "motion": {"type": "linear", "speed": 10}}');
  const caster = world.createActor(), target = world.createActor({ position: { x: 3, y: 0, z: 4 } });
  const attack = world.cast({ skill: assets.skill('dart.skill.json'), caster, targets: [{ actor: target, damage: 12.5 }], tag: 2 ** 40 + 5 });
  const times = new Map<string, number>();
  while (attack.exists) {
    world.step(5);
    for (const event of world.events) {
      times.set(event.type, world.timeMs);
      assert.equal(event.attack, attack);
      assert.equal(event.tag, 2 ** 40 + 5);
      if (event.type === 'hit') assertNear(event.position, { x: 3, y: 0, z: 4 }, 0.06);
      if (event.type === 'damage') assert.deepEqual([event.target === target, event.damage], [true, 12.5]);
    }
  }
  assert.ok(times.has('damage') && times.has('attackEnd'));
  assert.ok(Math.abs((times.get('hit') ?? 0) - (times.get('flying') ?? 0) - 500) <= 10);
});

await test('the draw list holds a quad where its emitter is, of its size and colour', () => {
  const assets = starterAssets(), world = cantrip.createWorld({ rightHanded: true });
  assets.add('dot.effect.json', effectOf({
    type: 'point_emitter', burst: 1, speed: 0, life_ms: 1000, half_width: 0.25, half_height: 0.5,
    texture: 'starter/glow.png', color_over_life: ['#102030', '#102030'],
  }));
  world.start({ effect: assets.effect('dot.effect.json'), position: { x: 1, y: 2, z: 5 } });
  run(world, 3);
  const { batches, quads } = world.drawList(), { floats } = quads;
  const vector = (at: number) => ({ x: floats[at], y: floats[at + 1], z: floats[at + 2] });
  assert.deepEqual([batches.length, batches.at(0).count, batches.at(0).texture], [1, 1, 'gfx/textures/starter/glow.png']);
  assertNear(vector(QUAD_LAYOUT.center), { x: 1, y: 2, z: 5 }, 0.002);
  assertNear(vector(QUAD_LAYOUT.right), { x: -0.25, y: 0, z: 0 });
  assertNear(vector(QUAD_LAYOUT.down), { x: 0, y: -0.5, z: 0 });
  assert.equal(quads.words[QUAD_LAYOUT.color], 0xff302010);
  assert.throws(() => batches.at(1), RangeError);
});

await test('copying a span gives the items asked for, and writes no further', () => {
  const assets = starterAssets(), world = cantrip.createWorld();
  assets.add('many.effect.json', effectOf({ type: 'point_emitter', burst: 300, rate: 0, speed: 1, angle: 1, life_ms: 1000 }));
  world.start({ effect: assets.effect('many.effect.json'), position: { x: 0, y: 0, z: 5 } });
  run(world, 5);
  const { quads } = world.drawList(), { stride } = quads, copy = new Uint32Array(251 * stride);
  assert.equal(quads.count, 300);
  quads.copy(7, 250, copy);
  assert.deepEqual([...copy], [...quads.words.subarray(7 * stride, 257 * stride), ...new Uint32Array(stride)]);
});

await test('a projected decal lies on the ground that the game gives', () => {
  const assets = starterAssets(), world = cantrip.createWorld({ ground: (x) => x / 10 });
  assets.add('mark.effect.json', effectOf({ type: 'decal', project: true }));
  world.start({ effect: assets.effect('mark.effect.json'), position: { x: 0, y: 0, z: 5 } });
  run(world, 2);
  const { vertices } = world.drawList();
  assert.ok(vertices.count > 0);
  for (let at = 0; at < vertices.count * vertices.stride; at += vertices.stride) {
    assert.ok(Math.abs(vertices.floats[at + 1] - vertices.floats[at] / 10) < 0.03);
  }
});

await test('the table holds each material of the batches once, with projected decals too', () => {
  for (const projects of [false, true]) {
    const { world, assets } = duel();
    assets.add('mark.effect.json', effectOf({ type: 'decal', project: true, texture: 'mark.png' }));
    if (projects) world.start({ effect: assets.effect('mark.effect.json'), position: { x: 0, y: 0, z: 5 } });
    run(world, 30);
    const { batches, materials } = world.drawList();
    assert.equal([...materials].some(({ texture }) => texture.endsWith('mark.png')), projects);
    assert.deepEqual([...materials].map(({ id }) => id).sort(), [...new Set([...batches].map(({ id }) => id))].sort());
    assert.ok(materials.length > 1 && [...materials].every(({ id }) => id > 0n));
    for (const batch of batches) assert.deepEqual({ ...batch, ...materials.at(batch.materialIndex) }, { ...batch });
  }
});

await test('a rig has its places where its numbers say, in a world of its own hand', () => {
  const place = { joint: 'hand', position: { x: 0.5, y: 0, z: 0 } }, rest = [1, 0, 0, 0, 1, 0, 0, 0, 1, 2, 1, 0];
  const def = { joints: [{ name: 'hand', parent: -1, rest }], hooks: [{ name: 'hook', ...place }], sockets: [{ name: 'socket', ...place }] };
  for (const [rigIsRight, worldIsRight, x] of [[false, false, 2.5], [false, true, 2.5], [true, true, 2.5], [true, false, -2.5]] as const) {
    const rig = cantrip.createRig({ ...def, rightHanded: rigIsRight });
    const actor = cantrip.createWorld({ rightHanded: worldIsRight }).createActor({ rig });
    for (const name of ['hook', 'socket']) assertNear(actor.locate(name), { x, y: 1, z: 0 });
  }
});

await test('a recording that runs out of memory says so, and what fitted plays', async () => {
  const own = await Cantrip.load(), world = own.createWorld(), actor = world.createActor();
  const { c } = (world as unknown as { runtime: { c: { malloc(size: number): number; free(block: number): void } } }).runtime;
  world.startRecording();
  run(world, 10);
  const spare = c.malloc(1 << 22);
  for (let size = 1 << 30; size >= 1 << 16; size /= 2) while (c.malloc(size));
  for (let z = 0; z < 20_000; z++) {
    actor.move({ x: 0, y: 0, z });
    world.step(STEP_MS);
  }
  c.free(spare);
  assert.throws(() => world.stopRecording(), (error) => {
    assert.ok(error instanceof PartialRecordingError && error.code === 'memory');
    const replay = cantrip.createReplay(error.recording, { definitions: [] });
    while (replay.step());
    return replay.world.timeMs >= 10 * STEP_MS && replay.world.timeMs < world.timeMs;
  });
  world.startRecording();
  assert.ok(world.stopRecording().length > 0);
});

await test('a ground function that throws or calls back leaves the world usable', () => {
  const assets = starterAssets();
  let act = (): unknown => { throw new RangeError('off the map'); };
  const world = cantrip.createWorld({ ground: () => { act(); return 0; } });
  assets.add('mark.effect.json', effectOf({ type: 'decal', project: true }));
  world.start({ effect: assets.effect('mark.effect.json'), position: { x: 0, y: 0, z: 5 } });
  const frame = () => { world.step(STEP_MS); return world.drawList(); };
  assert.throws(frame, /off the map/);
  act = () => { world.dispose(); };
  assert.throws(frame, code('invalid'));
  act = () => 0;
  assert.equal(frame().batches.length, 1);
});

await test('every sound that starts is stopped or released', () => {
  const { world, assets, attack } = duel(), playing = new Map<number, string>(), heard = new Set<string>();
  while (attack.exists || playing.size > 0) {
    world.step(STEP_MS);
    assert.ok(world.timeMs < 20_000);
    for (const { action, voice, path } of world.sounds) {
      assert.equal(playing.has(voice), action !== 'start');
      if (action === 'start') playing.set(voice, path);
      else if (action !== 'update') playing.delete(voice);
      heard.add(Buffer.from(assets.read(path).subarray(0, 4)).toString());
    }
  }
  assert.deepEqual([...heard], ['OggS']);
});

await test('restoring brings back the hash and the handles', () => {
  const { world, attack } = duel();
  run(world, 20);
  const snapshot = world.save(), hash = world.hash();
  attack.cancel();
  run(world, 20);
  world.restore(snapshot);
  assert.deepEqual([world.hash(), attack.exists], [hash, true]);
  assert.throws(() => { cantrip.createWorld().restore(snapshot); }, code('invalid'));
  assert.throws(() => { world.restore(snapshot.bytes().subarray(0, 100)); }, code('invalid'));
  assert.throws(() => cantrip.createReplay(new Uint8Array(64), { definitions: [] }), code('invalid'));
});

await test('all use of a disposed world throws', () => {
  const { world, caster, attack, assets } = duel(), list = world.drawList(), snapshot = world.save();
  world.dispose();
  world.dispose();
  for (const use of [
    () => { world.step(1); }, () => world.drawList(), () => world.events, () => world.sounds, () => world.hash(),
    () => world.createActor(), () => world.cast({ skill: assets.skill('fireball') }), () => world.stats,
    () => { caster.move(HERE); }, () => { attack.cancel(); }, () => list.quads.floats, () => snapshot.bytes(),
  ]) assert.throws(use, code('disposed'));
  assert.equal(caster.exists, false);
});

await test('a stale handle throws, even once its slot is used again', () => {
  const { world, caster, target, attack, assets } = duel();
  const instance = world.start({ effect: assets.effect('gfx/starter/embers.effect.json') });
  attack.cancel();
  instance.stop();
  caster.destroy();
  world.step(STEP_MS);
  assert.ok(world.createActor().exists);
  for (const use of [
    () => { caster.move(HERE); }, () => { caster.destroy(); }, () => caster.locate('head'), () => { attack.signal(); },
    () => { instance.fadeOut(1); }, () => world.cast({ skill: assets.skill('fireball'), caster, target }),
  ]) assert.throws(use, code('stale'));
});

await test('what is playing outlives its assets, whose definitions then throw', () => {
  const kept = duel(), dropped = duel(), skill = dropped.assets.skill('fireball');
  dropped.assets.dispose();
  for (const { world } of [kept, dropped]) run(world, 90);
  assert.equal(dropped.world.hash(), kept.world.hash());
  assert.throws(() => dropped.world.cast({ skill, caster: dropped.caster, target: dropped.target }), code('disposed'));
});

await test('arguments of the wrong type, world or size are refused', () => {
  const { world, caster, assets } = duel(), skill = assets.skill('fireball');
  assert.throws(() => world.cast({ skill: assets.rig('character') as never, caster }), TypeError);
  assert.throws(() => world.start({ effect: { pointer: 64 } as never }), TypeError);
  assert.throws(() => world.cast({ skill, caster, target: duel().target }), code('invalid'));
  assert.throws(() => world.createActor({ position: { x: NaN, y: 0, z: 0 } }), code('invalid'));
  assert.throws(() => { caster.setPose(new Float32Array(TRANSFORM_FLOATS)); }, code('invalid'));
  assert.throws(() => { caster.play('csat'); }, { code: 'notFound', message: /cast/ });
  const small = cantrip.createWorld({ capacity: { actors: 1 } });
  small.createActor();
  assert.throws(() => small.createActor(), code('full'));
});

await test('a draw list is still readable after the memory has grown', () => {
  const { world, assets } = duel();
  run(world, 40);
  const { quads } = world.drawList(), before = quads.words.slice(0, quads.count * quads.stride), old = quads.words;
  assert.throws(() => { assets.replace('fireball', new Uint8Array(2 * old.buffer.byteLength)); });
  assert.deepEqual([old.length, before.length > 0], [0, true]);
  assert.deepEqual(quads.words.slice(0, before.length), before);
});
