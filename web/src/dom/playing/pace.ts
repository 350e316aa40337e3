/** s. The most of the processor's time that one step may take, if a shorter one can keep to that. */
const BUDGET = 1 / 30;

/** s. The engine takes this much in one slice, so a shorter step is hardly quicker. */
const SHORTEST_STEP = 1 / 60;

/**
 * Slows time while steps cannot keep up. Otherwise a slow frame would ask for a longer step, which would make a slower
 * frame.
 */
export class Pace {
  /** The seconds that the last two steps took for each that they simulated. One slow step is only a hiccup. */
  #load = 0;
  #formerLoad = 0;

  /** How much of the time that has passed is to be simulated. */
  limit(seconds: number): number {
    return Math.min(seconds, Math.max(BUDGET / Math.min(this.#load, this.#formerLoad), SHORTEST_STEP));
  }

  /** Takes a step, and notes how long that took. */
  step(world: { step(seconds: number): void }, seconds: number): void {
    const start = performance.now();
    world.step(seconds);
    this.#formerLoad = this.#load;
    this.#load = (performance.now() - start) / 1000 / Math.max(seconds, SHORTEST_STEP);
  }
}
