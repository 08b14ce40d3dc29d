import { CantripError } from './error.js';
import { ct_gizmo_kind, ct_gizmo_label, ct_gizmo_line, ct_gizmo_list } from './native.js';
import { Resource } from './resource.js';
import { ReusedList } from './reused-list.js';
import { type Color, color, type FrameList, type Vec3, vec3 } from './values.js';
import type { World } from './world.js';

export type GizmoKind = keyof typeof ct_gizmo_kind;
export interface GizmoLine { from: Vec3; to: Vec3; color: Color }
export interface GizmoLabel { position: Vec3; color: Color; text: string }

/** Shows shots, colliders, contacts and why a shot missed. It only reads its world. */
export class Gizmos extends Resource {
  readonly #lines = new ReusedList<GizmoLine>(ct_gizmo_line.SIZE, () => ({ from: vec3(), to: vec3(), color: color() }), (line, at) => {
    const { memory } = this.runtime;
    memory.vec3(at + ct_gizmo_line.from, line.from);
    memory.vec3(at + ct_gizmo_line.to, line.to);
    memory.color(at + ct_gizmo_line.color, line.color);
  });
  readonly #labels = new ReusedList<GizmoLabel>(ct_gizmo_label.SIZE, () => ({ position: vec3(), color: color(), text: '' }), (label, at) => {
    const { memory } = this.runtime;
    memory.vec3(at + ct_gizmo_label.position, label.position);
    memory.color(at + ct_gizmo_label.color, label.color);
    label.text = memory.name(at + ct_gizmo_label.text);
  });

  /** @internal */
  constructor(world: World, kinds: readonly GizmoKind[]) {
    const bits = kinds.reduce((all, kind) => all | ct_gizmo_kind[kind], 0);
    const pointer = world.runtime.c.ct_gizmos_create(world.enter(), bits);
    if (!pointer) throw new CantripError('memory', 'out of memory');
    super(world.runtime, pointer, world);
  }

  protected get noun(): string { return 'set of gizmos'; }
  protected free(pointer: number): void { this.runtime.c.ct_gizmos_destroy(pointer); }

  get lines(): FrameList<GizmoLine> { return this.#lines; }
  /** The most important come first. */
  get labels(): FrameList<GizmoLabel> { return this.#labels; }

  /** Call it after every step. */
  update(): void {
    const gizmos = this.enter(), { c, memory } = this.runtime, list = this.runtime.zeroed(ct_gizmo_list.SIZE);
    c.ct_gizmos_update(list, gizmos);
    this.#lines.fill(memory.int(list + ct_gizmo_list.lines), memory.int(list + ct_gizmo_list.line_count));
    this.#labels.fill(memory.int(list + ct_gizmo_list.labels), memory.int(list + ct_gizmo_list.label_count));
  }
}
