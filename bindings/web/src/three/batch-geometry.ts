import * as THREE from 'three';
import { type DrawList, MESH_INSTANCE_LAYOUT, QUAD_LAYOUT, STATIC_VERTEX_LAYOUT, type StaticMesh, VERTEX_LAYOUT } from '../draw-list.js';
import type { Span } from '../span.js';

type Stream = THREE.InterleavedBuffer | THREE.BufferAttribute;

const LEAST_ROOM = 64;
const roomFor = (count: number): number => Math.max(LEAST_ROOM, 2 ** Math.ceil(Math.log2(count)));

/** Gives it one update range for good, where three.js would want a new one in every frame. */
function streamed<Kind extends Stream>(stream: Kind): Kind {
  stream.setUsage(THREE.DynamicDrawUsage);
  stream.addUpdateRange(0, 0);
  stream.clearUpdateRanges = () => undefined;
  return stream;
}

function fill(stream: Stream, span: Span, first: number, count: number): void {
  span.copy(first, count, stream.array as Uint32Array);
  stream.updateRanges[0].count = count * span.stride;
  stream.needsUpdate = true;
}

function describe(geometry: THREE.BufferGeometry, buffer: THREE.InterleavedBuffer, fields: Record<string, [number, number]>): void {
  for (const [name, [offset, size]] of Object.entries(fields)) {
    geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(buffer, size, offset));
  }
  geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), Infinity);
}

/** One batch's instances of a quad, or of a mesh. WebGL has no base instance, so batches cannot share a buffer. */
export class Instances extends THREE.InstancedBufferGeometry {
  readonly #buffer: THREE.InstancedInterleavedBuffer;

  constructor(count: number, readonly mesh: StaticMesh | null) {
    super();
    const { stride } = mesh ? MESH_INSTANCE_LAYOUT : QUAD_LAYOUT;
    this.#buffer = streamed(new THREE.InstancedInterleavedBuffer(new Uint32Array(roomFor(count) * stride), stride));
    if (mesh) this.#describeMesh(mesh);
    else this.#describeQuad();
  }

  holds(count: number): boolean {
    return count <= this.#buffer.count;
  }

  fill(list: DrawList, first: number, count: number): void {
    fill(this.#buffer, this.mesh ? list.meshInstances : list.quads, first, count);
    this.instanceCount = count;
  }

  #describeQuad(): void {
    const { center, right, down, uv, color } = QUAD_LAYOUT;
    this.setIndex([0, 1, 2, 2, 1, 3]);
    describe(this, this.#buffer, { placeBits: [center, 3], xBits: [right, 3], yBits: [down, 3], rectBits: [uv, 4], colorBits: [color, 1] });
  }

  #describeMesh({ vertices, indices }: StaticMesh): void {
    const own = STATIC_VERTEX_LAYOUT, { transform, uv, color } = MESH_INSTANCE_LAYOUT;
    this.setIndex(new THREE.BufferAttribute(indices, 1));
    describe(this, new THREE.InterleavedBuffer(vertices, own.stride), {
      placeBits: [own.position, 3], normalBits: [own.normal, 3], tangentBits: [own.tangent, 3], binormalBits: [own.binormal, 3],
      uvBits: [own.uv, 2], colorBits: [own.color, 1],
    });
    describe(this, this.#buffer, {
      xBits: [transform, 3], yBits: [transform + 3, 3], zBits: [transform + 6, 3], originBits: [transform + 9, 3],
      rectBits: [uv, 4], tintBits: [color, 1],
    });
  }
}

/** The vertices and indices of all strips and grids, of which each batch draws a range. */
export class Triangles {
  readonly #vertices: THREE.InterleavedBuffer;
  readonly #indices: THREE.BufferAttribute;

  constructor(vertexCount: number, indexCount: number) {
    const { stride } = VERTEX_LAYOUT;
    this.#vertices = streamed(new THREE.InterleavedBuffer(new Uint32Array(roomFor(vertexCount) * stride), stride));
    this.#indices = streamed(new THREE.BufferAttribute(new Uint32Array(roomFor(indexCount)), 1));
  }

  holds(list: DrawList): boolean {
    return list.vertices.count <= this.#vertices.count && list.indices.count <= this.#indices.count;
  }

  fill(list: DrawList): void {
    fill(this.#vertices, list.vertices, 0, list.vertices.count);
    fill(this.#indices, list.indices, 0, list.indices.count);
  }

  geometry(): THREE.BufferGeometry {
    const { position, uv, color } = VERTEX_LAYOUT, geometry = new THREE.BufferGeometry().setIndex(this.#indices);
    describe(geometry, this.#vertices, { placeBits: [position, 3], uvBits: [uv, 2], colorBits: [color, 1] });
    return geometry;
  }
}

const TABLE_WIDTH = 2048, WORDS_IN_ROW = 4 * TABLE_WIDTH;

/** Shadings or details, as the shader reads them. */
export class Table {
  readonly uniform: THREE.IUniform<THREE.DataTexture | null> = { value: null };
  #words = new Uint32Array();

  fill(span: Span): void {
    if (span.count === 0) return;
    if (!this.uniform.value || span.count * span.stride > this.#words.length) {
      const rows = 2 ** Math.ceil(Math.log2(Math.ceil(span.count * span.stride / WORDS_IN_ROW)));
      this.free();
      this.#words = new Uint32Array(rows * WORDS_IN_ROW);
      this.uniform.value = new THREE.DataTexture(new Float32Array(this.#words.buffer), TABLE_WIDTH, rows, THREE.RGBAFormat, THREE.FloatType);
    }
    span.copy(0, span.count, this.#words);
    this.uniform.value.needsUpdate = true;
  }

  free(): void {
    this.uniform.value?.dispose();
  }
}
