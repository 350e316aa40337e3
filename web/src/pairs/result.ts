/** Pairs of indices. Iterate for `[a, b]`, or read the columns, which makes no garbage. */
export interface Pairs extends Iterable<[number, number]> {
  readonly count: number;
  /** Indices into the circles, `count` of them. */
  readonly a: Uint32Array;
  /** Indices into `against`; without it, into the circles, with `a[i] < b[i]`. */
  readonly b: Uint32Array;
  /** The gap of each pair, as `gap()` gives it, if `gaps` was asked for. */
  readonly gap?: Float64Array;
}

/** Room for `count` values: the old array's memory if it is large enough, or else a new one with room to grow. */
function roomFor<Column extends Uint32Array | Float64Array>(
  type: { new (buffer: ArrayBufferLike, offset: number, length: number): Column; BYTES_PER_ELEMENT: number },
  old: Column | undefined,
  count: number,
): Column {
  const bytes = count * type.BYTES_PER_ELEMENT;
  // A buffer that the user has transferred away has no bytes, and cannot even hold none.
  if (old && old.buffer.byteLength >= Math.max(bytes, 1)) return new type(old.buffer, 0, count);
  return new type(new ArrayBuffer(old ? bytes + (bytes >> 5) * 8 : bytes), 0, count);
}

export class PairsResult implements Pairs {
  count = 0;
  a!: Uint32Array;
  b!: Uint32Array;
  declare gap?: Float64Array;

  /** Copies a result out of the core. Everything is allocated first, so a failure leaves this as it was. */
  fill(firsts: Uint32Array, seconds: Uint32Array, gaps: Float64Array | undefined): this {
    const count = firsts.length;
    const a = roomFor<Uint32Array>(Uint32Array, this.a, count);
    const b = roomFor<Uint32Array>(Uint32Array, this.b, count);
    if (gaps) {
      (this.gap = roomFor<Float64Array>(Float64Array, this.gap, count)).set(gaps);
    } else if (this.gap) {
      this.gap = undefined;
    }
    (this.a = a).set(firsts);
    (this.b = b).set(seconds);
    this.count = count;
    return this;
  }

  *[Symbol.iterator](): Iterator<[number, number]> {
    for (let index = 0; index < this.count; index++) yield [this.a[index], this.b[index]];
  }
}
