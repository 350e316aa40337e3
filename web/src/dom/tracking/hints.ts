import { listen, undoAll, type Undo } from '../../core/listen.js';
import { parentOf } from '../measure/page.js';

/** Where the page may have changed. */
export type Hints = {
  /** Elements whose styles, and so those of everything in them, may differ. */
  restyled: Set<Node>;
  /** Nodes that hold a change. */
  holders: Set<Node>;
  everywhere: boolean;
};

/** Events that tell of a change of style with no change to the document. */
const RESTYLING =
  'pointerover pointerout pointerdown pointerup focusin focusout input toggle load ' +
  'transitionstart transitionend animationstart animationiteration animationend';

/** Keeps hints from piling up while the world is not being stepped. */
const MAX_HINTS = 2000;

/** Gathers signs that the page has changed. They only say where to look first: some changes give none. */
export function gatherHints(page: Document, onHint?: () => void) {
  let hints: Hints | undefined;
  let fontCount = page.fonts?.size;
  function current(): Hints {
    onHint?.();
    return (hints ??= { restyled: new Set(), holders: new Set(), everywhere: false });
  }
  const noteEverywhere = (): void => void (current().everywhere = true);

  function note(node: Node, isRestyled: boolean): void {
    const { restyled, holders, everywhere } = current();
    if (everywhere) return;
    if (isRestyled) restyled.add(node);
    for (let at: Node | undefined = node; at && !holders.has(at); at = parentOf(at) ?? (at as ShadowRoot).host) {
      holders.add(at);
      if (/^(style|link)$/i.test(at.nodeName) || holders.size > MAX_HINTS) noteEverywhere();
    }
  }

  function noteRecords(records: MutationRecord[]): void {
    for (const { target, type, addedNodes, removedNodes } of records) {
      note(target, type === 'attributes');
      for (const node of [...addedNodes, ...removedNodes]) note(node, true);
    }
  }

  const observer = new MutationObserver(noteRecords);
  /** Each root that is watched, the way to stop listening to it, and its adopted sheets with their first rules. */
  const roots = new Map<Node, { undo: Undo; sheets: unknown[] }>();
  const sheetsOf = (root: Node): unknown[] =>
    [...((root as Partial<ShadowRoot>).adoptedStyleSheets ?? [])].flatMap((sheet) => [
      sheet,
      sheet.cssRules.length,
      sheet.cssRules[0],
    ]);

  /** Observers do not see into shadow trees, and most of these events do not leave them, so each is watched for itself. */
  function cover(root: Node | null | undefined): void {
    if (!root || roots.has(root)) return;
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    const undo = listen(root, `${RESTYLING} scroll`, (event) => {
      if (event.target !== page) note(event.composedPath()[0] as Node, event.type !== 'scroll');
    });
    roots.set(root, { undo, sheets: sheetsOf(root) });
  }
  cover(page);

  /** Adopting a sheet or replacing its text gives no sign. */
  function lookAtRoots(): void {
    for (const [root, watched] of roots) {
      const sheets = sheetsOf(root);
      if (sheets.length !== watched.sheets.length || sheets.some((item, index) => item !== watched.sheets[index]))
        noteEverywhere();
      watched.sheets = sheets;
      if (!root.isConnected && roots.delete(root)) watched.undo();
    }
  }

  const undos = [
    () => observer.disconnect(),
    () => roots.forEach(({ undo }) => undo()),
    listen(page.defaultView ?? page, 'resize', noteEverywhere),
    listen(page.fonts ?? page, 'loadingdone', noteEverywhere),
  ];

  return {
    cover,
    stop: () => undoAll(undos),
    /** The hints since the last call, if there are any. */
    take(): Hints | undefined {
      noteRecords(observer.takeRecords());
      lookAtRoots();
      // A font that was loaded before it was added fires no event.
      if (fontCount !== (fontCount = page.fonts?.size)) noteEverywhere();
      const taken = hints;
      hints = undefined;
      return taken;
    },
  };
}
