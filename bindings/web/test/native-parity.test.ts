import type { Assets, Definition, World } from 'cantrip';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { cantrip, CORPUS, duel, mountFolder, native, NEEDS_CORPUS, ROOT, run, scratch, starterAssets, STEP_MS } from './fixtures.js';

const RECORDING = join(scratch, 'cast.ctrec');
const SKILLS = readdirSync(join(ROOT, 'assets/gfx/sgc')).filter((file) => file.endsWith('.json')).map((file) => file.replace(/\..*/, ''));

/** Folds each step's hash in, as `cantrip play --stats` does. */
function hashOfSteps(world: World, step: () => boolean): string {
  let hash = 0n;
  while (step()) {
    hash = BigInt.asUintN(64, (hash ^ world.hash()) * 0x9e3779b97f4a7c15n);
    hash ^= hash >> 32n;
  }
  return hash.toString(16).padStart(16, '0');
}

const nativeHash = (...words: string[]): string => (JSON.parse(native('play', ...words, '--stats')) as { hash: string }).hash;

function assertReplaysAlike(words: string[], definitions: Definition[]): void {
  const expected = nativeHash(...words, '--seed', '3', '--record', RECORDING);
  const replay = cantrip.createReplay(readFileSync(RECORDING), { definitions });
  assert.equal(hashOfSteps(replay.world, () => replay.step()), expected, words.join(' '));
  replay.dispose();
}

function corpusAssets(): Assets {
  const assets = starterAssets();
  mountFolder(assets, join(CORPUS, 'game'));
  return assets;
}

for (const name of SKILLS) {
  await test(`${name} has the hash that it has in C`, () => {
    const assets = starterAssets();
    assertReplaysAlike([name], [assets.skill(name), assets.rig('character')]);
    assets.dispose();
  });
}

await test('every effect and skill of the corpus has the hash that it has in C', NEEDS_CORPUS, () => {
  const assets = corpusAssets(), played = assets.list('game').filter(({ kind }) => kind === 'effect' || kind === 'skill');
  assert.ok(played.length > 0);
  for (const { name, kind } of played) {
    const subject = kind === 'skill' ? assets.skill(name) : assets.effect(name);
    assertReplaysAlike([join(CORPUS, name), '--assets', join(CORPUS, 'game')], [subject, assets.rig('character')]);
  }
});

await test('a textured .glb from another tool gives the rig that the command gives', NEEDS_CORPUS, () => {
  const assets = starterAssets(), model = join(CORPUS, 'gltf/Mage.glb');
  assets.add('Mage.glb', readFileSync(model));
  assertReplaysAlike(['fireball', '--caster', model], [assets.skill('fireball'), assets.rig('Mage.glb'), assets.rig('character')]);
});

await test('a recording begun in mid flight here has the same hash in C', () => {
  const { world, target } = duel('arrow_volley');
  run(world, 30);
  world.startRecording(['arrow_volley', 'character']);
  let steps = 0;
  const expected = hashOfSteps(world, () => {
    if (steps === 90) return false;
    target.move({ x: ++steps / 40, y: 0, z: 8 });
    world.step(STEP_MS);
    return true;
  });
  writeFileSync(RECORDING, world.stopRecording());
  assert.equal(nativeHash(RECORDING), expected);
});

const NATIVE_DUEL = join(scratch, 'duel'), LIBRARIES = join(ROOT, 'build/shared');
execFileSync('cc', ['test/native_duel.c', `-I${ROOT}/include`, `-L${LIBRARIES}`, `-Wl,-rpath,${LIBRARIES}`,
  '-lcantrip-assets', '-lcantrip', '-o', NATIVE_DUEL]);

/** Runs a duel for a second, and holds its draw list and snapshot against those of C. */
function compareDuel(world: World, folder: string, skill: string): { drawn: Buffer; snapshot: Buffer } {
  const printed = execFileSync(NATIVE_DUEL, [folder, skill], { maxBuffer: 1 << 26 });
  run(world, 60);
  const { quads, vertices } = world.drawList();
  const drawn = Buffer.concat([quads, vertices].map((span) => new Uint8Array(span.words.slice(0, span.count * span.stride).buffer)));
  assert.ok(drawn.equals(printed.subarray(0, drawn.length)), `the draw list of ${skill}`);
  const snapshot = printed.subarray(drawn.length);
  assert.ok(snapshot.equals(world.save().bytes()), `the snapshot of ${skill}`);
  return { drawn, snapshot };
}

await test('quads, strips and snapshots are the bytes that C gives, and its snapshot goes on alike', () => {
  for (const skill of SKILLS) {
    const { world, assets, attack } = duel(skill), restored = cantrip.createWorld();
    const { drawn, snapshot } = compareDuel(world, join(ROOT, 'assets'), skill);
    assert.ok(drawn.length > 0 || !attack.exists, skill);
    restored.restore(snapshot, [assets.skill(skill), assets.rig('character')]);
    for (const each of [world, restored]) run(each, 60);
    assert.equal(restored.hash(), world.hash());
  }
});

await test('so are those of the sample of every element', () => {
  const game = join(scratch, 'game'), assets = cantrip.createAssets();
  // The package adds a projected decal's triangles to the list, where C leaves them to the renderer.
  const samples = readdirSync(join(ROOT, 'tests/samples')).filter((file) => file.endsWith('.effect.json') && !file.startsWith('projected'));
  const skillOf = (file: string): string => `sample_${file.replace(/\..*/, '')}`;
  cpSync(join(ROOT, 'assets'), game, { recursive: true });
  cpSync(join(ROOT, 'tests/samples'), join(game, 'gfx'), { recursive: true });
  for (const effect of samples) {
    writeFileSync(join(game, `gfx/sgc/${skillOf(effect)}.skill.json`), JSON.stringify({ kind: 'skill', flight_ms: 600, fly: { effect }, hit: { effect } }));
  }
  mountFolder(assets, game);
  for (const skill of samples.map(skillOf)) {
    const { drawn } = compareDuel(duel(skill, false, assets).world, game, skill);
    if (skill.startsWith('sample_shape_')) assert.ok(drawn.length > 0, skill);
  }
});
