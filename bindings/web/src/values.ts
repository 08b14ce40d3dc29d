/** three.js's `Vector3` is one. Lengths are metres, with Y up. */
export interface Vec3 { x: number; y: number; z: number }

/** three.js's `Quaternion` is one. */
export interface Quat { x: number; y: number; z: number; w: number }

/** Each channel is 0 to 255, as it is shown. */
export interface Color { r: number; g: number; b: number; a: number }

export interface Box { min: Vec3; max: Vec3 }

/** Red, green, blue and alpha bytes, row by row from the top left. */
export interface Image { width: number; height: number; pixels: Uint8Array<ArrayBuffer> }

/** A list whose items are overwritten by the next frame's: copy what you keep. */
export interface FrameList<Item> extends Iterable<Item> {
  readonly length: number;
  /** Unlike `for...of`, this allocates nothing. */
  at(index: number): Item;
}

export const vec3 = (): Vec3 => ({ x: 0, y: 0, z: 0 });
export const color = (): Color => ({ r: 0, g: 0, b: 0, a: 0 });

/** Turns a C enum round, to give the name of a number. */
export function namesOf<Name extends string>(values: Record<Name, number>): Name[] {
  const names: Name[] = [];
  for (const name in values) names[values[name]] = name;
  return names;
}
