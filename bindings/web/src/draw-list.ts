import { type Blend, readBlend } from './blend.js';
import type { Memory } from './memory.js';
import { type MeshDraw, meshList } from './meshes.js';
import {
  ct_batch, ct_draw_list, ct_geometry, ct_light, ct_light_type, ct_material, ct_mesh_instance, ct_meshes,
  ct_pass, ct_quad, ct_shading, ct_static_frame, ct_static_vertex, ct_texture_use, ct_vertex, ct_vertex_detail,
} from './native.js';
import { ReusedList } from './reused-list.js';
import { TRANSFORM_FLOATS } from './rig-def.js';
import { readSetup, type ShaderSetup } from './shader-setup.js';
import { Span } from './span.js';
import { type Color, color, type FrameList, namesOf, type Vec3, vec3 } from './values.js';
import type { World } from './world.js';

/**
 * In words. A quad's corner (s, t), each -1 or 1, is at center + s * right + t * down. `uv` is four
 * floats, for the corners (-1, -1) and (1, 1). `color` is four bytes.
 */
export const QUAD_LAYOUT = {
  stride: ct_quad.SIZE / 4, center: ct_quad.center / 4, right: ct_quad.right / 4,
  down: ct_quad.down / 4, uv: ct_quad.u0 / 4, color: ct_quad.color / 4,
} as const;

/** In words. */
export const VERTEX_LAYOUT = {
  stride: ct_vertex.SIZE / 4, position: ct_vertex.position / 4, uv: ct_vertex.u / 4, color: ct_vertex.color / 4,
} as const;

/** In words. `transform` is three axes and an origin, and `uv` is as a quad's. */
export const MESH_INSTANCE_LAYOUT = {
  stride: ct_mesh_instance.SIZE / 4, transform: ct_mesh_instance.transform / 4, uv: ct_mesh_instance.u0 / 4,
  color: ct_mesh_instance.color / 4,
} as const;

/** In words. */
export const STATIC_VERTEX_LAYOUT = {
  stride: ct_static_vertex.SIZE / 4, position: ct_static_vertex.position / 4, normal: ct_static_vertex.normal / 4,
  tangent: ct_static_vertex.tangent / 4, binormal: ct_static_vertex.binormal / 4, uv: ct_static_vertex.u / 4,
  color: ct_static_vertex.color / 4,
} as const;

/** What a batch of mesh instances shows. */
export interface StaticMesh { vertices: Uint32Array; indices: Uint32Array }

export interface Material {
  /** For `Assets.image`; empty for plain white. */
  texture: string;
  textureUse: keyof typeof ct_texture_use;
  sheetColumns: number;
  sheetRows: number;
  blend: Blend;
  /** The two screen passes are in pixels from the top left. */
  pass: keyof typeof ct_pass;
  wrap: boolean;
  depthTest: boolean;
  softEdge: boolean;
}

export interface ListedMaterial extends Material {
  /** The same for equal materials, in every frame and world, and never 0. */
  id: bigint;
}

export interface Batch extends ListedMaterial {
  /** Of the same material in the draw list's `materials`. */
  materialIndex: number;
  /** Whether `first` and `count` select quads, indices, or in the full list mesh instances. */
  geometry: keyof typeof ct_geometry;
  first: number;
  count: number;
  /** The same for equal meshes; 0 for other geometry. */
  meshId: bigint;
  /** If its features vary: each quad or mesh instance has a shading, in order from this one. */
  firstShading: number;
  /** If its features need details: add this to a vertex's index for its detail's. */
  detailOffset: number;
}

export interface Light {
  type: keyof typeof ct_light_type;
  position: Vec3;
  direction: Vec3;
  color: Color;
  range: number;
  /** At distance d it is 1 / (x + y * d + z * d * d) as bright. */
  attenuation: Vec3;
}

