import { CantripError } from './error.js';
import { Resource } from './resource.js';

/** A saved moment of one world, which disposes it when it is disposed itself. */
export class Snapshot extends Resource {
  protected get noun(): string { return 'snapshot'; }
  protected free(pointer: number): void { this.runtime.c.ct_snapshot_destroy(pointer); }

  /** For any world with the same definitions, here or in a native build. */
  bytes(): Uint8Array<ArrayBuffer> {
    const snapshot = this.enter(), { c, memory } = this.runtime, size = this.runtime.zeroed(4);
    const bytes = c.ct_snapshot_bytes(snapshot, size);
    if (!bytes) throw new CantripError('invalid', 'this snapshot is empty');
    return memory.copy(bytes, memory.int(size));
  }
}
