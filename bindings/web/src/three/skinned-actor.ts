import * as THREE from 'three';
import type { Actor } from '../actor.js';
import { CantripError } from '../error.js';
import { createRig, type HitboxDef, type PlaceDef, TRANSFORM_FLOATS } from '../rig-def.js';
import type { Box } from '../values.js';
import type { World } from '../world.js';

export interface SkinnedActorOptions {
  /** Each lies in its bone's own space, as a child of that bone would. */
  hooks?: readonly PlaceDef[];
  sockets?: readonly PlaceDef[];
  /** On bones, by their names in three.js. */
  hitboxes?: readonly HitboxDef[];
  team?: number;
  /** In the character's space; by default around its skinned meshes as they stand now. */
  bounds?: Box;
}

function write(matrix: THREE.Matrix4, into: Float32Array, first: number): Float32Array {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) into[first + 3 * column + row] = matrix.elements[4 * column + row];
  }
  return into;
}

/** Its name in its file. three.js's loaders strip `:`, `.` and the like from `name`, and number repeats. */
function fileNameOf({ name, userData }: THREE.Bone): string {
  const original: unknown = userData.name ?? userData.originalName;
  return typeof original === 'string' && original ? original : name;
}

/** An actor that follows a character which three.js animates. Its bones are the rig's joints,
 * and answer both to their names in the file and to those in three.js. */
export class SkinnedActor {
  readonly actor: Actor;
  readonly #bones: THREE.Bone[];
  readonly #pose: Float32Array;
  readonly #toActor = new THREE.Matrix4();
  readonly #joint = new THREE.Matrix4();
  readonly #position = new THREE.Vector3();
  readonly #rotation = new THREE.Quaternion();
  readonly #scale = new THREE.Vector3();

  /** `character` is a `SkinnedMesh`, or whatever holds some. Its origin is the feet, and +Z is ahead. */
  constructor(world: World, readonly character: THREE.Object3D, options: SkinnedActorOptions = {}) {
    if (!world.rightHanded) throw new CantripError('invalid', 'three.js needs a world made with rightHanded: true');
    const meshes = character.getObjectsByProperty('isSkinnedMesh', true) as THREE.SkinnedMesh[];
    if (meshes.length === 0) throw new CantripError('invalid', 'the character holds no SkinnedMesh');
    const bones = this.#bones = [...new Set(meshes.flatMap((mesh) => mesh.skeleton.bones))];

    character.updateWorldMatrix(true, false);
    character.updateMatrixWorld();
    const joints = bones.map((bone) => {
      const parent = bones.findIndex((other) => other === bone.parent);
      const rest = (bones[parent] ?? character).matrixWorld.clone().invert().multiply(bone.matrixWorld);
      return { name: bone.name, parent, rest: write(rest, new Float32Array(TRANSFORM_FLOATS), 0) };
    });
    const bounds = options.bounds ?? this.#boundsOf(meshes);
    // A second name is a joint of its own, as a child that `update` poses with its bone.
    const taken = new Set(bones.map(({ name }) => name.toLowerCase()));
    bones.slice().forEach((bone, parent) => {
      const name = fileNameOf(bone);
      if (taken.has(name.toLowerCase())) return;
      taken.add(name.toLowerCase());
      joints.push({ name, parent, rest: write(new THREE.Matrix4(), new Float32Array(TRANSFORM_FLOATS), 0) });
      bones.push(bone);
    });
    this.#pose = new Float32Array(bones.length * TRANSFORM_FLOATS);
    const rig = createRig(world.runtime, { ...options, joints, bounds, rightHanded: true });
    try {
      this.actor = world.createActor({ rig, team: options.team });
    } finally {
      rig.dispose();
    }
    this.actor.markTeleport();
    this.update();
  }

  /** Hands over the character's place and pose. Call it after animating, and before the step. */
  update(): void {
    const { character, actor } = this, bones = this.#bones;
    character.updateWorldMatrix(true, true);
    character.matrixWorld.decompose(this.#position, this.#rotation, this.#scale);
    actor.move(this.#position, this.#rotation);
    actor.setScale(this.#scale.y);
    this.#toActor.compose(this.#position, this.#rotation, this.#scale.setScalar(this.#scale.y)).invert();
    for (let i = 0; i < bones.length; i++) {
      // A bare SkinnedMesh need not be above its bones.
      if (character instanceof THREE.SkinnedMesh) bones[i].updateWorldMatrix(true, false);
      write(this.#joint.multiplyMatrices(this.#toActor, bones[i].matrixWorld), this.#pose, i * TRANSFORM_FLOATS);
    }
    actor.setPose(this.#pose, 'actor');
  }

  #boundsOf(meshes: THREE.SkinnedMesh[]): THREE.Box3 {
    const bounds = new THREE.Box3(), toActor = this.character.matrixWorld.clone().invert();
    for (const mesh of meshes) {
      mesh.computeBoundingBox();
      const box = mesh.boundingBox?.clone().applyMatrix4(toActor.clone().multiply(mesh.matrixWorld));
      if (box) bounds.union(box);
    }
    return bounds;
  }
}
