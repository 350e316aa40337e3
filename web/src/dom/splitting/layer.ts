import { listen, undoAll, type Undo } from '../../core/listen.js';
import { IDENTITY } from '../../geometry/matrix.js';
import { anchorIn } from '../anchor.js';
import { slotOf } from '../attaching/layout.js';
import { viewFrom } from '../measure/boxes.js';
import { isSet } from '../measure/css.js';
import { closest, isInline, lineageOf, startReading, styleOf } from '../measure/page.js';
import { paintsBox } from '../measure/pictures.js';
import { textOf } from '../measure/words.js';
import { divide, type Split, textRunsOf } from './divide.js';
import { fillsText, type Look, lookOf } from './looks.js';
import { LAYER, PIECE } from './tags.js';
import { type Hidden, Veil } from './veil.js';

/** `origin` is the element that its text is in, on the page. */
type Piece = { element: HTMLElement; text: string; origin: Element; takesClicks: boolean };

/** The element whose body is under a pointer. */
export type Picker = (event: MouseEvent) => Element | undefined;

/** Puts a child where it shifts none of the others, as it could by way of `:last-child` and the like. */
function insertUnnoticed(host: Element, child: Element): void {
  const children = [...host.children];
  const layout = (): string => [host, ...children].map(slotOf).join();
  const before = layout();
  for (const next of [null, children.at(-1) ?? null, children[0] ?? null, null]) {
    host.insertBefore(child, next);
    if (layout() === before) return;
  }
}

function hiddenOf(holder: Element, source: Element): Hidden {
  const isBare = !paintsBox(holder) && !isSet(styleOf(holder).boxShadow);
  if (isInline(holder) ? isBare || holder === source : isBare && closest(holder, 'a')) return 'text fill box';
  return fillsText(holder) ? 'text fill' : 'text';
}

/**
 * With containment, the boxes of letters that lie against a wall bring no scroll bars. It also has the layer painted as
 * one, which will do only if all the pieces stack alike.
 */
function contain({ style }: HTMLElement, looks: Look[]): void {
  const areAlike = new Set(looks.map(({ stacking }) => Object.values(stacking).join())).size === 1;
  const loose = { contain: 'none', zIndex: 'auto', mixBlendMode: 'normal' };
  Object.assign(style, areAlike ? { contain: 'layout', ...looks[0].stacking } : loose);
}

function dress(element: HTMLElement, { css, text, spans }: Look): void {
  element.style.cssText = css;
  element.textContent = text;
  for (const { css, text } of spans) {
    const span = element.appendChild(element.ownerDocument.createElement('span'));
    span.style.cssText = css;
    span.textContent = text;
  }
}

/** Draws the pieces of split text, in one element that assistive technology passes over. */
export class PieceLayer {
  #element: HTMLElement | undefined;
  #pieces = new Map<Element, Piece[]>();
  readonly #veil = new Veil();
  readonly #undos: Undo[] = [];

  constructor(
    private readonly host: Element,
    private readonly pick: Picker,
  ) {}

  /** Changes when it has been moved, or a framework has cleared it away. */
  key(): string {
    return this.#element ? [this.#element.parentNode === this.host, slotOf(this.#element)].join() : '';
  }

  unveil(): void {
    this.#veil.lift();
  }

  /** After `unveil`. A piece whose text is still there stays the same element, and so keeps its body. */
  show(splits: Map<Element, Split>): Map<Element, Element[]> {
    if (!splits.size && !this.#element) return new Map();
    const layer = this.#mount();
    startReading();
    const [toLayer, shared] = [viewFrom(layer) ?? IDENTITY, lineageOf(layer)];
    const marks = new Map<Element, Hidden>();
    const seen = new Set<Text>();
    const looks = [...splits].map(([source, split]) => {
      // One source may lie in another.
      const runs = textRunsOf(source).map((run) => run.filter(({ node }) => !seen.has(node) && seen.add(node)));
      for (const { parent } of runs.flat()) {
        const lineage = lineageOf(parent);
        for (const holder of lineage.slice(0, lineage.indexOf(source) + 1)) marks.set(holder, hiddenOf(holder, source));
      }
      return runs
        .flatMap((run) => divide(run, split))
        .flatMap((run) => {
          const look = lookOf(run, source, toLayer, shared);
          const origin = run[0].parent;
          return look ? { look, text: textOf(run), origin, takesClicks: styleOf(origin).pointerEvents !== 'none' } : [];
        });
    });

    contain(
      layer,
      looks.flat().map(({ look }) => look),
    );

    const former = this.#pieces;
    this.#pieces = new Map();
    [...splits.keys()].forEach((source, index) => {
      const spare = former.get(source) ?? [];
      this.#pieces.set(
        source,
        looks[index].map(({ look, ...piece }) => {
          const at = spare.findIndex(({ text }) => text === piece.text);
          const element =
            at < 0 ? layer.appendChild(layer.ownerDocument.createElement(PIECE)) : spare.splice(at, 1)[0].element;
          dress(element, look);
          element.lang = closest(piece.origin, '[lang]')?.getAttribute('lang') ?? '';
          return { element, ...piece };
        }),
      );
    });
    for (const { element } of [...former.values()].flat()) element.remove();
    this.#veil.cover(marks);
    return new Map([...this.#pieces].map(([source, pieces]) => [source, pieces.map(({ element }) => element)]));
  }

  stop(): void {
    undoAll(this.#undos);
    this.#element?.remove();
    this.#veil.stop();
  }

  #mount(): HTMLElement {
    const layer = (this.#element ??= this.host.ownerDocument.createElement(LAYER));
    if (layer.parentNode === this.host) return layer;
    undoAll(this.#undos);
    layer.setAttribute('aria-hidden', 'true');
    layer.translate = false;
    layer.style.cssText = 'all: initial; position: absolute';
    insertUnnoticed(this.host, layer);
    this.#veil.reach(layer);
    this.#undos.push(anchorIn(this.host, layer) ?? (() => {}), listen(layer, 'click auxclick', this.#forward, false));
    return layer;
  }

  /** A click on a piece is one on its text. Their boxes overlap, so the shapes decide first. */
  readonly #forward = (event: MouseEvent): void => {
    const pieces = [...this.#pieces.values()].flat();
    const [piece] = [event.isTrusted && this.pick(event), closest(event.target as Element, PIECE)].flatMap((clicked) =>
      pieces.filter(({ element }) => element === clicked),
    );
    if (!piece?.takesClicks || closest(piece.origin, 'button:disabled, [inert]')) return;
    event.stopPropagation();
    event.preventDefault();
    const goesOn = piece.origin.dispatchEvent(new MouseEvent(event.type, event));
    // A browser follows a link for a script's click, but not for its middle click.
    const link = closest(piece.origin, 'a[href]') as HTMLAnchorElement | null;
    if (goesOn && link && event.button === 1) event.view?.open(link.href, '_blank', 'noopener');
  };
}
