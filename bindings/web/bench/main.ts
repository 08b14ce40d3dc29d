/** Times both scenes in both libraries in this one process, and writes `cantrip bench` rows to a file. */
import { Cantrip } from 'cantrip';
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import {
  ANGLE, type Contender, DRAG, type Drawn, GRAVITY, inCantrip, inQuarks, LIFE_FRAMES, LIFE_MS, SPEED, SPIN, STEP_MS,
} from './scenes.js';

const SCENES = { fountain: [1, 100_000], swarm: [5_000, 20] };
const ROUNDS = 5, FRAMES_A_ROUND = 20, TARGET = 5, MOST_KB = 300;

/** The mean over a life of a particle's height, under gravity and a drag in proportion to speed. */
function meanHeight(): number {
  const life = LIFE_MS / 1000, rise = SPEED * (1 + Math.cos(ANGLE)) / 2, terminal = GRAVITY / DRAG;
  return (rise + terminal) / DRAG * (1 - (1 - Math.exp(-DRAG * life)) / (DRAG * life)) - terminal * life / 2;
}

/** Each spins at its own rate up to SPIN. Over the rates, the cosine of a turn x has the mean sin(x) / x. */
function meanCosine(): number {
  const turns = Array.from({ length: LIFE_FRAMES }, (_, frame) => SPIN * (frame + 0.5) * STEP_MS / 1000);
  return turns.reduce((sum, turn) => sum + Math.sin(turn) / turn, 0) / LIFE_FRAMES;
}

/** Stops unless what would be drawn shows the scene's count, gravity, drag, size, colour and spin. */
function check(name: string, drawn: Drawn[], count: number): void {
  const mean = (of: (particle: Drawn) => number): number => drawn.reduce((sum, each) => sum + of(each), 0) / drawn.length;
  const figures: [string, number, number, number][] = [
    ['particles', drawn.length, count, 0.02 * count],
    ['mean height', mean(({ height }) => height), meanHeight(), 0.15],
    ['mean size', mean(({ size }) => size), 1.5, 0.03],
    ['mean green', mean(({ green }) => green), (255 + 64) / 510, 0.02],
    ['mean cosine of the roll', mean(({ roll }) => Math.cos(roll)), meanCosine(), 0.03],
  ];
  for (const [figure, found, expected, within] of figures) {
    if (!(Math.abs(found - expected) <= within)) throw new Error(`${name} has ${figure} ${found}, not ${expected}`);
  }
}

/** Emitters start on scattered frames of one life, so that each later frame has its share of births. */
function settle(contender: Contender, emitters: number): void {
  for (let frame = 0; frame < 2 * LIFE_FRAMES + 5; frame++) {
    for (let i = 0; i < emitters; i++) if ((Math.imul(i, 2654435761) >>> 8) % LIFE_FRAMES === frame) contender.add(i);
    contender.frame();
  }
}

function time(contender: Contender, into: number[]): void {
  for (let i = 0; i < FRAMES_A_ROUND; i++) {
    const began = performance.now();
    contender.frame();
    into.push(performance.now() - began);
  }
}

const cantrip = await Cantrip.load();
const { version } = JSON.parse(readFileSync('node_modules/three.quarks/package.json', 'utf8')) as { version: string };
const results: object[] = Object.entries(SCENES).map(([scene, [emitters, each]]) => {
  const ours = inCantrip(cantrip, each), theirs = inQuarks(each), ourMs: number[] = [], theirMs: number[] = [];
  settle(ours, emitters);
  settle(theirs, emitters);
  for (let round = 0; round < ROUNDS; round++) {
    time(ours, ourMs);
    time(theirs, theirMs);
  }
  const ourDrawn = ours.drawn(), theirDrawn = theirs.drawn();
  check(`Cantrip's ${scene}`, ourDrawn, emitters * each);
  check(`three.quarks' ${scene}`, theirDrawn, emitters * each);
  const baseline = 1e6 * ourMs.sort((a, b) => a - b)[ourMs.length >> 1] / ourDrawn.length;
  const value = 1e6 * Math.min(...theirMs) / theirDrawn.length, ratio = value / baseline;
  console.log(`${scene}: three.quarks takes ${value.toFixed(1)} ns a particle, ${ratio.toFixed(1)} times Cantrip's ${baseline.toFixed(1)}`);
  return {
    benchmark: 'web', name: `${scene}, three.quarks ${version} in Node ${process.versions.node}`, value, unit: 'ns/particle',
    baseline: 'Cantrip', baseline_value: baseline, ratio, at_least: TARGET, met: ratio >= TARGET,
  };
});
const size = gzipSync(readFileSync('dist/cantrip.wasm')).length / 1000;
results.push({ benchmark: 'web', name: 'the module with its readers, gzipped', value: size, unit: 'KB', at_most: MOST_KB, met: size < MOST_KB });
writeFileSync('../../build/web.json', JSON.stringify({ results }));
