import { fitOf } from '../check.js';
import { boundsOf, moveFigure, spares, type Figure, type Sides } from '../../geometry/figure.js';
import { compose, sameLinearPart, translation, type Matrix } from '../../geometry/matrix.js';
import { rectScaleOf } from '../measure/boxes.js';
import { clipsAround } from '../measure/clips.js';
import { figuresOf, type Fit } from '../measure/figures.js';
import { parentOf, remembered } from '../measure/page.js';
import { linearOf } from '../measure/placement.js';
import type { Attempt } from '../missing-feature.js';
import { fingerprintOf } from './fingerprint.js';
import type { Hints } from './hints.js';
import type { Stance } from './motion.js';
import { NOISE } from './same-shape.js';
import { StandIn, type Casting } from './stand-in.js';

/** What the followers of one `track` call share. */
export type Scene = Casting & {
  fit: Fit;
  relativeTo?: Element;
  /** Watches a shadow root for changes. */
  cover: (root: Node | null | undefined) => void;
  attempt: Attempt;
};

/** For how many steps an element is examined after a hint, which may be the start of a transition, and after a change. */
const STEPS_AFTER_HINT = 3;
const STEPS_AFTER_CHANGE = 30;

const differs = (a: number, b: number): boolean => Math.abs(a - b) > NOISE;

const sharedRectOf = remembered((element) => element.getBoundingClientRect());

/**
 * Keeps one obstacle in step with one element. The element is measured anew only when more than its place changes. An
 * update is `look`, `move` and `reshape`, each for all elements before the next.
 */
export function follow(element: Element, scene: Scene) {
  const { fit, relativeTo, cover, attempt } = scene;
  const standIn = new StandIn(element, scene);
  let examineFor = 0;
  /** How many elements it takes to examine this one. */
  let cost = 1;
  let lineage: Element[] = [];
  let fingerprint = '';
  let hasComplained = false;

  // As last measured.
  let figures: Figure[] = [];
  let bounds: Sides = [];
  let linear: Matrix | undefined;
  let rectScale = 1;
  let measured = { x: 0, y: 0, width: -1, height: -1 };

  // As last seen.
  let placed = { x: NaN, y: NaN, view: undefined as Matrix | undefined };
  let clippers: { owner: Element; x: number; y: number; width: number; height: number }[] = [];
  let clips: Figure[] = [];
  let stance: Stance | undefined;
  let needsShape = false;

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

  /** Measures the element if it has changed. Says whether it had. */
  function examine(rect: DOMRect, resized: boolean): boolean {
    const ownFit = readFit();
    lineage = [];
    for (let node: Element | undefined = element; node; node = parentOf(node)) lineage.push(node);
    cost = 0;
    const now = fingerprintOf(element, ownFit, rect, ({ shadowRoot }) => {
      cost++;
      cover(shadowRoot);
    });
    if (now === fingerprint && !resized) return false;
    if (fingerprint && !resized) examineFor = STEPS_AFTER_CHANGE;
    for (const node of lineage) cover(node.getRootNode());
    figures = attempt(() => figuresOf(element, ownFit)) ?? [];
    fingerprint = now;
    bounds = boundsOf(figures.flatMap(({ rings }) => rings));
    rectScale = rectScaleOf(element);
    measured = { x: rect.x, y: rect.y, width: rect.width, height: rect.height };
    const former = linear;
    linear = figures.length ? linearOf(element) : undefined;
    // Something that turns can have the same bounding rectangle twice running.
    if (former && linear && !sameLinearPart(former, linear)) examineFor = Math.max(examineFor, STEPS_AFTER_HINT);
    return true;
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
    const all = figures.length ? (attempt(() => clipsAround(element, relativeTo)) ?? []) : [];
    clippers = all.map(({ owner }) => {
      const rect = sharedRectOf(owner);
      return { owner, x: rect.x - x, y: rect.y - y, width: rect.width, height: rect.height };
    });
    return all.map((clip) => moveFigure(clip, back)).filter((clip) => !spares(clip, bounds));
  }

  return {
    element,
    standIn,
    /** Whether it has figures now, and whether it had at the last move. They may be clipped away. */
    shows: (): boolean => !!stance,
    showed: (): boolean => !!standIn.stance,
    size: (): string => `${Math.round(measured.width)} ${Math.round(measured.height)}`,

    /** Has it examined at the next update. Returns what that will cost. */
    audit(): number {
      examineFor ||= 1;
      return cost || 1;
    },

    /** `view` maps the viewport to the world, and is the same array for as long as it is the same map. */
    look(view: Matrix, hints: Hints | undefined): void {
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
      const changed = (resized || suspect) && examine(rect, resized);
      const recut = changed || clippersMoved(x, y);
      if (!recut && x === placed.x && y === placed.y && view === placed.view) return;

      const dx = (x - measured.x) * rectScale;
      const dy = (y - measured.y) * rectScale;
      const toWorld = compose(view, translation(dx, dy));
      const viewTurned = !placed.view || !sameLinearPart(view, placed.view);
      if (recut || viewTurned) {
        const wasCut = clips.length > 0;
        clips = readClips(x, y, translation(-dx, -dy));
        needsShape ||= changed || viewTurned || wasCut || clips.length > 0;
      }
      placed = { x, y, view };
      stance = figures.length ? { figures, clips, linear, toWorld } : undefined;
    },

    takeOver: (former: StandIn): void => standIn.takeOver(former, stance),

    move(): void {
      if (stance !== standIn.stance) standIn.moveTo(stance);
    },

    reshape(): void {
      if (needsShape) standIn.reshape();
      needsShape = false;
    },
  };
}

export type Follower = ReturnType<typeof follow>;
