import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CORPUS, native, NEEDS_CORPUS, ROOT, scratch } from '../fixtures.js';
import { SCREENSHOTS, visit } from './chromium.js';

declare global {
  interface Window { advance(ms: number): void }
}

/** Frames come only when a test asks: without a GPU each is costly, and pictures need a set moment. */
function holdFrames(): void {
  const waiting: FrameRequestCallback[] = [];
  let now = 0;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.advance = (ms) => {
    now += ms;
    for (const callback of waiting.splice(0)) callback(now);
  };
}

const FRAME_MS = 250, MOST_FRAMES = 40;
const { page, url, requests, errors, close } = await visit('playground', 1280, 720, holdFrames);
const game = join(scratch, 'game');
native('convert', join(ROOT, 'tests/stored/version_1/starter/gfx'), join(game, 'gfx'));
cpSync(join(ROOT, 'assets/gfx/textures'), join(game, 'gfx/textures'), { recursive: true });

const textOf = async (selector: string): Promise<string> => await page.locator(selector).textContent() ?? '';
const advance = () => page.evaluate((ms) => { window.advance(ms); }, FRAME_MS);
const shoot = (name: string) => page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
const pick = (name: string) => page.locator('#shelf').getByRole('button', { name, exact: true }).first().click();
const titled = (title: string) => page.locator('#title').getByText(title, { exact: true }).waitFor();
const showsError = (pattern: RegExp) => page.getByRole('alert').filter({ hasText: pattern }).waitFor();

async function reaches(id: string, least: number): Promise<void> {
  for (let frame = 0; frame < MOST_FRAMES; frame++) {
    await advance();
    if (Number(await textOf(`#${id}`)) >= least) return;
  }
  assert.fail(`${id} stayed below ${least}`);
}

async function hitsAgain(): Promise<void> {
  await advance();
  const hits = Number(await textOf('#hits'));
  await page.locator('#cast').click();
  await reaches('hits', hits + 1);
}

