import * as THREE from 'three';
import type { Batch, DrawList } from '../draw-list.js';
import { QuadGeometry, Triangles } from './batch-geometry.js';
import { BatchMaterial, type Stage } from './batch-material.js';
import type { Textures } from './textures.js';

/** Batches draw after the transparent objects of a lower `renderOrder`. */
export const FIRST_RENDER_ORDER = 1000;
const BACK_RENDER_ORDER = -1_000_000;

type Slot<Geometry extends THREE.BufferGeometry = THREE.BufferGeometry> = THREE.Mesh<Geometry, BatchMaterial>;

/** One draw call for each batch, from meshes that are kept for the next frame. */
export class Batches extends THREE.Object3D {
  readonly stage: Stage;
  readonly #quadSlots: Slot<QuadGeometry>[] = [];
  readonly #triangleSlots: Slot[] = [];
  #triangles = new Triangles(0, 0);
  #firstDistorting: Slot | null = null;
  readonly #corner = new THREE.Vector2();

  constructor(private readonly textures: Textures, floor: number | undefined) {
    super();
    this.stage = { viewport: { value: new THREE.Vector4(0, 0, 0, 0) }, picture: { value: null }, floor };
  }

  update(list: DrawList): void {
    if (!this.#triangles.holds(list)) this.#growTriangles(list);
    if (list.indices.count > 0) this.#triangles.fill(list);
    for (let i = 0; i < this.children.length; i++) this.children[i].visible = false;
    this.#firstDistorting = null;
    let quadSlots = 0, triangleSlots = 0;
    for (let i = 0; i < list.batches.length; i++) {
      const batch = list.batches.at(i);
      if (batch.count === 0) continue;
      const slot = batch.geometry === 'quads' ? this.#quadSlot(quadSlots++, list, batch) : this.#triangleSlot(triangleSlots++, batch);
      slot.material.dress(batch, this.textures.forBatch(batch));
      slot.renderOrder = (batch.pass === 'screenBack' ? BACK_RENDER_ORDER : FIRST_RENDER_ORDER) + i;
      slot.visible = true;
      if (batch.pass === 'distortion') this.#firstDistorting ??= slot;
    }
  }

  free(): void {
    for (const slot of [...this.#quadSlots, ...this.#triangleSlots]) {
      slot.geometry.dispose();
      slot.material.dispose();
    }
    this.stage.picture.value?.dispose();
  }

  #quadSlot(index: number, list: DrawList, batch: Batch): Slot {
    const slot = this.#quadSlots[index] ??= this.#addSlot(new QuadGeometry(batch.count), true);
    if (!slot.geometry.holds(batch.count)) {
      slot.geometry.dispose();
      slot.geometry = new QuadGeometry(batch.count);
    }
    slot.geometry.fill(list, batch.first, batch.count);
    return slot;
  }

  #triangleSlot(index: number, batch: Batch): Slot {
    const slot = this.#triangleSlots[index] ??= this.#addSlot(this.#triangles.geometry(), false);
    slot.geometry.setDrawRange(batch.first, batch.count);
    return slot;
  }

  #growTriangles(list: DrawList): void {
    this.#triangles = new Triangles(list.vertices.count, list.indices.count);
    for (const slot of this.#triangleSlots) {
      slot.geometry.dispose();
      slot.geometry = this.#triangles.geometry();
    }
  }

  #addSlot<Geometry extends THREE.BufferGeometry>(geometry: Geometry, quads: boolean): Slot<Geometry> {
    const slot = new THREE.Mesh(geometry, new BatchMaterial(this.stage, quads));
    slot.frustumCulled = slot.matrixAutoUpdate = false;
    slot.raycast = () => undefined;
    slot.onBeforeRender = (renderer) => {
      renderer.getCurrentViewport(this.stage.viewport.value);
      // Only the canvas is known to be of a format that can be copied.
      const skipped = slot.material.uniforms.distorts.value === true && renderer.getRenderTarget() !== null;
      slot.material.colorWrite = !skipped;
      if (slot === this.#firstDistorting && !skipped) this.#copyPicture(renderer);
    };
    this.add(slot);
    return slot;
  }

  #copyPicture(renderer: THREE.WebGLRenderer): void {
    const { x, y, z: width, w: height } = this.stage.viewport.value;
    let picture = this.stage.picture.value;
    if (picture?.width !== width || picture.height !== height) {
      picture?.dispose();
      picture = this.stage.picture.value = new THREE.FramebufferTexture(width, height);
      picture.minFilter = picture.magFilter = THREE.LinearFilter;
    }
    renderer.copyFramebufferToTexture(picture, this.#corner.set(x, y));
  }
}
