import { Assets, type AssetsOptions } from './assets.js';
import type { Rig } from './definitions.js';
import { worldDef, type WorldOptions } from './descriptors.js';
import { download } from './download.js';
import { Replay, type ReplayOptions } from './replay.js';
import { createRig, type RigDef } from './rig-def.js';
import { Runtime } from './runtime.js';
import { World } from './world.js';

/** The loaded module. Its worlds, assets and definitions work with each other, and no others'. */
export class Cantrip {
  readonly #runtime: Runtime;

  private constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** By default it loads the cantrip.wasm beside this file. A string is an address, as `fetch` takes it. */
  static async load(
    source: string | URL | BufferSource | WebAssembly.Module = new URL('./cantrip.wasm', import.meta.url),
  ): Promise<Cantrip> {
    if (typeof source === 'string' || source instanceof URL) return Cantrip.load(await download(source));
    const isBytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
    return new Cantrip(await Runtime.start(isBytes ? await WebAssembly.compile(source as BufferSource) : source));
  }

  get version(): string {
    return this.#runtime.memory.text(this.#runtime.c.ct_version());
  }

  createAssets(options: AssetsOptions = {}): Assets {
    return new Assets(this.#runtime, options);
  }

  createWorld(options: WorldOptions = {}): World {
    const runtime = this.#runtime;
    runtime.enter();
    return new World(runtime, runtime.made(runtime.c.ct_world_create(worldDef(runtime, options), runtime.error)), options);
  }

  /** For a character that you animate yourself. Actors keep it alive after it is disposed. */
  createRig(def: RigDef): Rig {
    return createRig(this.#runtime, def);
  }

  createReplay(recording: Uint8Array, options: ReplayOptions): Replay {
    return new Replay(this.#runtime, recording, options);
  }
}
