import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { visit } from './chromium.js';

const { page, errors, close } = await visit('test/browser/speakers', 50, 50);
await page.waitForFunction(() => window.peakAfterResuming);
const level = [...execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', 'aevalsrc=0.05:d=1:s=48000', '-f', 'wav', '-'])];

await test('what ended while the context was suspended is not heard when it resumes', async () => {
  for (const loop of [false, true]) {
    const peakOf = (last: boolean) => page.evaluate((trial) => window.peakAfterResuming?.(trial) ?? NaN, { level, loop, last });
    assert.equal(await peakOf(false), 0);
    // One channel, panned to the middle.
    assert.ok(Math.abs(await peakOf(true) - 0.05 * Math.SQRT1_2) < 0.01);
  }
  assert.deepEqual(errors, []);
});
await close();
