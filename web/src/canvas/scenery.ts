// What there is to draw, in the order of drawing. Both renderers work from this, and it is listed anew only when a body
// comes, goes or changes its look.

import { boundsOf } from '../geometry/figure.js';
import { apply, compose, IDENTITY, type Matrix, rotation, translation } from '../geometry/matrix.js';
import { arc, areaOf, mapRings, type Ring } from '../geometry/rings.js';
import { filledRingsOf } from '../geometry/shape-rings.js';
import type { Joint, Obstacle, Rect, RigidBody, Shape, Spring, Vec, World } from '../index.js';

import { appearanceVersion, endsOf, geometryOf, placingOf } from '../world/hooks.js';
import { BODY_COLOR, SPRING_COLOR } from './colors.js';
import { type Image, isReady, stampOf } from './images.js';
import type { Theme } from './theme.js';

/** The balls that have one image, or none, by their indices. */
export type Flock = { image: Image | undefined; indices: number[]; colors: string[] };

/** An outline and its bounding box, unturned. `lines` are stroked, where there is no inside to fill. Like ones have the same `key`. */
export type Silhouette = { rings: Ring[]; lines: Ring[]; box: Rect; key: string };

/** A rigid body or an obstacle. `place` tells where the origin of its silhouette is, and how that is turned. */
export type Solid = {
  place(): Vec & { angle: number };
  silhouette: Silhouette;
  color: string;
  image?: Image | undefined;
};

/** The springs, or the joints, of one colour. */
export type Links = { color: string; lines(): Ring[] };

export type Scenery = {
  flocks: Flock[];
  obstacles: Solid[];
  springs: Links[];
  rigidBodies: Solid[];
  joints: Links[];
  /** Changes when the list or one of its images does. */
  stamp(): string;
};

const silhouettes = new WeakMap<object, Silhouette>();

function silhouetteOf(shape: Shape, matrix: Matrix, isHollow: boolean): Silhouette {
  const all = mapRings(filledRingsOf(shape), matrix);
  const [y, right, bottom, x] = boundsOf(all);
  const key =
    isHollow +
    all.map((ring) => ring.map((point) => [point.x, point.y].map((value) => Math.round(100 * value)))).join(';');
  const isLine = (ring: Ring): boolean => isHollow || Math.abs(areaOf(ring)) < 1e-6;
  return {
    rings: all.filter((ring) => !isLine(ring)),
    lines: all.filter(isLine),
    box: { x, y, width: right - x, height: bottom - y },
    key,
  };
}

function rigidSolid(body: RigidBody, color: string): Solid {
  const geometry = geometryOf(body);
  const { shape, centre, angle } = geometry;
  const silhouette =
    silhouettes.get(geometry) ??
    silhouetteOf(shape, compose(rotation(-angle), translation(-centre.x, -centre.y)), false);
  silhouettes.set(geometry, silhouette);
  return { place: () => body, silhouette, color, image: body.image };
}

function obstacleSolid(obstacle: Obstacle, color: string): Solid {
  const { shape } = placingOf(obstacle).geometry;
  const known = obstacle.hollow ? undefined : silhouettes.get(shape);
  const silhouette = known ?? silhouetteOf(shape, IDENTITY, obstacle.hollow);
  if (!obstacle.hollow) silhouettes.set(shape, silhouette);
  const place = () => {
    const { anchor, shift, angle } = placingOf(obstacle).pose;
    return { ...apply(rotation(angle, anchor.x + shift.x, anchor.y + shift.y), -anchor.x, -anchor.y), angle };
  };
  return { place, silhouette, color };
}

function byColor<Link extends Spring | Joint>(
  links: Link[],
  resolve: Theme['resolve'],
  linesOf: (link: Link) => Ring[],
): Links[] {
  const groups = new Map<string, Link[]>(links.map(({ color = SPRING_COLOR }) => [color, []]));
  for (const link of links) groups.get(link.color ?? SPRING_COLOR)?.push(link);
  return [...groups].map(([color, group]) => ({ color: resolve(color), lines: () => group.flatMap(linesOf) }));
}

/** From the centre of each body to its anchor, between the two anchors, and round the first. */
function jointLines(joint: Joint): Ring[] {
  const [onA, onB] = endsOf(joint);
  return [[joint.a, onA], [onA, onB], [onB, joint.b ?? onB], arc(onA.x, onA.y, { x: 3, y: 3 }, 0, 2 * Math.PI, 0.2)];
}

function listScenery(world: World, { resolve }: Theme, version: number): Scenery & { images: Image[] } {
  const flocks = new Map<Image | undefined, Flock>();
  const flockOf = (image: Image | undefined): Flock =>
    flocks.get(image) ?? (flocks.set(image, { image, indices: [], colors: [] }).get(image) as Flock);
  flockOf(undefined);
  let index = -1;
  for (const ball of world.balls) {
    index++;
    // An attached element is its own picture.
    if (ball.element) continue;
    const { indices, colors } = flockOf(ball.image);
    indices.push(index);
    colors.push(resolve(ball.color ?? BODY_COLOR));
  }
  const rigidBodies = [...world.rigidBodies]
    .filter(({ element }) => !element)
    .map((body) => rigidSolid(body, resolve(body.color ?? BODY_COLOR)));
  const images = [...new Set([...flocks.keys(), ...rigidBodies.map(({ image }) => image)])].filter((image) => !!image);
  const obstacles = [...world.obstacles].flatMap((obstacle) =>
    obstacle.color === undefined ? [] : obstacleSolid(obstacle, resolve(obstacle.color)),
  );
  const springs = byColor(
    [...world.springs].filter(({ b, color }) => b ?? color),
    resolve,
    ({ anchorA, anchorB }) => [[anchorA, anchorB]],
  );
  const joints = byColor(
    [...world.joints].filter(({ color }) => color),
    resolve,
    jointLines,
  );
  return {
    flocks: [...flocks.values()],
    obstacles,
    springs,
    rigidBodies,
    joints,
    images,
    stamp: () => `${version} ${images.map(stampOf).join()}`,
  };
}

/** `redraw` is told when an image arrives, which a paused picture would otherwise miss. */
export function watchScenery(world: World, theme: Theme, redraw: () => void): () => Scenery {
  let scenery: ReturnType<typeof listScenery>;
  let appearance: number | undefined;
  let version = 0;
  return () => {
    if (!theme.hasChanged() && appearance === appearanceVersion(world)) return scenery;
    appearance = appearanceVersion(world);
    scenery = listScenery(world, theme, ++version);
    for (const image of scenery.images) {
      if (!isReady(image) && 'addEventListener' in image) image.addEventListener('load', redraw, { once: true });
    }
    return scenery;
  };
}

export const NO_SCENERY: Scenery = {
  flocks: [],
  obstacles: [],
  springs: [],
  rigidBodies: [],
  joints: [],
  stamp: () => '',
};
