// What a figure says in numbers and words.

import type { Relation } from 'circlide';
import { find, setText } from './dom.js';

/** At most `digits` decimals, with a true minus sign. */
export function decimal(value: number, digits = 2): string {
  return String(Number(value.toFixed(digits))).replace('-', '−');
}

/** Subtracts two numbers as they are shown, so that a sum on the page is right as it stands. */
export function difference(a: string, b: string): string {
  const [first, second] = [a, b].map((text) => Number(text.replace('−', '-')));
  return decimal(first - second, 6);
}

/** With as many decimals as it takes not to look equal to `other`. */
export function unlike(value: number, other: number): string {
  const digits = [2, 3, 4, 5, 6].find((count) => decimal(value, count) !== decimal(other, count));
  return decimal(value, digits);
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

/** The sign to write before a number that `decimal` may have rounded. */
export const equalsSign = (value: number): string => (Math.abs(value - Number(value.toFixed(2))) < 1e-9 ? '=' : '≈');

/** How a distance compares with the reach. */
export const comparison: Record<Relation, string> = { apart: '>', touching: '=', overlapping: '<' };

/** Fills each element whose `data-show` names one of the values. */
export function show(figure: Element, values: Record<string, number | string>): void {
  for (const [name, value] of Object.entries(values)) {
    const text = typeof value === 'number' ? decimal(value) : value;
    for (const element of figure.querySelectorAll(`[data-show="${name}"]`)) setText(element, text);
  }
}

/** Sets the length of the bar with this `data-bar`, as a share of its track. */
export function setBar(figure: Element, name: string, share: number): void {
  find(figure, `[data-bar="${name}"]`).style.width = `${100 * Math.min(share, 1)}%`;
}

const titles: Record<Relation, string> = { apart: 'Apart', touching: 'Touching', overlapping: 'Colliding' };

/** Gives a figure's result. `relation` picks the badge's look, and its title unless one is given. */
export function announce(figure: Element, relation: Relation, reason: string, title = titles[relation]): void {
  const verdict = find(figure, '.verdict');
  if (!verdict.firstElementChild) verdict.append(document.createElement('strong'), ' ', document.createElement('span'));
  verdict.dataset.relation = relation;
  setText(verdict.children[0], title);
  setText(verdict.children[1], reason);
}

const circleReasons: Record<Relation, string> = {
  apart: 'The distance is more than the reach.',
  touching: 'The distance equals the reach.',
  overlapping: 'The distance is less than the reach.',
};

export const announceCircles = (figure: Element, relation: Relation): void =>
  announce(figure, relation, circleReasons[relation]);
