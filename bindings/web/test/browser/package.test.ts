import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../fixtures.js';
import { SCREENSHOTS, visit } from './chromium.js';

const project = join(scratch, 'project');
const inProject = (program: string, ...words: string[]): string => execFileSync(program, words, { cwd: project, encoding: 'utf8' });
const samples = [...readFileSync('README.md', 'utf8').matchAll(/```(\w+)\n(.*?)```/gs)];

mkdirSync(project);
writeFileSync(join(project, 'package.json'), '{"private": true, "type": "module"}');
const tarball = inProject('npm', 'pack', '--silent', resolve('.')).trim();

function typeCheck(...words: string[]): void {
  const options = ['--noEmit', '--strict', '--skipDefaultLibCheck', '--target', 'es2022', '--module', 'nodenext'];
  assert.equal(spawnSync(resolve('node_modules/.bin/tsc'), [...options, ...words], { cwd: project, encoding: 'utf8' }).stdout, '');
}

await test("the packed tarball runs the README's program in an empty project, without three.js", () => {
  // It asks no registry, not even about the optional peer.
  inProject('npm', 'install', '--offline', '--legacy-peer-deps', '--no-audit', '--no-fund', `./${tarball}`);
  writeFileSync(join(project, 'cast.js'), samples.find(([, language]) => language === 'js')?.[2] ?? '');
  assert.match(inProject('node', 'cast.js'), /^hit at 8\.0 m$/m);
  typeCheck('cast.js', '--checkJs');
});

await test("the README's TypeScript is taken from the example", () => {
  const example = readFileSync('example/main.ts', 'utf8');
  const lines = samples.flatMap(([, language, text]) => (language === 'ts' ? text.split('\n') : []));
  assert.ok(lines.length > 0);
  assert.deepEqual(lines.filter((line) => !example.includes(line)), []);
});

await test('the example type-checks against it, and its skinned mage hits in a browser', async () => {
  mkdirSync(join(project, 'node_modules/@types'));
  for (const path of ['node_modules/three', 'node_modules/@types/three']) symlinkSync(resolve(path), join(project, path));
  cpSync('example', join(project, 'page'), { recursive: true });
  typeCheck('page/main.ts', '--skipLibCheck');
  const { page, logs, errors, close } = await visit(join(project, 'page'), 640, 360);
  try {
    const isHit = (text: string): boolean => text.startsWith('hit');
    if (!logs.some(isHit)) await page.waitForEvent('console', (message) => isHit(message.text()));
    await page.screenshot({ path: join(SCREENSHOTS, 'example.png') });
    assert.deepEqual([logs.find(isHit), errors], ['hit 6', []]);
  } finally {
    await close();
  }
});
