import { checkBoolean } from '../../core/check.js';
import type { BodyOptions, World } from '../../index.js';
import { checkBodyOptions, checkWorld, isDisposed, onStep } from '../../world/hooks.js';
import { checkOptions } from '../../world/option-names.js';
import { checkFit, checkRelativeTo, checkSameDocument, fitOf } from '../check.js';
import type { Matrix } from '../../geometry/matrix.js';
import { undoAll } from '../../core/listen.js';
import { figuresOf } from '../measure/figures.js';
import { hasFontMetrics } from '../measure/font.js';
import { startReading } from '../measure/page.js';
import { suspectCanvases } from '../measure/pixels.js';
import { loggingOnce } from '../missing-feature.js';
import type { ShapeOptions } from '../shape-of.js';
import { readView, type Space } from '../view.js';
import { follow, type Follower } from './follower.js';
import { gatherHints } from './hints.js';
import { findReplacements } from './replacements.js';
import { finderFor, type Finder, type Targets } from './targets.js';

export type TrackOptions = BodyOptions &
  ShapeOptions & {
    /** Only the outline is solid, from both sides. Not for sensors. */
    hollow?: boolean;
    /** Solid only from above. */
    oneWay?: boolean;
    /** Balls that rest on an element travel with it, and gain no speed. True by default. With `false` it hits them. */
    carry?: boolean;
  };

export interface Tracker {
  /** Looks at every element now, without waiting for a step. */
  update(): void;
  /** Removes the obstacles and stops watching the page. */
  stop(): void;
}

/** How many elements each step examines in turn, to catch changes that give no sign, such as an edited CSS rule. */
const AUDITS_A_STEP = 4;

/**
 * Makes page elements obstacles, and keeps them in step with the page at the start of every `world.step`. Balls that
 * rest on an element travel with it.
 */
export function track(world: World, targets: Targets, options?: TrackOptions): Tracker {
  checkWorld(world, 'world');
  checkOptions(options, 'options');
  checkBodyOptions(options, 'options');
  if (options?.carry !== undefined) checkBoolean(options.carry, 'options.carry');
  const relativeTo = checkRelativeTo(options?.relativeTo);
  const { update, stop } = startTracking(world, finderFor(targets, 'targets', relativeTo), { relativeTo }, options);
  return { update, stop };
}

export function startTracking(world: World, find: Finder, space: Space, options: TrackOptions = {}) {
  const { relativeTo } = space;
  const { restitution, friction, layer, sensor, hollow, oneWay, data, carry = true } = options;
  const fit = checkFit(options.fit);
  const first = find(false);
  const page = space.page ?? (relativeTo ?? first[0])?.ownerDocument ?? document;
  for (const element of first) {
    checkSameDocument(element, page);
    fitOf(element, fit);
  }
  // Only measuring shows whether font metrics are needed, or pixels may be read. A dry run throws before anything is set up.
  if (hasFontMetrics()) startReading();
  else readView(space);
  for (const element of first)
    if (!hasFontMetrics() || fitOf(element, fit) === 'pixels') figuresOf(element, fitOf(element, fit));

  const hints = gatherHints(page);
  hints.cover(relativeTo?.getRootNode());
  const attempt = loggingOnce();
  const body = { restitution, friction, layer, sensor, hollow, oneWay, data };
  const scene = { world, body, carry, fit, ...space, document: page, cover: hints.cover, attempt };
  let elements: Element[] = [];
  let followers = new Map<Element, Follower>();
  let list: Follower[] = [];
  let view: Matrix | undefined;
  let turn = 0;
  let credit = 0;

  function setElements(found: Element[]): void {
    const before = followers;
    followers = new Map(found.map((element) => [element, before.get(element) ?? follow(element, scene)]));
    list = [...followers.values()];
  }

  /** Removes the obstacles of those that are no longer targets. */
  function dismiss(former: Follower[]): void {
    for (const { element, standIn } of former) if (!followers.has(element)) standIn.remove();
  }

  function removeAll(): void {
    const former = list;
    setElements([]);
    dismiss(former);
  }

  /** Says whether an obstacle has changed. */
  function update(thorough: boolean): boolean {
    if (!undos.length || isDisposed(world)) return false;
    const now = attempt(() => readView(space));
    // With nothing to measure from, the obstacles stay as they are.
    if (!now) return false;
    if (!view || now.some((value, index) => Math.abs(value - (view as Matrix)[index]) > 1e-9)) view = now;
    const signs = hints.take();
    const found = find(thorough || !!signs);
    const former = list;
    if (found !== elements) setElements((elements = found));
    // An element with much inside it runs up a debt, which the next steps pay off.
    credit = Math.min(credit, 0) + AUDITS_A_STEP;
    if (thorough) suspectCanvases();
    if (thorough) for (const follower of list) follower.audit();
    else for (let left = list.length; left > 0 && credit > 0; left--) credit -= list[turn++ % list.length].audit();
    for (const follower of list) follower.look(view, signs);
    for (const [gone, come] of findReplacements(former, list)) come.takeOver(gone.standIn);
    if (former !== list) dismiss(former);
    let hasChanged = former.length !== list.length;
    // New shapes belong to the page after the jump, so they come when every heap has been sent on its way.
    for (const follower of list) hasChanged = follower.move() || hasChanged;
    for (const follower of list) hasChanged = follower.reshape() || hasChanged;
    return hasChanged;
  }

  const undos = [hints.stop, onStep(world, 'beforeStep', () => update(false)), () => isDisposed(world) || removeAll()];
  update(false);
  return { update: (): void => void update(true), catchUp: () => update(false), stop: () => undoAll(undos) };
}

export type Tracking = ReturnType<typeof startTracking>;
