// What there is to draw, in the order of drawing. Both renderers work from this, and it is listed anew only when a body
// comes, goes or changes its look.

import { boundsOf } from '../geometry/figure.js';
import { compose, rotation, translation } from '../geometry/matrix.js';
import { mapRings, type Ring } from '../geometry/rings.js';
import { filledRingsOf } from '../geometry/shape-rings.js';
import type { Rect, RigidBody, Spring, World } from '../index.js';
import type { RigidGeometry } from '../world/bodies/fields.js';
import { appearanceVersion, geometryOf } from '../world/hooks.js';
import { BODY_COLOR } from './colors.js';
import { type Image, isReady, stampOf } from './images.js';
import type { Theme } from './theme.js';

/** The balls that have one image, or none, by their indices. */
export type Flock = { image: Image | undefined; indices: number[]; colors: string[] };

/** A rigid body's outline and bounding box, unturned and about its centre. Like bodies have the same `key`. */
export type Silhouette = { rings: Ring[]; box: Rect; key: string };

export type Scenery = {
  flocks: Flock[];
  rigidBodies: { body: RigidBody; silhouette: Silhouette; color: string; image: Image | undefined }[];
  springs: Spring[];
  /** Changes when the list or one of its images does. */
  stamp(): string;
};

const silhouettes = new WeakMap<RigidGeometry, Silhouette>();

function silhouetteOf(geometry: RigidGeometry): Silhouette {
  const known = silhouettes.get(geometry);
  if (known) return known;
  const { shape, centre, angle } = geometry;
  const rings = mapRings(filledRingsOf(shape), compose(rotation(-angle), translation(-centre.x, -centre.y)));
  const [y, right, bottom, x] = boundsOf(rings);
  const key = rings
    .map((ring) => ring.map((point) => [point.x, point.y].map((value) => Math.round(100 * value))))
    .join(';');
  const silhouette = { rings, box: { x, y, width: right - x, height: bottom - y }, key };
  silhouettes.set(geometry, silhouette);
  return silhouette;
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
    .map((body) => ({
      body,
      silhouette: silhouetteOf(geometryOf(body)),
      color: resolve(body.color ?? BODY_COLOR),
      image: body.image,
    }));
  const images = [...new Set([...flocks.keys(), ...rigidBodies.map(({ image }) => image)])].filter((image) => !!image);
  const springs = [...world.springs].filter(({ b }) => b);
  return {
    flocks: [...flocks.values()],
    rigidBodies,
    springs,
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

export const NO_SCENERY: Scenery = { flocks: [], rigidBodies: [], springs: [], stamp: () => '' };

/** Each spring as a line between its anchors. */
export const linesOf = (springs: Spring[]): Ring[] => springs.map(({ anchorA, anchorB }) => [anchorA, anchorB]);
