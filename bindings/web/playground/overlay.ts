import type { Color, Gizmos, Vec3 } from 'cantrip';
import { type Camera, Vector3 } from 'three';

const LINE_HEIGHT_PX = 14;
const css = ({ r, g, b, a }: Color): string => `rgb(${r} ${g} ${b} / ${a / 255})`;

/** Draws gizmos on a canvas that lies over the stage. */
export class Overlay {
  readonly #from = new Vector3();
  readonly #to = new Vector3();

  constructor(private readonly canvas: HTMLCanvasElement, private readonly camera: Camera) {}

  draw(gizmos: Gizmos | null): void {
    const { canvas } = this, from = this.#from, to = this.#to;
    canvas.hidden = !gizmos;
    const pen = gizmos && canvas.getContext('2d');
    if (!pen) return;
    canvas.width = canvas.clientWidth;
    canvas.height = canvas.clientHeight;
    for (const line of gizmos.lines) {
      if (!this.#project(line.from, from) || !this.#project(line.to, to)) continue;
      pen.strokeStyle = css(line.color);
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      pen.stroke();
    }
    pen.font = '12px system-ui';
    const taken: DOMRect[] = [];
    for (const label of gizmos.labels) {
      if (!this.#project(label.position, from)) continue;
      const box = new DOMRect(from.x + 6, from.y - 6, pen.measureText(label.text).width, LINE_HEIGHT_PX);
      if (taken.some((other) => box.left < other.right && other.left < box.right && Math.abs(box.y - other.y) < LINE_HEIGHT_PX)) continue;
      taken.push(box);
      pen.fillStyle = css(label.color);
      pen.fillText(label.text, box.x, box.y);
    }
  }

  /** Into the canvas's pixels; false if it is behind the camera. */
  #project(point: Vec3, into: Vector3): boolean {
    into.copy(point).project(this.camera);
    into.set((1 + into.x) / 2 * this.canvas.width, (1 - into.y) / 2 * this.canvas.height, into.z);
    return Math.abs(into.z) <= 1;
  }
}
