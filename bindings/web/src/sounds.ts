import { ct_listener, ct_sound_command, ct_sounds, ct_voice_action } from './native.js';
import { ReusedList } from './reused-list.js';
import type { Runtime } from './runtime.js';
import { namesOf, type Vec3, vec3 } from './values.js';

/** The whole state of a voice, which gets one start, any updates, and one stop or release. */
export interface SoundCommand {
  /** After `release` a sound plays to its end; after `stop` it is cut. */
  action: keyof typeof ct_voice_action;
  /** Tells it from the other voices that are playing. */
  voice: number;
  /** For `Assets.read`. */
  path: string;
  loop: boolean;
  /** In the world. */
  position: Vec3;
  /** Not positional. */
  flat: boolean;
  /** 0 to 1, before distance. */
  volume: number;
  minDistance: number;
  maxDistance: number;
  /** The playback rate. */
  pitch: number;
  /** Since it began; a start has some only after a restore. */
  elapsedMs: number;
}

export interface Listener { position: Vec3; right: Vec3; up: Vec3; forward: Vec3 }

const ACTIONS = namesOf(ct_voice_action);

/** @internal */
export class Sounds {
  readonly listener: Listener = { position: vec3(), right: vec3(), up: vec3(), forward: vec3() };
  readonly commands: ReusedList<SoundCommand>;

  constructor(private readonly runtime: Runtime) {
    const { memory } = runtime;
    const blank = (): SoundCommand => ({
      action: 'stop', voice: 0, path: '', loop: false, position: vec3(), flat: false, volume: 0,
      minDistance: 0, maxDistance: 0, pitch: 1, elapsedMs: 0,
    });
    this.commands = new ReusedList(ct_sound_command.SIZE, blank, (command, at) => {
      command.action = ACTIONS[memory.int(at + ct_sound_command.action)];
      command.voice = memory.key(at + ct_sound_command.voice);
      command.path = memory.name(memory.int(at + ct_sound_command.path));
      command.loop = memory.bool(at + ct_sound_command.loop);
      command.flat = memory.bool(at + ct_sound_command.flat);
      memory.vec3(at + ct_sound_command.position, command.position);
      command.volume = memory.float(at + ct_sound_command.volume);
      command.minDistance = memory.float(at + ct_sound_command.min_distance);
      command.maxDistance = memory.float(at + ct_sound_command.max_distance);
      command.pitch = memory.float(at + ct_sound_command.pitch);
      command.elapsedMs = memory.float(at + ct_sound_command.elapsed_ms);
    });
  }

  read(world: number): void {
    const { c, memory } = this.runtime, at = this.runtime.zeroed(ct_sounds.SIZE);
    c.ct_world_sounds(at, world);
    this.commands.fill(memory.int(at + ct_sounds.items), memory.int(at + ct_sounds.count));
    memory.vec3(at + ct_sounds.listener + ct_listener.position, this.listener.position);
    memory.vec3(at + ct_sounds.listener + ct_listener.right, this.listener.right);
    memory.vec3(at + ct_sounds.listener + ct_listener.up, this.listener.up);
    memory.vec3(at + ct_sounds.listener + ct_listener.forward, this.listener.forward);
  }
}
