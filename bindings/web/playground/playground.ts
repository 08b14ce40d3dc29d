import { AudioPlayer, type Cantrip } from 'cantrip';
import { WorldView } from 'cantrip/three';
import { Vector3 } from 'three';
import type { Dropped } from './drop.js';
import { Duel, MAGE_AT } from './duel.js';
import { Grip } from './grip.js';
import { type Entry, Library } from './library.js';
import { Overlay } from './overlay.js';
import { byId, onToggle, setText } from './page.js';
import { clearProblems, showError } from './problems.js';
import { showShelf } from './shelf.js';
import { Stage } from './stage.js';
import { Workbench } from './workbench.js';

const LONGEST_FRAME_MS = 250, STEP_MS = 1000 / 50, SLOW_SPEED = 0.2;
const STILL = matchMedia('(prefers-reduced-motion: reduce)');

/** All that is made anew for each drop. */
interface Session { library: Library; duel: Duel; view: WorldView; audio: AudioPlayer | null }

export class Playground {
  readonly #stage = new Stage(byId('stage', HTMLCanvasElement));
  readonly #grip = new Grip(byId('grip', HTMLButtonElement), this.#stage);
  readonly #overlay = new Overlay(byId('overlay', HTMLCanvasElement), this.#stage.camera);
  readonly #workbench = new Workbench(() => { this.#play(); });
  readonly #settings = { repeat: true, crowd: false, slow: false, sound: false, gizmos: false };
  readonly #shake = new Vector3();
  #session: Session;
  #entry: Entry;
  #speakers: AudioContext | null = null;

  constructor(private readonly cantrip: Cantrip, private readonly starter: Uint8Array) {
    const library = new Library(cantrip, starter);
    this.#session = this.#begin(library);
    const wanted = `/${location.hash.slice(1) || 'fireball'}.`;
    this.#pick(this.#entry = library.starters.find(({ name }) => name.includes(wanted)) ?? library.starters[0]);
    byId('cast', HTMLButtonElement).onclick = () => { this.#guard(() => { this.#session.duel.cast(); }); };
    for (const setting of ['repeat', 'crowd', 'slow', 'sound', 'gizmos'] as const) {
      onToggle(setting, (on) => {
        this.#settings[setting] = on;
        this.#configure();
      });
    }
  }

  /** Plays the first of the files. If there is nothing to play, all stays as it was. */
  open(files: Dropped): void {
    clearProblems();
    const library = new Library(this.cantrip, this.starter, files), fault = library.faults.at(0);
    if (library.dropped.length === 0) {
      library.assets.dispose();
      throw fault ?? new Error('There is no skill or effect in that. They are .gfx, .efkefc, .sgc and JSON files: loose, in a folder or in a .pck.');
    }
    const old = this.#session;
    this.#workbench.forget();
    for (const part of [old.audio, old.view, old.duel.world, old.library.assets]) part?.dispose();
    this.#session = this.#begin(library);
    this.#configure();
    this.#pick(library.dropped[0]);
    if (fault) showError(fault);
  }

  frame(elapsedMs: number): void {
    const { duel, view, audio } = this.#session, { world } = duel;
    const ms = Math.min(elapsedMs, LONGEST_FRAME_MS) * (this.#settings.slow ? SLOW_SPEED : 1);
    const steps = Math.ceil(ms / STEP_MS);
    this.#guard(() => {
      for (let i = 0; i < steps; i++) {
        duel.step(ms / steps);
        audio?.update(world);
      }
    });
    this.#shake.setScalar(0);
    for (const event of world.events) if (!STILL.matches) this.#shake.add(event.shake);
    this.#stage.draw(view, this.#shake);
    this.#grip.update();
    this.#overlay.draw(duel.gizmos);
    setText('range', `${MAGE_AT.distanceTo(this.#grip.position).toFixed(1)} m`);
    setText('particles', String(world.stats.particles));
    setText('hits', String(duel.hits));
  }

  #begin(library: Library): Session {
    const duel = new Duel(this.cantrip, library, this.#grip.position);
    const view = new WorldView(duel.world, library.assets, { floor: 0, lights: 3 });
    this.#stage.scene.add(view.object);
    return { library, duel, view, audio: null };
  }

  #configure(): void {
    const session = this.#session, { repeat, crowd, sound, gizmos } = this.#settings;
    session.duel.repeats = repeat;
    session.duel.setCrowd(crowd);
    session.duel.showGizmos(gizmos);
    if (sound) {
      session.audio ??= new AudioPlayer(this.#speakers ??= new AudioContext(), session.library.assets);
    } else {
      session.audio?.dispose();
      session.audio = null;
    }
  }

  #pick(entry: Entry): void {
    const { library } = this.#session;
    clearProblems();
    this.#workbench.open(library, entry);
    this.#entry = entry;
    showShelf(library, entry, (picked) => { this.#pick(picked); });
    setText('title', entry.label);
    const comment = /^(\/\/.*\n)+/.exec(this.#workbench.text)?.[0] ?? '';
    setText('blurb', comment.replace(/^\/\/ ?/gm, '').trim().slice(0, 240));
    this.#play();
  }

  #play(): void {
    const { library, duel } = this.#session, { kind, name } = this.#entry;
    this.#guard(() => { duel.play(library.assets[kind](name)); });
  }

  /** What cannot be played shows its error, and leaves the stage empty but alive. */
  #guard(act: () => void): void {
    try {
      act();
    } catch (error) {
      this.#session.duel.play(null);
      this.#workbench.blame(error);
    }
  }
}
