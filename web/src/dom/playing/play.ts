import { undoAll, type Undo } from '../../core/listen.js';
import type { Rect, World } from '../../index.js';
import { isDisposed } from '../../world/hooks.js';
import { createClock } from './clock.js';
import { Pace } from './pace.js';
import { type Standstill, watchPage } from './paused.js';

export interface Player {
  /** Stops stepping. The picture still keeps to the page, and is redrawn by each further call. */
  pause(): void;
  /** Starts stepping, also for a reader who prefers reduced motion. Does nothing after `stop`. */
  play(): void;
  /** Ends the animation for good, and leaves the page and the world's bounds and obstacles as they were found. */
  stop(): void;
  /** False when paused or stopped. It stays true while the animation only waits to be in sight again. */
  readonly playing: boolean;
}

/** One frame's work around the step. `seconds` is 0 for a frame that only brings the picture up to date. */
export type Stage = {
  update: ((seconds: number) => void) | undefined;
  /** Reads the page. It returns false if there is nothing to play on. */
  prepare(seconds: number): boolean;
  present?(seconds: number): void;
  /** Whether the picture depends on the page, so that `catchUp` is needed while it is paused. */
  followsPage(): boolean;
  /** Comes after `prepare`, in place of the step. It returns whether the page had changed. */
  catchUp(standstill: Standstill): boolean;
};

let players: WeakMap<object, Loop> | undefined;

/** The loop that `animate` and `drop` share, and all that has to be undone when it stops. */
export class Loop {
  readonly undos: Undo[] = [];
  /** Some time has been simulated. */
  hasStarted = false;
  #clock: ReturnType<typeof createClock> | undefined;

  /** `host` is the canvas or the container. */
  constructor(
    private readonly world: World,
    private readonly host: object,
  ) {}

  readonly stop = (): void => undoAll(this.undos);
  readonly redraw = (): void => this.#clock?.redraw();
  readonly isPlaying = (): boolean => !!this.#clock?.isPlaying();

  readonly isHeldBack = (): boolean => !!this.#clock?.isHeldBack();

  /** Whether nobody would want to watch something move. */
  readonly isUnwatched = (): boolean => !this.#clock?.isOnScreen() || this.#clock.prefersStill();

  /** Has a part stopped with the loop. */
  own<Part extends { stop: Undo }>(part: Part): Part {
    this.undos.push(part.stop);
    return part;
  }

  /** Runs a set-up that may refuse, and then leaves nothing of it behind. */
  setUp<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  stopPredecessor(): void {
    players?.get(this.host)?.stop();
  }

  /** `element` decides when it is in sight. */
  start(element: Element | undefined, stage: Stage): Player {
    const isOver = (): boolean => !this.undos.length || isDisposed(this.world);
    const pace = new Pace();
    let stopWatching: Undo | undefined;
    this.undos.push(() => stopWatching?.());

    /** Undefined if there is nothing to play on, and otherwise whether the page had changed. */
    const standStill = (): boolean | undefined => {
      const { bounds } = this.world;
      if (!stage.prepare(0)) return undefined;
      const standstill = { isResized: bounds !== this.world.bounds, hasStarted: this.hasStarted };
      return !clock.isPlaying() && stage.followsPage() && stage.catchUp(standstill);
    };

    const lookAtPage = (): boolean => {
      const hasChanged = !isOver() && clock.isOnScreen() && !!standStill();
      if (hasChanged && !isOver()) stage.present?.(0);
      return hasChanged;
    };

    // The page's own writes come first, then every read, then our writes: one layout serves the whole frame.
    const frame = (elapsed: number): void => {
      const seconds = pace.limit(elapsed);
      if (seconds && !isOver()) stage.update?.(seconds);
      if (isOver()) return this.stop();
      const canPlay = seconds ? stage.prepare(seconds) : standStill() !== undefined;
      if (canPlay && seconds) {
        this.hasStarted = true;
        pace.step(this.world, seconds);
      }
      if (isOver()) return this.stop();
      if (canPlay) stage.present?.(seconds);
      if (element && !isOver() && !clock.isPlaying() && stage.followsPage()) {
        stopWatching ??= watchPage(element, lookAtPage);
      } else {
        stopWatching?.();
        stopWatching = undefined;
      }
    };
    const clock = (this.#clock = this.own(createClock(element, frame)));
    (players ??= new WeakMap()).set(this.host, this);
    this.undos.push(() => players?.delete(this.host));
    return {
      pause: () => clock.setPlaying(false),
      play: () => clock.setPlaying(true),
      stop: this.stop,
      get playing() {
        return clock.isPlaying();
      },
    };
  }
}

/** Gives a world these bounds, unless it has them. */
export function bound(world: World, { x, y, width, height }: Rect): void {
  const now = world.bounds;
  if (now?.width !== width || now.height !== height || now.x !== x || now.y !== y)
    world.bounds = { x, y, width, height };
}
