import * as THREE from 'three';
import type { Assets } from '../assets.js';
import { CantripError } from '../error.js';
import { vec3 } from '../values.js';
import type { World } from '../world.js';
import { Batches, type MaterialLight } from './batches.js';
import { Lights } from './lights.js';
import { Models } from './models.js';
import { Textures } from './textures.js';

export interface WorldViewOptions {
  /** How many of the effects' lights fall on the scene; 4 by default. */
  lights?: number;
  /** The height of a level floor, near which effects with soft edges fade. */
  floor?: number;
  /** False leaves out the bodies of actors whose rigs have meshes. */
  actors?: boolean;
}

/** Draws a world with a `WebGLRenderer`. Add its `object` to the scene itself, unmoved. */
export class WorldView {
  readonly object = new THREE.Object3D();
  readonly #textures: Textures;
  readonly #batches: Batches;
  readonly #models: Models;
  readonly #lights: Lights;
  readonly #view = {
    position: vec3(), forward: vec3(), up: vec3(), fovY: 0, aspect: 0, near: 0, far: 0, heightPx: 0,
  };
  #disposed = false;

  constructor(readonly world: World, assets: Assets, options: WorldViewOptions = {}) {
    if (!world.rightHanded) throw new CantripError('invalid', 'three.js needs a world made with rightHanded: true');
    this.#textures = new Textures(assets);
    this.#batches = new Batches(this.#textures, options.floor);
    this.#models = new Models(this.#textures, options.actors ?? true);
    this.#lights = new Lights(options.lights ?? 4);
    this.object.name = 'Cantrip';
    this.object.add(this.#batches, this.#models, this.#lights);
  }

  /** What falls on lit materials. Change its vectors at any time. */
  get light(): MaterialLight {
    return this.#batches.light;
  }

  /** Makes the camera the world's view and listener, and shows what it sees. Call it before each render. */
  update(camera: THREE.Camera): void {
    if (this.#disposed) throw new CantripError('disposed', 'this WorldView has been disposed');
    this.#look(camera);
    const list = this.world.fullDrawList();
    this.#batches.update(list);
    this.#models.update(list);
    this.#lights.update(list);
  }

  /** Frees what it holds on the GPU, and leaves the scene. The world lives on. */
  dispose(): void {
    this.#disposed = true;
    this.object.removeFromParent();
    this.#batches.free();
    this.#models.free();
    this.#textures.dispose();
  }

  #look(camera: THREE.Camera): void {
    camera.updateWorldMatrix(true, false);
    const view = this.#view, m = camera.matrixWorld.elements, { position, forward, up } = view;
    position.x = m[12];
    position.y = m[13];
    position.z = m[14];
    forward.x = -m[8];
    forward.y = -m[9];
    forward.z = -m[10];
    up.x = m[4];
    up.y = m[5];
    up.z = m[6];
    view.fovY = 0;
    if (camera instanceof THREE.PerspectiveCamera) {
      view.fovY = 2 * Math.atan(Math.tan(camera.fov * Math.PI / 360) / camera.zoom);
      view.aspect = camera.aspect;
      view.near = camera.near;
      view.far = camera.far;
    }
    view.heightPx = this.#batches.stage.viewport.value.w;
    this.world.setView(view);
  }
}
