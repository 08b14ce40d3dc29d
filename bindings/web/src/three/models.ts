import * as THREE from 'three';
import type { DrawList } from '../draw-list.js';
import type { Mesh } from '../meshes.js';
import { LINEAR, Model } from './model.js';
import type { Textures } from './textures.js';

interface Kind { geometry: THREE.BufferGeometry; map: THREE.Texture | null; models: Model[]; used: number }

function geometryOf(mesh: Mesh): THREE.BufferGeometry {
  // The bones of a right-handed world mirror, which would turn the triangles inside out.
  const indices = mesh.indices.slice().reverse();
  const colors = Float32Array.from(mesh.colors, (byte, i) => (i % 4 === 3 ? byte / 255 : LINEAR[byte]));
  return new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(indices, 1))
    .setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3))
    .setAttribute('uv', new THREE.BufferAttribute(mesh.uvs, 2))
    .setAttribute('color', new THREE.BufferAttribute(colors, 4))
    .setAttribute('skinIndex', new THREE.BufferAttribute(mesh.bones, 4))
    .setAttribute('skinWeight', new THREE.BufferAttribute(mesh.weights, 4));
}

/** The draw list's meshes, skinned on the GPU and lit by the scene. */
export class Models extends THREE.Object3D {
  readonly #byMesh = new Map<Mesh, Kind>();
  readonly #kinds: Kind[] = [];

  constructor(private readonly textures: Textures, private readonly showsActors: boolean) {
    super();
  }

  update(list: DrawList): void {
    for (let i = 0; i < this.#kinds.length; i++) this.#kinds[i].used = 0;
    for (let i = 0; i < this.children.length; i++) this.children[i].visible = false;
    for (let i = 0; i < list.meshes.length; i++) {
      const draw = list.meshes.at(i);
      if (draw.actor && !this.showsActors) continue;
      const kind = this.#byMesh.get(draw.mesh) ?? this.#addKind(draw.mesh);
      const model = kind.models[kind.used++] ??= new Model(kind.geometry, kind.map, draw.mesh.boneCount);
      if (!model.parent) this.add(model);
      model.setBones(list.bones.floats, draw.firstBone);
      model.dress(draw);
      model.visible = true;
    }
  }

  free(): void {
    for (const { geometry, models } of this.#kinds) {
      geometry.dispose();
      for (const model of models) model.free();
    }
  }

  #addKind(mesh: Mesh): Kind {
    const image = mesh.image ?? (mesh.texture ? this.textures.image(mesh.texture) : null);
    const map = image && this.textures.upload(image, true);
    if (map) map.colorSpace = THREE.SRGBColorSpace;
    const kind = { geometry: geometryOf(mesh), map, models: [], used: 0 };
    this.#byMesh.set(mesh, kind);
    this.#kinds.push(kind);
    return kind;
  }
}
