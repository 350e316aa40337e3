import { checkSameDocument, fitOf } from '../check.js';
import { boundsOf, moveFigure, spares, type Figure, type Sides } from '../../geometry/figure.js';
import {
  apply,
  compose,
  IDENTITY,
  invert,
  isRigid,
  sameLinearPart,
  translation,
  type Matrix,
} from '../../geometry/matrix.js';
import { rectScaleOf } from '../measure/boxes.js';
import { clipsAround } from '../measure/clips.js';
import { figuresOf, type Fit } from '../measure/figures.js';
import { lineageOf, remembered, styleOf } from '../measure/page.js';
import { linearOf } from '../measure/placement.js';
import type { Attempt } from '../missing-feature.js';
import type { Space } from '../view.js';
import { fingerprintOf, poseOf } from './fingerprint.js';
import type { Hints } from './hints.js';
import type { Stance } from './motion.js';
import { StandIn, type Casting } from './stand-in.js';

/** What the followers of one `track` call share. */
export type Scene = Casting &
  Space & {
    fit: Fit;
    document: Document;
    /** Watches a shadow root for changes. */
    cover: (root: Node | null | undefined) => void;
    attempt: Attempt;
  };

/** For how many steps an element is examined after a hint, which may be the start of a transition, and after a change. */
const STEPS_AFTER_HINT = 3;
const STEPS_AFTER_CHANGE = 30;

/** Differences below this many pixels are rounding in the browser's rectangles. */
const NOISE = 0.02;

const differs = (a: number, b: number): boolean => Math.abs(a - b) > NOISE;

const sharedRectOf = remembered((element) => element.getBoundingClientRect());

/**
 * Keeps one obstacle in step with one element. The element is measured anew only when more than its pose changes. An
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
  let fromPose = IDENTITY;

  // As last examined. `motion` takes the figures to where they then were.
  let examined = { x: 0, y: 0, width: -1, height: -1 };
  let motion = IDENTITY;
  let rectScale = 1;
  let isPinned = false;

  // As last seen.
  let placed = { x: NaN, y: NaN, view: undefined as Matrix | undefined };
  let clippers: { owner: Element; x: number; y: number; width: number; height: number }[] = [];
  let clips: Figure[] = [];
  let stance: Stance | undefined;
  let needsShape = false;
  let isScrolled = false;

  /** A mistake in the page's markup is reported once, and must not stop the world from stepping. */
  function tolerating<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!hasComplained) console.error(error);
      hasComplained = true;
      return undefined;
    }
  }

  /** Finds its pose, and measures it if more than that has changed. Says whether it had. */
  function examine({ x, y, width, height }: DOMRect, resized: boolean): boolean {
    const ownFit = tolerating(() => fitOf(element, fit)) ?? fit;
    lineage = lineageOf(element);
    for (const node of lineage) cover(node.getRootNode());
    isPinned = !!scene.page && lineage.some((node) => /fixed|sticky/.test(styleOf(node).position));
    cost = 0;
    const visited = ({ shadowRoot }: Element): void => {
      cost++;
      cover(shadowRoot);
    };
    const [now, pose] = attempt(() => [fingerprintOf(element, ownFit, visited), poseOf(element)] as const) ?? [
      '',
      IDENTITY,
    ];
    const former = motion;
    motion = compose(pose, fromPose);
    const hasTurned = !sameLinearPart(former, motion);
    // Something that turns can have the same bounding rectangle twice running.
    if (hasTurned) examineFor = Math.max(examineFor, STEPS_AFTER_HINT);
    examined = { x, y, width, height };
    if (now === fingerprint && (hasTurned || !resized)) return false;

    if (fingerprint && !resized) examineFor = STEPS_AFTER_CHANGE;
    figures =
      tolerating(() => (checkSameDocument(element, scene.document), attempt(() => figuresOf(element, ownFit)))) ?? [];
    fingerprint = now;
    bounds = boundsOf(figures.flatMap(({ rings }) => rings));
    rectScale = rectScaleOf(element);
    linear = figures.length ? linearOf(element) : undefined;
    [fromPose, motion] = [invert(pose) as Matrix, IDENTITY];
    return true;
  }

  /** Whether a new map to the world differs from the stance's only by rounding, as for what scrolls with the world. */
  function staysPut(toWorld: Matrix): boolean {
    if (!stance || !sameLinearPart(toWorld, stance.toWorld)) return false;
    const [from, to] = [stance.toWorld, toWorld].map((map) => apply(map, bounds[3], bounds[0]));
    return !(Math.hypot(to.x - from.x, to.y - from.y) > NOISE / 10);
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
    size: (): string => `${Math.round(examined.width)} ${Math.round(examined.height)}`,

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
      const resized = differs(width, examined.width) || differs(height, examined.height);
      // What has no box of its own (display: contents) gives no sign of moving.
      const suspect = examineFor > 0 || (!width && !height && figures.length > 0);
      if (examineFor) examineFor--;
      const former = motion;
      const changed = (resized || suspect) && examine(rect, resized);
      const recut = changed || clippersMoved(x, y) || !sameLinearPart(former, motion);
      if (!recut && x === placed.x && y === placed.y && view === placed.view) return;

      const toViewport = compose(translation((x - examined.x) * rectScale, (y - examined.y) * rectScale), motion);
      const toWorld = compose(view, toViewport);
      const viewTurned = !placed.view || !sameLinearPart(view, placed.view);
      if (recut || viewTurned) {
        const wasCut = clips.length > 0;
        clips = readClips(x, y, invert(toViewport) as Matrix);
        const isDeformed = !stance || !isRigid(compose(toWorld, invert(stance.toWorld) ?? IDENTITY));
        needsShape ||= changed || isDeformed || wasCut || clips.length > 0;
      }
      isScrolled = isPinned && view !== placed.view;
      placed = { x, y, view };
      if (needsShape || !staysPut(toWorld)) stance = figures.length ? { figures, clips, linear, toWorld } : undefined;
    },

    takeOver: (former: StandIn): void => standIn.takeOver(former, stance),

    /** These two say whether they had anything to do. */
    move(): boolean {
      if (stance === standIn.stance) return false;
      standIn.moveTo(stance, isScrolled);
      return true;
    },

    reshape(): boolean {
      if (!needsShape) return false;
      standIn.reshape();
      needsShape = false;
      return true;
    },
  };
}

export type Follower = ReturnType<typeof follow>;
