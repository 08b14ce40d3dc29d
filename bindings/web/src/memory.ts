import type { Color, Quat, Vec3 } from './values.js';

const decoder = new TextDecoder();

interface Name { bytes: Uint8Array; text: string; next: Name | undefined }
interface Hash { low: number; high: number; whole: bigint }
const MOST_NAMES = 8192;

/** Reads and writes the module's memory, by byte address. */
export class Memory {
  bytes = new Uint8Array();
  ints = new Int32Array();
  floats = new Float32Array();
  doubles = new Float64Array();
  private readonly names = new Map<number, Name>();
  private readonly hashes = new Map<number, Hash>();

  /** Growing detaches the buffer that the views are on. */
  attach(buffer: ArrayBuffer): void {
    this.bytes = new Uint8Array(buffer);
    this.ints = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }

  int(at: number): number { return this.ints[at >> 2]; }
  float(at: number): number { return this.floats[at >> 2]; }
  bool(at: number): boolean { return this.bytes[at] !== 0; }
  /** A 64-bit whole number, exact below 2^53. */
  wide(at: number): number { return (this.int(at) >>> 0) + this.int(at + 4) * 2 ** 32; }
  /** A 64-bit hash folded to 30 bits, which a Map takes without allocating. */
  key(at: number): number { return (this.int(at) >>> 1 ^ this.int(at + 4)) & 0x3fffffff; }

  setInt(at: number, value = 0): void { this.ints[at >> 2] = value; }
  setFloat(at: number, value = 0): void { this.floats[at >> 2] = value; }
  setBool(at: number, value = false): void { this.bytes[at] = value ? 1 : 0; }

  setWide(at: number, value = 0): void {
    this.setInt(at, value);
    this.setInt(at + 4, Math.floor(value / 2 ** 32));
  }

  id(at: number): bigint { return new DataView(this.bytes.buffer).getBigInt64(at, true); }
  setId(at: number, id: bigint): void { new DataView(this.bytes.buffer).setBigInt64(at, id, true); }

  /** A 64-bit hash that comes back in every frame: only its first sight allocates. */
  hash(at: number): bigint {
    const low = this.int(at), high = this.int(at + 4), known = this.hashes.get(this.key(at));
    if (known?.low === low && known.high === high) return known.whole;
    if (this.hashes.size >= MOST_NAMES) this.hashes.clear();
    const whole = BigInt.asUintN(64, this.id(at));
    this.hashes.set(this.key(at), { low, high, whole });
    return whole;
  }

  vec3(at: number, into: Vec3): Vec3 {
    const floats = this.floats, first = at >> 2;
    into.x = floats[first];
    into.y = floats[first + 1];
    into.z = floats[first + 2];
    return into;
  }

  setVec3(at: number, value: Readonly<Vec3> | undefined): number {
    if (!value) return at;
    const floats = this.floats, first = at >> 2;
    floats[first] = value.x;
    floats[first + 1] = value.y;
    floats[first + 2] = value.z;
    return at;
  }

  setQuat(at: number, value: Readonly<Quat> | undefined): number {
    if (value) this.floats[(at >> 2) + 3] = value.w;
    return this.setVec3(at, value);
  }

  color(at: number, into: Color): void {
    into.r = this.bytes[at];
    into.g = this.bytes[at + 1];
    into.b = this.bytes[at + 2];
    into.a = this.bytes[at + 3];
  }

  setColor(at: number, value: Readonly<Color> | undefined): number {
    if (value) this.setInt(at, value.r & 255 | (value.g & 255) << 8 | (value.b & 255) << 16 | value.a << 24);
    return at;
  }

  copy(at: number, size: number): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(at, at + size);
  }

  text(at: number): string {
    return at ? decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at))) : '';
  }

  /** The same, for text that comes back in every frame: only its first sight allocates. */
  name(at: number): string {
    if (!at) return '';
    const bytes = this.bytes;
    let end = at, hash = 0;
    while (bytes[end]) hash = (Math.imul(hash, 31) + bytes[end++]) & 0x3fffffff;
    const first = this.names.get(hash);
    for (let known = first; known; known = known.next) {
      let same = 0;
      while (at + same < end && known.bytes[same] === bytes[at + same]) same++;
      if (at + same === end && same === known.bytes.length) return known.text;
    }
    if (this.names.size >= MOST_NAMES) this.names.clear();
    const text = this.text(at);
    this.names.set(hash, { bytes: bytes.slice(at, end), text, next: first });
    return text;
  }
}
