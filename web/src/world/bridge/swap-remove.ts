/** Moves the last into the hole, as the core does. */
export function swapRemove(list: { index: number; alive: boolean }[], item: { index: number; alive: boolean }): void {
  const last = list.pop() as typeof item;
  if (last !== item) (list[item.index] = last).index = item.index;
  item.alive = false;
}
