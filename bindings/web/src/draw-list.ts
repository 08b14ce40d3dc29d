import { type Blend, readBlend } from './blend.js';
import type { Memory } from './memory.js';
import { type MeshDraw, meshList } from './meshes.js';
import {
  ct_batch, ct_draw_list, ct_geometry, ct_light, ct_light_type, ct_material, ct_meshes, ct_pass,
  ct_quad, ct_texture_use, ct_vertex,
} from './native.js';
import { ReusedList } from './reused-list.js';
import { TRANSFORM_FLOATS } from './rig-def.js';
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
  /** Whether `first` and `count` select quads, or indices. */
  geometry: keyof typeof ct_geometry;
  first: number;
  count: number;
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
  /** In order. They are unlit and two-sided, and write no depth. */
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
  const blank = (): Batch => ({ ...blankMaterial(), materialIndex: 0, geometry: 'quads', first: 0, count: 0 });
  return new ReusedList(ct_batch.SIZE, blank, (batch, at) => {
    readMaterial(memory, at + ct_batch.material, batch);
    batch.materialIndex = memory.int(at + ct_batch.material_index);
    batch.geometry = GEOMETRIES[memory.int(at + ct_batch.geometry)];
    batch.first = memory.int(at + ct_batch.first);
    batch.count = memory.int(at + ct_batch.count);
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

  constructor(private readonly world: World) {
    this.batches = batchList(world.runtime.memory);
    this.materials = materialList(world.runtime.memory);
    this.quads = new Span(world, QUAD_LAYOUT.stride);
    this.vertices = new Span(world, VERTEX_LAYOUT.stride);
    this.indices = new Span(world, 1);
    this.lights = lightList(world.runtime.memory);
    this.meshes = meshList(world);
    this.bones = new Span(world, TRANSFORM_FLOATS);
  }

  read(list: number): void {
    const { runtime, pointer } = this.world, { memory } = runtime;
    this.batches.fill(memory.int(list + ct_draw_list.batches), memory.int(list + ct_draw_list.batch_count));
    this.materials.fill(memory.int(list + ct_draw_list.materials), memory.int(list + ct_draw_list.material_count));
    this.quads.point(memory.int(list + ct_draw_list.quads), memory.int(list + ct_draw_list.quad_count));
    this.vertices.point(memory.int(list + ct_draw_list.vertices), memory.int(list + ct_draw_list.vertex_count));
    this.indices.point(memory.int(list + ct_draw_list.indices), memory.int(list + ct_draw_list.index_count));
    this.lights.fill(memory.int(list + ct_draw_list.lights), memory.int(list + ct_draw_list.light_count));
    const meshes = runtime.zeroed(ct_meshes.SIZE);
    runtime.c.ct_world_meshes(meshes, pointer, list);
    this.meshes.fill(memory.int(meshes + ct_meshes.items), memory.int(meshes + ct_meshes.count));
  }
}
