import { core, doubles } from './load.js';

let spare: Tape | undefined;
const reserved = { at: 0, length: 0 };

/** Where in `doubles()` the core's tape begins, once it has room for so many numbers. */
export function reserveTape(length: number): number {
  if (length > reserved.length) {
    reserved.at = core().reserveTape(length) >>> 3;
    reserved.length = length;
  }
  return reserved.at;
}

/**
 * Numbers on their way to the core. They are gathered outside its memory, because reading the user's objects can run
 * getters, and those may call this library.
 */
export class Tape {
  numbers = new Float64Array(256);
  length = 0;

  /** An empty tape. One that an error interrupts is simply dropped. */
  static take(): Tape {
    const tape = spare ?? new Tape();
    spare = undefined;
    tape.length = 0;
    return tape;
  }

  /** Adds `count` places, and returns the first. It may replace `numbers`. */
  extend(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.numbers.length) {
      const numbers = new Float64Array(Math.max(this.length, 2 * first));
      numbers.set(this.numbers);
      this.numbers = numbers;
    }
    return first;
  }

  push(value: number): void {
    const at = this.extend(1);
    this.numbers[at] = value;
  }

  /** Copies the numbers to where the core's next call reads them, and releases the tape. */
  send(): void {
    const { numbers, length } = this;
    const at = reserveTape(length);
    const heap = doubles();
    // A loop beats making a view for a few dozen numbers.
    if (length > 64) heap.set(numbers.subarray(0, length), at);
    else for (let i = 0; i < length; i++) heap[at + i] = numbers[i];
    this.release();
  }

  release(): void {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- kept for the next call
    if (this.numbers.length <= 1 << 22) spare = this;
  }
}