async function retype(text: string): Promise<void> {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('Control+A');
  await page.locator('.cm-content').evaluate((content, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** As the browser gets them from the desktop. */
async function dropFromDisk(...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const kind of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type: kind, x: 900, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

async function open(name: string, content: string | Buffer): Promise<void> {
  await page.locator('#files').setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

await test('it opens on a fireball that hits, and offers every starter skill', async () => {
  await titled('Fireball');
  await reaches('hits', 1);
  await shoot('fireball');
  assert.equal(await page.locator('#shelf button').count(), readdirSync(join(ROOT, 'assets/gfx/sgc')).filter((file) => file.endsWith('.json')).length);
});

await test('a picked skill shows its JSON, and plays with sound at three targets', async () => {
  for (const toggle of ['#crowd', '#sound']) await page.locator(toggle).click();
  await pick('Chain lightning');
  await reaches('hits', Number(await textOf('#hits')) + 3);
  await shoot('chain-lightning');
  assert.match(await textOf('.cm-content'), /"chain": true/);
  assert.equal(await textOf('#warnings'), '');
  await page.locator('#crowd').click();
});

await test('a charge is released, and Colliders draws what it can touch', async () => {
  await page.locator('#gizmos').click();
  await pick('Charged shot');
  await reaches('hits', Number(await textOf('#hits')) + 1);
  await shoot('colliders');
  assert.ok(await page.locator('#overlay').evaluate((canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data.some((byte) => byte > 0)));
  await page.locator('#gizmos').click();
  await pick('Chain lightning');
});

await test('dragging the target towards the mage shortens the range', async () => {
  const before = parseFloat(await textOf('#range')), box = await page.locator('#grip').boundingBox();
  assert.ok(box);
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2 - 150, box.y + box.height / 2, { steps: 2 });
  await page.mouse.up();
  await advance();
  assert.ok(parseFloat(await textOf('#range')) < before - 1.5);
});

await test('a mistake shows at its line while the last good version plays, and an edit takes effect', async () => {
  await pick('Fireball');
  await page.locator('#tabs').getByText('fireball_hit').click();
  const effect = (field: string) => `{\n  "kind": "effect",\n  "elements": [{"type": "point_emitter", "life_ms": 900, "rate": 0, "speed": 6,\n    "half_width": 0.01, "half_height": 0.01, "${field}": 4000}]\n}`;
  await retype(effect('brust'));
  await showsError(/fireball_hit\.effect\.json:4: .*burst/);
  assert.match(await textOf('.faulty'), /"brust"/);
  await hitsAgain();
  await shoot('mistake');
  await retype(effect('burst'));
  await page.locator('#error').waitFor({ state: 'hidden' });
  await reaches('particles', 4000);
});

await test('a dropped folder, archive and loose .sgc and .gfx all play', async () => {
  await dropFromDisk(game);
  await pick('fireball.sgc');
  await hitsAgain();

  const archive = join(scratch, 'archive');
  mkdirSync(join(archive, 'gfx/sgc'), { recursive: true });
  cpSync(join(game, 'gfx/sgc/starfall.sgc'), join(archive, 'gfx/sgc/packed.sgc'));
  native('pck', 'pack', archive, '--out', `${archive}.pck`);
  await dropFromDisk(`${archive}.pck`);
  await titled('packed.sgc');
  await reaches('hits', 1);

  await dropFromDisk(join(game, 'gfx/sgc/heal.sgc'), join(game, 'gfx/starter/arrow_hit.gfx'));
  await titled('heal.sgc');
  await reaches('hits', 1);
  await pick('arrow_hit.gfx');
  await reaches('particles', 1);
  assert.match(await textOf('.cm-content'), /"kind": "effect"/);
});

await test("a folder of Effekseer's plays, and shows as JSON", NEEDS_CORPUS, async () => {
  await page.locator('#folder').setInputFiles(join(CORPUS, 'effekseer/effects/basic'));
  await pick('Laser01.efkefc');
  await reaches('particles', 20);
  assert.match(await textOf('.cm-content'), /"relative_paths": true/);
});

await test("a game's own effect plays with stand-ins", NEEDS_CORPUS, async () => {
  await page.locator('#folder').setInputFiles(join(CORPUS, 'game'));
  await pick('particle_point.gfx');
  await reaches('particles', 20);
  await advance();
  await page.locator('#warnings').getByText(/stand-in/).first().waitFor();
  await shoot('corpus');
});

await test('a broken file shows its error and leaves the page working', async () => {
  const lines = readFileSync(join(game, 'gfx/starter/arrow_hit.gfx'), 'latin1').split('\n');
  lines[6] = 'nonsense\r';
  await open('torn.gfx', lines.join('\n'));
  await showsError(/torn\.gfx:7: /);
  await advance();
  assert.match(await textOf('.faulty'), /nonsense/);
  await shoot('broken');
  await open('empty.sgc', '');
  await showsError(/empty\.sgc/);
  await open('noise.pck', Buffer.alloc(5000, 7));
  await showsError(/noise\.pck/);
  await open('holiday.jpg', 'no');
  await showsError(/no skill or effect/);
  await pick('Frost lance');
  await hitsAgain();
  assert.ok(await page.locator('#error').isHidden());
});

await test('names stay text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  await open(`${markup}.skill.json`, `// ${markup}\n{"kind": "skill", "hit": {"effect": "${markup}.gfx"}}`);
  await titled(`${markup}.skill.json`);
  await retype(`{"kind": "skill", "${markup}": 1}`);
  await showsError(/"<img src=x/);
  assert.equal(await textOf('#blurb'), markup);
  assert.equal(await page.locator('img[src=x]').count(), 0);
});

await test('it fetched only its own files, sent nothing and saw no error', () => {
  const own = ['', 'cantrip.wasm', 'icon.svg', 'main.js', 'starter.pck', 'style.css'].map((name) => `GET ${url}${name}`);
  assert.deepEqual([...new Set(requests)].sort(), own);
  assert.deepEqual(errors, []);
});

await test('its policy stops a request to another origin', async () => {
  const blocked = await page.evaluate((other) => new Promise((resolve) => {
    document.addEventListener('securitypolicyviolation', (event) => { resolve(event.effectiveDirective); });
    fetch(other, { mode: 'no-cors' }).then(() => { resolve('nothing'); }, () => undefined);
  }), url.replace('127.0.0.1', 'localhost'));
  assert.equal(blocked, 'connect-src');
});
await close();
