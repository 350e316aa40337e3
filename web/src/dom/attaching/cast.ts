import { undoAll, type Undo } from '../../core/listen.js';
import { blocksIn, boxesOf } from '../measure/boxes.js';
import { isInline, isInSvg, isRendered, lineageOf, startReading } from '../measure/page.js';
import { type Split, textKeyOf, textRunsOf } from '../splitting/divide.js';
import { type Picker, PieceLayer } from '../splitting/layer.js';
import { isOurs } from '../splitting/tags.js';
import { inlineKeyOf, makeInlineBlocks } from './inline.js';

const isInlineBox = (element: Element): boolean => isInline(element) && !isInSvg(element) && isRendered(element);

const wraps = (element: Element): boolean => {
  const [first, second] = boxesOf(element);
  return !!second && (element as HTMLElement).offsetHeight > 1.4 * first.height;
};

/**
 * Decides what moves for each of the elements that are to fall. Mostly that is the element. Split text has its pieces,
 * an inline element that wraps its words, and one that holds blocks those.
 */
export class Cast {
  #sources = new Set<Element>();
  /** The sources, and all that hold them. */
  #lineage = new Set<Element>();
  #movers = new Map<Element, Element[]>();
  /** The sources that are inline in the page's own styles. */
  #inline = new Set<Element>();
  #key = '';
  readonly #undos: Undo[] = [];
  readonly #layer: PieceLayer;

  /** The pieces are drawn in `host`. */
  constructor(
    host: Element,
    pick: Picker,
    private readonly split: Split | undefined,
    private readonly staysPut: (element: Element) => boolean,
  ) {
    this.#layer = new PieceLayer(host, pick);
  }

  /** Says whether they were others before. */
  setSources(sources: Element[]): boolean {
    const former = [...this.#sources];
    const unique = new Set(sources);
    if (unique.size === former.length && [...unique].every((source, index) => source === former[index])) return false;
    this.#sources = unique;
    this.#lineage = new Set(sources.flatMap(lineageOf));
    return true;
  }

  /** Whether a change to this element may move or reshape one of them. */
  dependsOn(element: Element | undefined): boolean {
    return !!element && (this.#lineage.has(element) || lineageOf(element).some((outer) => this.#sources.has(outer)));
  }

  firstMoverOf(source: Element): Element | undefined {
    return this.#movers.get(source)?.[0];
  }

  /** Whether it is a piece of text whose body nobody can ask for by way of its source. */
  readonly isLaterPiece = (mover: Element): boolean =>
    isOurs(mover) && ![...this.#movers.values()].some(([first]) => first === mover);

  isOutOfDate(): boolean {
    return this.#key !== this.#readKey();
  }

  /** With all in their layout. Returns those that move. */
  update(): Element[] {
    undoAll(this.#undos);
    this.#layer.unveil();
    startReading();
    // One that has started goes on, wherever the layout now has it.
    const sources = [...this.#sources].filter((source) => this.#movers.has(source) || !this.staysPut(source));
    this.#inline = new Set(sources.filter(isInlineBox));
    const blocks = new Map([...this.#inline].map((source) => [source, blocksIn(source)]));
    const splits = sources.flatMap((source): [Element, Split][] => {
      const split = this.split ?? (blocks.get(source)?.length === 0 && wraps(source) && 'words');
      return split && textRunsOf(source).length ? [[source, split]] : [];
    });
    const divided = new Map(splits);
    this.#undos.push(
      ...makeInlineBlocks([...this.#inline].filter((source) => !divided.has(source) && !blocks.get(source)?.length)),
    );
    const pieces = this.#layer.show(divided);
    this.#movers = new Map(
      sources.map((source) => [
        source,
        pieces.get(source) ?? (blocks.get(source)?.length ? (blocks.get(source) as Element[]) : [source]),
      ]),
    );
    startReading();
    this.#key = this.#readKey();
    return [...new Set([...this.#movers.values()].flat())];
  }

  stop(): void {
    undoAll(this.#undos);
    this.#layer.stop();
  }

  #readKey(): string {
    const keyOf = (source: Element): unknown => {
      if (!this.#movers.has(source)) return this.staysPut(source);
      if (this.split || this.#movers.get(source)?.[0] !== source) return textKeyOf(source);
      return this.#inline.has(source) ? inlineKeyOf(source) : isInlineBox(source);
    };
    return [this.#layer.key(), [...this.#sources].map(keyOf)].join();
  }
}
