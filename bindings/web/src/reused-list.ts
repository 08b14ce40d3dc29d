import type { FrameList } from './values.js';

/** Makes each item once, and reads an array of C structs into them again and again. */
export class ReusedList<Item> implements FrameList<Item> {
  length = 0;
  private readonly items: Item[] = [];

  constructor(
    private readonly stride: number,
    private readonly make: () => Item,
    private readonly read: (item: Item, at: number) => void,
  ) {}

  fill(first: number, count: number): void {
    while (this.items.length < count) this.items.push(this.make());
    for (let i = 0; i < count; i++) this.read(this.items[i], first + i * this.stride);
    this.length = count;
  }

  at(index: number): Item {
    if (!(index >= 0 && index < this.length)) throw new RangeError(`no item ${index} in the list`);
    return this.items[index];
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let i = 0; i < this.length; i++) yield this.items[i];
  }
}
