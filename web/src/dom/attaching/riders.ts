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

  /** By holder, the map from the world to its pixels. */
  readonly #maps = new Map<Element | undefined, Matrix | undefined>();

  constructor(
    private readonly ride: Ride,
    private readonly space: Space,
    private readonly page: Document,
    /** Whether it needs no body until it has been traced. */
    private readonly canWait: (element: Element) => boolean,
  ) {}

  of(element: Element | undefined): Rider | undefined {
    return element && this.#byElement.get(element);
  }

  set(elements: Element[]): void {
    const { list } = this;
    this.#byElement = new Map(elements.map((element) => [element, this.of(element) ?? new Rider(element, this.ride)]));
    for (const rider of list) if (!this.of(rider.element)) rider.stop();
    this.list = [...this.#byElement.values()];
    this.#arrange();
  }

  putInLayout(): void {
    for (const { offset } of this.list) offset.set(0, 0, 0);
  }

  /** It leaves them in the layout. `complain` is told of each that cannot be a body. After the deadline nothing more is traced. */
  measure(complain: (error: unknown) => void, deadline: number, onlyRough: boolean): void {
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
    const due = onlyRough ? this.list.filter(({ isRough }) => isRough) : this.list;
    const measured = new Set<Rider>();
    forEach(due, (rider) => {
      checkSameDocument(rider.element, this.page);
      const mayTrace = (onlyRough && rider === due[0]) || performance.now() < deadline;
      rider.isRough = !mayTrace && (onlyRough || (!rider.body && this.canWait(rider.element)));
      if (rider.isRough) return;
      measured.add(rider);
      rider.measure(view, mayTrace);
    });
    for (const level of this.#levels.map((riders) => riders.filter((rider) => measured.has(rider)))) {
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

    for (const rider of this.list) {
      const level = lineageOf(rider.element).filter((element) => this.of(element)).length - 1;
      rider.isCarried = level > 0;
      (this.#levels[level] ??= []).push(rider);
    }
  }
}
