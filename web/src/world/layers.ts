import { overLimit } from '../core/check.js';

const MOST_LAYERS = 256;

/** The names of a world's layers, which the core knows by number. */
export class Layers {
  readonly names = ['bounds'];
  readonly #numbers = new Map([['bounds', 0]]);

  find(name: string): number | undefined {
    return this.#numbers.get(name);
  }

  /** Adds the layer if it is new. */
  numberOf(name: string): number {
    const known = this.#numbers.get(name);
    if (known !== undefined) return known;
    const number = this.names.length;
    if (number === MOST_LAYERS) throw overLimit('The world', number + 1, `layers with "${name}"`, MOST_LAYERS);
    this.names.push(name);
    this.#numbers.set(name, number);
    return number;
  }
}
