import * as THREE from 'three';
import type { Assets } from '../assets.js';
import type { Material } from '../draw-list.js';
import { CantripError } from '../error.js';
import type { SampledMap } from '../shader-setup.js';
import type { Image } from '../values.js';

const WHITE: Image = { width: 1, height: 1, pixels: new Uint8Array([255, 255, 255, 255]) };
const WRAPS = { auto: THREE.ClampToEdgeWrapping, repeat: THREE.RepeatWrapping, clamp: THREE.ClampToEdgeWrapping, mirror: THREE.MirroredRepeatWrapping };
const SHRINKING = { linear: THREE.LinearMipmapNearestFilter, trilinear: THREE.LinearMipmapLinearFilter, nearest: THREE.NearestMipmapNearestFilter };
/** For the usual filter: smaller levels would blur a sheet's cells into each other. */
const SMALLEST_LEVEL = 3;

/** Decodes each texture at its first use. One that is missing or broken warns once. */
export class Textures {
  /** Of the render that is under way. */
  context: WebGL2RenderingContext | null = null;
  readonly #images = new Map<string, Image | null>([['', WHITE]]);
  readonly #sampled = new Map<string, THREE.DataTexture>();
  readonly #made: THREE.DataTexture[] = [];

  constructor(private readonly assets: Assets) {}

  /** A missing one is white, or the stand-in for a material. */
  sampled(map: SampledMap, standsInFor?: Material): THREE.DataTexture {
    const image = this.image(map.texture), standIn = image ? undefined : standsInFor;
    const key = JSON.stringify([map, standIn && [standIn.textureUse, standIn.pass, standIn.sheetColumns, standIn.sheetRows]]);
    const known = this.#sampled.get(key);
    if (known) return known;
    const texture = this.upload(image ?? (standIn ? this.assets.standIn(standIn) : WHITE), true);
    texture.wrapS = texture.wrapT = WRAPS[map.wrap];
    texture.magFilter = map.filter === 'nearest' ? THREE.NearestFilter : THREE.LinearFilter;
    texture.minFilter = map.mipmaps ? SHRINKING[map.filter] : texture.magFilter;
    texture.generateMipmaps = map.mipmaps;
    // three.js has no such setting, but calls this while the texture is bound.
    if (map.filter === 'linear') texture.onUpdate = () => this.context?.texParameterf(this.context.TEXTURE_2D, this.context.TEXTURE_MAX_LOD, SMALLEST_LEVEL);
    this.#sampled.set(key, texture);
    return texture;
  }

  /** `remedy` ends the warning. */
  image(path: string, remedy = 'drawing a stand-in'): Image | null {
    if (!this.#images.has(path)) {
      this.#images.set(path, null);
      try {
        this.#images.set(path, this.assets.image(path));
      } catch (error) {
        if (!(error instanceof CantripError) || error.code === 'disposed') throw error;
        this.assets.warn(new CantripError(error.code, `${error.reason}; ${remedy}`, path));
      }
    }
    return this.#images.get(path) ?? null;
  }

  upload({ pixels, width, height }: Image, wrap: boolean): THREE.DataTexture {
    const texture = new THREE.DataTexture(pixels, width, height);
    texture.wrapS = texture.wrapT = wrap ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
    texture.magFilter = THREE.LinearFilter;
    texture.minFilter = THREE.LinearMipmapLinearFilter;
    texture.generateMipmaps = true;
    texture.needsUpdate = true;
    this.#made.push(texture);
    return texture;
  }

  dispose(): void {
    for (const texture of this.#made.splice(0)) texture.dispose();
  }
}
