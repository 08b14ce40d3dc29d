import { Disk } from './disk.js';
import { type CantripError, errorAt } from './error.js';
import { writeGbkTables } from './gbk.js';
import type { Memory } from './memory.js';
import { ct_sphere_sweep, ct_sweep_hit } from './native.js';
import { type Vec3, vec3 } from './values.js';

/** The height of the ground under a point. It must not call Cantrip. */
export type Ground = (x: number, y: number, z: number) => number;

/** Where a sphere first touches a wall: after this fraction of its way, with this normal out of the wall. */
export interface WallHit { fraction: number; normal: Vec3 }

/** Sweeps a sphere in a line. The points are reused, and it must not call Cantrip. */
export type Walls = (from: Readonly<Vec3>, to: Readonly<Vec3>, radius: number) => WallHit | null | undefined;

const ABSENT = 0, FILE = 1, FOLDER = 2;
const encoder = new TextEncoder();

/** Answers the module's calls, which native/host.h declares. None may throw through it. */
export class Host {
  disk = new Disk();
  ground: Ground | undefined;
  walls: Walls | undefined;
  inCallback = false;
  callbackFailure: { thrown: unknown } | undefined;
  warnings: CantripError[] = [];
  visited: string[] = [];
  private readonly files = new Map<number, Uint8Array>();
  private lastHandle = 0;
  private readonly from = vec3();
  private readonly to = vec3();

  constructor(private readonly memory: Memory) {}

  readonly imports = {
    resolve: (path: number, real: number, room: number): number => {
      const entry = this.find(path);
      if (!entry || !this.put(Disk.absolute(this.memory.text(path)), real, room)) return ABSENT;
      return 'bytes' in entry ? FILE : FOLDER;
    },
    stamp: (path: number): number => this.find(path)?.stamp ?? 0,
    entry: (folder: number, index: number, name: number, room: number): boolean => {
      const entry = this.find(folder);
      if (!entry || 'bytes' in entry || index >= entry.names.length) return false;
      return this.put(entry.names[index].slice(0, room / 4 - 1), name, room);
    },
    open: (path: number): number => {
      const entry = this.find(path);
      if (!entry || !('bytes' in entry)) return 0;
      this.files.set(++this.lastHandle, entry.bytes);
      return this.lastHandle;
    },
    size: (handle: number): number => this.files.get(handle)?.length ?? 0,
    read: (handle: number, offset: number, into: number, size: number): boolean => {
      const file = this.files.get(handle);
      if (!file || offset + (size >>> 0) > file.length) return false;
      if (size) this.memory.bytes.set(file.subarray(offset, offset + size), into);
      return true;
    },
    close: (handle: number): boolean => this.files.delete(handle),
    gbk: (forward: number, backward: number): void => { writeGbkTables(this.memory, forward, backward); },
    warn: (problem: number): number => this.warnings.push(errorAt(this.memory, problem)),
    visit: (name: number): number => this.visited.push(this.memory.text(name)),
    height: (x: number, y: number, z: number): number => {
      this.inCallback = true;
      try {
        const height = this.ground?.(x, y, z);
        return typeof height === 'number' ? height : 0;
      } catch (thrown) {
        this.callbackFailure ??= { thrown };
        return 0;
      } finally {
        this.inCallback = false;
      }
    },
    sweep: (sweeps: number, hits: number, count: number): void => {
      this.inCallback = true;
      try {
        for (let i = 0; i < count; i++) this.sweep(sweeps + i * ct_sphere_sweep.SIZE, hits + i * ct_sweep_hit.SIZE);
      } catch (thrown) {
        this.callbackFailure ??= { thrown };
      } finally {
        this.inCallback = false;
      }
    },
  };

  private sweep(sweep: number, answer: number): void {
    const { memory } = this;
    memory.vec3(sweep + ct_sphere_sweep.from, this.from);
    memory.vec3(sweep + ct_sphere_sweep.to, this.to);
    const hit = this.walls?.(this.from, this.to, memory.float(sweep + ct_sphere_sweep.radius));
    if (!hit) return;
    memory.setBool(answer + ct_sweep_hit.hit, true);
    memory.setFloat(answer + ct_sweep_hit.fraction, hit.fraction);
    memory.setVec3(answer + ct_sweep_hit.normal, hit.normal);
  }

  private find(path: number) {
    return this.disk.find(this.memory.text(path));
  }

  private put(text: string, at: number, room: number): boolean {
    const bytes = encoder.encode(`${text}\0`);
    if (bytes.length <= room) this.memory.bytes.set(bytes, at);
    return bytes.length <= room;
  }
}
