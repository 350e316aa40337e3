import { setElement } from '../../world/hooks.js';
import type { BodyOptions, Obstacle, World } from '../../index.js';
import { fitOf } from '../check.js';
import { boundsOf, moveFigure, spares, toShape, type Figure, type Sides } from '../../geometry/figure.js';
import { apply, compose, sameLinearPart, translation, type Matrix } from '../../geometry/matrix.js';
import { rectScaleOf } from '../measure/boxes.js';
import { clipsAround } from '../measure/clips.js';
import { figuresOf, type Fit } from '../measure/figures.js';
import { parentOf, remembered } from '../measure/page.js';
import { linearOf } from '../measure/placement.js';
import type { Attempt } from '../missing-feature.js';
import { fingerprintOf } from './fingerprint.js';
import type { Hints } from './hints.js';

/** What the followers of one `track` call share. */
export type Scene = {
  world: World;
  body: BodyOptions;
  fit: Fit;
  relativeTo?: Element;
  /** Watches a shadow root for changes. */
  cover: (root: Node | null | undefined) => void;
  attempt: Attempt;
};

/** Differences below this many pixels are rounding in the browser's rectangles. */
const NOISE = 0.02;

/** For how many steps an element is examined after a hint, which may be the start of a transition, and after a change. */
const STEPS_AFTER_HINT = 3;
const STEPS_AFTER_CHANGE = 30;

const differs = (a: number, b: number): boolean => Math.abs(a - b) > NOISE;

const sharedRectOf = remembered((element) => element.getBoundingClientRect());

/**
 * How far to carry balls along one axis, given how far the two sides moved. They rest on the side that gravity
 * presses them against. Otherwise only what both sides share is travel, and the rest is growth.
 */
function travel(low: number, high: number, gravity: number): number {
  if (gravity) return gravity > 0 ? low : high;
  return low * high < 0 ? 0 : Math.abs(low) < Math.abs(high) ? low : high;
}

