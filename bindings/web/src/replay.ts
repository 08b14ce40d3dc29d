import { type Definition, writeDefinitions } from './definitions.js';
import { ct_error, ct_replay_def } from './native.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import { World } from './world.js';

export interface ReplayOptions {
  /** The skills, effects and rigs that the recorded world was given. */
  definitions: readonly Definition[];
  /** Whether that world was; three.js can draw only one that was. */
  rightHanded?: boolean;
}

/** A recording, played again with the same bits. It must come from a source that you trust. */
export class Replay extends Resource {
  /** Read it and draw it; any other call may spoil the replay. */
  readonly world: World;

  /** @internal */
  constructor(runtime: Runtime, recording: Uint8Array, options: ReplayOptions) {
    runtime.enter();
    const def = runtime.zeroed(ct_replay_def.SIZE);
    runtime.memory.setInt(def + ct_replay_def.bytes, runtime.bytes(recording));
    runtime.memory.setInt(def + ct_replay_def.size, recording.length);
    writeDefinitions(runtime, def + ct_replay_def.definitions, options.definitions);
    super(runtime, runtime.made(runtime.c.ct_replay_create(def, runtime.error)));
    this.world = new World(runtime, runtime.c.ct_replay_world(this.pointer), options, this);
  }

  protected get noun(): string { return 'replay'; }
  protected free(pointer: number): void { this.runtime.c.ct_replay_destroy(pointer); }

  /** Takes the next recorded step. False at the end. */
  step(): boolean {
    const { c, error, memory } = this.runtime, replay = this.enter();
    memory.setInt(error + ct_error.code, 0);
    const stepped = c.ct_replay_step(replay, error) !== 0;
    if (!stepped) this.runtime.check(memory.int(error + ct_error.code));
    this.world.readResults();
    return stepped;
  }

  /** Goes, in either direction, to the last step that ends by this time. */
  seek(timeMs: number): void {
    this.runtime.check(this.runtime.c.ct_replay_seek(this.enter(), timeMs, this.runtime.error));
    this.world.readResults();
  }
}
