import type { Material } from './draw-list.js';
import { CantripError } from './error.js';
import { ct_image, ct_material, ct_pass, ct_texture_use } from './native.js';
import type { Runtime } from './runtime.js';
import type { Image } from './values.js';

function take(runtime: Runtime, image: number): Image {
  const { memory } = runtime;
  const width = memory.int(image + ct_image.width), height = memory.int(image + ct_image.height);
  try {
    return { width, height, pixels: memory.copy(memory.int(image + ct_image.pixels), 4 * width * height) };
  } finally {
    runtime.c.ct_image_free(image);
  }
}

export function decodeImage(runtime: Runtime, bytes: number, size: number, name: string): Image {
  const image = runtime.zeroed(ct_image.SIZE);
  runtime.check(runtime.c.ct_image_decode(bytes, size, runtime.text(name), image, runtime.error));
  return take(runtime, image);
}

export function paintStandIn(runtime: Runtime, material: Material): Image {
  const { memory } = runtime;
  const at = runtime.zeroed(ct_material.SIZE), image = runtime.zeroed(ct_image.SIZE);
  memory.setInt(at + ct_material.texture, runtime.text(material.texture));
  memory.setInt(at + ct_material.texture_use, ct_texture_use[material.textureUse]);
  memory.setInt(at + ct_material.sheet_columns, Math.max(material.sheetColumns | 0, 1));
  memory.setInt(at + ct_material.sheet_rows, Math.max(material.sheetRows | 0, 1));
  memory.setInt(at + ct_material.pass, ct_pass[material.pass]);
  if (!runtime.c.ct_web_stand_in(at, image)) throw new CantripError('memory', 'out of memory');
  return take(runtime, image);
}
