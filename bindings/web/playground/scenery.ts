import * as THREE from 'three';

const HAZE = 0x0d101b, FLOOR_M = 64, TEXELS_A_METRE = 32;

/** A grid of metres, in a pool of light that fades into the haze. */
function floorTexture(): THREE.Texture {
  const side = FLOOR_M * TEXELS_A_METRE, middle = side / 2;
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('this browser has no 2D canvas');
  pen.fillStyle = '#343b52';
  pen.fillRect(0, 0, side, side);
  for (let line = -FLOOR_M / 2; line <= FLOOR_M / 2; line++) {
    pen.fillStyle = line % 5 ? '#414a66' : '#4e597c';
    pen.fillRect(middle + line * TEXELS_A_METRE, 0, 1, side);
    pen.fillRect(0, middle + line * TEXELS_A_METRE, side, 1);
  }
  const fade = pen.createRadialGradient(middle, middle, 3 * TEXELS_A_METRE, middle, middle, middle);
  for (const [at, alpha] of [[0, 0], [0.2, 0.5], [0.5, 0.88], [1, 1]]) fade.addColorStop(at, `rgb(0 0 0 / ${alpha})`);
  pen.globalCompositeOperation = 'destination-out';
  pen.fillStyle = fade;
  pen.fillRect(0, 0, side, side);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
}

export function makeScenery(): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(HAZE);
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(FLOOR_M, FLOOR_M).rotateX(-Math.PI / 2).translate(0, -0.01, 0),
    new THREE.MeshLambertMaterial({ map: floorTexture(), transparent: true }),
  );
  floor.receiveShadow = true;
  floor.renderOrder = -1;

  const moon = new THREE.DirectionalLight(0xfff1e0, 2);
  moon.position.set(5, 11, 9);
  moon.castShadow = true;
  moon.shadow.mapSize.setScalar(1024);
  Object.assign(moon.shadow.camera, { left: -11, right: 11, top: 11, bottom: -11, far: 40 });
  return scene.add(floor, moon, new THREE.HemisphereLight(0x9fb2ff, 0x30304a, 1.1));
}
