import { toShape } from '../../geometry/figure.js';
import { convexOf } from '../../geometry/hull.js';
import { apply, compose, determinant, invert, type Matrix } from '../../geometry/matrix.js';
import type { AddOptions, Ball, RigidBody, Shape, Vec, World } from '../../index.js';
import { borrow, reshape } from '../../world/hooks.js';
import { fitOf } from '../check.js';
import { rectScaleOf } from '../measure/boxes.js';
import { figuresOf, type Fit } from '../measure/figures.js';
import { isInline, isInSvg } from '../measure/page.js';
import { zoomOf } from '../measure/placement.js';
import { holderOf, outlineKeyOf, slotOf, spaceOf } from './layout.js';
import { Offset } from './offset.js';

/** What the riders of one `attach` call share. */
export type Ride = { world: World; options: AddOptions; fit: Fit };

function middleOf(element: Element): Vec {
  const { x, y, width, height } = element.getBoundingClientRect();
  const scale = rectScaleOf(element);
  return { x: (x + width / 2) * scale, y: (y + height / 2) * scale };
}

/**
 * One element, and the body that it follows. To be measured it goes back to its place in the layout and then makes half
 * a turn, which shows what it turns about. Each of those stages is done for all elements before the next.
 */
export class Rider {
  body: Ball | RigidBody | undefined;
  holder: Element | undefined;
  readonly offset: Offset;

  #slot: number[] = [];
  #outlineKey = '';
  /** Set between `measure` and `settle`: the middle of its rectangle, and its shape if that has changed. */
  #middle: Vec = { x: 0, y: 0 };
  #change: { shape: Shape | undefined } | undefined;
  /** What it turns about, in its holder's pixels, and how many of those one of its own is. */
  #pivot: Vec = { x: 0, y: 0 };
  #zoom = 1;
  /** With no offset: where the body is, how it is turned, and the arm from the pivot to its centre. */
  #home = { x: 0, y: 0, angle: 0 };
  #arm: Vec = { x: 0, y: 0 };

  constructor(
    readonly element: Element,
    private readonly ride: Ride,
  ) {
    this.offset = new Offset(element);
  }

  hasMovedInLayout(): boolean {
    return slotOf(this.element).some((value, index) => value !== this.#slot[index]);
  }

  hasNewOutline(view: Matrix): boolean {
    return outlineKeyOf(this.element, this.#toWorld(view)) !== this.#outlineKey;
  }

  /** With no offset. It throws for an element that cannot be a body, which then has none until it changes. */
  measure(view: Matrix): void {
    const { element } = this;
    this.holder = holderOf(element);
    this.#slot = slotOf(element);
    this.#middle = middleOf(element);
    this.#zoom = zoomOf(element) / (this.holder ? zoomOf(this.holder) : 1);
    if (!this.hasNewOutline(view)) return;
    this.#outlineKey = outlineKeyOf(element, this.#toWorld(view));
    this.#change = { shape: undefined };
    const shape = toShape(figuresOf(element, fitOf(element, this.ride.fit)), [], view);
    if (shape && !isInSvg(element) && isInline(element))
      throw new TypeError(
        `<${element.localName}> has display: inline, which cannot be transformed: give it display: inline-block`,
      );
    this.#change.shape = shape && convexOf(shape);
  }

  /** With half a turn, which mirrors its rectangle in the pivot. */
  settle(view: Matrix): void {
    const [turned, space] = [middleOf(this.element), spaceOf(this.holder)];
    const middle = { x: (this.#middle.x + turned.x) / 2, y: (this.#middle.y + turned.y) / 2 };
    const fromViewport = space && invert(space);
    if (fromViewport) this.#pivot = apply(fromViewport, middle.x, middle.y);
    const pivot = apply(view, middle.x, middle.y);
    const { body } = this;
    const change = this.#change;
    this.#change = undefined;
    // A body that the user removed stays so.
    if (body && !body.alive) return;
    const moved = body && (body.x !== this.#home.x || body.y !== this.#home.y || body.angle !== this.#home.angle);
    const pose = moved && { x: body.x, y: body.y, turn: body.angle - this.#home.angle };
    if (change) this.#embody(change.shape, pivot);
    else this.#home = { ...this.#home, x: pivot.x + this.#arm.x, y: pivot.y + this.#arm.y };
    if (this.body)
      Object.assign(this.body, pose ? { x: pose.x, y: pose.y, angle: this.#home.angle + pose.turn } : this.#home);
  }

  /** `fromWorld` leads to the holder's pixels. */
  follow(fromWorld: Matrix): void {
    if (!this.body) return this.offset.set(0, 0, 0);
    const { x, y, angle } = this.body;
    const turn = angle - this.#home.angle;
    const [cos, sin, arm] = [Math.cos(turn), Math.sin(turn), this.#arm];
    const to = apply(fromWorld, x - arm.x * cos + arm.y * sin, y - arm.y * cos - arm.x * sin);
    this.offset.set(
      (to.x - this.#pivot.x) / this.#zoom,
      (to.y - this.#pivot.y) / this.#zoom,
      turn * Math.sign(determinant(fromWorld)),
    );
  }

  stop(): void {
    this.offset.stop();
    this.body?.remove();
  }

  #toWorld(view: Matrix): Matrix | undefined {
    const space = spaceOf(this.holder);
    return space && compose(view, space);
  }

  /** Gives it a body of this shape. That is the same body as before, unless the kind changes. */
  #embody(shape: Shape | undefined, pivot: Vec): void {
    const { world, options } = this.ride;
    const circle = shape && world.spin && 'radius' in shape && 'x' in shape ? shape : undefined;
    let { body } = this;
    if (body?.kind === 'ball' && circle) {
      Object.assign(body, circle, { angle: 0 });
    } else if (body?.kind === 'rigid' && shape && !circle) {
      reshape(body, shape);
    } else {
      const given = body ? { ...options, vx: body.vx, vy: body.vy, layer: body.layer, data: body.data } : options;
      body?.remove();
      body = this.body =
        shape && borrow(world, circle ? world.add(circle, given) : world.addRigidBody(shape, given), this.element);
    }
    if (!body) return;
    this.#home = { x: body.x, y: body.y, angle: body.angle };
    this.#arm = { x: body.x - pivot.x, y: body.y - pivot.y };
  }
}
