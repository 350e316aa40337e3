// Generated from cpp/ by `npm run build:core`. Do not edit.
// Sources: eab401cb0f515a99d0e4ee1b6ff051f97b9f90156025c15aab041c4238c6a327
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPF64: any;
    let HEAPU32: any;
    function stackRestore(val: any): any;
}
interface WasmModule {
}

export interface TagValue<T extends number> {
  value: T;
}
export type Tag = TagValue<0>|TagValue<1>|TagValue<2>|TagValue<3>|TagValue<4>|TagValue<5>;

export interface CircleSetValue<T extends number> {
  value: T;
}
export type CircleSet = CircleSetValue<0>|CircleSetValue<1>;

export interface AxisValue<T extends number> {
  value: T;
}
export type Axis = AxisValue<0>|AxisValue<1>|AxisValue<2>;

interface EmbindModule {
  Tag: {circle: TagValue<0>, rect: TagValue<1>, roundedRect: TagValue<2>, ellipse: TagValue<3>, capsule: TagValue<4>, polygon: TagValue<5>};
  reserveTape(count: number): number;
  answersAddress(): number;
  CircleSet: {circles: CircleSetValue<0>, others: CircleSetValue<1>};
  reserveCircles(set: CircleSet, count: number): void;
  surveyCircles(set: CircleSet): boolean;
  Axis: {locked: AxisValue<0>, double: AxisValue<1>, float: AxisValue<2>};
  separate(onlyMeasure: boolean): number;
  collideNodes(firstChance: number, secondChance: number): number;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