/** All that shows in one frame. Draw the solid meshes, then the other meshes, then the batches. */
export interface DrawList {
  /** In order. In the plain list they are unlit and two-sided, and write no depth. */
  readonly batches: FrameList<Batch>;
  /** Each that the batches use, once. */
  readonly materials: FrameList<ListedMaterial>;
  readonly quads: Span;
  readonly vertices: Span;
  readonly indices: Span;
  readonly lights: FrameList<Light>;
  /** Effects' models, and the bodies of actors whose rigs have meshes. */
  readonly meshes: FrameList<MeshDraw>;
  readonly bones: Span;
  /** This and the next two are empty in the plain list. */
  readonly meshInstances: Span;
  /** For `ct_shadings` and `ct_details` of `MATERIAL_SHADER`. */
  readonly shadings: Span;
  readonly details: Span;
  /** A new object, to keep by the batch's `id`. `missing` has bit n set if `maps[n]` could not be loaded. */
  shaderSetup(batchIndex: number, missing?: number): ShaderSetup;
  /** A copy, to keep by the batch's `meshId`. */
  staticMesh(batchIndex: number): StaticMesh;
}

const USES = namesOf(ct_texture_use), PASSES = namesOf(ct_pass);
const GEOMETRIES = namesOf(ct_geometry), LIGHTS = namesOf(ct_light_type);

const blankMaterial = (): ListedMaterial => ({
  id: 0n, texture: '', textureUse: 'spot', sheetColumns: 1, sheetRows: 1, blend: { source: 'one', destination: 'one' },
  pass: 'world', wrap: false, depthTest: true, softEdge: false,
});

function readMaterial(memory: Memory, at: number, material: ListedMaterial): void {
  material.id = memory.hash(at + ct_material.id);
  material.texture = memory.name(memory.int(at + ct_material.texture));
  material.textureUse = USES[memory.int(at + ct_material.texture_use)];
  material.sheetColumns = memory.int(at + ct_material.sheet_columns);
  material.sheetRows = memory.int(at + ct_material.sheet_rows);
  readBlend(memory, at + ct_material.blend, material.blend);
  material.pass = PASSES[memory.int(at + ct_material.pass)];
  material.wrap = memory.bool(at + ct_material.wrap);
  material.depthTest = memory.bool(at + ct_material.depth_test);
  material.softEdge = memory.bool(at + ct_material.soft_edge);
}

function materialList(memory: Memory): ReusedList<ListedMaterial> {
  return new ReusedList(ct_material.SIZE, blankMaterial, (material, at) => { readMaterial(memory, at, material); });
}

function batchList(memory: Memory): ReusedList<Batch> {
  const blank = (): Batch => ({
    ...blankMaterial(), materialIndex: 0, geometry: 'quads', first: 0, count: 0, meshId: 0n, firstShading: 0, detailOffset: 0,
  });
  return new ReusedList(ct_batch.SIZE, blank, (batch, at) => {
    readMaterial(memory, at + ct_batch.material, batch);
    batch.materialIndex = memory.int(at + ct_batch.material_index);
    batch.geometry = GEOMETRIES[memory.int(at + ct_batch.geometry)];
    batch.first = memory.int(at + ct_batch.first);
    batch.count = memory.int(at + ct_batch.count);
    batch.meshId = batch.geometry === 'meshes' ? memory.hash(memory.int(at + ct_batch.mesh) + ct_static_frame.id) : 0n;
    batch.firstShading = memory.int(at + ct_batch.first_shading);
    batch.detailOffset = memory.int(at + ct_batch.first_detail) - memory.int(at + ct_batch.first_vertex);
  });
}

function lightList(memory: Memory): ReusedList<Light> {
  const blank = (): Light => ({
    type: 'point', position: vec3(), direction: vec3(), color: color(), range: 0, attenuation: vec3(),
  });
  return new ReusedList(ct_light.SIZE, blank, (light, at) => {
    light.type = LIGHTS[memory.int(at + ct_light.type)];
    memory.vec3(at + ct_light.position, light.position);
    memory.vec3(at + ct_light.direction, light.direction);
    memory.color(at + ct_light.diffuse, light.color);
    light.range = memory.float(at + ct_light.range);
    memory.vec3(at + ct_light.attenuation, light.attenuation);
  });
}

