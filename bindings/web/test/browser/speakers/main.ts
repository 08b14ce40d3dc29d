/** Plays into a real context for audio.test.ts. */
import { AudioPlayer, Cantrip } from 'cantrip';

const cantrip = await Cantrip.load();

/** Sixteen sounds come and go while the context is suspended. With `last`, one more has just begun. */
async function peakAfterResuming({ level, loop, last }: { level: number[]; loop: boolean; last: boolean }): Promise<number> {
  const assets = cantrip.createAssets(), world = cantrip.createWorld(), context = new AudioContext();
  assets.add('game/sfx/level.wav', Uint8Array.from(level));
  assets.add('game/gfx/a.effect.json', JSON.stringify({ elements: [{ type: 'sound', path: 'level.wav', flat: true, loop, duration_ms: 1100 }] }));
  assets.mount('game');
  await context.suspend();
  const audio = new AudioPlayer(context, assets), meter = new AnalyserNode(context, { fftSize: 32768 });
  audio.output.connect(meter);
  await audio.preload('sfx/level.wav');
  const play = async (steps: number): Promise<void> => {
    world.start({ effect: assets.effect('gfx/a.effect.json') });
    for (let i = 0; i < steps; i++) {
      world.step(50);
      audio.update(world);
      await Promise.resolve();
    }
  };
  for (let i = 0; i < 16; i++) await play(30);
  if (last) await play(2);
  await context.resume();
  world.step(1);
  audio.update(world);
  const samples = new Float32Array(meter.fftSize), end = context.currentTime + 0.2;
  let peak = 0;
  do {
    await new Promise((resolve) => setTimeout(resolve, 20));
    meter.getFloatTimeDomainData(samples);
    peak = Math.max(peak, ...samples);
  } while (context.currentTime < end);
  await context.close();
  return peak;
}

declare global {
  interface Window { peakAfterResuming?: typeof peakAfterResuming }
}
window.peakAfterResuming = peakAfterResuming;
