import * as THREE from 'three';
import type { Batch, DrawList, StaticMesh } from '../draw-list.js';
import { FEATURES } from '../shader-setup.js';
import { Instances, Table, Triangles } from './batch-geometry.js';
import { BatchMaterial, type Stage } from './batch-material.js';
import { Converter, isLinear, Picture } from './picture.js';
import type { Textures } from './textures.js';

/** Batches draw after the transparent objects of a lower `renderOrder`, and before those of one that is higher by 1 or more. */
export const FIRST_RENDER_ORDER = 1000;
const BACK_RENDER_ORDER = -1_000_000;
/** Where the batches of a pass lie within their unit of `renderOrder`, between its converters. */
const FIRST_TURN = 0.25, TURNS = 0.5, LAST_TURN = 0.875;

/** The one light of lit materials. Its colours are sRGB-encoded, and 1 is full. */
export interface MaterialLight {
  /** Towards it. */
  readonly direction: THREE.Vector3;
  readonly color: THREE.Vector3;
  readonly ambient: THREE.Vector3;
}

class Slot extends THREE.Mesh<THREE.BufferGeometry, BatchMaterial> {
  firstShading = 0;
  detailOffset = 0;
  copiesPicture = false;
}

/** The slots for one kind of geometry, of which `used` show in this frame. */
interface Rack { slots: Slot[]; used: number; mesh: StaticMesh | null }

/** One draw call for each batch, from meshes that are kept for the next frame. */
export class Batches extends THREE.Object3D {
  readonly stage: Stage;
  readonly light: MaterialLight = {
    direction: new THREE.Vector3(1, 1, 1), color: new THREE.Vector3().setScalar(215 / 255), ambient: new THREE.Vector3().setScalar(40 / 255),
  };
  readonly #materials = { quads: new Map<bigint, BatchMaterial>(), triangles: new Map<bigint, BatchMaterial>(), meshes: new Map<bigint, BatchMaterial>() };
  /** Those for quads and triangles, and then each mesh's. */
  readonly #racks: Rack[] = [{ slots: [], used: 0, mesh: null }, { slots: [], used: 0, mesh: null }];
  readonly #meshRacks = new Map<bigint, Rack>();
  #triangles = new Triangles(0, 0);
  readonly #shadings = new Table();
  readonly #details = new Table();
  readonly #picture = new Picture();
  /** Before and after the back pass, and then the others. */
  readonly #converters = [BACK_RENDER_ORDER, FIRST_RENDER_ORDER].flatMap((order) =>
    [true, false].map((encodes) => new Converter(this.#picture, encodes, order > 0, order + (encodes ? 0 : LAST_TURN))));

  constructor(private readonly textures: Textures, floor: number | undefined) {
    super();
    this.stage = {
      viewport: { value: new THREE.Vector4(0, 0, 0, 0) }, first: { value: new Int32Array(2) }, convertsOutput: { value: false },
      floorHeight: { value: floor }, picture: { value: this.#picture.texture },
      toLight: { value: this.light.direction }, light: { value: this.light.color }, ambient: { value: this.light.ambient },
      ct_shadings: this.#shadings.uniform, ct_details: this.#details.uniform,
    };
    this.add(...this.#converters);
  }

  update(list: DrawList): void {
    if (!this.#triangles.holds(list)) this.#growTriangles(list);
    if (list.indices.count > 0) this.#triangles.fill(list);
    this.#shadings.fill(list.shadings);
    this.#details.fill(list.details);
    for (let i = 0; i < this.children.length; i++) this.children[i].visible = false;
    for (let i = 0; i < this.#racks.length; i++) this.#racks[i].used = 0;
    let distorting = false;
    for (let i = 0; i < list.batches.length; i++) {
      const batch = list.batches.at(i), back = batch.pass === 'screenBack';
      if (batch.count === 0) continue;
      const material = this.#materialFor(list, i);
      const slot = batch.geometry === 'triangles' ? this.#triangleSlot(batch, material) : this.#instanceSlot(list, i, material);
      slot.material = material;
      slot.firstShading = batch.firstShading;
      slot.detailOffset = batch.detailOffset;
      slot.copiesPicture = (material.features & FEATURES.refract) !== 0 || (batch.pass === 'distortion' && !distorting);
      distorting = batch.pass === 'distortion';
      slot.renderOrder = (back ? BACK_RENDER_ORDER : FIRST_RENDER_ORDER) + FIRST_TURN + TURNS * i / list.batches.length;
      slot.visible = this.#converters[back ? 0 : 2].visible = this.#converters[back ? 1 : 3].visible = true;
    }
  }

  free(): void {
    for (const { geometry } of [...this.#racks.flatMap((rack) => rack.slots), ...this.#converters]) geometry.dispose();
    for (const { material } of this.#converters) material.dispose();
    for (const made of Object.values(this.#materials)) made.forEach((material) => { material.dispose(); });
    for (const held of [this.#shadings, this.#details, this.#picture]) held.free();
  }

  #materialFor(list: DrawList, index: number): BatchMaterial {
    const { id, geometry } = list.batches.at(index), made = this.#materials[geometry];
    let material = made.get(id);
    if (!material) made.set(id, material = new BatchMaterial(list, index, this.stage, this.textures));
    return material;
  }

  #instanceSlot(list: DrawList, index: number, material: BatchMaterial): Slot {
    const { geometry, meshId, first, count } = list.batches.at(index);
    let rack = geometry === 'quads' ? this.#racks[0] : this.#meshRacks.get(meshId);
    if (!rack) {
      this.#racks.push(rack = { slots: [], used: 0, mesh: list.staticMesh(index) });
      this.#meshRacks.set(meshId, rack);
    }
    const slot = rack.slots[rack.used++] ??= this.#addSlot(new Instances(count, rack.mesh), material);
    if (!(slot.geometry as Instances).holds(count)) {
      slot.geometry.dispose();
      slot.geometry = new Instances(count, rack.mesh);
    }
    (slot.geometry as Instances).fill(list, first, count);
    return slot;
  }

  #triangleSlot(batch: Batch, material: BatchMaterial): Slot {
    const rack = this.#racks[1], slot = rack.slots[rack.used++] ??= this.#addSlot(this.#triangles.geometry(), material);
    slot.geometry.setDrawRange(batch.first, batch.count);
    return slot;
  }

  #growTriangles(list: DrawList): void {
    this.#triangles = new Triangles(list.vertices.count, list.indices.count);
    for (const slot of this.#racks[1].slots) {
      slot.geometry.dispose();
      slot.geometry = this.#triangles.geometry();
    }
  }

  #addSlot(geometry: THREE.BufferGeometry, material: BatchMaterial): Slot {
    const slot = new Slot(geometry, material), { viewport, first, convertsOutput } = this.stage;
    slot.frustumCulled = slot.matrixAutoUpdate = false;
    slot.raycast = () => undefined;
    slot.onBeforeRender = (renderer) => {
      renderer.getCurrentViewport(viewport.value);
      first.value[0] = slot.firstShading;
      first.value[1] = slot.detailOffset;
      convertsOutput.value = !isLinear(renderer) && renderer.outputColorSpace !== THREE.SRGBColorSpace;
      slot.material.uniformsNeedUpdate = true;
      this.textures.context = renderer.getContext() as WebGL2RenderingContext;
      if (slot.copiesPicture) this.#picture.copy(renderer, viewport.value);
    };
    this.add(slot);
    return slot;
  }
}
