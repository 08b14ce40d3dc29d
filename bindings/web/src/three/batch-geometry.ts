import * as THREE from 'three';
import { type DrawList, QUAD_LAYOUT, VERTEX_LAYOUT } from '../draw-list.js';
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

/** One batch's quads as instances. WebGL has no base instance, so batches cannot share a buffer. */
export class QuadGeometry extends THREE.InstancedBufferGeometry {
  readonly #buffer: THREE.InstancedInterleavedBuffer;

  constructor(count: number) {
    super();
    const { stride, center, right, down, uv, color } = QUAD_LAYOUT;
    this.#buffer = streamed(new THREE.InstancedInterleavedBuffer(new Uint32Array(roomFor(count) * stride), stride));
    this.setIndex([0, 1, 2, 2, 1, 3]);
    describe(this, this.#buffer, {
      centerBits: [center, 3], rightBits: [right, 3], downBits: [down, 3], uvBits: [uv, 4], colorBits: [color, 1],
    });
  }

  holds(count: number): boolean {
    return count <= this.#buffer.count;
  }

  fill(list: DrawList, first: number, count: number): void {
    fill(this.#buffer, list.quads, first, count);
    this.instanceCount = count;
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
    describe(geometry, this.#vertices, { centerBits: [position, 3], uvBits: [uv, 2], colorBits: [color, 1] });
    return geometry;
  }
}
