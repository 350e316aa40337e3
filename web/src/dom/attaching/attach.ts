import { undoAll } from '../../core/listen.js';
import { apply, IDENTITY, type Matrix } from '../../geometry/matrix.js';
import type { AddOptions, Ball, RigidBody, World } from '../../index.js';
import { checkWorld, isDisposed, motionVersion, onStep, readBodyOptions } from '../../world/hooks.js';
import { checkOptions } from '../../world/option-names.js';
import { checkBodyFit, checkRelativeTo } from '../check.js';
import { suspectCanvases } from '../measure/pixels.js';
import { watchPrinting } from '../printing.js';
import type { ShapeOptions } from '../shape-of.js';
import type { Split } from '../splitting/divide.js';
import { gatherHints, type Hints } from '../tracking/hints.js';
import { finderFor, type Finder, type Targets } from '../tracking/targets.js';
import { readView, type Space } from '../view.js';
import { Cast } from './cast.js';
import { isSquashed } from './layout.js';
import { animationsIn, atEndOf, isPassing, targetOf } from './page-animations.js';
import type { Rider } from './rider.js';
import { Riders } from './riders.js';

export type AttachOptions = Omit<AddOptions, 'vx' | 'vy' | 'angle' | 'angularVelocity' | 'color' | 'image'> &
  ShapeOptions;

export interface Attachment {
  /** Undefined for an element that is not attached, or has no shape. */
  bodyOf(element: Element): Ball | RigidBody | undefined;
  /** Looks at every element now, and moves it to its body, without waiting for a step. */
  update(): void;
  /** Removes the bodies, and puts the elements back in the layout. */
  stop(): void;
}

/** How many elements each step examines in turn, to catch changes that give no sign. */
const AUDITS_A_STEP = 2;

/** `element.animate()` gives no sign, and listing animations costs for each of ours. So with more elements it is rarer. */
const LISTED_A_STEP = 8;

/** Split text is examined once in so many steps, since a web font may arrive with no sign. */
const STEPS_AN_AUDIT = 30;

/** ms of a frame. */
const TRACING_BUDGET = 18;

/** For how many steps the layout is watched after a sign of change, which may be the start of a transition. */
const STEPS_AFTER_HINT = 3;

/** Makes page elements bodies. Each starts where the layout has it, and follows its body after every `world.step`. */
export function attach(world: World, targets: Targets, options?: AttachOptions): Attachment {
  checkWorld(world, 'world');
  const given = checkOptions(options, 'options');
  const relativeTo = checkRelativeTo(given.relativeTo);
  const { bodyOf, update, stop } = startAttaching(
    world,
    finderFor(targets, 'targets', relativeTo),
    { relativeTo },
    given,
  );
  return { bodyOf, update, stop };
}

/** What `drop` asks for besides. */
export type Extras = {
  split?: Split | undefined;
  onAdd?: (body: Ball | RigidBody, element: Element) => void;
  /** Tracing may be spread over several looks. */
  isPaced?: boolean;
  /** Whether one of the elements is to have no body for now. */
  staysPut?: (element: Element) => boolean;
};

/** Where the pieces of split text are drawn. */
function hostIn({ relativeTo }: Space, page: Document): Element {
  if (!relativeTo || relativeTo === page.documentElement) return page.body;
  return relativeTo.localName === 'canvas' ? (relativeTo.parentElement ?? page.body) : relativeTo;
}

