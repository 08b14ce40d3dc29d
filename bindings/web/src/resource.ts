import { CantripError } from './error.js';
import type { Runtime } from './runtime.js';

/** Something that holds memory of the module's until it is disposed. */
export abstract class Resource {
  #pointer: number;
  readonly #owner: Resource | undefined;
  readonly #owned = new Set<Resource>();
  /** @internal */
  readonly runtime: Runtime;

  /** @internal */
  constructor(runtime: Runtime, pointer: number, owner?: Resource) {
    this.runtime = runtime;
    this.#pointer = pointer;
    this.#owner = owner;
    if (owner) owner.#owned.add(this);
  }

  /** For messages. */
  protected abstract get noun(): string;
  protected abstract free(pointer: number): void;

  get disposed(): boolean {
    return this.#pointer === 0;
  }

  /** Frees it, and all that it owns. Any later use throws, but for disposing again. */
  dispose(): void {
    if (this.disposed) return;
    this.runtime.enter();
    for (const owned of this.#owned) owned.dispose();
    if (this.#owner) this.#owner.#owned.delete(this);
    const pointer = this.#pointer;
    this.#pointer = 0;
    this.free(pointer);
  }

  /** @internal */
  get pointer(): number {
    if (this.disposed) throw new CantripError('disposed', `this ${this.noun} has been disposed`);
    return this.#pointer;
  }

  /** @internal Begins a call on it. */
  enter(): number {
    this.runtime.enter();
    return this.pointer;
  }
}

/** @internal Types do not bind a JavaScript caller, and a wrong pointer would spoil the module. */
export function pointerOf(
  runtime: Runtime,
  value: Resource | undefined,
  type: abstract new (...parts: never[]) => Resource,
  role: string,
): number {
  if (!(value instanceof type)) throw new TypeError(`the ${role} is missing or of another type`);
  if (value.runtime !== runtime) {
    throw new CantripError('invalid', `the ${role} comes from another Cantrip.load()`);
  }
  return value.pointer;
}
