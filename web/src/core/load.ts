import createCore, { type MainModule } from './generated/core.js';
import type { MainModule as LayoutModule } from './generated/layout.js';
import { explainFailedStart } from './support.js';

/**
 * The functions, classes and enums of the cores. The build gives each core a copy of this module and of those that call
 * it: see web/tools/build.js. For its memory, see `doubles`.
 */
export type Core = Omit<MainModule & LayoutModule, 'HEAPF64' | 'HEAPU32'>;

let module: MainModule;
let started: Core | undefined;
let heap = new Float64Array(0);
let answersAt = 0;

/** The WebAssembly core, started on first use. */
export function core(): Core {
  return started ?? start();
}

/** The core's memory, to be used before the next call into it. */
export function doubles(): Float64Array {
  // Growing the memory empties the old view.
  return heap.length > 0 ? heap : (heap = module.HEAPF64 as typeof heap);
}

/** One of the numbers that the last call left behind. */
export function answer(index: number): number {
  return doubles()[answersAt + index];
}

/** A view of doubles in the core, to be used before the next call into it. */
export function doublesAt(address: number, count: number): Float64Array {
  return doubles().subarray(address / 8, address / 8 + count);
}

/** As `doublesAt`, for unsigned integers. */
export function integersAt(address: number, count: number): Uint32Array {
  return (module.HEAPU32 as Uint32Array).subarray(address / 4, address / 4 + count);
}

/** As `doublesAt`, for bytes. */
export function bytesAt(address: number, count: number): Uint8Array {
  return new Uint8Array(doubles().buffer, address, count);
}

function start(): Core {
  try {
    module = createCore();
  } catch (error) {
    throw explainFailedStart(error);
  }
  answersAt = module.answersAddress() / 8;
  // A copy, because V8 keeps an object that was given its members one by one as a slow dictionary.
  return (started = { ...module } as MainModule & LayoutModule);
}
