import { Cantrip, fetchStarter } from 'cantrip';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { cantrip, duel, run } from './fixtures.js';

// It misses its target of 300 KB; see docs/performance.md.
await test('the module does not grow past 590 KB gzipped', () => {
  const size = gzipSync(readFileSync('dist/cantrip.wasm')).length;
  assert.ok(size < 590_000, `${size} bytes`);
});

await test("the package has the library's version", () => {
  assert.equal((JSON.parse(readFileSync('package.json', 'utf8')) as { version: string }).version, cantrip.version);
});

await test('an address may be a string, and a page in place of the module is named as such', async () => {
  assert.equal((await Cantrip.load(pathToFileURL('dist/cantrip.wasm').href)).version, cantrip.version);
  await assert.rejects(Cantrip.load('data:text/html,<!doctype html>'), { name: 'CantripError', code: 'io', reason: /web page/ });
});

await test('bytes that were not awaited are refused', () => {
  assert.throws(() => { cantrip.createAssets().mount('starter.pck', fetchStarter() as never); }, /await/);
});

await test('the lock file names no registry', () => {
  assert.doesNotMatch(readFileSync('package-lock.json', 'utf8'), /"resolved"/);
});

await test('disposing gives all memory back', () => {
  const sizeAfter = (rounds: number): number => {
    let size = 0;
    for (let i = 0; i < rounds; i++) {
      const { world, assets } = duel('meteor');
      run(world, 30);
      world.save().bytes();
      assets.image('gfx/textures/starter/blaze.png');
      size = world.drawList().quads.words.buffer.byteLength;
      world.dispose();
      assets.dispose();
    }
    return size;
  };
  assert.equal(sizeAfter(5), sizeAfter(60));
});
