import * as THREE from 'three';
import { MATERIAL_SHADER } from '../shader.js';

/** Samples can be resolved only into the same format. */
function formatOf(gl: WebGL2RenderingContext, target: THREE.WebGLRenderTarget | null): GLenum {
  if (!target) return gl.getContextAttributes()?.alpha ? gl.RGBA8 : gl.RGB8;
  const ask = (name: GLenum): unknown => gl.getFramebufferAttachmentParameter(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, name);
  const red = ask(gl.FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  if (ask(gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === gl.FLOAT) return red === 16 ? gl.RGBA16F : red === 32 ? gl.RGBA32F : gl.R11F_G11F_B10F;
  if (ask(gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) === gl.SRGB) return gl.SRGB8_ALPHA8;
  return ask(gl.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) ? gl.RGBA8 : gl.RGB8;
}

/** Whether three.js keeps linear light in what it is drawing to. */
export function isLinear(renderer: THREE.WebGLRenderer): boolean {
  const target = renderer.getRenderTarget();
  return target !== null && !('isXRRenderTarget' in target && target.isXRRenderTarget && target.texture.colorSpace === THREE.SRGBColorSpace);
}

interface Copy { gl: WebGL2RenderingContext; texture: WebGLTexture; framebuffer: WebGLFramebuffer; format: GLenum; width: number; height: number }

/** A copy of what has been drawn. three.js cannot copy from a multisampled target in mid render, so this calls WebGL itself. */
export class Picture {
  readonly texture = new THREE.ExternalTexture();
  readonly #formats = new WeakMap<object, GLenum>();
  #copy: Copy | null = null;
  readonly #forget = (): void => { this.free(); };

  copy(renderer: THREE.WebGLRenderer, { x, y, z: width, w: height }: THREE.Vector4): void {
    const gl = renderer.getContext() as WebGL2RenderingContext, target = renderer.getRenderTarget();
    const format = this.#formats.get(target ?? gl) ?? formatOf(gl, target), right = x + width, top = y + height;
    this.#formats.set(target ?? gl, format);
    const drawn = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null, scissored = gl.isEnabled(gl.SCISSOR_TEST);
    let copy = this.#copy;
    if (copy?.gl !== gl || copy.format !== format || copy.width !== right || copy.height !== top) copy = this.#make(gl, format, right, top);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, drawn);
    if (target) {
      gl.disable(gl.SCISSOR_TEST);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, copy.framebuffer);
      gl.blitFramebuffer(x, y, right, top, x, y, right, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      if (scissored) gl.enable(gl.SCISSOR_TEST);
    } else {
      gl.bindTexture(gl.TEXTURE_2D, copy.texture);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, right, top);
    }
    gl.bindTexture(gl.TEXTURE_2D, bound);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
  }

  free(): void {
    const copy = this.#copy;
    copy?.gl.canvas.removeEventListener('webglcontextlost', this.#forget);
    copy?.gl.deleteFramebuffer(copy.framebuffer);
    copy?.gl.deleteTexture(copy.texture);
    this.#copy = this.texture.sourceTexture = null;
  }

  #make(gl: WebGL2RenderingContext, format: GLenum, width: number, height: number): Copy {
    this.free();
    const texture = gl.createTexture(), framebuffer = gl.createFramebuffer();
    const filter = format === gl.RGBA32F && !gl.getExtension('OES_texture_float_linear') ? gl.NEAREST : gl.LINEAR;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.canvas.addEventListener('webglcontextlost', this.#forget);
    this.texture.sourceTexture = texture;
    return this.#copy = { gl, texture, framebuffer, format, width, height };
  }
}

/**
 * Effects blend in sRGB-encoded numbers. In a linear target one of these encodes the picture in
 * place before them, so that its depth buffer goes on serving, and another decodes it after them.
 */
export class Converter extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  constructor(picture: Picture, encodes: boolean, transparent: boolean, renderOrder: number) {
    super(new THREE.BufferGeometry().setIndex([0, 1, 2]), new THREE.ShaderMaterial({
      name: 'Cantrip colour space', uniforms: { picture: { value: picture.texture } },
      depthTest: false, depthWrite: false, blending: THREE.NoBlending, side: THREE.DoubleSide, toneMapped: false, transparent,
      vertexShader: 'void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }',
      fragmentShader: `${MATERIAL_SHADER}
        uniform highp sampler2D picture;
        void main() {
          vec4 color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
          gl_FragColor = vec4(${encodes ? 'ct_from_linear' : 'ct_to_linear'}(color.rgb), min(color.a, 1.0));
        }`,
    }));
    const viewport = new THREE.Vector4();
    this.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), Infinity);
    this.renderOrder = renderOrder;
    this.frustumCulled = this.matrixAutoUpdate = this.visible = false;
    this.raycast = () => undefined;
    this.onBeforeRender = (renderer) => {
      const converts = isLinear(renderer);
      // With less than nothing to draw, three.js makes no call.
      this.geometry.setDrawRange(0, converts ? 3 : -1);
      if (converts) picture.copy(renderer, renderer.getCurrentViewport(viewport));
    };
  }
}
