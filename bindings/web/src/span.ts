import type { Resource } from './resource.js';

/**
 * An array of C structs where the module keeps it. The two views show the same bytes, and run on
 * past `count` items. Ask for them anew after any call, since growing the memory ends them.
 */
export class Span {
  count = 0;
  #at = 0;
  #words = new Uint32Array();
  #floats = new Float32Array();

  /** @internal */
  constructor(
    private readonly owner: Resource,
    /** Words in an item. */
    readonly stride: number,
  ) {}

  get words(): Uint32Array {
    const { memory } = this.owner.runtime;
    if (this.owner.pointer && (this.#words.length === 0 || this.#words.byteOffset !== this.#at)) {
      this.#words = new Uint32Array(memory.bytes.buffer, this.#at);
      this.#floats = new Float32Array(memory.bytes.buffer, this.#at);
    }
    return this.#words;
  }

  get floats(): Float32Array {
    return this.words.length > 0 ? this.#floats : new Float32Array();
  }

  /** Copies items to the start of an array, without allocating. */
  copy(first: number, count: number, into: Uint32Array): void {
    const words = this.words, from = first * this.stride, length = count * this.stride;
    for (let i = 0; i < length; i++) into[i] = words[from + i];
  }

  /** @internal */
  point(at: number, count: number): void {
    this.#at = at;
    this.count = count;
  }
}
