import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { effectOf, format2EffectOf } from '../fixtures.js';
import { visit } from './chromium.js';
import type { Trial } from './probe/main.js';

const { page, errors, close } = await visit('test/browser/probe', 200, 200);
await page.waitForFunction(() => window.probe);

const SPRITE = { type: 'point_emitter', burst: 1, rate: 0, speed: 0, life_ms: 1000, half_width: 0.9, half_height: 0.9 };
const OVER = { source: 'source_alpha', destination: 'inverse_source_alpha' };

async function draw(trials: Trial[], background = 0) {
  return page.evaluate(([all, color]) => all.flatMap((trial) => window.probe?.draw(trial, color) ?? []), [trials, background] as const);
}

function assertClose(actual: number[], expected: number[], within: number, what = ''): void {
  assert.ok(expected.every((value, i) => Math.abs(actual[i] - value) <= within), `${what} ${actual.join()} is not ${expected.join()}`);
}

await test('every blend pair gives source * factor + destination * factor', async () => {
  const source = [0xc0, 0x40, 0x80], destination = [0x20, 0x90, 0x60], alpha = 0x60 / 255;
  const factors: Record<string, (channel: number) => number> = {
    zero: () => 0, one: () => 1, source_alpha: () => alpha, inverse_source_alpha: () => 1 - alpha,
    source_color: (i) => source[i] / 255, inverse_source_color: (i) => 1 - source[i] / 255,
    destination_color: (i) => destination[i] / 255, inverse_destination_color: (i) => 1 - destination[i] / 255,
    destination_alpha: () => 1, inverse_destination_alpha: () => 0, source_alpha_saturated: () => 0,
  };
  const pairs = Object.keys(factors).flatMap((a) => Object.keys(factors).map((b) => ({ source: a, destination: b })));
  const pictures = await draw(pairs.map((blend) => ({ effect: effectOf({ ...SPRITE, blend, color_over_life: ['#c0408060', '#c0408060'] }) })), 0x209060);
  for (const [index, pair] of pairs.entries()) {
    const expected = source.map((value, i) => Math.min(255, value * factors[pair.source](i) + destination[i] * factors[pair.destination](i)));
    assertClose(pictures[index].quarters[0], expected, 2, JSON.stringify(pair));
  }
});

await test('DDS and TGA textures show upright and unmirrored', async () => {
  const pictures = await draw(['dds', 'tga'].map((format) => ({
    effect: effectOf({ ...SPRITE, blend: OVER, texture: `four.${format}` }),
    files: {
      [`gfx/textures/four.${format}`]: [...execFileSync('convert', ['-size', '8x8', '(', 'xc:red', 'xc:lime', '+append', ')',
        '(', 'xc:blue', 'xc:white', '+append', ')', '-append', '-orient', 'TopLeft', '-depth', '8', '-type', 'TrueColor', `${format}:-`])],
    },
  })));
  assert.equal(pictures.length, 2);
  for (const { quarters } of pictures) assertClose(quarters.flat(), [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255], 4);
});

await test("an effect at +X shows on a three.js camera's right", async () => {
  const [{ quarters }] = await draw([{ effect: effectOf({ ...SPRITE, blend: OVER }), position: { x: 0.9, y: 0.9, z: 0 } }]);
  assert.deepEqual(quarters.map(([red]) => red), [0, 255, 0, 0]);
});

await test('triangles are drawn too', async () => {
  const bolt = { type: 'lightning', start: [-2, 0.44, 0], end: [2, 0.44, 0], amplitude: 0, blend: OVER };
  const [{ quarters }] = await draw([{ effect: effectOf(bolt) }]);
  assert.deepEqual(quarters.map(([red]) => red > 100), [true, true, false, false]);
});

await test('distortion shifts the picture against its texture, by its strength and alpha', async () => {
  const png = (...words: string[]) => [...execFileSync('convert', [...words, '-depth', '8', 'png32:-'])];
  const picture = { material: { texture: 'four.png', blend: OVER }, size: 1.8 };
  const four = png('-size', '8x8', '(', 'xc:red', 'xc:lime', '+append', ')', '(', 'xc:blue', 'xc:white', '+append', ')', '-append');
  const through = (color: string): Trial => ({
    effect: format2EffectOf(picture, { material: { texture: 'lens.png', distort: true, distortion: { strength: -0.5 } }, size: 1.8 }),
    files: { 'gfx/textures/four.png': four, 'gfx/textures/lens.png': png('-size', '4x4', `xc:${color}`) },
  });
  const R = [255, 0, 0], G = [0, 255, 0], B = [0, 0, 255], W = [255, 255, 255];
  // The pixel at (x, y) comes from (x - (2R - 1) A s, y + (2G - 1) A s), clamped to the picture. s is minus the strength.
  const expected = { '#808000': [R, G, B, W], '#ff8000': [R, R, B, B], '#008000': [G, G, W, W], '#80ff00': [B, W, B, W], '#ff800033': [R, G, B, W] };
  const pictures = await draw(Object.keys(expected).map(through));
  for (const [i, [color, quarters]] of Object.entries(expected).entries()) assertClose(pictures[i].quarters.flat(), quarters.flat(), 4, color);
});

await test('a missing texture warns once and draws a stand-in', async () => {
  const [{ quarters, warnings }] = await draw([{ effect: effectOf({ ...SPRITE, half_width: 3, half_height: 3, texture: 'gone.dds' }) }]);
  assert.ok(quarters[0][0] > 30);
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /gone\.dds: .*stand-in/);
});

await test('a loop sounds on its side, halves as the distance doubles, and stops', async () => {
  const tone = [...execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', 'aevalsrc=0.8*sin(2*PI*400*t):d=0.1:s=48000', '-f', 'wav', '-'])];
  const effect = effectOf({ type: 'sound', path: 'tone.wav', loop: true, distance: [2, 1000] });
  const listen = (x: number, bytes: number[]) => page.evaluate((trial) => window.probe?.listen(trial, 'sfx/tone.wav'),
    { effect, files: { 'sfx/tone.wav': bytes }, position: { x, y: 0, z: 0 } });
  const right = await listen(2, tone), left = await listen(-4, tone), broken = await listen(2, [1, 2, 3]);
  assert.ok(right && left && broken);
  assertClose([...right.playing, ...left.playing], [0, 0.8, 0.4, 0], 0.02);
  assert.deepEqual([...right.stopped, ...broken.playing], [0, 0, 0, 0]);
  assert.deepEqual(broken.warnings, ['sfx/tone.wav: this browser cannot decode it']);
});

await test('the page saw no error', () => { assert.deepEqual(errors, []); });
await close();
