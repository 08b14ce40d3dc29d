import * as THREE from 'three';
import type { Stage } from './stage.js';

const FARTHEST_M = 16, KEY_STEP_M = 0.5, HEIGHT_M = 2;
const FLOOR = new THREE.Plane(new THREE.Vector3(0, 1, 0));
const KEYS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
};

/** Moves the target over the floor, through a button that lies over it. */
export class Grip {
  readonly position = new THREE.Vector3(3.5, 0, -0.5);
  readonly #ring = new THREE.Mesh(
    new THREE.RingGeometry(0.66, 0.7, 64).rotateX(-Math.PI / 2),
    new THREE.MeshBasicMaterial({ color: 0x44609c }),
  );
  readonly #seen = new THREE.Vector3();
  /** From the pointer to the feet, in pixels. */
  readonly #hold = new THREE.Vector2();

  constructor(private readonly button: HTMLButtonElement, private readonly stage: Stage) {
    stage.scene.add(this.#ring);
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      const feet = this.#project(0);
      this.#hold.set(feet.x - event.clientX, feet.y - event.clientY);
    };
    button.onpointermove = (event) => {
      if (button.hasPointerCapture(event.pointerId)) this.#dragTo(event.clientX + this.#hold.x, event.clientY + this.#hold.y);
    };
    button.onkeydown = (event) => {
      const way = KEYS[event.key];
      if (!way) return;
      event.preventDefault();
      this.position.addScaledVector(new THREE.Vector3(way[0], 0, way[1]), KEY_STEP_M).clampLength(0, FARTHEST_M);
    };
  }

  update(): void {
    this.#ring.position.copy(this.position);
    const { x, y, z } = this.#project(0), top = Math.min(this.#project(HEIGHT_M).y, y - 40);
    this.button.hidden = z > 1;
    this.button.style.translate = `calc(${Math.round(x)}px - 50%) ${Math.round(top)}px`;
    this.button.style.height = `${Math.round(y - top)}px`;
  }

  /** In the canvas's pixels. */
  #project(height: number): THREE.Vector3 {
    const { camera, canvas } = this.stage, seen = this.#seen.copy(this.position).setY(height).project(camera);
    return seen.set((1 + seen.x) / 2 * canvas.clientWidth, (1 - seen.y) / 2 * canvas.clientHeight, seen.z);
  }

  #dragTo(x: number, y: number): void {
    const { camera, canvas } = this.stage, caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(2 * x / canvas.clientWidth - 1, 1 - 2 * y / canvas.clientHeight), camera);
    caster.ray.intersectPlane(FLOOR, this.position)?.clampLength(0, FARTHEST_M);
  }
}
