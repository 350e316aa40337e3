// Draws SVG in a figure's own units. Strokes, dots and labels keep their size in pixels at any scale.

import { collides, type Vec } from 'circlide';
import { between, direction, dot, keptIn, lengthOf, minus, plus, polar, quarterTurn, scaled, vec } from './vector.js';
import type { Box, Disc } from './vector.js';

export type Drawable = Disc | Box | { points: Vec[] };

/** Where the units fall in the picture, in pixels. */
export type View = { unit: number; origin: Vec; width: number; height: number };

/** The share of a line's height that its letters fill. */
const LETTER_HEIGHT = 0.9;

/** Where a label may go instead, in pixels, the nearest first. */
const detours = Array.from({ length: 96 }, (_, index) => polar((index * Math.PI) / 4, 5 * Math.ceil(index / 8)));

/** In pixels, with a little of its halo. */
const KNOB_RADIUS = 10;

let clipCount = 0;

export function svgElement(tag: string, attributes: Record<string, string | number> = {}): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Each `look` is a list of classes from drawing.css. */
export class Pen {
  private readonly shapes = svgElement('g');
  private readonly labels = svgElement('g');
  /** What labels keep clear of, in pixels: the knobs, and each other. */
  private readonly written: (Box | Disc)[];

  /** Clears the picture. `knobs` are where its handles are. */
  constructor(
    svg: SVGElement,
    private readonly view: View,
    knobs: Vec[] = [],
  ) {
    this.written = knobs.map((knob) => ({ ...this.toPixels(knob), radius: KNOB_RADIUS }));
    svg.replaceChildren(this.shapes, this.labels);
  }

  /** A length in pixels, in the figure's units. */
  pixels(count: number): number {
    return count / this.view.unit;
  }

  shape(shape: Drawable, look: string): SVGElement {
    return this.path(this.outline(shape), `shape ${look}`);
  }

  /** Paints what two shapes have in common. */
  overlap(a: Drawable, b: Drawable): void {
    const clip = svgElement('clipPath', { id: `clip-${clipCount++}` });
    clip.append(svgElement('path', { d: this.outline(a) }));
    this.shapes.append(clip);
    this.shape(b, 'overlap').setAttribute('clip-path', `url(#${clip.id})`);
  }

  line(points: Vec[], look: string): SVGElement {
    return this.path(this.through(points), `line ${look}`);
  }

  arrow(from: Vec, to: Vec, look: string): void {
    const span = minus(to, from);
    const head = scaled(direction(span), Math.min(this.pixels(11), lengthOf(span)));
    const base = minus(to, head);
    this.line([from, base], look);
    this.shape(
      { points: [to, plus(base, quarterTurn(head), 0.5), plus(base, quarterTurn(head), -0.5)] },
      `solid ${look}`,
    );
  }

  dot(at: Vec, look: string, radius = 4): void {
    this.shape({ ...at, radius: this.pixels(radius) }, `solid ${look}`);
  }

  /** Rings the point where two shapes touch. */
  spark(at: Vec): void {
    const radius = Math.min(10, this.view.unit / 2);
    this.shape({ ...at, radius: this.pixels(radius) }, 'ring');
    this.dot(at, 'ink', 0.4 * radius);
  }

  /** Marks the right angle at `corner`, between the sides that run to `a` and `b`. */
  rightAngle(corner: Vec, a: Vec, b: Vec): void {
    const sides = [minus(a, corner), minus(b, corner)];
    const size = Math.min(this.pixels(12), ...sides.map((side) => lengthOf(side) / 2));
    const [first, second] = sides.map((side) => scaled(direction(side), size));
    if (size) this.line([plus(corner, first), plus(plus(corner, first), second), plus(corner, second)], 'thin ink');
  }

  /**
   * Writes on a point, or just clear of it in the direction `toward`. A label that would leave the picture or cover a
   * knob or an earlier label goes to the nearest place where it does neither.
   */
  label(at: Vec, text: string, look: string, toward?: Vec, clearance = 7): SVGElement {
    const label = this.labels.appendChild(svgElement('text', { class: look, dy: '0.35em' })) as SVGTextElement;
    label.textContent = text;
    const { width, height } = label.getBBox();
    const half = vec(width / 2, (LETTER_HEIGHT * height) / 2);
    const way = toward ? direction(toward) : vec(0, 0);
    const wanted = plus(this.toPixels(at), way, clearance + Math.abs(way.x) * half.x + Math.abs(way.y) * half.y);
    const room = { x: half.x, y: half.y, width: this.view.width - width, height: this.view.height - 2 * half.y };
    const boxAt = (place: Vec): Box => ({ ...minus(place, half), width: width + 3, height: 2 * half.y });
    const places = detours.map((detour) => keptIn(plus(wanted, detour), room, 4));
    const place = places.find((place) => !collides(boxAt(place), this.written)) ?? places[0];
    this.written.push(boxAt(place));
    label.setAttribute('x', String(place.x));
    label.setAttribute('y', String(place.y));
    return label;
  }

  /** Writes beside the middle of a line, on the side away from a point. */
  labelLine(from: Vec, to: Vec, text: string, look: string, awayFrom: Vec): void {
    const middle = between(from, to);
    const side = quarterTurn(direction(minus(to, from)));
    this.label(middle, text, look, scaled(side, dot(side, minus(awayFrom, middle)) > 0 ? -1 : 1));
  }

  private path(d: string, look: string): SVGElement {
    return this.shapes.appendChild(svgElement('path', { d, class: look }));
  }

  private toPixels(point: Vec): Vec {
    return plus(this.view.origin, point, this.view.unit);
  }

  private through(points: Vec[]): string {
    const pixels = points.map((point) => this.toPixels(point));
    return `M${pixels.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).join('L')}`;
  }

  private outline(shape: Drawable): string {
    if ('points' in shape) return `${this.through(shape.points)}Z`;
    const start = this.through([shape]);
    if ('width' in shape) {
      const { x: width, y: height } = scaled(vec(shape.width, shape.height), this.view.unit);
      return `${start}h${width}v${height}h${-width}Z`;
    }
    const r = shape.radius * this.view.unit;
    return `${start}m${-r} 0a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0Z`;
  }
}
