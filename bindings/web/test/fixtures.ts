/** Tests run from the package's folder, on the package as it is built. */
import { type Assets, Cantrip, type CantripError, fetchStarter, type Vec3, type World } from 'cantrip';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const ROOT = resolve('../..');
export const STEP_MS = 1000 / 60;
export const CORPUS = process.env.CANTRIP_CORPUS ?? '';
export const NEEDS_CORPUS = { skip: CORPUS ? false : 'CANTRIP_CORPUS is not set' };

export const cantrip = await Cantrip.load();
const starter = await fetchStarter();

export const scratch = mkdtempSync(join(tmpdir(), 'cantrip-web-'));
process.on('exit', () => { rmSync(scratch, { recursive: true, force: true }); });

export function starterAssets(warnings: CantripError[] = []): Assets {
  const assets = cantrip.createAssets({ onWarning: (warning) => warnings.push(warning) });
  assets.mount('starter.pck', starter);
  return assets;
}

export function mountFolder(assets: Assets, folder: string): void {
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (statSync(join(folder, path)).isFile()) assets.add(`game/${path}`, readFileSync(join(folder, path)));
  }
  assets.mount('game');
}

export function native(...words: string[]): string {
  return execFileSync(join(ROOT, 'build/cantrip'), words, { encoding: 'utf8', stdio: 'pipe' });
}

export const effectOf = (...elements: object[]): string => JSON.stringify({ kind: 'effect', elements });
/** Its one parameter is "power", which is 1 by default. */
export const format2EffectOf = (...elements: object[]): string => JSON.stringify({ format: 2, kind: 'effect', parameters: { power: 1 }, elements });

/** A world in which one starter character has just cast a skill at another, 8 m along +Z. */
export function duel(skill = 'fireball', rightHanded = false, assets = starterAssets()) {
  const world = cantrip.createWorld({ seed: 7, rightHanded });
  const rig = assets.rig('character');
  const caster = world.createActor({ rig }), target = world.createActor({ rig, position: { x: 0, y: 0, z: 8 } });
  const attack = world.cast({ skill: assets.skill(skill), caster, target });
  return { assets, world, caster, target, attack };
}

export function run(world: World, steps: number): void {
  for (let i = 0; i < steps; i++) world.step(STEP_MS);
}

export function assertNear(actual: Vec3, expected: Vec3, within = 1e-4): void {
  const apart = Math.hypot(actual.x - expected.x, actual.y - expected.y, actual.z - expected.z);
  assert.ok(apart <= within, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}
