import { CantripError } from './error.js';
import type { Memory } from './memory.js';
import type { World } from './world.js';

/** Something that lives in a world. Once it has ended, `exists` is false and all else throws. */
export abstract class Handle {
  /** @internal */
  readonly low: number;
  /** @internal */
  readonly high: number;

  /** @internal */
  constructor(readonly world: World, readonly id: bigint) {
    this.low = Number(BigInt.asIntN(32, id));
    this.high = Number(BigInt.asIntN(32, id >> 32n));
  }

  protected abstract get noun(): string;
  protected abstract existsIn(world: number): number;

  get exists(): boolean {
    return !this.world.disposed && this.existsIn(this.world.enter()) !== 0;
  }

  /** @internal Begins a call on it, and gives the world. */
  enter(): number {
    return this.require(this.world.enter());
  }

  /** @internal */
  require(world: number): number {
    if (!this.existsIn(world)) throw new CantripError('stale', `this ${this.noun} no longer exists`);
    return world;
  }
}

/**
 * Gives one object for one id, so that `===` compares handles. An id's low half is its slot in a
 * pool. A slot's earlier handle is kept too, since events may yet tell of its end.
 */
export class Handles<Kind extends Handle> {
  readonly #latest = new Map<number, Kind>();
  readonly #earlier = new Map<number, Kind>();

  constructor(
    private readonly world: World,
    private readonly memory: Memory,
    private readonly type: new (world: World, id: bigint) => Kind,
  ) {}

  add(id: bigint): Kind {
    const handle = new this.type(this.world, id), latest = this.#latest.get(handle.low);
    if (latest?.high === handle.high) return latest;
    if (latest) this.#earlier.set(handle.low, latest);
    this.#latest.set(handle.low, handle);
    return handle;
  }

  read(at: number): Kind | null {
    const low = this.memory.int(at), high = this.memory.int(at + 4);
    if (low === 0 && high === 0) return null;
    const latest = this.#latest.get(low);
    if (latest?.high === high) return latest;
    const earlier = this.#earlier.get(low);
    return earlier?.high === high ? earlier : this.add(this.memory.id(at));
  }

  /** Leaves the null id for undefined. */
  write(at: number, handle: Kind | undefined): void {
    if (handle === undefined) return;
    if (!(handle instanceof this.type) || handle.world !== this.world) {
      throw new CantripError('invalid', 'a handle is of another type or from another world');
    }
    handle.require(this.world.pointer);
    this.memory.setInt(at, handle.low);
    this.memory.setInt(at + 4, handle.high);
  }
}
