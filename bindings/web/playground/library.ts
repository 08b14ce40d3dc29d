import { type Assets, type Cantrip, CantripError, type Rig } from 'cantrip';
import type { Dropped } from './drop.js';
import { fileName } from './page.js';
import { showWarning } from './problems.js';

export interface Entry { name: string; label: string; kind: 'skill' | 'effect' }

const STARTER = 'cantrip-starter.pck', MOST_FILES_OF_ONE = 24;

function starterLabel(name: string): string {
  const words = fileName(name).replace(/\..*/, '').replaceAll('_', ' ');
  return words[0].toUpperCase() + words.slice(1);
}

/** The starter library, with one drop over it. */
export class Library {
  readonly assets: Assets;
  readonly character: Rig;
  readonly starters: Entry[];
  readonly dropped: Entry[] = [];
  /** Of the archives that could not be opened. */
  readonly faults: CantripError[] = [];

  constructor(cantrip: Cantrip, starter: Uint8Array, private readonly files: Dropped = new Map()) {
    const assets = this.assets = cantrip.createAssets({ onWarning: showWarning });
    assets.mount(STARTER, starter);
    this.character = assets.rig('character');
    // Skills in a folder of their own are parts of others.
    this.starters = assets.list(STARTER).flatMap(({ name, kind }) =>
      (kind === 'skill' && /sgc\/[^/]+$/.test(name) ? { name, kind, label: starterLabel(name) } : []));

    for (const [path, bytes] of files) assets.add(path, bytes);
    for (const top of new Set([...files.keys()].map((path) => path.split('/')[0]))) {
      try {
        this.#open(top);
      } catch (error) {
        if (!(error instanceof CantripError)) throw error;
        this.faults.push(error);
      }
    }
    this.dropped.sort((a, b) => Number(b.kind === 'skill') - Number(a.kind === 'skill'));
  }

  /** The file itself, and the effects under it. */
  sourcesOf({ name }: Entry): string[] {
    const names = new Set([name]);
    try {
      for (const each of names) {
        for (const { kind, name: found } of this.assets.inspect(each).references) {
          if (kind === 'effect' && found && names.size < MOST_FILES_OF_ONE) names.add(found);
        }
      }
    } catch (error) {
      if (!(error instanceof CantripError)) throw error;
    }
    return [...names];
  }

  /** A dropped file as it is, to show one that cannot be converted. */
  rawText(name: string): string {
    return new TextDecoder('gbk').decode(this.files.get(name)?.subarray(0, 1 << 20));
  }

  #open(top: string): void {
    if (!this.files.has(top) || /\.pck$/i.test(top)) {
      this.assets.mount(top);
      for (const { name, kind } of this.assets.list(top)) {
        if (kind === 'skill' || kind === 'effect') this.dropped.push({ name, kind, label: fileName(name) });
      }
      return;
    }
    const kind = /\.(sgc|att|skill\.json)$/i.test(top) ? 'skill' : /\.(gfx|efk|efkefc|efkproj|effect\.json)$/i.test(top) ? 'effect' : null;
    if (kind) this.dropped.push({ name: top, kind, label: top });
  }
}
