import { Actor, type ActorOptions } from './actor.js';
import { Attack, type CastOptions } from './attack.js';
import { type Definition, writeDefinitions } from './definitions.js';
import { actorDef, castDef, instanceDef, type View, viewDef, type WorldOptions } from './descriptors.js';
import { type DrawList, ReusedDrawList } from './draw-list.js';
import { CantripError, PartialRecordingError } from './error.js';
import { eventList, type WorldEvent } from './events.js';
import { Gizmos, type GizmoKind } from './gizmos.js';
import { Handles } from './handle.js';
import type { Ground, Walls } from './host.js';
import { Instance, type InstanceOptions } from './instance.js';
import { ct_definitions, ct_error, ct_events, ct_vec3, ct_world_stats } from './native.js';
import { pointerOf, Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import { Snapshot } from './snapshot.js';
import { type Listener, type SoundCommand, Sounds } from './sounds.js';
import { type FrameList, type Vec3, vec3 } from './values.js';

const MOST_PATH_POINTS = 4096;

/** What is alive. */
export type Stats = Record<'actors' | 'attacks' | 'shots' | 'instances' | 'voices' | 'particles', number>;

/**
 * All that is cast and played. In each frame: move the actors, set the view, `step`, and read
 * `events`, `sounds` and `drawList()`. None of that makes garbage.
 */
export class World extends Resource {
  readonly rightHanded: boolean;
  /** @internal */
  readonly actors = new Handles(this, this.runtime.memory, Actor);
  /** @internal */
  readonly attacks = new Handles(this, this.runtime.memory, Attack);
  /** @internal */
  readonly instances = new Handles(this, this.runtime.memory, Instance);
  readonly #events = eventList(this);
  readonly #sounds = new Sounds(this.runtime);
  readonly #drawList = new ReusedDrawList(this);
  readonly #stats: Stats = { actors: 0, attacks: 0, shots: 0, instances: 0, voices: 0, particles: 0 };
  readonly #ground: Ground | undefined;
  readonly #walls: Walls | undefined;
  readonly #borrowed: boolean;
  #decals = 0;

  /** @internal One with an owner is a replay's. */
  constructor(runtime: Runtime, pointer: number, options: WorldOptions, owner?: Resource) {
    super(runtime, pointer, owner);
    this.rightHanded = options.rightHanded ?? false;
    this.#ground = options.ground;
    this.#walls = options.walls;
    this.#borrowed = owner !== undefined;
  }

  protected get noun(): string { return 'world'; }

  protected free(pointer: number): void {
    this.runtime.c.ct_web_decals_destroy(this.#decals);
    if (!this.#borrowed) this.runtime.c.ct_world_destroy(pointer);
  }

  /** @internal */
  override enter(): number {
    const pointer = super.enter();
    this.runtime.host.ground = this.#ground;
    this.runtime.host.walls = this.#walls;
    return pointer;
  }

  createActor(options: ActorOptions = {}): Actor {
    const world = this.enter(), { runtime } = this;
    return this.actors.add(runtime.made(runtime.c.ct_actor_try_create(world, actorDef(runtime, options), runtime.error)));
  }

  cast(options: CastOptions): Attack {
    const world = this.enter(), { runtime } = this;
    return this.attacks.add(runtime.made(runtime.c.ct_try_cast(world, castDef(this, options), runtime.error)));
  }

  /** For an aim line: the path of the cast's first free shot if everyone stood still, to 4,096 points. */
  predictPath(options: CastOptions, stepMs = 1000 / 60): Vec3[] {
    const world = this.enter(), { runtime } = this, points = runtime.zeroed(MOST_PATH_POINTS * ct_vec3.SIZE);
    const count = runtime.c.ct_cast_predict_path(world, castDef(this, options), stepMs, points, MOST_PATH_POINTS, runtime.error);
    this.#rethrowCallbackFailure();
    if (count < 0) throw runtime.failure();
    return Array.from({ length: Math.min(count, MOST_PATH_POINTS) }, (_, i) => runtime.memory.vec3(points + i * ct_vec3.SIZE, vec3()));
  }

  /** Lines and labels for debug drawing. They are disposed with the world. */
  createGizmos(kinds: readonly GizmoKind[] = ['all']): Gizmos {
    return new Gizmos(this, kinds);
  }

  /** Starts an effect on its own, at a place or on an actor. */
  start(options: InstanceOptions): Instance {
    const world = this.enter(), { runtime } = this;
    return this.instances.add(runtime.made(runtime.c.ct_effect_start(world, instanceDef(this, options), runtime.error)));
  }

  setView(view: View): void {
    this.runtime.c.ct_world_set_view(this.enter(), viewDef(this.runtime, view));
  }

  /** `ms` may be 0 or a fraction. */
  step(ms: number): void {
    this.runtime.c.ct_world_step(this.enter(), ms);
    this.readResults();
  }

  /**
   * Makes `origin` the point 0, 0, 0, by subtracting it from every position that the world holds.
   * Give positions, and the ground's heights, in the new coordinates from then on.
   */
  shiftOrigin(origin: Vec3): void {
    const world = this.enter(), { runtime } = this;
    runtime.check(runtime.c.ct_world_shift_origin(world, runtime.vec3(origin), runtime.error));
  }

  /** What happened in the last step, in order. */
  get events(): FrameList<WorldEvent> {
    this.enter();
    return this.#events;
  }

  /** What the last step asks of an audio engine. */
  get sounds(): FrameList<SoundCommand> {
    this.enter();
    return this.#sounds.commands;
  }

  get listener(): Readonly<Listener> {
    this.enter();
    return this.#sounds.listener;
  }

  /** Builds what the present view shows, into the same object each time. It changes no state. */
  drawList(): DrawList {
    return this.#draw(false);
  }

  /** The same with materials' features and mesh instances, for a renderer that uses `MATERIAL_SHADER`. */
  fullDrawList(): DrawList {
    return this.#draw(true);
  }

  #draw(full: boolean): DrawList {
    const world = this.enter(), { c } = this.runtime;
    this.#decals ||= c.ct_web_decals_create(this.#ground ? 1 : 0);
    if (!this.#decals) throw new CantripError('memory', 'out of memory');
    this.#drawList.read(c.ct_web_decals_add(this.#decals, full ? c.ct_world_full_draw_list(world) : c.ct_world_draw_list(world)));
    this.#rethrowCallbackFailure();
    return this.#drawList;
  }

  get timeMs(): number {
    return this.runtime.c.ct_world_time_ms(this.enter());
  }

  /** The same object each time. */
  get stats(): Readonly<Stats> {
    const world = this.enter(), { c, memory } = this.runtime, at = this.runtime.zeroed(ct_world_stats.SIZE);
    const stats = this.#stats;
    c.ct_world_get_stats(at, world);
    stats.actors = memory.int(at + ct_world_stats.actors);
    stats.attacks = memory.int(at + ct_world_stats.attacks);
    stats.shots = memory.int(at + ct_world_stats.shots);
    stats.instances = memory.int(at + ct_world_stats.instances);
    stats.voices = memory.int(at + ct_world_stats.voices);
    stats.particles = memory.int(at + ct_world_stats.particles);
    return stats;
  }

  /** Of everything. Every build gives the same for the same seed and inputs. */
  hash(): bigint {
    return BigInt.asUintN(64, this.runtime.c.ct_world_hash(this.enter()));
  }

  /** Of actors, attacks and shots, whatever the view: for rollback peers to compare. */
  gameplayHash(): bigint {
    return BigInt.asUintN(64, this.runtime.c.ct_world_gameplay_hash(this.enter()));
  }

  /** Saves the present moment, over an earlier snapshot if one is given. */
  save(into?: Snapshot): Snapshot {
    const world = this.enter(), { runtime } = this;
    const snapshot = into ?? new Snapshot(runtime, runtime.c.ct_snapshot_create(world), this);
    if (!into && snapshot.disposed) throw new CantripError('memory', 'out of memory');
    runtime.check(runtime.c.ct_world_save(world, pointerOf(runtime, snapshot, Snapshot, 'snapshot'), runtime.error));
    return snapshot;
  }

  /**
   * Goes to a saved moment, whose handles are then valid again. Bytes may come from any build that
   * you trust, and need the `definitions` that this world has not yet played.
   */
  restore(saved: Snapshot | Uint8Array, definitions: readonly Definition[] = []): void {
    const world = this.enter(), { runtime } = this;
    if (saved instanceof Uint8Array) {
      const known = writeDefinitions(runtime, runtime.zeroed(ct_definitions.SIZE), definitions);
      runtime.check(runtime.c.ct_world_restore_bytes(world, runtime.bytes(saved), saved.length, known, runtime.error));
    } else {
      runtime.check(runtime.c.ct_world_restore(world, pointerOf(runtime, saved, Snapshot, 'snapshot'), runtime.error));
    }
    this.readResults();
  }

  /** Records all that goes in from now on. `cantrip play` loads the assets that `names` lists. */
  startRecording(names: readonly string[] = []): void {
    const world = this.enter(), { runtime } = this;
    runtime.check(runtime.c.ct_world_start_recording(world, runtime.text(names.join('\n')), runtime.error));
  }

  /** Gives the content of a .ctrec file. If memory ran out, it throws a `PartialRecordingError`. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    const world = this.enter(), { runtime } = this, size = runtime.zeroed(4);
    const { c, memory, error } = runtime;
    memory.setInt(error + ct_error.code, 0);
    const at = runtime.made(c.ct_world_recording_bytes(world, size, error));
    const bytes = memory.copy(at, memory.int(size));
    c.ct_world_stop_recording(world);
    if (memory.int(error + ct_error.code)) throw new PartialRecordingError(runtime.failure().reason, bytes);
    return bytes;
  }

  /** Lets go of the definitions that nothing in it uses now. Call it between levels. */
  releaseUnused(): void {
    this.runtime.c.ct_world_release_unused(this.enter());
  }

  /** @internal */
  readResults(): void {
    const { c, memory } = this.runtime, events = this.runtime.zeroed(ct_events.SIZE);
    c.ct_world_events(events, this.pointer);
    this.#events.fill(memory.int(events + ct_events.items), memory.int(events + ct_events.count));
    this.#sounds.read(this.pointer);
    this.#rethrowCallbackFailure();
  }

  #rethrowCallbackFailure(): void {
    const { host } = this.runtime, failure = host.callbackFailure;
    host.callbackFailure = undefined;
    if (failure) throw failure.thrown;
  }
}
