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
    const { runtime } = this.owner, ferry = runtime.ferry;
    let done = 0;
    // A view of the source would be garbage, and a loop is slow; a view of a fixed place is neither.
    for (; done + ferry.length <= length; done += ferry.length) {
      const at = this.#at + 4 * (from + done);
      runtime.memory.bytes.copyWithin(ferry.byteOffset, at, at + ferry.byteLength);
      into.set(ferry, done);
    }
    for (; done < length; done++) into[done] = words[from + done];
  }

  /** @internal */
  point(at: number, count: number): void {
    this.#at = at;
    this.count = count;
  }
}
