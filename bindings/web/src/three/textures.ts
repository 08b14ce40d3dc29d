import * as THREE from 'three';
import type { Assets } from '../assets.js';
import type { Material } from '../draw-list.js';
import { CantripError } from '../error.js';
import type { Image } from '../values.js';

export interface Skin { texture: THREE.DataTexture; isStandIn: boolean }

interface Variant extends Skin, Pick<Material, 'wrap' | 'textureUse' | 'sheetColumns' | 'sheetRows' | 'pass'> {}

const WHITE: Image = { width: 1, height: 1, pixels: new Uint8Array([255, 255, 255, 255]) };

function suits(variant: Variant, material: Material): boolean {
  return variant.wrap === material.wrap && (!variant.isStandIn || (
    variant.textureUse === material.textureUse && variant.pass === material.pass
    && variant.sheetColumns === material.sheetColumns && variant.sheetRows === material.sheetRows));
}

/** Decodes each texture at its first use. One that is missing or broken warns once. */
export class Textures {
  readonly #images = new Map<string, Image | null>([['', WHITE]]);
  readonly #variants = new Map<string, Variant[]>();
  readonly #made: THREE.DataTexture[] = [];

  constructor(private readonly assets: Assets) {}

  forBatch(material: Material): Skin {
    const variants = this.#variants.get(material.texture) ?? [];
    for (let i = 0; i < variants.length; i++) {
      if (suits(variants[i], material)) return variants[i];
    }
    const image = this.image(material.texture);
    const texture = this.upload(image ?? this.assets.standIn(material), material.wrap);
    const variant = { ...material, texture, isStandIn: !image };
    this.#variants.set(material.texture, [...variants, variant]);
    return variant;
  }

  image(path: string): Image | null {
    if (!this.#images.has(path)) {
      this.#images.set(path, null);
      try {
        this.#images.set(path, this.assets.image(path));
      } catch (error) {
        if (!(error instanceof CantripError) || error.code === 'disposed') throw error;
        this.assets.warn(new CantripError(error.code, `${error.reason}; drawing a stand-in`, path));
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
