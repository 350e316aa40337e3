import { checkOptions } from '../../core/check.js';
import { undoAll } from '../../core/listen.js';
import { compose, invert, type Matrix } from '../../geometry/matrix.js';
import type { AddOptions, Ball, RigidBody, World } from '../../index.js';
import { checkWorld, isDisposed, onStep, readBodyOptions } from '../../world/hooks.js';
import { checkFit, checkRelativeTo, checkSameDocument } from '../check.js';
import { startReading } from '../measure/page.js';
import type { ShapeOptions } from '../shape-of.js';
import { gatherHints, type Hints } from '../tracking/hints.js';
import { finderFor, type Finder, type Targets } from '../tracking/targets.js';
import { readView, type Space } from '../view.js';
import { spaceOf } from './layout.js';
import { Rider } from './rider.js';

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

export function startAttaching(world: World, find: Finder, space: Space, options: AttachOptions = {}) {
  const ride = { world, options: readBodyOptions(options, 'options'), fit: checkFit(options.fit) };
  const page = (space.relativeTo ?? find(false)[0])?.ownerDocument ?? document;
  const hints = gatherHints(page);
  hints.cover(space.relativeTo?.getRootNode());
  let elements: Element[] = [];
  let riders = new Map<Element, Rider>();
  let list: Rider[] = [];
  /** By holder, the map from the world to its pixels. */
  let maps = new Map<Element | undefined, Matrix | undefined>();
  let steps = 0;
  let watchFor = 0;

  function setElements(found: Element[]): boolean {
    if (found.length === elements.length && found.every((element, index) => element === elements[index])) return false;
    const before = riders;
    riders = new Map(found.map((element) => [element, before.get(element) ?? new Rider(element, ride)]));
    for (const rider of list) if (!riders.has(rider.element)) rider.stop();
    [elements, list] = [found, [...riders.values()]];
    return true;
  }

  function hasChanged(view: Matrix, signs: Hints | undefined): boolean {
    if (signs) watchFor = STEPS_AFTER_HINT;
    const isWatching = watchFor-- > 0;
    return list.some((rider, index) => {
      const isTurn = (index + steps * AUDITS_A_STEP) % list.length < AUDITS_A_STEP;
      const isHinted = signs && (signs.everywhere || signs.holders.has(rider.element));
      return (
        ((isWatching || isTurn) && rider.hasMovedInLayout()) ||
        ((isHinted || isTurn || (isWatching && !rider.body)) && rider.hasNewOutline(view))
      );
    });
  }

  function measureAll(complain: (error: unknown) => void): void {
    const forEach = (work: (rider: Rider) => void): void =>
      list.forEach((rider) => {
        try {
          work(rider);
        } catch (error) {
          complain(error);
        }
      });
    for (const { offset } of list) offset.set(0, 0, 0);
    const view = readView(space) as Matrix;
    forEach((rider) => {
      hints.cover(rider.element.getRootNode());
      checkSameDocument(rider.element, page);
      rider.measure(view);
    });
    for (const { offset } of list) offset.set(0, 0, Math.PI);
    startReading();
    forEach((rider) => rider.settle(view));
    watchFor = STEPS_AFTER_HINT;
  }

  /** A mistake in the page's markup must not stop a world that is stepping. */
  function look(thorough: boolean, complain: (error: unknown) => void = console.error): void {
    const view = undos.length > 0 && !isDisposed(world) && readView(space);
    // With nothing to measure from, all stays as it is.
    if (!view) return;
    const signs = hints.take();
    const mustMeasure = setElements(find(thorough || !!signs)) || thorough || hasChanged(view, signs);
    if (mustMeasure) measureAll(complain);
    maps = new Map();
    for (const { holder } of list) {
      if (maps.has(holder)) continue;
      const toViewport = spaceOf(holder);
      maps.set(holder, toViewport && invert(compose(view, toViewport)));
    }
    if (mustMeasure) follow();
  }

  function follow(): void {
    for (const rider of list) {
      const map = maps.get(rider.holder);
      if (map) rider.follow(map);
      else rider.offset.set(0, 0, 0);
    }
  }

  // The first step may come long after the elements were attached.
  const undos = [
    hints.stop,
    onStep(world, 'beforeStep', () => look(steps++ === 0)),
    onStep(world, 'afterStep', follow),
    () => void setElements([]),
  ];
  const stop = (): void => undoAll(undos);
  const errors: unknown[] = [];
  look(true, (error) => errors.push(error));
  if (errors.length > 0) {
    stop();
    throw errors[0];
  }

  const bodyOf = (element: Element): Ball | RigidBody | undefined => {
    const body = riders.get(element)?.body;
    return body?.alive ? body : undefined;
  };
  return { bodyOf, bodyAmong: (path: Element[]) => path.map(bodyOf).find(Boolean), update: () => look(true), stop };
}
