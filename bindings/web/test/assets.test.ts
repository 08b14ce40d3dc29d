import { CantripError } from 'cantrip';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { cantrip, CORPUS, effectOf, mountFolder, native, NEEDS_CORPUS, ROOT, run, scratch, starterAssets } from './fixtures.js';

await test('an error names its file and line', () => {
  const assets = starterAssets();
  assets.add('火.skill.json', '{\n"kind": "skill",\n"motion": {"type": "liner"}\n}');
  assert.throws(() => assets.skill('火.skill.json'), { code: 'invalid', file: '火.skill.json', line: 3, message: /^火.skill.json:3: .*linear/ });
  assert.throws(() => assets.skill('firebal'), { code: 'notFound' });
});

await test('a missing reference warns, and the rest loads', () => {
  const warnings: CantripError[] = [], assets = starterAssets(warnings);
  assets.add('a.skill.json', '{"kind": "skill", "hit": {"effect": "gone.effect.json"}}');
  assert.deepEqual(assets.inspect('a.skill.json').references, [{ kind: 'effect', path: 'gfx/gone.effect.json', name: null }]);
  assert.match(warnings[0].message, /gone\.effect\.json/);
});

await test('a replaced effect plays through the old handle, and a broken one changes nothing', () => {
  const assets = starterAssets(), burst = (count: number) => effectOf({ type: 'point_emitter', burst: count, rate: 0, life_ms: 1000 });
  assets.add('a.effect.json', burst(3));
  const effect = assets.effect('a.effect.json');
  assets.replace('a.effect.json', burst(5));
  assert.throws(() => { assets.replace('a.effect.json', '{\n\n"kind" 1}'); }, { line: 3 });
  const world = cantrip.createWorld();
  world.start({ effect });
  run(world, 3);
  assert.equal(world.stats.particles, 5);
});

await test('an Angelica effect converts to the JSON that the command writes', () => {
  const assets = starterAssets(), gfx = join(scratch, 'a.gfx'), json = join(scratch, 'a.effect.json');
  native('convert', join(ROOT, 'tests/stored/version_1/starter/gfx/starter/embers.effect.json'), gfx);
  native('convert', gfx, json);
  assets.add('a.gfx', readFileSync(gfx));
  assert.equal(assets.json('a.gfx'), readFileSync(json, 'utf8'));
});

await test('every Chinese character of GBK reads as iconv reads it', () => {
  const assets = cantrip.createAssets(), json = join(scratch, 'han.effect.json'), gfx = join(scratch, 'han.gfx');
  const han = Array.from({ length: 0x9fa5 - 0x4e00 + 1 }, (_, i) => String.fromCharCode(0x4e00 + i)).join('');
  const names = `${han}（·—…、①Ⅱ）`.match(/.{1,100}/g) ?? [];
  writeFileSync(json, effectOf(...names.map((name) => ({ type: 'light', name }))));
  native('convert', json, gfx);
  assets.add('han.gfx', readFileSync(gfx));
  assert.deepEqual((JSON.parse(assets.json('han.gfx')) as { elements: { name: string }[] }).elements.map(({ name }) => name), names);
});

await test("a game's archive lists the files that the command lists", NEEDS_CORPUS, () => {
  const assets = cantrip.createAssets(), path = join(CORPUS, 'archives/configs.pck');
  assets.mount('configs.pck', readFileSync(path));
  const listed = native('pck', 'list', path).replaceAll('\\', '/').toLowerCase(), files = assets.list('configs.pck');
  assert.ok(files.length > 0);
  for (const { name } of files) assert.ok(listed.includes(name.toLowerCase().replace(/^.*\//, '')), name);
});

await test('DDS, TGA, BMP and PNG decode to the colours that ImageMagick wrote', () => {
  const assets = cantrip.createAssets(), formats = ['dds', 'tga', 'bmp', 'png'];
  for (const format of formats) {
    assets.add(`game/gfx/textures/two.${format}`,
      execFileSync('convert', ['-size', '4x4', 'xc:red', 'xc:blue', '+append', '-depth', '8', '-type', 'TrueColor', `${format}:-`]));
  }
  assets.mount('game');
  for (const format of formats) {
    const { width, height, pixels } = assets.image(`GFX\\Textures\\two.${format}`);
    assert.deepEqual([width, height, ...pixels.subarray(12, 20)], [8, 4, 255, 0, 0, 255, 0, 0, 255, 255], format);
  }
});

await test('a cut or damaged archive or model throws, or loads, and does nothing worse', () => {
  let seed = 1, refused = 0;
  const below = (limit: number): number => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) % limit;
  const pck = join(scratch, 'skills.pck');
  native('pck', 'pack', join(ROOT, 'assets/gfx/sgc'), '--out', pck);
  const samples = [['a.pck', pck, 20_000], ['a.glb', `${ROOT}/assets/gfx/models/starter/crystal.glb`, 1000], ['a.glb', `${ROOT}/assets/models/starter/mage.glb`, 25_000]] as const;
  for (const [name, path, reach] of samples) {
    for (let round = 0; round < 100; round++) {
      const whole = readFileSync(path), assets = cantrip.createAssets({ onWarning: () => undefined });
      for (let changed = 0; changed < 3;) {
        const at = below(Math.min(whole.length, reach)), isDigit = whole[at] >= 48 && whole[at] <= 57;
        if (name === 'a.glb' && !isDigit) continue;
        whole[at] = isDigit ? 48 + below(10) : below(256);
        changed++;
      }
      try {
        assets.add(name, round % 10 ? whole : whole.subarray(0, below(whole.length)));
        if (name === 'a.glb') assets.rig(name);
        else for (const file of assets.list(name)) assets.inspect(file.name);
      } catch (error) {
        assert.ok(error instanceof CantripError, String(error));
        refused++;
      }
      assets.dispose();
    }
  }
  assert.ok(refused >= 30);
  assert.ok(starterAssets().rig('character').hasAction('cast'));
});

await test('a .gltf finds its buffer beside it, and FBX is refused with the way out', () => {
  const assets = cantrip.createAssets();
  assets.add('game/a.bin', new Uint8Array(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer));
  assets.add('game/a.gltf', JSON.stringify({
    asset: { version: '2.0' }, nodes: [{ mesh: 0 }], meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }], buffers: [{ uri: 'a.bin', byteLength: 36 }],
  }));
  assets.add('game/b.fbx', '; FBX 7.4.0 project file');
  assets.mount('game');
  const world = cantrip.createWorld();
  world.createActor({ rig: assets.rig('a.gltf') });
  assert.deepEqual([...world.drawList().meshes].map(({ mesh }) => mesh.indices.length), [3]);
  assert.throws(() => assets.rig('b.fbx'), /b\.fbx: .*export the model as glTF 2/);
});

await test("Effekseer's effect has the textures beside it, and can be replaced by its JSON", NEEDS_CORPUS, () => {
  const assets = cantrip.createAssets(), name = 'Laser01.efkefc', world = cantrip.createWorld();
  mountFolder(assets, join(CORPUS, 'effekseer/effects/basic'));
  world.start({ effect: assets.effect(name) });
  assets.replace(name, assets.json(name));
  run(world, 30);
  assert.ok(world.stats.particles > 20);
  assert.ok(assets.inspect(name).references.every((each) => each.name?.startsWith('game/Texture/')));
});
