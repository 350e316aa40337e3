/** Opens an example's listing when a link leads to it. */
export function openLinkedListings(): void {
  function open(hash: string): void {
    const details = document.getElementById(hash.slice(1))?.querySelector<HTMLDetailsElement>(':scope > details');
    if (details) details.open = true;
  }
  open(location.hash);
  addEventListener('hashchange', () => open(location.hash));
  // A link to where the page already is changes no hash.
  addEventListener('click', ({ target }) => target instanceof HTMLAnchorElement && open(target.hash));
}
