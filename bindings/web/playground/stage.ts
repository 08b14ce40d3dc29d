import type { WorldView } from 'cantrip/three';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Glow } from './glow.js';
import { makeScenery } from './scenery.js';

const HALF_WIDTH_AT_1_M = 0.5, LEAST_FOV_DEGREES = 36;

export class Stage {
  readonly scene = makeScenery();
  readonly camera = new THREE.PerspectiveCamera(LEAST_FOV_DEGREES, 1, 0.1, 300);
  readonly #renderer: THREE.WebGLRenderer;
  readonly #controls: OrbitControls;
  readonly #glow: Glow;
  #resized = true;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#glow = new Glow(this.#renderer);
    this.camera.position.set(-2.2, 3.7, 10.6);
    this.#controls = Object.assign(new OrbitControls(this.camera, canvas), {
      enableDamping: true, maxPolarAngle: 1.53, minDistance: 3, maxDistance: 60,
    });
    this.#controls.target.set(0, 1.5, 0);
    new ResizeObserver(() => { this.#resized = true; }).observe(canvas);
  }

  draw(view: WorldView, shake: THREE.Vector3): void {
    if (this.#resized) this.#fit();
    this.#controls.update();
    this.camera.position.add(shake);
    view.update(this.camera);
    this.#renderer.render(this.scene, this.camera);
    this.camera.position.sub(shake);
    this.#glow.apply();
  }

  /** A narrow stage widens the lens, to keep both mages in sight. */
  #fit(): void {
    const width = Math.max(this.canvas.clientWidth, 1), height = Math.max(this.canvas.clientHeight, 1);
    this.#resized = false;
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#glow.resize(this.canvas.width, this.canvas.height);
    this.camera.aspect = width / height;
    this.camera.fov = Math.max(LEAST_FOV_DEGREES, THREE.MathUtils.radToDeg(2 * Math.atan(HALF_WIDTH_AT_1_M * height / width)));
    this.camera.updateProjectionMatrix();
  }
}
