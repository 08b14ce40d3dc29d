import { AudioPlayer, Cantrip, fetchStarter } from 'cantrip';
import { SkinnedActor, WorldView } from 'cantrip/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene().add(new THREE.HemisphereLight(0xffffff, 0x334455, 2));
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(-7, 2, 3);
camera.lookAt(0, 1, 3);

const cantrip = await Cantrip.load();
const assets = cantrip.createAssets();
assets.mount('starter.pck', await fetchStarter());
const world = cantrip.createWorld({ rightHanded: true });
const view = new WorldView(world, assets);
const speakers = new AudioContext(), audio = new AudioPlayer(speakers, assets);

// Any character that three.js animates will do. Skills aim at its hooks.
const gltf = await new GLTFLoader().parseAsync(assets.read('models/starter/mage.glb').buffer, '');
const mixer = new THREE.AnimationMixer(gltf.scene);
for (const clip of gltf.animations) if (clip.name === 'cast') mixer.clipAction(clip).play();
const mage = new SkinnedActor(world, gltf.scene, { hooks: [{ name: 'HH_righthand', joint: 'right_hand' }] });
scene.add(gltf.scene, view.object);

const cast = () => world.cast({ skill: assets.skill('fireball'), caster: mage.actor, point: { x: 0, y: 1, z: 6 } });
onclick = () => { void speakers.resume(); cast(); };
cast();

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.1);
  mixer.update(seconds);
  mage.update();
  world.step(1000 * seconds);
  for (const event of world.events) if (event.type === 'hit') console.log('hit', event.position.z);
  audio.update(world);
  view.update(camera);
  renderer.render(scene, camera);
});
