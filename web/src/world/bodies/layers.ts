import { overLimit } from '../../core/check.js';
import type { Rewind } from '../persistence/rewind.js';

const MAX_LAYERS = 256;

/** The names of a world's layers, which the core knows by number. */
export class Layers {
  names = ['bounds'];
  #numbers = new Map([['bounds', 0]]);
  /** Each pair that ignores each other, as the lower number × MAX_LAYERS + the higher. */
  #ignored = new Set<number>();

  find(name: string): number | undefined {
    return this.#numbers.get(name);
  }

  /** Adds the layer if it is new. */
  numberOf(name: string): number {
    const known = this.#numbers.get(name);
    if (known !== undefined) return known;
    const number = this.names.length;
    if (number === MAX_LAYERS) throw overLimit('The world', number + 1, `layers with "${name}"`, MAX_LAYERS);
    this.names.push(name);
    this.#numbers.set(name, number);
    return number;
  }

  noteIgnored(a: number, b: number): void {
    this.#ignored.add(Math.min(a, b) * MAX_LAYERS + Math.max(a, b));
  }

  ignoredPairs(): string[][] {
    return Array.from(this.#ignored, (pair) =>
      [this.names[Math.floor(pair / MAX_LAYERS)], this.names[pair % MAX_LAYERS]].sort(),
    );
  }

  keep(): Rewind {
    const [names, ignored] = [this.names.slice(), [...this.#ignored]];
    return () => {
      this.names = names.slice();
      this.#numbers = new Map(names.map((name, number) => [name, number]));
      this.#ignored = new Set(ignored);
    };
  }
}