export function startAttaching(
  world: World,
  find: Finder,
  space: Space,
  options: AttachOptions = {},
  { split, onAdd, isPaced, staysPut = () => false }: Extras = {},
) {
  const ride = { world, options: readBodyOptions(options, 'options'), fit: checkBodyFit(options.fit, 'options.fit') };
  const page = (space.relativeTo ?? find(false)[0])?.ownerDocument ?? document;
  const hints = gatherHints(page);
  const cast = new Cast(hostIn(space, page), pick, split, staysPut);
  const riders = new Riders(ride, space, page, cast.isLaterPiece);
  const roots = new Set<Document | ShadowRoot>([page]);
  const known = new WeakSet<Animation | Ball | RigidBody>();
  let found: Element[] = [];
  let passing: Animation[] = [];
  let steps = 0;
  let watchFor = 0;
  let listingCredit = 0;
  /** They are to be cast and measured as soon as they can be. */
  let isStale = true;
  let isPrinting = false;

  function pick({ clientX, clientY }: MouseEvent): Element | undefined {
    const { x, y } = apply(readView(space) ?? IDENTITY, clientX, clientY);
    const body = world.pick(x, y);
    return body?.kind === 'rigid' ? body.element : undefined;
  }

  function cover(element: Element | undefined): void {
    const root = element?.getRootNode() as Document | ShadowRoot | undefined;
    hints.cover(root);
    if (root?.getAnimations) roots.add(root);
  }
  cover(space.relativeTo);

  /** Says whether one that concerns the riders has begun or ended. */
  function readAnimations(isHinted: boolean): boolean {
    listingCredit += isHinted || watchFor > 0 ? Infinity : LISTED_A_STEP;
    const isDue = listingCredit >= riders.list.length;
    if (isDue) listingCredit = 0;
    const all = isDue ? animationsIn(roots) : passing;
    for (const animation of all) {
      if (!known.has(animation)) riders.of(targetOf(animation))?.offset.renew();
      known.add(animation);
    }
    const former = passing;
    passing = all.filter((animation) => isPassing(animation) && cast.dependsOn(targetOf(animation)));
    return passing.length !== former.length || passing.some((animation, index) => animation !== former[index]);
  }

  function hasChanged(view: Matrix, signs: Hints | undefined, everywhere: boolean): boolean {
    if (signs || everywhere) watchFor = STEPS_AFTER_HINT;
    const isWatching = watchFor-- > 0;
    const { list } = riders;
    return list.some((rider, index) => {
      const isTurn = (index + steps * AUDITS_A_STEP) % list.length < AUDITS_A_STEP;
      const isHinted = everywhere || (signs && (signs.everywhere || signs.holders.has(rider.element)));
      return (
        ((isWatching || isTurn) && rider.hasMovedInLayout()) ||
        ((isHinted || isTurn || (isWatching && !rider.body)) && rider.hasNewOutline(view))
      );
    });
  }

  /** Says whether it measured them. A mistake in the page's markup must not stop a world that is stepping. */
  function look(thorough: boolean, complain: (error: unknown) => void = console.error): boolean {
    if (!undos.length || isDisposed(world) || isPrinting) return false;
    const deadline = isPaced ? performance.now() + TRACING_BUDGET : Infinity;
    const signs = hints.take();
    if (thorough) suspectCanvases();
    if (found !== (found = find(thorough || !!signs))) isStale = cast.setSources(found) || isStale;
    if (isStale) found.forEach(cover);
    const wasPassing = passing.length > 0;
    const hasNewAnimations = readAnimations(isStale || thorough || !!signs);
    // What is measured is where things end up, so nothing is to be learnt while they are only on their way.
    const isWorthIt =
      isStale || thorough || isTracing() || !!signs || !passing.length || (hasNewAnimations && !wasPassing);
    let view = readView(space);
    const hasMeasured =
      isWorthIt &&
      atEndOf(passing, () => {
        const final = passing.length ? readView(space) : view;
        // With nothing to measure from, all stays as it is.
        if (!final || isSquashed(space.relativeTo)) return false;
        const hasEnded = wasPassing && !passing.length;
        isStale ||= (thorough || !!signs || hasEnded || steps % STEPS_AN_AUDIT === 0) && cast.isOutOfDate();
        if (!isStale && !thorough && !isTracing() && !hasChanged(final, signs, hasEnded)) return false;
        const onlyRough = isTracing() && !isStale && !thorough && !signs && !hasEnded;
        if (isStale) recast(complain);
        riders.measure(complain, deadline, onlyRough);
        [isStale, watchFor] = [false, STEPS_AFTER_HINT];
        return true;
      });
    if (hasMeasured) view = readView(space);
    if (view || hasMeasured) riders.locate(0, view);
    if (!hasMeasured) return false;
    for (const { body, element } of riders.list) {
      if (!body || known.has(body)) continue;
      known.add(body);
      try {
        onAdd?.(body, element);
      } catch (error) {
        complain(error);
      }
    }
    riders.follow();
    return true;
  }

  const isTracing = (): boolean => riders.list.some(({ isRough }) => isRough);

  function recast(complain: (error: unknown) => void): void {
    riders.putInLayout();
    try {
      riders.set(cast.update());
    } catch (error) {
      complain(error);
    }
    // What that wrote is no news.
    hints.take();
  }

  const follow = (): void => (isPrinting ? riders.putInLayout() : riders.follow());

  let followed = '';
  function followStep(): void {
    if (followed !== (followed = `${motionVersion(world)} ${riders.stamp()}`)) follow();
  }

  const undos = [
    hints.stop,
    watchPrinting(page.defaultView ?? window, (printing) => {
      isPrinting = printing;
      follow();
    }),
    // The first step may come long after the elements were attached.
    onStep(world, 'beforeStep', () => look(steps++ === 0)),
    onStep(world, 'afterStep', followStep),
    () => cast.stop(),
    () => riders.set([]),
  ];
  const stop = (): void => undoAll(undos);
  const errors: unknown[] = [];
  look(true, (error) => errors.push(error));
  if (errors.length > 0) {
    stop();
    throw errors[0];
  }

  const bodyOf = (element: Element): Ball | RigidBody | undefined => {
    const body = (riders.of(element) ?? riders.of(cast.firstMoverOf(element)))?.body;
    return body?.alive ? body : undefined;
  };
  return {
    bodyOf,
    bodyAmong: (path: Element[]) => path.map((element) => riders.of(element)?.body).find((body) => body?.alive),
    /** Those that move, in order. */
    riders: (): readonly Rider[] => riders.list,
    isTracing,
    follow,
    update: (): void => void look(true),
    stop,

    /** What a step does, without the step. Says whether the layout had changed. */
    catchUp(): boolean {
      const hasMeasured = look(false);
      follow();
      return hasMeasured;
    },

    /** Reads the page as it would be if nothing had fallen. */
    inLayout(read: () => void): void {
      riders.putInLayout();
      read();
      follow();
    },
  };
}

export type Attaching = ReturnType<typeof startAttaching>;
