/** The fountain and the swarm of bench/scenes.c, in Cantrip and in three.quarks. */
import { type Cantrip, QUAD_LAYOUT } from 'cantrip';
import { WorldView } from 'cantrip/three';
import * as THREE from 'three';
import * as QUARKS from 'three.quarks';

export const STEP_MS = 1000 / 60, LIFE_FRAMES = 100, LIFE_MS = LIFE_FRAMES * STEP_MS;
export const SPEED = 8, ANGLE = 0.4, GRAVITY = 9.8, DRAG = 0.5, SPIN = 3;
const ROW_LENGTH = 70;

/** One particle, as it would be uploaded. */
export interface Drawn { height: number; size: number; green: number; roll: number }

export interface Contender {
  /** Starts an emitter. */
  add(index: number): void;
  /** Steps, and fills the buffers that a renderer would upload. */
  frame(): void;
  drawn(): Drawn[];
}

const placeOf = (index: number) => new THREE.Vector3(index % ROW_LENGTH, 0, Math.floor(index / ROW_LENGTH));

export function inCantrip(cantrip: Cantrip, each: number): Contender {
  const assets = cantrip.createAssets();
  assets.add('spray.effect.json', JSON.stringify({
    kind: 'effect',
    format: 2,
    elements: [{
      spawn: { rate: each * 1000 / LIFE_MS }, shape: { angle: ANGLE, bunched: true }, life_ms: LIFE_MS, speed: SPEED,
      size: { curve: [1, 2] }, color: { gradient: ['#ffffff', '#ff400020'] }, roll_speed: [-SPIN, SPIN],
      modules: [{ type: 'gravity', strength: GRAVITY }, { type: 'drag', strength: DRAG }],
    }],
  }));
  const world = cantrip.createWorld({ rightHanded: true }), view = new WorldView(world, assets);
  const effect = assets.effect('spray.effect.json'), camera = new THREE.Camera();
  const rotation = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(1, 0, 0), -Math.PI / 2);
  camera.position.set(35, 20, 150);
  return {
    add: (index) => world.start({ effect, position: placeOf(index), rotation }),
    frame() {
      world.step(STEP_MS);
      view.update(camera);
    },
    drawn() {
      const { count, floats, words } = world.drawList().quads, { stride, center, right, color } = QUAD_LAYOUT;
      return Array.from({ length: count }, (_, index) => {
        const at = index * stride, x = floats[at + right], y = floats[at + right + 1];
        return { height: floats[at + center + 1], size: 2 * Math.hypot(x, y), green: (words[at + color] >> 8 & 255) / 255, roll: Math.atan2(y, x) };
      });
    },
  };
}

/** With its cheapest settings: one batch, and particles that are in the world already. */
export function inQuarks(each: number): Contender {
  const { ConstantValue, Vector3 } = QUARKS;
  const scene = new THREE.Scene(), batches = new QUARKS.BatchedRenderer(), material = new THREE.MeshBasicMaterial();
  scene.add(batches);
  const behaviors = [
    new QUARKS.ApplyForce(new Vector3(0, -1, 0), new ConstantValue(GRAVITY)),
    // Towards a limit of 0, it takes 20 times this of the speed in a second.
    new QUARKS.LimitSpeedOverLife(new ConstantValue(0) as never, DRAG / 20),
    new QUARKS.RotationOverLife(new QUARKS.IntervalValue(-SPIN, SPIN)),
    new QUARKS.SizeOverLife(new QUARKS.PiecewiseBezier([[new QUARKS.Bezier(1, 4 / 3, 5 / 3, 2), 0]])),
    new QUARKS.ColorOverLife(new QUARKS.Gradient([[new Vector3(1, 1, 1), 0], [new Vector3(1, 64 / 255, 0), 1]], [[1, 0], [32 / 255, 1]])),
  ];
  return {
    add(index) {
      const system = new QUARKS.ParticleSystem({
        material, behaviors, worldSpace: true, shape: new QUARKS.ConeEmitter({ radius: 0, angle: ANGLE }),
        // Half a step more, so that rounding cannot end a life one step early.
        startLife: new ConstantValue((LIFE_MS + STEP_MS / 2) / 1000), startSpeed: new ConstantValue(SPEED),
        emissionOverTime: new ConstantValue(each * 1000 / LIFE_MS),
      });
      system.emitter.position.copy(placeOf(index));
      system.emitter.rotation.x = -Math.PI / 2;
      scene.add(system.emitter);
      batches.addSystem(system);
    },
    frame: () => { batches.update(STEP_MS / 1000); },
    drawn() {
      const geometry = batches.batches[0].geometry as THREE.InstancedBufferGeometry, { offset, size, color, rotation } = geometry.attributes;
      return Array.from({ length: geometry.instanceCount }, (_, i) =>
        ({ height: offset.getY(i), size: size.getX(i), green: color.getY(i), roll: rotation.getX(i) }));
    },
  };
}
