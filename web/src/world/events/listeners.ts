import { answer, doublesAt } from '../../core/load.js';
import { KIND_ORDER } from '../bodies/lists.js';
import { bodyOrWall } from '../bridge/contacts.js';
import type { Rewind } from '../persistence/rewind.js';
import type { WorldState } from '../state.js';
import type { Body, Listener } from '../types.js';

/** The places of the numbers of an Event in cpp/scene/contacts.hpp. */
const [ENTERING, FIRST, SECOND, FIRST_LAYER, SECOND_LAYER, SPEED, POINT, NORMAL, IMPULSE, EVENT_LENGTH] = [
  0, 1, 2, 3, 4, 5, 6, 8, 10, 12,
];

type LayerPair = [string, string];

export type Subscription = { entering: boolean; layers: LayerPair | undefined; listener: Listener };

/** A pair's exit goes to the listeners of the layers that its enter had, so the two always match. */
export class Listeners {
  readonly #state: WorldState;
  readonly #subscriptions = new Set<Subscription>();
  /**
   * The pairs that an earlier listener changed before their enter was delivered: the layers that they then had, or null
   * if one had been removed. Those get neither event.
   */
  #changed = new Map<number, LayerPair | null>();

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
    if (this.#changed.size > 0) this.#changed.clear();
  }

  /** The listeners themselves are not rewound. */
  keep(): Rewind {
    const changed = [...this.#changed];
    return () => {
      this.#changed = new Map(changed);
      if (this.#subscriptions.size > 0) this.#state.core().watch(true);
    };
  }

  /** Delivers the events of the step that just ran. A listener that throws stops no other; the first error is rethrown. */
  deliver(count: number): void {
    const state = this.#state;
    const events = doublesAt(answer(0), count * EVENT_LENGTH).slice();
    const subscriptions = [...this.#subscriptions];
    const errors: unknown[] = [];
    for (let at = 0; at < events.length && !state.disposed; at += EVENT_LENGTH) {
      const entering = events[at + ENTERING] === 1;
      const first = bodyOrWall(state, events[at + FIRST]);
      const second = bodyOrWall(state, events[at + SECOND]);
      const heard = this.#layersOf(events, at, first, second);
      if (!heard) continue;
      for (const subscription of subscriptions) {
        const { layers, listener } = subscription;
        if (subscription.entering !== entering || !this.#subscriptions.has(subscription)) continue;
        const fits = !layers || (layers[0] === heard[0] && layers[1] === heard[1]);
        const fitsSwapped = !layers || (layers[1] === heard[0] && layers[0] === heard[1]);
        if (!fits && !fitsSwapped) continue;
        const swapped = !fits || (fitsSwapped && KIND_ORDER[second.kind] < KIND_ORDER[first.kind]);
        const sign = swapped ? -1 : 1;
        try {
          listener(swapped ? second : first, swapped ? first : second, {
            point: { x: events[at + POINT] + 0, y: events[at + POINT + 1] + 0 },
            normal: { x: sign * events[at + NORMAL] + 0, y: sign * events[at + NORMAL + 1] + 0 },
            speed: events[at + SPEED] + 0,
            impulse: events[at + IMPULSE] + 0,
          });
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  /** The layers by which an event is heard, or null if it is not. */
  #layersOf(events: Float64Array, at: number, first: Body, second: Body): LayerPair | null {
    const { names } = this.#state.layers;
    const recorded: LayerPair = [names[events[at + FIRST_LAYER]], names[events[at + SECOND_LAYER]]];
    const pair = events[at + FIRST] * 2 ** 26 + events[at + SECOND];
    if (events[at + ENTERING] === 0) {
      const changed = this.#changed.size > 0 ? this.#changed.get(pair) : undefined;
      return changed !== undefined && this.#changed.delete(pair) ? changed : recorded;
    }
    const isGone = (body: Body): boolean => body.kind !== 'wall' && (!body.alive || this.#state.parked.has(body));
    const now: LayerPair | null = isGone(first) || isGone(second) ? null : [first.layer, second.layer];
    if (now?.[0] !== recorded[0] || now[1] !== recorded[1]) this.#changed.set(pair, now);
    return now;
  }
}