/** @internal */
export class ReusedDrawList implements DrawList {
  readonly batches: ReusedList<Batch>;
  readonly materials: ReusedList<ListedMaterial>;
  readonly quads: Span;
  readonly vertices: Span;
  readonly indices: Span;
  readonly lights: ReusedList<Light>;
  readonly meshes: ReusedList<MeshDraw>;
  readonly bones: Span;
  readonly meshInstances: Span;
  readonly shadings: Span;
  readonly details: Span;
  #firstBatch = 0;

  constructor(private readonly world: World) {
    this.batches = batchList(world.runtime.memory);
    this.materials = materialList(world.runtime.memory);
    this.quads = new Span(world, QUAD_LAYOUT.stride);
    this.vertices = new Span(world, VERTEX_LAYOUT.stride);
    this.indices = new Span(world, 1);
    this.lights = lightList(world.runtime.memory);
    this.meshes = meshList(world);
    this.bones = new Span(world, TRANSFORM_FLOATS);
    this.meshInstances = new Span(world, MESH_INSTANCE_LAYOUT.stride);
    this.shadings = new Span(world, ct_shading.SIZE / 4);
    this.details = new Span(world, ct_vertex_detail.SIZE / 4);
  }

  shaderSetup(batchIndex: number, missing = 0): ShaderSetup {
    return readSetup(this.world.runtime, this.#batchAt(batchIndex) + ct_batch.material, missing);
  }

  staticMesh(batchIndex: number): StaticMesh {
    const { memory } = this.world.runtime, mesh = memory.int(this.#batchAt(batchIndex) + ct_batch.mesh);
    if (!mesh) throw new RangeError(`batch ${batchIndex} has no mesh`);
    const words = (items: number, count: number, size: number): Uint32Array =>
      new Uint32Array(memory.copy(memory.int(mesh + items), memory.int(mesh + count) * size).buffer);
    return {
      vertices: words(ct_static_frame.vertices, ct_static_frame.vertex_count, ct_static_vertex.SIZE),
      indices: words(ct_static_frame.indices, ct_static_frame.index_count, 4),
    };
  }

  #batchAt(index: number): number {
    this.world.enter();
    this.batches.at(index);
    return this.#firstBatch + (index | 0) * ct_batch.SIZE;
  }

  read(list: number): void {
    const { runtime, pointer } = this.world, { memory } = runtime;
    this.#firstBatch = memory.int(list + ct_draw_list.batches);
    this.batches.fill(this.#firstBatch, memory.int(list + ct_draw_list.batch_count));
    this.materials.fill(memory.int(list + ct_draw_list.materials), memory.int(list + ct_draw_list.material_count));
    this.quads.point(memory.int(list + ct_draw_list.quads), memory.int(list + ct_draw_list.quad_count));
    this.vertices.point(memory.int(list + ct_draw_list.vertices), memory.int(list + ct_draw_list.vertex_count));
    this.indices.point(memory.int(list + ct_draw_list.indices), memory.int(list + ct_draw_list.index_count));
    this.meshInstances.point(memory.int(list + ct_draw_list.mesh_instances), memory.int(list + ct_draw_list.mesh_instance_count));
    this.shadings.point(memory.int(list + ct_draw_list.shadings), memory.int(list + ct_draw_list.shading_count));
    this.details.point(memory.int(list + ct_draw_list.details), memory.int(list + ct_draw_list.detail_count));
    this.lights.fill(memory.int(list + ct_draw_list.lights), memory.int(list + ct_draw_list.light_count));
    const meshes = runtime.zeroed(ct_meshes.SIZE);
    runtime.c.ct_world_meshes(meshes, pointer, list);
    this.meshes.fill(memory.int(meshes + ct_meshes.items), memory.int(meshes + ct_meshes.count));
  }
}
