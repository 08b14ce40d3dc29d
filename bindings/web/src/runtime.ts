import { CantripError, errorAt } from './error.js';
import { Host } from './host.js';
import { Memory } from './memory.js';
import { ct_error, ct_quat, ct_vec3, type Exports } from './native.js';
import type { Quat, Vec3 } from './values.js';

const SCRATCH_SIZE = 1 << 16, FERRY_WORDS = 1024, MOST_BYTES = 2 ** 31 - 1, WASI_NOT_SUPPORTED = 52;
const encoder = new TextEncoder();

/** One instance of the module, and the memory that a call's arguments are put in. */
export class Runtime {
  /** Where failures are written. */
  readonly error: number;
  private readonly scratch: number;
  private readonly ferryAt: number;
  private ferryView = new Uint32Array();
  private used = 0;
  private readonly spilled: number[] = [];

  private constructor(readonly c: Exports, readonly memory: Memory, readonly host: Host) {
    this.error = c.malloc(ct_error.SIZE);
    this.scratch = c.malloc(SCRATCH_SIZE);
    this.ferryAt = c.malloc(4 * FERRY_WORDS);
  }

  /** A small block of the module's memory that bulk copies pass through. */
  get ferry(): Uint32Array {
    if (this.ferryView.length === 0) this.ferryView = new Uint32Array(this.memory.bytes.buffer, this.ferryAt, FERRY_WORDS);
    return this.ferryView;
  }

  static async start(module: WebAssembly.Module): Promise<Runtime> {
    const memory = new Memory(), host = new Host(memory);
    const attach = (): void => { memory.attach(c.memory.buffer); };
    const instance = await WebAssembly.instantiate(module, {
      host: host.imports,
      env: { emscripten_notify_memory_growth: attach },
      // The C library links its standard streams, which nothing writes to.
      wasi_snapshot_preview1: new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED }),
    });
    const c = instance.exports as unknown as Exports;
    attach();
    c._initialize();
    return new Runtime(c, memory, host);
  }

  /** Begins a call, and ends the life of the last one's arguments. */
  enter(): void {
    if (this.host.inCallback) throw new CantripError('invalid', 'a ground or walls function called Cantrip');
    this.used = 0;
    while (this.spilled.length > 0) this.c.free(this.spilled.pop() ?? 0);
  }

  zeroed(size: number): number {
    let at = this.scratch + this.used;
    if (this.used + size <= SCRATCH_SIZE) {
      this.used += (size + 7) & ~7;
    } else {
      at = size <= MOST_BYTES ? this.c.malloc(size) : 0;
      if (!at) throw new CantripError('memory', 'out of memory');
      this.spilled.push(at);
    }
    this.memory.bytes.fill(0, at, at + size);
    return at;
  }

  /** A copy, with a zero byte after it. */
  bytes(bytes: Uint8Array): number {
    const at = this.zeroed(bytes.length + 1);
    this.memory.bytes.set(bytes, at);
    return at;
  }

  /** NULL for undefined. Names in ASCII allocate nothing. */
  text(text: string | undefined): number {
    if (text === undefined) return 0;
    if (typeof text !== 'string') throw new TypeError('a name must be a string');
    const at = this.zeroed(text.length + 1);
    for (let i = 0; i < text.length; i++) {
      if (text.charCodeAt(i) > 127) return this.bytes(encoder.encode(text));
      this.memory.bytes[at + i] = text.charCodeAt(i);
    }
    return at;
  }

  vec3(value: Readonly<Vec3> | undefined): number {
    return this.memory.setVec3(this.zeroed(ct_vec3.SIZE), value);
  }

  quat(value: Readonly<Quat> | undefined): number {
    return this.memory.setQuat(this.zeroed(ct_quat.SIZE), value);
  }

  failure(): CantripError {
    return errorAt(this.memory, this.error);
  }

  /** Throws unless a `ct_result` is CT_OK. */
  check(result: number): void {
    if (result) throw this.failure();
  }

  /** Throws if a pointer or an id is null. */
  made<Value extends number | bigint>(value: Value): Value {
    if (!value) throw this.failure();
    return value;
  }
}
