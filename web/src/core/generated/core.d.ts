// Generated from cpp/ by `npm run build:core`. Do not edit.
// Sources: 77074788fb51122b5bd3f255a9271a2697902057eaf4b3f772248e3a0b8555f9
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU32: any;
    let HEAPF64: any;
}
interface WasmModule {
  _circlesOverlap(): number;
}

interface EmbindModule {
  reserveTape(_0: number): number;
  answersAddress(): number;
  reserveCircles(_0: number, _1: number): void;
  surveyCircles(_0: number): number;
  findPairs(_0: number, _1: number, _2: number): number;
  separate(_0: number): number;
  collideNodes(_0: number, _1: number): number;
  measureCircles(): number;
  meetShapes(_0: number): number;
  sweepCircle(): number;
  createWorld(): number;
  destroyWorld(_0: number): void;
  addBody(_0: number, _1: number, _2: number): void;
  writeBody(_0: number, _1: number, _2: number, _3: number): void;
  removeBody(_0: number, _1: number, _2: number): void;
  moveAndSlide(_0: number, _1: number): void;
  replaceShape(_0: number, _1: number): void;
  moveObstacle(_0: number, _1: number, _2: number): void;
  ignoreLayers(_0: number, _1: number, _2: number): void;
  watchWorld(_0: number, _1: number): void;
  stepWorld(_0: number): number;
  askWorld(_0: number, _1: number): number;
  areaMass(): number;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
