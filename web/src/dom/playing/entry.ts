import type { Undo } from '../../core/listen.js';
import type { Ball, Obstacle, Rect, RigidBody, World } from '../../index.js';
import { borrow, faceDown, geometryOf, isDisposed, park } from '../../world/hooks.js';
import { impose } from '../held.js';
import { frameOf } from '../measure/boxes.js';
import { styleOf } from '../measure/page.js';
import { isPage } from './room.js';

type Dynamic = Ball | RigidBody;

/** A body that waits for its turn. It keeps the motion that it is given meanwhile. */
type Waiting = { isAbove: boolean; isPlaced?: boolean; motion: { vx: number; vy: number; angularVelocity: number } };

export type EntrySetting = {
  world: World;
  container: Element;
  from: 'layout' | 'above';
  stagger: number;
  bodyOf: (element: Element) => Dynamic | undefined;
  /** Whether they are to show in their layout for now. */
  isHeldBack: () => boolean;
};

/** px. Further than anything is thrown to the side. */
const FAR = 1e5;

const radiusOf = (body: Dynamic): number => (body.kind === 'ball' ? body : geometryOf(body)).radius;

/** Lets bodies start one after another, or over the top edge. They go by their elements, whose bodies may be replaced. */
export class Entry {
  readonly #known = new WeakSet<Element>();
  readonly #waiting = new Map<Element, Waiting>();
  /** Those that have started, and are not in yet. */
  #outside: Element[] = [];
  #secondsToNext = 0;
  /** While any is above: what stands in for the top wall, and what keeps them from being seen. */
  #ceiling: Obstacle | undefined;
  #unclip: Undo | undefined;

  constructor(private readonly setting: EntrySetting) {}

  add(element: Element, body: Dynamic): void {
    if (!this.#known.has(element)) this.#enqueue(element, this.setting.from === 'above');
    this.#known.add(element);
    const waiting = this.#waiting.get(element);
    if (waiting) this.#hold(body, waiting);
  }

  /** Has these start again, from where they are. */
  restart(elements: Element[]): void {
    this.#secondsToNext = 0;
    for (const element of elements) this.#enqueue(element, false);
  }

  update(seconds: number): void {
    const { bodyOf, stagger, world } = this.setting;
    for (const [element, waiting] of this.#waiting) {
      const body = bodyOf(element);
      if (body) this.#hold(body, waiting);
      if (body && !(seconds > 0 && this.#secondsToNext <= 1e-9)) continue;
      this.#waiting.delete(element);
      if (!body) continue;
      this.#start(element, body, waiting);
      this.#secondsToNext += stagger;
    }
    this.#secondsToNext = Math.max(this.#secondsToNext - seconds, this.#waiting.size ? -Infinity : 0);
    this.#outside = this.#outside.filter((element) => {
      const body = bodyOf(element);
      return body && body.y - radiusOf(body) < (world.bounds as Rect).y;
    });
    this.#openTop(this.#outside.length > 0 || [...this.#waiting.values()].some(({ isPlaced }) => isPlaced));
  }

  /** Puts all in play. */
  readonly stop = (): void => {
    for (const element of this.#waiting.keys()) {
      const body = this.setting.bodyOf(element);
      if (body) park(body, false);
    }
    this.#waiting.clear();
    this.#outside = [];
    this.#openTop(false);
  };

  #enqueue(element: Element, isAbove: boolean): void {
    if (isAbove || this.setting.stagger > 0)
      this.#waiting.set(element, { isAbove, motion: { vx: 0, vy: 0, angularVelocity: 0 } });
  }

  #hold(body: Dynamic, waiting: Waiting): void {
    park(body, true);
    for (const name of ['vx', 'vy', 'angularVelocity'] as const) {
      if (body[name]) [waiting.motion[name], body[name]] = [body[name], 0];
    }
    const { world, container, isHeldBack } = this.setting;
    if (!waiting.isAbove || !world.bounds || isHeldBack()) return;
    const { x, y, width } = world.bounds;
    const radius = radiusOf(body);
    // It may have grown, as an image does when it loads.
    body.y = y - frameOf(container)[0] - radius - 1;
    if (waiting.isPlaced) return;
    waiting.isPlaced = true;
    const play = width - 2 * radius;
    body.x = x + width / 2 + Math.max(play, 0) * (Math.random() - 0.5);
    if (play > 0 && !body.fixedRotation) body.angle += 2 * Math.random() - 1;
    this.#openTop(true);
  }

  #start(element: Element, body: Dynamic, { isPlaced, motion }: Waiting): void {
    park(body, false);
    Object.assign(body, motion);
    if (!isPlaced) return;
    // It goes to the lowest place that is clear of those before it.
    const others = this.#outside.flatMap((other) => this.setting.bodyOf(other) ?? []).sort((a, b) => b.y - a.y);
    for (const other of others) {
      const reach = radiusOf(body) + radiusOf(other);
      if (Math.abs(other.x - body.x) < reach && Math.abs(other.y - body.y) < reach) body.y = other.y - reach;
    }
    this.#outside.push(element);
  }

  #openTop(isOpen: boolean): void {
    const { world, container } = this.setting;
    if (isOpen === !!this.#unclip) return;
    this.#unclip?.();
    const isClipped = isPage(container) || styleOf(container).clipPath !== 'none';
    this.#unclip = isOpen
      ? impose(container, isClipped ? {} : { clipPath: `inset(0 ${-FAR}px ${-FAR}px)` })
      : undefined;
    if (isDisposed(world) || !(isOpen ? world.walls.top : this.#ceiling)) return;
    world.walls.top = !isOpen;
    this.#ceiling?.remove();
    this.#ceiling = undefined;
    if (!isOpen) return;
    const { x, y } = world.bounds as Rect;
    this.#ceiling = borrow(
      world,
      world.addObstacle({ x1: x - FAR, y1: y, x2: x + FAR, y2: y }, { oneWay: true, layer: 'bounds' }),
    );
    faceDown(this.#ceiling);
  }
}
