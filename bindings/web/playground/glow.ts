import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';

/** The glow is made at this height whatever the picture's, so it looks the same at every size. */
const HEIGHT_PX = 144;

function filter(body: string): THREE.ShaderMaterial {
  return new THREE.ShaderMaterial({
    uniforms: { source: { value: null }, stride: { value: new THREE.Vector2() } },
    depthTest: false,
    vertexShader: 'out vec2 at; void main() { at = uv; gl_Position = vec4(position.xy, 0, 1); }',
    fragmentShader: `
      uniform sampler2D source; uniform vec2 stride; in vec2 at;
      vec3 tap(vec2 steps) { return texture(source, at + steps * stride).rgb; }
      vec3 bright(vec2 steps) { vec3 c = tap(steps); return c * smoothstep(0.5, 1.0, max(c.r, max(c.g, c.b))); }
      vec3 pair(float steps) { return tap(vec2(steps)) + tap(vec2(-steps)); }
      void main() { gl_FragColor = vec4(${body}, 1); }`,
  });
}

/** Bloom over the finished canvas, which takes fewer passes than a composer. */
export class Glow {
  readonly #gather = filter('(bright(vec2(-1)) + bright(vec2(1)) + bright(vec2(-1, 1)) + bright(vec2(1, -1))) / 4.0');
  readonly #blur = filter('0.16 * tap(vec2(0)) + 0.22 * pair(1.45) + 0.115 * pair(3.4) + 0.06 * pair(5.4) + 0.025 * pair(7.4)');
  readonly #add = filter('0.55 * tap(vec2(0))');
  readonly #quad = new FullScreenQuad();
  readonly #small = [0, 1].map(() => new THREE.WebGLRenderTarget(1, 1, { depthBuffer: false }));
  #picture = new THREE.FramebufferTexture(1, 1);

  constructor(private readonly renderer: THREE.WebGLRenderer) {
    this.#add.setValues({ blending: THREE.CustomBlending, blendSrc: THREE.OneFactor, blendDst: THREE.OneMinusSrcColorFactor });
  }

  resize(width: number, height: number): void {
    this.#picture.dispose();
    this.#picture = new THREE.FramebufferTexture(width, height);
    this.#picture.minFilter = THREE.LinearFilter;
    for (const target of this.#small) target.setSize(Math.ceil(HEIGHT_PX * width / height), HEIGHT_PX);
  }

  apply(): void {
    const [a, b] = this.#small;
    this.renderer.copyFramebufferToTexture(this.#picture);
    this.renderer.autoClear = false;
    this.#pass(this.#gather, this.#picture, a, 0.25, 0.25);
    this.#pass(this.#blur, a.texture, b, 1, 0);
    this.#pass(this.#blur, b.texture, a, 0, 1);
    this.#pass(this.#add, a.texture, null, 0, 0);
    this.renderer.autoClear = true;
  }

  #pass(material: THREE.ShaderMaterial, from: THREE.Texture, to: THREE.WebGLRenderTarget | null, x: number, y: number): void {
    material.uniforms.source.value = from;
    (material.uniforms.stride.value as THREE.Vector2).set(x / this.#small[0].width, y / HEIGHT_PX);
    this.#quad.material = material;
    this.renderer.setRenderTarget(to);
    this.#quad.render(this.renderer);
  }
}
