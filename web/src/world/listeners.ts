import { answer, doublesAt } from '../core/load.js';
import type { WorldState } from './state.js';
import type { Body, Listener, Wall } from './types.js';

/** The numbers of an Event in cpp/world/events.hpp. */
const EVENT_LENGTH = 8;

const WALLS = /* @__PURE__ */ (['left', 'right', 'top', 'bottom'] as const).map((side): Wall =>
  Object.freeze({ kind: 'wall', layer: 'bounds', side }),
);

export type Subscription = { entering: boolean; layers: [string, string] | undefined; listener: Listener };

const isGone = (body: Body): boolean => body.kind !== 'wall' && !body.alive;

export class Listeners {
  readonly #state: WorldState;
  readonly #subscriptions = new Set<Subscription>();
  /** Pairs whose enter was withheld because an earlier listener had removed one of them. They get no exit either. */
  readonly #withheld = new Set<string>();

  constructor(state: WorldState) {
    this.#state = state;
  }

  add(subscription: Subscription): () => void {
    const state = this.#state;
    state.catchUp();
    state.core().watch(true);
    this.#subscriptions.add(subscription);
    return () => {
      this.#subscriptions.delete(subscription);
    };
  }

  /** Call before a step. The core stops watching only now, so that swapping one listener for another loses nothing. */
  prepare(): void {
    if (this.#subscriptions.size > 0) return;
    this.#state.core().watch(false);
    if (this.#withheld.size > 0) this.#withheld.clear();
  }

  /** Delivers the events of the step that just ran. A listener that throws stops no other; the first error is rethrown. */
  deliver(count: number): void {
    const state = this.#state;
    const events = doublesAt(answer(0), count * EVENT_LENGTH).slice();
    const bodies: Body[] = [];
    for (let at = 0; at < events.length; at += EVENT_LENGTH) {
      for (const id of [events[at + 1], events[at + 2]]) bodies.push(state.members[id]?.body ?? WALLS[id]);
    }
    state.freeRetired();

    const subscriptions = [...this.#subscriptions];
    const errors: unknown[] = [];
    for (let event = 0; event < count && !state.disposed; event++) {
      const at = event * EVENT_LENGTH;
      const entering = events[at] === 1;
      const first = bodies[2 * event];
      const second = bodies[2 * event + 1];
      if (isGone(first) || isGone(second)) {
        const pair = `${events[at + 1]} ${events[at + 2]}`;
        if (entering) this.#withheld.add(pair);
        if (entering || this.#withheld.delete(pair)) continue;
      }
      const { layer: firstLayer } = first;
      const { layer: secondLayer } = second;
      for (const subscription of subscriptions) {
        const { layers, listener } = subscription;
        if (subscription.entering !== entering || !this.#subscriptions.has(subscription)) continue;
        const fits = !layers || (layers[0] === firstLayer && layers[1] === secondLayer);
        const fitsSwapped = !layers || (layers[1] === firstLayer && layers[0] === secondLayer);
        if (!fits && !fitsSwapped) continue;
        const swapped = !fits || (fitsSwapped && first.kind !== 'ball');
        const sign = swapped ? -1 : 1;
        try {
          listener(swapped ? second : first, swapped ? first : second, {
            point: { x: events[at + 4] + 0, y: events[at + 5] + 0 },
            normal: { x: sign * events[at + 6] + 0, y: sign * events[at + 7] + 0 },
            speed: events[at + 3] + 0,
          });
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
