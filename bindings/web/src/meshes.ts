import type { Actor } from './actor.js';
import { type Blend, readBlend } from './blend.js';
import { CantripError } from './error.js';
import { decodeImage } from './images.js';
import { ct_mesh_def, ct_mesh_draw, ct_mesh_vertex } from './native.js';
import { ReusedList } from './reused-list.js';
import type { Runtime } from './runtime.js';
import { type Color, color, type Image } from './values.js';
import type { World } from './world.js';

/** A model's triangles. The same content gives the same object, so it can key a cache. */
export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  colors: Uint8Array;
  /** Four for each vertex, as are the weights. */
  bones: Uint8Array;
  weights: Float32Array;
  /** The outward side of a, b, c is (b - a) x (c - a), before the bones mirror it. */
  indices: Uint32Array;
  boneCount: number;
  /** For `Assets.image`, unless the model holds the picture; empty for plain white. */
  texture: string;
  image: Image | null;
}

export interface MeshDraw {
  mesh: Mesh;
  /** Where its transforms, from mesh to world, start in the draw list's `bones.floats`. */
  firstBone: number;
  /** Whose body it is; null for an effect's model. */
  actor: Actor | null;
  color: Color;
  /** Multiplies `color`. */
  tint: Color;
  emissive: Color;
  /** One and zero for solid. */
  blend: Blend;
  twoSided: boolean;
  lit: boolean;
  writeDepth: boolean;
  alphaTest: boolean;
  /** The texture's alpha is a mask for reflections: take it as 1. */
  ignoreTextureAlpha: boolean;
}

function heldImage(runtime: Runtime, def: number): Image | null {
  const { memory } = runtime, bytes = memory.int(def + ct_mesh_def.image);
  try {
    return bytes ? decodeImage(runtime, bytes, memory.int(def + ct_mesh_def.image_size), '') : null;
  } catch (error) {
    if (error instanceof CantripError) return null; // then `texture` is tried, and reported missing
    throw error;
  }
}

function copyMesh(runtime: Runtime, def: number): Mesh {
  const { memory } = runtime;
  const first = memory.int(def + ct_mesh_def.vertices), count = memory.int(def + ct_mesh_def.vertex_count);
  const gather = (offset: number, size: number): Uint8Array<ArrayBuffer> => {
    const bytes = new Uint8Array(count * size);
    for (let i = 0; i < bytes.length; i++) {
      bytes[i] = memory.bytes[first + Math.floor(i / size) * ct_mesh_vertex.SIZE + offset + i % size];
    }
    return bytes;
  };
  const floats = (offset: number, width: number): Float32Array => new Float32Array(gather(offset, 4 * width).buffer);
  const indices = memory.copy(memory.int(def + ct_mesh_def.indices), 4 * memory.int(def + ct_mesh_def.index_count));
  return {
    positions: floats(ct_mesh_vertex.position, 3),
    normals: floats(ct_mesh_vertex.normal, 3),
    uvs: floats(ct_mesh_vertex.u, 2),
    colors: gather(ct_mesh_vertex.color, 4),
    bones: gather(ct_mesh_vertex.bones, 4),
    weights: floats(ct_mesh_vertex.weights, 4),
    indices: new Uint32Array(indices.buffer),
    boneCount: memory.int(def + ct_mesh_def.bone_count),
    texture: memory.text(memory.int(def + ct_mesh_def.texture)),
    image: heldImage(runtime, def),
  };
}

/** @internal */
export function meshList(world: World): ReusedList<MeshDraw> {
  const { runtime } = world, { memory } = runtime, known = new Map<number, Mesh>();
  const blank = (): MeshDraw => ({
    mesh: undefined as never, firstBone: 0, actor: null, color: color(), tint: color(), emissive: color(),
    blend: { source: 'one', destination: 'zero' }, twoSided: false, lit: true, writeDepth: true, alphaTest: false,
    ignoreTextureAlpha: false,
  });
  return new ReusedList(ct_mesh_draw.SIZE, blank, (draw, at) => {
    const def = memory.int(at + ct_mesh_draw.mesh);
    const key = memory.key(def + ct_mesh_def.id) ^ memory.key(def + ct_mesh_def.texture_id)
      ^ memory.int(def + ct_mesh_def.bone_count);
    let mesh = known.get(key);
    if (!mesh) known.set(key, mesh = copyMesh(runtime, def));
    draw.mesh = mesh;
    draw.firstBone = memory.int(at + ct_mesh_draw.bones) >> 2;
    draw.actor = world.actors.read(at + ct_mesh_draw.actor);
    memory.color(def + ct_mesh_def.color, draw.color);
    memory.color(def + ct_mesh_def.emissive, draw.emissive);
    memory.color(at + ct_mesh_draw.tint, draw.tint);
    readBlend(memory, at + ct_mesh_draw.blend, draw.blend);
    draw.twoSided = memory.bool(def + ct_mesh_def.two_sided);
    draw.lit = memory.bool(at + ct_mesh_draw.lit);
    draw.writeDepth = memory.bool(at + ct_mesh_draw.write_depth);
    draw.alphaTest = memory.bool(at + ct_mesh_draw.alpha_test);
    draw.ignoreTextureAlpha = memory.bool(at + ct_mesh_draw.ignore_texture_alpha);
  });
}
