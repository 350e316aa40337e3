import { compose, invert, type Matrix } from '../../geometry/matrix.js';
import { checkSameDocument } from '../check.js';
import { lineageOf, startReading } from '../measure/page.js';
import { readView, type Space } from '../view.js';
import { spaceOf } from './layout.js';
import { type Ride, Rider } from './rider.js';

/** The riders of one `attach` call. Each stage reads or writes for all of them, so that one layout serves it. */
export class Riders {
  list: Rider[] = [];
  #byElement = new Map<Element, Rider>();
  /** By how many other riders they lie in. One that is inside another is carried by it, so it comes after it. */
  #levels: Rider[][] = [];
  /** The elements, and all that hold them. */
  #lineage = new Set<Element>();
  /** By holder, the map from the world to its pixels. */
  readonly #maps = new Map<Element | undefined, Matrix | undefined>();

  constructor(
    private readonly ride: Ride,
    private readonly space: Space,
    private readonly page: Document,
  ) {}

  of(element: Element | undefined): Rider | undefined {
    return element && this.#byElement.get(element);
  }

  /** Whether a change to this element may move or reshape one of them. */
  dependOn(element: Element | undefined): boolean {
    return !!element && (this.#lineage.has(element) || lineageOf(element).some((outer) => this.of(outer)));
  }

  /** Returns whether they were others before. */
  set(elements: Element[]): boolean {
    const { list } = this;
    if (elements.length === list.length && elements.every((each, index) => each === list[index].element)) return false;
    this.#byElement = new Map(elements.map((element) => [element, this.of(element) ?? new Rider(element, this.ride)]));
    for (const rider of list) if (!this.of(rider.element)) rider.stop();
    this.list = [...this.#byElement.values()];
    this.#arrange();
    return true;
  }

  putInLayout(): void {
    for (const { offset } of this.list) offset.set(0, 0, 0);
  }

  /** It leaves them in the layout. `complain` is told of each that cannot be a body. */
  measure(complain: (error: unknown) => void): void {
    const forEach = (riders: Rider[], work: (rider: Rider) => void): void =>
      riders.forEach((rider) => {
        try {
          work(rider);
        } catch (error) {
          complain(error);
        }
      });
    this.#arrange();
    this.putInLayout();
    const view = readView(this.space) as Matrix;
    forEach(this.list, (rider) => {
      checkSameDocument(rider.element, this.page);
      rider.measure(view);
    });
    for (const level of this.#levels) {
      for (const { offset } of level) offset.set(0, 0, Math.PI);
      startReading();
      forEach(level, (rider) => rider.settle(view));
      for (const { offset } of level) offset.set(0, 0, 0);
    }
  }

  /** Finds where the holders are. That is done before a step, with the other reads. */
  locate(level = 0, view = readView(this.space)): void {
    this.#maps.clear();
    for (const { holder } of this.#levels[level] ?? []) {
      if (this.#maps.has(holder)) continue;
      const toViewport = spaceOf(holder);
      this.#maps.set(holder, view && toViewport && invert(compose(view, toViewport)));
    }
  }

  /** Changes when a holder has moved in the world. */
  stamp(): string {
    return [...this.#maps.values()].join();
  }

  /** Moves the elements to their bodies. */
  follow(): void {
    this.#levels.forEach((riders, level) => {
      if (this.#levels.length > 1) this.locate(level);
      for (const rider of riders) rider.follow(this.#maps.get(rider.holder));
    });
  }

  #arrange(): void {
    this.#levels = [];
    this.#lineage = new Set();
    for (const rider of this.list) {
      const lineage = lineageOf(rider.element);
      for (const element of lineage) this.#lineage.add(element);
      const level = lineage.filter((element) => this.of(element)).length - 1;
      rider.isCarried = level > 0;
      (this.#levels[level] ??= []).push(rider);
    }
  }
}