/** Keeps one obstacle in step with one element. The element is measured anew only when more than its place changes. */
export function follow(element: Element, { world, body, fit, relativeTo, cover, attempt }: Scene) {
  let obstacle: Obstacle | undefined;
  let examineFor = 0;
  /** How many elements it takes to examine this one. */
  let cost = 1;
  let lineage: Element[] = [];
  let fingerprint = '';
  let hasComplained = false;

  // As last measured.
  let figures: Figure[] = [];
  let bounds: Sides = [];
  let linear = '';
  let rectScale = 1;
  let measured = { x: 0, y: 0, width: -1, height: -1 };

  // As last placed.
  let placed = { x: NaN, y: NaN, view: undefined as Matrix | undefined };
  let corners = [] as { x: number; y: number }[];
  let clippers: { owner: Element; x: number; y: number; width: number; height: number }[] = [];
  let wasCut = false;

  /** A mistake in the page's markup is reported once, and must not stop the world from stepping. */
  function readFit(): Fit {
    try {
      return fitOf(element, fit);
    } catch (error) {
      if (!hasComplained) console.error(error);
      hasComplained = true;
      return fit;
    }
  }

  /** Measures the element if it has changed. Says whether it had, and whether it was by turning or scaling. */
  function examine(rect: DOMRect, resized: boolean): { turned: boolean } | undefined {
    const ownFit = readFit();
    lineage = [];
    for (let node: Element | undefined = element; node; node = parentOf(node)) lineage.push(node);
    cost = 0;
    const now = fingerprintOf(element, ownFit, rect, ({ shadowRoot }) => {
      cost++;
      cover(shadowRoot);
    });
    if (now === fingerprint && !resized) return undefined;
    if (fingerprint && !resized) examineFor = STEPS_AFTER_CHANGE;
    for (const node of lineage) cover(node.getRootNode());
    figures = attempt(() => figuresOf(element, ownFit)) ?? [];
    fingerprint = now;
    bounds = boundsOf(figures.flatMap(({ rings }) => rings));
    rectScale = rectScaleOf(element);
    measured = { x: rect.x, y: rect.y, width: rect.width, height: rect.height };
    return { turned: linear !== (linear = String(figures.length && linearOf(element))) };
  }

  function clippersMoved(x: number, y: number): boolean {
    for (const then of clippers) {
      const now = sharedRectOf(then.owner);
      const moved = differs(now.x - x, then.x) || differs(now.y - y, then.y);
      if (moved || differs(now.width, then.width) || differs(now.height, then.height)) return true;
    }
    return false;
  }

  /** The ancestors' clips, moved by `back` to where the figures were measured, if any of them cuts. */
  function readClips(x: number, y: number, back: Matrix): Figure[] {
    const clips = figures.length ? (attempt(() => clipsAround(element, relativeTo)) ?? []) : [];
    clippers = clips.map(({ owner }) => {
      const rect = sharedRectOf(owner);
      return { owner, x: rect.x - x, y: rect.y - y, width: rect.width, height: rect.height };
    });
    return clips.map((clip) => moveFigure(clip, back)).filter((clip) => !spares(clip, bounds));
  }

  /** Takes the obstacle, and the balls on it, to where `toWorld` puts the figures. */
  function carry(toWorld: Matrix, turned?: boolean): void {
    const [low, high] = [apply(toWorld, bounds[3], bounds[0]), apply(toWorld, bounds[1], bounds[2])];
    if (obstacle?.alive && figures.length) {
      const [dx, dy] = (['x', 'y'] as const).map((axis) => {
        const [a, b] = [low[axis] - corners[0][axis], high[axis] - corners[1][axis]];
        // The sides of something that turns move though it goes nowhere.
        return turned ? (a + b) / 2 : travel(a, b, world.gravity[axis]);
      });
      if (Math.hypot(dx, dy) > 1e-9) obstacle.moveBy(dx, dy, { carry: true });
    }
    corners = [low, high];
  }

  function remove(): void {
    obstacle?.remove();
    obstacle = undefined;
  }

  return {
    remove,

    /** Has it examined at the next update. Returns what that will cost. */
    audit(): number {
      examineFor ||= 1;
      return cost || 1;
    },

    /** `view` maps the viewport to the world, and is the same array for as long as it is the same map. */
    update(view: Matrix, hints: Hints | undefined): void {
      if (
        hints &&
        (hints.everywhere || hints.holders.has(element) || lineage.some((node) => hints.restyled.has(node)))
      ) {
        examineFor = Math.max(examineFor, STEPS_AFTER_HINT);
      }
      const rect = element.getBoundingClientRect();
      const { x, y, width, height } = rect;
      const resized = differs(width, measured.width) || differs(height, measured.height);
      // What has no box of its own (display: contents) gives no sign of moving.
      const suspect = examineFor > 0 || (!width && !height && figures.length > 0);
      if (examineFor) examineFor--;
      const change = resized || suspect ? examine(rect, resized) : undefined;
      const recut = !!change || clippersMoved(x, y);
      if (!recut && x === placed.x && y === placed.y && view === placed.view) return;

      const dx = (x - measured.x) * rectScale;
      const dy = (y - measured.y) * rectScale;
      const toWorld = compose(view, translation(dx, dy));
      const viewTurned = !placed.view || !sameLinearPart(view, placed.view);
      const clips = recut || viewTurned ? readClips(x, y, translation(-dx, -dy)) : undefined;
      const reshape = clips && (change || viewTurned || wasCut || clips.length > 0);
      carry(toWorld, change?.turned);
      placed = { x, y, view };
      if (!reshape) return;
      wasCut = clips.length > 0;
      const shape = toShape(figures, clips, toWorld);
      if (!shape) remove();
      else if (!obstacle) setElement((obstacle = world.addObstacle(shape, body)), element);
      else if (obstacle.alive) obstacle.shape = shape;
    },
  };
}

export type Follower = ReturnType<typeof follow>;
