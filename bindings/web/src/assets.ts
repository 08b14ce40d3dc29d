import { type Definition, Effect, Rig, Skill } from './definitions.js';
import { Disk } from './disk.js';
import type { Material } from './draw-list.js';
import { CantripError } from './error.js';
import { decodeImage, paintStandIn } from './images.js';
import {
  ct_asset, ct_asset_kind, ct_assets_def, ct_buffer, ct_document_kind, ct_file, ct_reference,
} from './native.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import { type Image, namesOf } from './values.js';

export type AssetKind = keyof typeof ct_asset_kind;
export type Content = string | Uint8Array | ArrayBuffer;

export interface AssetsOptions {
  /** Hears of missing and broken files that others refer to. By default, `console.warn`. */
  onWarning?: (warning: CantripError) => void;
}

export interface AssetInfo {
  kind: AssetKind;
  /** It can be loaded by this name. */
  name: string;
  /** Each file that it refers to, with a null `name` if that is missing. */
  references: { kind: AssetKind; path: string; name: string | null }[];
}

const KINDS = namesOf(ct_asset_kind);
const JSON_NAMES: Record<number, string | undefined> = {
  [ct_document_kind.effect]: 'converted.effect.json',
  [ct_document_kind.skill]: 'converted.skill.json',
};

function bytesOf(content: Content): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (!('byteLength' in content)) throw new TypeError('content must be a string or bytes; is an await missing?');
  return new Uint8Array(content);
}

/**
 * Files, and the definitions that are loaded from them. A name is the path of an added file, a path
 * within the mounts, or a bare word such as "fireball". Disposing it disposes its definitions, but
 * what is playing plays on.
 */
export class Assets extends Resource {
  readonly #disk = new Disk();
  readonly #loaded = new Map<number, Definition>();
  readonly #onWarning: (warning: CantripError) => void;

  /** @internal */
  constructor(runtime: Runtime, options: AssetsOptions) {
    runtime.enter();
    const def = runtime.zeroed(ct_assets_def.SIZE);
    runtime.c.ct_web_reporter(def + ct_assets_def.reporter);
    super(runtime, runtime.made(runtime.c.ct_assets_create(def, runtime.error)));
    this.#onWarning = options.onWarning ?? ((warning) => { console.warn(warning.message); });
  }

  protected get noun(): string { return 'Assets'; }
  protected free(pointer: number): void { this.runtime.c.ct_assets_destroy(pointer); }

  /** Keeps a file under a path, without copying it. Add a folder's files before mounting it. */
  add(path: string, content: Content): void {
    this.enter();
    this.#disk.write(path, bytesOf(content));
  }

