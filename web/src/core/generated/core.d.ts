// Generated from cpp/ by `npm run build:core`. Do not edit.
// Sources: 9139a0b7722548a61a86b81ff6bdfaf2481510e587b54d805fa35e690eb25516
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU32: any;
    let HEAPF64: any;
}
interface WasmModule {
}

interface EmbindModule {
  reserveTape(_0: number): number;
  answersAddress(): number;
  reserveCircles(_0: number, _1: number): void;
  surveyCircles(_0: number): number;
  findPairs(_0: number, _1: number, _2: number): number;
  circlesOverlap(_0: number, _1: number, _2: number, _3: number, _4: number, _5: number): number;
  measureCircles(): number;
  meetShapes(_0: number): number;
  sweepCircle(): number;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
