// Other libraries as pair finders. Each takes the circles once, and returns a call that reads their latest places.

import boxIntersect from 'box-intersect';
import { System } from 'check2d';
import Flatbush from 'flatbush';
import KDBush from 'kdbush';
import { PairList } from '../support/answers.js';
import { createGrid } from './grid.js';

/** @typedef {import('../support/types.js').Circles} Circles */
/** @typedef {{ margin?: number, gaps?: boolean }} Options */

/** The circle test that follows a search by boxes or centres. @param {Circles} circles @param {Options} options */
function confirmer({ x, y, radius }, { margin = 0, gaps }) {
  const pairs = new PairList(gaps);
  /** @param {number} i @param {number} j */
  function confirm(i, j) {
    const squared = (x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2;
    const radii = radius[i] + radius[j];
    if (squared < (radii + margin) ** 2) pairs.add(i, j, gaps ? Math.sqrt(squared) - radii : 0);
  }
  return { pairs, confirm };
}

/** @type {Record<string, (circles: Circles, options: Options) => () => import('../support/types.js').PairsFound>} */
export const pairFinders = {
  'JavaScript grid': createGrid,

  kdbush(circles, options) {
    const { x, y, radius } = circles;
    const { pairs, confirm } = confirmer(circles, options);
    const near = new Uint32Array(x.length);
    return () => {
      const index = new KDBush(x.length);
      for (let i = 0; i < x.length; i++) index.add(x[i], y[i]);
      index.finish();
      pairs.count = 0;
      for (let i = 0; i < x.length; i++) {
        // The larger circle of a pair finds the smaller, so one giant does not widen every search.
        const found = index.withinInto(x[i], y[i], 2 * radius[i] + (options.margin ?? 0), near);
        for (let k = 0; k < found; k++) {
          const j = near[k];
          if (radius[j] < radius[i] || (radius[j] === radius[i] && j > i)) confirm(i, j);
        }
      }
      return pairs;
    };
  },

  flatbush(circles, options) {
    const { x, y, radius } = circles;
    const { pairs, confirm } = confirmer(circles, options);
    let i = 0;
    /** Rejects everything, so that the search builds no list. @param {number} j */
    const visit = (j) => void (j > i && confirm(i, j));
    return () => {
      const index = new Flatbush(x.length);
      for (i = 0; i < x.length; i++) index.add(x[i] - radius[i], y[i] - radius[i], x[i] + radius[i], y[i] + radius[i]);
      index.finish();
      pairs.count = 0;
      for (i = 0; i < x.length; i++) {
        const reach = radius[i] + (options.margin ?? 0);
        index.search(x[i] - reach, y[i] - reach, x[i] + reach, y[i] + reach, visit);
      }
      return pairs;
    };
  },

  'box-intersect'(circles, options) {
    const { x, y, radius } = circles;
    const { pairs, confirm } = confirmer(circles, options);
    const boxes = Array.from(x, () => [0.5, 0.5, 0.5, 0.5]);
    return () => {
      boxes.forEach((box, i) => {
        const reach = radius[i] + (options.margin ?? 0) / 2;
        box[0] = x[i] - reach;
        box[1] = y[i] - reach;
        box[2] = x[i] + reach;
        box[3] = y[i] + reach;
      });
      pairs.count = 0;
      boxIntersect(boxes, confirm);
      return pairs;
    };
  },

  check2d(circles, { margin = 0, gaps }) {
    const { system, move } = check2dCircles(circles, margin / 2);
    const pairs = new PairList(gaps);
    return () => {
      move();
      pairs.count = 0;
      system.checkAll(({ a, b, overlap }) => {
        if (a.userData < b.userData) pairs.add(a.userData, b.userData, margin - overlap);
      });
      return pairs;
    };
  },
};

/** A check2d system of the circles, each with its index as `userData`. @param {Circles} circles */
export function check2dCircles({ x, y, radius }, growth = 0) {
  const system = new System();
  // A pixel of padding covers the scenes' motion, which spares it from putting bodies back into its tree.
  const bodies = Array.from(x, (_, i) => {
    const body = system.createCircle({ x: x[i], y: y[i] }, radius[i] + growth, { padding: 1 });
    return Object.assign(body, { userData: i });
  });
  return { system, move: () => bodies.forEach((body, i) => body.setPosition(x[i], y[i])) };
}

/** What most programs start with. @param {{ x: number, y: number, radius: number }[]} circles @param {Options} options */
export function doubleLoop(circles, { margin = 0, gaps }) {
  const pairs = new PairList(gaps);
  return () => {
    pairs.count = 0;
    for (let i = 0; i < circles.length; i++) {
      const { x, y, radius } = circles[i];
      for (let j = i + 1; j < circles.length; j++) {
        const other = circles[j];
        const dx = other.x - x;
        const dy = other.y - y;
        const limit = radius + other.radius + margin;
        const squared = dx * dx + dy * dy;
        if (squared < limit * limit) pairs.add(i, j, gaps ? Math.sqrt(squared) - limit + margin : 0);
      }
    }
    return pairs;
  };
}
