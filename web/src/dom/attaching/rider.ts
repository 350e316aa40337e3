import { angleOf, apply, compose, determinant, IDENTITY, invert, type Matrix } from '../../geometry/matrix.js';
import type { AddOptions, Ball, RigidBody, Shape, Vec, World } from '../../index.js';
import { borrow } from '../../world/hooks.js';

import { rectScaleOf } from '../measure/boxes.js';
import type { Fit } from '../measure/figures.js';
import { matches } from '../measure/page.js';
import { zoomOf } from '../measure/placement.js';
import { type BodyFit, bodyFitOf, bodyShapeOf, contentKeyOf } from './body-shape.js';
import { hasOwnTransform, holderOf, isSquashed, outlineKeyOf, ownShiftOf, slotOf, spaceOf } from './layout.js';
import { Offset } from './offset.js';

/** What the riders of one `attach` call share. */
export type Ride = { world: World; options: AddOptions; fit: Fit | undefined };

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
  /** It lies in another rider. */
  isCarried = false;
  /** There was no time to trace it, so its box or its former shape stands in. */
  isRough = false;
  readonly offset: Offset;

  #slot: number[] = [];
  #outlineKey = '';
  #fit: BodyFit = { fit: 'box' };
  /** When its shape was measured: whether it had a transform of its own, and its own `translate`. */
  #wasTransformed = false;
  #ownShift: Vec = { x: 0, y: 0 };
  /** What the page has added to that since, as by a hover. It stays on top of the offset, and is no part of the body. */
  #addedShift: Vec = { x: 0, y: 0 };
  /** Set between `measure` and `settle`: the middle of its rectangle, and its shape if that has changed. */
  #middle: Vec = { x: 0, y: 0 };
  #change: { shape: Shape | undefined } | undefined;
  /** What it turns about, in its holder's pixels, and how many of those one of its own is. */
  #pivot: Vec = { x: 0, y: 0 };
  #zoom = 1;
  /** With no offset: where the body is, how it is turned, and the arm from the pivot to its centre. */
  #home = { x: 0, y: 0, angle: 0 };
  #arm: Vec = { x: 0, y: 0 };
  /** How the world was turned in its holder then. */
  #worldTurn = 0;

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
    const { element } = this;
    // A script gives no notice of where its entrance will end, but the end is mostly no transform at all.
    const hasEntered = this.#wasTransformed && !hasOwnTransform(element) && !matches(element, ':hover, :focus-within');
    return hasEntered || !this.#outlineKey || this.#keyOf(view) !== this.#outlineKey;
  }

  #keyOf(view: Matrix): string {
    return outlineKeyOf(this.element, this.#toWorld(view), this.isCarried) + contentKeyOf(this.element, this.#fit);
  }

  /** Where its body is while it is in its layout. */
  get home(): Readonly<Vec & { angle: number }> {
    return this.#home;
  }

  /** With no offset. It throws for an element that cannot be a body, which then has none until it changes. */
  measure(view: Matrix, mayTrace: boolean): void {
    const { element } = this;
    this.holder = holderOf(element);
    this.#slot = slotOf(element);
    this.#middle = middleOf(element);
    this.#zoom = zoomOf(element) / (this.holder ? zoomOf(this.holder) : 1);
    const [isNew, shift] = [this.hasNewOutline(view), ownShiftOf(element)];
    // One that has a body keeps it until there is time to trace it.
    const isDue = isNew && (mayTrace || !this.body || this.#fit.fit === 'box');
    this.isRough = isNew && !isDue;
    if (isDue) this.#ownShift = shift;
    this.#addedShift = { x: shift.x - this.#ownShift.x, y: shift.y - this.#ownShift.y };
    if (!isDue) return;
    this.#wasTransformed = hasOwnTransform(element);
    this.#change = { shape: undefined };
    this.#fit = bodyFitOf(element, this.ride.fit);
    this.isRough = !mayTrace && this.#fit.fit !== 'box';
    this.#outlineKey = this.isRough ? '' : this.#keyOf(view);
    if (isSquashed(element)) return;
    this.#change.shape = bodyShapeOf(element, this.isRough ? { fit: 'box' } : this.#fit, view);
  }

  /** With half a turn, which mirrors its rectangle in the pivot. */
  settle(view: Matrix): void {
    const [turned, space = IDENTITY] = [middleOf(this.element), spaceOf(this.holder)];
    const middle = apply(invert(space) ?? IDENTITY, (this.#middle.x + turned.x) / 2, (this.#middle.y + turned.y) / 2);
    this.#pivot = { x: middle.x - this.#addedShift.x * this.#zoom, y: middle.y - this.#addedShift.y * this.#zoom };
    const pivot = apply(compose(view, space), this.#pivot.x, this.#pivot.y);
    const { body } = this;
    const change = this.#change;
    this.#change = undefined;
    // A body that the user removed stays so.
    if (body && !body.alive) return;
    const moved = body && (body.x !== this.#home.x || body.y !== this.#home.y || body.angle !== this.#home.angle);
    const pose = moved && { x: body.x, y: body.y, turn: body.angle - this.#home.angle };
    if (change) this.#worldTurn = angleOf(invert(compose(view, space)) ?? IDENTITY);
    if (change) this.#embody(change.shape, pivot);
    else this.#home = { ...this.#home, x: pivot.x + this.#arm.x, y: pivot.y + this.#arm.y };
    if (this.body)
      Object.assign(this.body, pose ? { x: pose.x, y: pose.y, angle: this.#home.angle + pose.turn } : this.#home);
  }

  /** `fromWorld` leads to the holder's pixels, if it has any. */
  follow(fromWorld: Matrix | undefined): void {
    if (!this.body || !fromWorld) return this.offset.set(0, 0, 0);
    const { x, y, angle } = this.body;
    const turn = angle - this.#home.angle;
    const [cos, sin, arm] = [Math.cos(turn), Math.sin(turn), this.#arm];
    const to = apply(fromWorld, x - arm.x * cos + arm.y * sin, y - arm.y * cos - arm.x * sin);
    this.offset.set(
      (to.x - this.#pivot.x) / this.#zoom,
      (to.y - this.#pivot.y) / this.#zoom,
      turn * Math.sign(determinant(fromWorld)) + (this.isCarried ? angleOf(fromWorld) - this.#worldTurn : 0),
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
      body.shape = shape;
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