  /**
   * Mounts an added .pck, or a folder laid out like a game's (gfx/, sfx/, models/). With `archive`,
   * it adds that first. A later mount wins.
   */
  mount(path: string, archive?: Content): void {
    if (archive !== undefined) this.add(path, archive);
    this.#call(path, (assets, name) => {
      this.runtime.check(this.runtime.c.ct_assets_mount(assets, name, this.runtime.error));
    });
  }

  skill(name: string): Skill {
    return this.#load(name, Skill, 'ct_assets_skill', 'ct_skill_retain');
  }

  effect(name: string): Effect {
    return this.#load(name, Effect, 'ct_assets_effect', 'ct_effect_retain');
  }

  /** From a .rig.json, .glb, .gltf, .ecm, .smd or .bon. */
  rig(name: string): Rig {
    return this.#load(name, Rig, 'ct_assets_rig', 'ct_rig_retain');
  }

  /**
   * Makes a file read as this content, and loads it and its users again: skills and effects that
   * you hold play the new version from their next start. Broken content throws, and changes nothing.
   */
  replace(name: string, content: Content): void {
    const { runtime } = this, bytes = bytesOf(content);
    this.#call(name, (assets, text) => {
      runtime.check(runtime.c.ct_assets_substitute(assets, text, runtime.bytes(bytes), bytes.length, runtime.error));
    });
  }

  /** Every file under a folder, an archive or, by default, all the mounts. */
  list(folder?: string): { name: string; kind: AssetKind }[] {
    const { runtime } = this, { c, host, memory } = runtime;
    return this.#call(folder, (assets, text) => {
      host.visited = [];
      runtime.check(c.ct_web_list(assets, text, runtime.error));
      return host.visited.splice(0).map((name) => {
        runtime.enter();
        const kind = runtime.zeroed(4);
        return { name, kind: c.ct_asset_kind_of_name(runtime.text(name), kind) ? KINDS[memory.int(kind)] : 'data' };
      });
    });
  }

  /** Loads a file of any kind, and says what it is and what it refers to. */
  inspect(name: string): AssetInfo {
    const { runtime } = this, { memory } = runtime;
    const nameOf = (asset: number): string => memory.text(memory.int(asset + ct_asset.name));
    return this.#call(name, (assets, text) => {
      const asset = runtime.made(runtime.c.ct_assets_inspect(assets, text, runtime.error));
      const references = Array.from({ length: memory.int(asset + ct_asset.reference_count) }, (_, i) => {
        const at = memory.int(asset + ct_asset.references) + i * ct_reference.SIZE;
        const found = memory.int(at + ct_reference.asset);
        return {
          kind: KINDS[memory.int(at + ct_reference.kind)],
          path: memory.text(memory.int(at + ct_reference.path)),
          name: found ? nameOf(found) : null,
        };
      });
      return { kind: KINDS[memory.int(asset + ct_asset.kind)], name: nameOf(asset), references };
    });
  }

  /** A skill or an effect as JSON: a JSON file's own text, or an Angelica file converted. */
  json(name: string): string {
    const { runtime } = this, { c, memory } = runtime;
    return this.#open(name, false, (bytes, size) => {
      if (/\.json$/i.test(name)) return memory.text(bytes);
      const document = runtime.made(c.ct_document_read(bytes, size, runtime.text(name), 0, runtime.error));
      const out = runtime.zeroed(ct_buffer.SIZE);
      try {
        const written = JSON_NAMES[c.ct_document_get_kind(document)];
        if (!written) throw new CantripError('invalid', 'is neither a skill nor an effect', name);
        runtime.check(c.ct_document_write(document, runtime.text(written), out, runtime.error));
        return memory.text(memory.int(out + ct_buffer.bytes));
      } finally {
        c.ct_buffer_free(out);
        c.ct_document_destroy(document);
      }
    });
  }

  /** The bytes of a file in the mounts, such as a sound command's `path`. */
  read(path: string): Uint8Array<ArrayBuffer> {
    return this.#open(path, true, (bytes, size) => this.runtime.memory.copy(bytes, size));
  }

  /** Decodes a DDS, TGA, BMP, PNG or JPEG in the mounts, such as a batch's `texture`. */
  image(path: string): Image {
    return this.#open(path, true, (bytes, size) => decodeImage(this.runtime, bytes, size, path));
  }

  /** A soft shape to draw where a texture is missing. Its alpha holds the shape. */
  standIn(material: Material): Image {
    this.enter();
    return paintStandIn(this.runtime, material);
  }

  /** Hands a problem to `onWarning`. */
  warn(warning: CantripError): void {
    this.#onWarning(warning);
  }

  /** Warnings wait until the module has returned, so their handler is free to do anything. */
  #call<Result>(name: string | undefined, call: (assets: number, name: number) => Result): Result {
    const assets = this.enter(), { host } = this.runtime;
    host.disk = this.#disk;
    try {
      return call(assets, this.runtime.text(name));
    } finally {
      host.disk = new Disk();
      for (const warning of host.warnings.splice(0)) this.warn(warning);
    }
  }

  #open<Result>(name: string, isReference: boolean, use: (bytes: number, size: number) => Result): Result {
    const { runtime } = this, { c, memory } = runtime;
    return this.#call(name, (assets, text) => {
      const file = runtime.zeroed(ct_file.SIZE);
      runtime.check(isReference
        ? c.ct_assets_open_reference(assets, 0, text, file, runtime.error)
        : c.ct_assets_open_file(assets, text, file, runtime.error));
      try {
        return use(memory.int(file + ct_file.bytes), memory.int(file + ct_file.size));
      } finally {
        c.ct_assets_close_file(assets, file);
      }
    });
  }

  #load<Loaded extends Definition>(
    name: string,
    type: new (runtime: Runtime, pointer: number, owner: Resource) => Loaded,
    load: `ct_assets_${Definition['kind']}`,
    retain: `ct_${Definition['kind']}_retain`,
  ): Loaded {
    const { runtime } = this;
    return this.#call(name, (assets, text) => {
      const pointer = runtime.made(runtime.c[load](assets, text, runtime.error));
      const known = this.#loaded.get(pointer);
      if (known instanceof type && !known.disposed) return known;
      runtime.c[retain](pointer);
      const loaded = new type(runtime, pointer, this);
      this.#loaded.set(pointer, loaded);
      return loaded;
    });
  }
}
