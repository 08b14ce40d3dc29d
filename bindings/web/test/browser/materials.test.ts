import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { format2EffectOf, ROOT } from '../fixtures.js';
import { SCREENSHOTS, visit } from './chromium.js';
import type { Host } from './probe/cards.js';
import type { Trial } from './probe/main.js';

const WIDTH = 480, HEIGHT = 400, CARD = 80;
const { page, errors, close } = await visit('test/browser/probe', 200, 200);
await page.waitForFunction(() => window.probe);

const effect = readFileSync(join(ROOT, 'tests/gl/cards/cards.effect.json'), 'utf8');
const paths = [...effect.matchAll(/starter\/\w+\.png/g)].map(([name]) => `gfx/textures/${name}`);
const CARDS: Trial = { effect, files: Object.fromEntries(paths.map((path) => [path, [...readFileSync(join(ROOT, 'assets', path))]])) };

function keep(name: string, pixels: Buffer): Buffer {
  mkdirSync(SCREENSHOTS, { recursive: true });
  execFileSync('convert', ['-size', `${WIDTH}x${HEIGHT}`, '-depth', '8', 'rgba:-', join(SCREENSHOTS, `cards-${name}.png`)], { input: pixels });
  return pixels;
}

async function draw(name: string, host: Host, trial = CARDS): Promise<{ pixels: Buffer; warnings: string[] }> {
  const drawn = await page.evaluate(([what, where]) => window.probe?.cards(what, where), [trial, host] as const);
  assert.ok(drawn);
  return { pixels: keep(name, Buffer.from(drawn.pixels, 'base64')), warnings: drawn.warnings };
}

/** The mean difference in levels, over the card where it is greatest. */
function worstCard(a: Buffer, b: Buffer): number {
  const sums = new Array<number>(WIDTH * HEIGHT / CARD / CARD).fill(0);
  for (let i = 0; i < a.length; i++) {
    const pixel = i >> 2, card = Math.floor(pixel / WIDTH / CARD) * (WIDTH / CARD) + Math.floor(pixel % WIDTH / CARD);
    if (i % 4 < 3) sums[card] += Math.abs(a[i] - b[i]) / (3 * CARD * CARD);
  }
  return Math.max(...sums);
}

const canvas = await draw('canvas', {});

await test('every material card is as OpenGL draws it', (t) => {
  const native = execFileSync(join(ROOT, 'build/tests/draw-cards'), [join(ROOT, 'assets'), join(ROOT, 'tests/gl/cards')]);
  const apart = worstCard(keep('opengl', native), canvas.pixels);
  t.diagnostic(`${apart} levels`);
  assert.ok(apart < 1.5, `${apart} levels`);
  assert.ok(worstCard(native, Buffer.alloc(native.length, 32)) > 50);
  assert.deepEqual(canvas.warnings.map((warning) => warning.split('; ')[1]), ['drawing a stand-in', 'drawing without it']);
});

await test('the cards look the same in linear, sRGB and multisampled targets', async (t) => {
  const smooth = await draw('smooth', { antialias: true });
  for (const target of [{ type: 'half', samples: 0 }, { type: 'half', samples: 4 }, { type: 'srgb', samples: 0 }] as const) {
    const { pixels } = await draw(`${target.type}-${target.samples}`, { target });
    const apart = worstCard(pixels, (target.samples ? smooth : canvas).pixels);
    t.diagnostic(`${JSON.stringify(target)}: ${apart} levels`);
    assert.ok(apart < 1.5, `${JSON.stringify(target)}: ${apart} levels`);
  }
});

await test('on a canvas with alpha, an effect covers the page by as much as it adds or hides', async () => {
  const blends = ['additive', 'screen', 'normal', 'opaque'], color = [200, 100, 0], alpha = 0.4;
  const trial = { effect: format2EffectOf(...blends.map((blend, i) => ({ position: [2 * i - 3, 0, 0], color: '#c8640066', material: { blend } }))) };
  const shares = [alpha, 1, alpha, 1], covers = [alpha * 200 / 255, 200 / 255, alpha, 1];
  for (const [level, target] of [[0, undefined], [255, undefined], [255, { type: 'half', samples: 0 }]] as const) {
    const { pixels } = await draw(`page-${level}`, { page: level ? 'white' : 'black', target }, trial);
    for (const [i, blend] of blends.entries()) {
      const at = 4 * (WIDTH * HEIGHT / 2 + WIDTH / 2 + 39 * (2 * i - 3)), seen = [...pixels.subarray(at, at + 3)];
      const expected = color.map((value) => value * shares[i] + level * (1 - covers[i]));
      assert.ok(expected.every((value, c) => Math.abs(seen[c] - value) < 2.5), `${blend}: ${seen.join()} is not ${expected.join()}`);
    }
  }
});

await test('the page saw no error', () => { assert.deepEqual(errors, []); });
await close();
