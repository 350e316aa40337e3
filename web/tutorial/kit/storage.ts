// What the page remembers. A browser may refuse to store anything, and the page then only forgets.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`circlide-${key}`) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`circlide-${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** Tells when another tab has stored something, or may have while this one was in the back-forward cache. */
export function onStored(listener: () => void): void {
  addEventListener('storage', listener);
  addEventListener('pageshow', ({ persisted }) => persisted && listener());
}
