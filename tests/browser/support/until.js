import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Polls until `check` gives a truthy value, and returns that value.
 * @template T @param {() => T | Promise<T>} check @param {string} what
 */
export async function until(check, what, timeout = 60_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Waited ${timeout / 1000} s for ${what}`);
    await sleep(25);
  }
}
