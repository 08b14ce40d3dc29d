import type { Assets } from './assets.js';
import { CantripError } from './error.js';
import type { Listener, SoundCommand } from './sounds.js';
import type { World } from './world.js';

interface Voice {
  command: SoundCommand;
  began: number;
  gain: GainNode;
  panner: StereoPannerNode;
  /** Decoded, and waiting for the context to run. */
  buffer?: AudioBuffer;
  source?: AudioBufferSourceNode;
  stopped: boolean;
}

/** Smooths changes of gain, so that they do not click. */
const GLIDE_S = 0.008;

/** Plays a world's sound commands through Web Audio, with the distance law of the native player.
 * While the context is suspended, as it is before the first click, sounds run their course unheard. */
export class AudioPlayer {
  /** It starts out connected to the context's destination. */
  readonly output: GainNode;
  readonly #buffers = new Map<string, Promise<AudioBuffer | null>>();
  readonly #byNumber = new Map<number, Voice>();
  readonly #voices: Voice[] = [];
  #worldMs = NaN;

  constructor(readonly context: BaseAudioContext, private readonly assets: Assets) {
    this.output = context.createGain();
    this.output.connect(context.destination);
  }

  /** Decodes a sound ahead of its first use. One that is missing or broken warns once. */
  async preload(path: string): Promise<void> {
    await this.#buffer(path);
  }

  /** Call it after every step. */
  update(world: World): void {
    const { sounds, listener, timeMs } = world;
    const stepS = timeMs > this.#worldMs ? (timeMs - this.#worldMs) / 1000 : 0, isRunning = this.#isRunning;
    this.#worldMs = timeMs;
    for (let i = this.#voices.length - 1; i >= 0; i--) {
      const voice = this.#voices[i];
      if (voice.source) continue;
      if (!isRunning) voice.began -= stepS;
      this.#play(voice);
    }
    for (let i = 0; i < sounds.length; i++) this.#obey(sounds.at(i));
    for (let i = 0; i < this.#voices.length; i++) this.#place(this.#voices[i], listener, world);
  }

  stopAll(): void {
    for (const voice of [...this.#voices]) this.#stop(voice);
    this.#byNumber.clear();
  }

  dispose(): void {
    this.stopAll();
    this.output.disconnect();
  }

  #obey(command: SoundCommand): void {
    const voice = this.#byNumber.get(command.voice);
    if (voice && command.action === 'update') {
      Object.assign(voice.command.position, command.position);
      voice.command.volume = command.volume;
    } else if (voice) {
      this.#byNumber.delete(command.voice);
      if (command.action !== 'release') this.#stop(voice);
    }
    if (command.action === 'start' && command.path) this.#start(command);
  }

  #start(command: SoundCommand): void {
    const { context } = this;
    const voice: Voice = {
      command: { ...command, position: { ...command.position } },
      began: context.currentTime - command.elapsedMs / 1000,
      gain: new GainNode(context, { gain: 0 }),
      panner: context.createStereoPanner(),
      stopped: false,
    };
    voice.gain.connect(voice.panner).connect(this.output);
    this.#voices.push(voice);
    this.#byNumber.set(command.voice, voice);
    void this.#buffer(command.path).then((buffer) => {
      voice.buffer = buffer ?? undefined;
      if (voice.stopped || !buffer) this.#remove(voice);
      else this.#play(voice);
    });
  }

  /** An offline context is suspended until it renders, and is meant to queue. */
  get #isRunning(): boolean {
    return this.context.state === 'running' || 'startRendering' in this.context;
  }

  #play(voice: Voice): void {
    const { context } = this, { buffer, command: { loop, pitch } } = voice;
    const offset = (context.currentTime - voice.began) * pitch;
    if (!buffer) return;
    if (!loop && offset >= buffer.duration) {
      this.#remove(voice);
    } else if (this.#isRunning) {
      voice.source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: pitch });
      voice.source.onended = () => { this.#remove(voice); };
      voice.source.connect(voice.gain);
      voice.source.start(0, offset % buffer.duration);
    }
  }

  #place(voice: Voice, { position: ear, right }: Listener, world: World): void {
    const { position, flat, volume, minDistance, maxDistance } = voice.command;
    const x = position.x - ear.x, y = position.y - ear.y, z = position.z - ear.z;
    const distance = Math.sqrt(x * x + y * y + z * z);
    const gain = flat ? volume : volume * world.runtime.c.ct_sound_gain(distance, minDistance, maxDistance);
    const pan = flat || distance === 0 ? 0 : (x * right.x + y * right.y + z * right.z) / distance;
    if (!Number.isFinite(gain + pan)) return;
    voice.panner.pan.value = Math.max(-1, Math.min(pan, 1));
    if (voice.source) voice.gain.gain.setTargetAtTime(gain, this.context.currentTime, GLIDE_S);
    else voice.gain.gain.value = gain;
  }

  #stop(voice: Voice): void {
    const now = this.context.currentTime;
    voice.stopped = true;
    if (voice.source && this.#isRunning) this.#unlist(voice);
    else this.#remove(voice);
    voice.gain.gain.setTargetAtTime(0, now, GLIDE_S);
    voice.source?.stop(now + 5 * GLIDE_S);
  }

  #remove(voice: Voice): void {
    this.#unlist(voice);
    voice.panner.disconnect();
  }

  #unlist(voice: Voice): void {
    const index = this.#voices.indexOf(voice);
    if (index >= 0) this.#voices.splice(index, 1);
  }

  #buffer(path: string): Promise<AudioBuffer | null> {
    const buffer = this.#buffers.get(path) ?? this.#decode(path);
    this.#buffers.set(path, buffer);
    return buffer;
  }

  async #decode(path: string): Promise<AudioBuffer | null> {
    try {
      return await this.context.decodeAudioData(this.assets.read(path).buffer);
    } catch (error) {
      this.assets.warn(error instanceof CantripError ? error : new CantripError('invalid', 'this browser cannot decode it', path));
      return null;
    }
  }
}
