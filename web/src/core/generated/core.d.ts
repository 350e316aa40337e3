// Generated from cpp/ by `npm run build:core`. Do not edit.
// Sources: eab401cb0f515a99d0e4ee1b6ff051f97b9f90156025c15aab041c4238c6a327
// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPF64: any;
    let HEAPU32: any;
    function stackRestore(val: any): any;
}
interface WasmModule {
  _circlesOverlap(_0: number, _1: number, _2: number, _3: number, _4: number, _5: number): number;
}

export interface ClassHandle {
  isAliasOf(other: ClassHandle): boolean;
  delete(): void;
  deleteLater(): this;
  isDeleted(): boolean;
  // @ts-ignore - If targeting lower than ESNext, this symbol might not exist.
  [Symbol.dispose](): void;
  clone(): this;
}
export interface TagValue<T extends number> {
  value: T;
}
export type Tag = TagValue<0>|TagValue<1>|TagValue<2>|TagValue<3>|TagValue<4>|TagValue<5>;

export interface CircleSetValue<T extends number> {
  value: T;
}
export type CircleSet = CircleSetValue<0>|CircleSetValue<1>;

export interface AgainstValue<T extends number> {
  value: T;
}
export type Against = AgainstValue<0>|AgainstValue<1>|AgainstValue<2>;

export interface DetailValue<T extends number> {
  value: T;
}
export type Detail = DetailValue<0>|DetailValue<1>|DetailValue<2>;

export interface FieldValue<T extends number> {
  value: T;
}
export type Field = FieldValue<0>|FieldValue<1>|FieldValue<2>|FieldValue<3>|FieldValue<4>|FieldValue<5>|FieldValue<6>|FieldValue<7>|FieldValue<8>|FieldValue<9>|FieldValue<10>|FieldValue<11>|FieldValue<12>|FieldValue<13>|FieldValue<14>|FieldValue<15>|FieldValue<16>|FieldValue<17>|FieldValue<18>|FieldValue<19>;

export interface JointKindValue<T extends number> {
  value: T;
}
export type JointKind = JointKindValue<0>|JointKindValue<1>|JointKindValue<2>|JointKindValue<2>|JointKindValue<3>|JointKindValue<4>;

export interface FalloffValue<T extends number> {
  value: T;
}
export type Falloff = FalloffValue<0>|FalloffValue<1>|FalloffValue<2>;

export interface World extends ClassHandle {
  configure(): void;
  ignore(layerA: number, layerB: number): void;
  watch(watched: boolean): void;
  isResting(): boolean;
  columnAddress(isRigid: boolean, column: number): number;
  loadRow(isRigid: boolean, row: number): void;
  step(seconds: number): number;
  snapshot(): number;
  restore(): void;
  listRest(): number;
  resume(): void;
  addBall(id: number): void;
  writeBall(row: number, field: Field, value: number): void;
  moveAndSlide(row: number, x: number, y: number, radius: number, dx: number, dy: number): void;
  removeBall(row: number): void;
  listConcaveParts(): number;
  addRigidBody(id: number, angle: number, isSplit: boolean): void;
  writeRigidBody(index: number, field: Field, value: number): void;
  reshapeRigidBody(index: number, angle: number, isSplit: boolean): void;
  removeRigidBody(index: number): void;
  setField(index: number, x: number, y: number, strength: number, radius: number, falloff: Falloff): void;
  removeField(index: number): void;
  applyLoad(id: number, x: number, y: number, torque: number): void;
  isAsleep(id: number): boolean;
  listTouches(id: number): number;
  addJoint(kind: JointKind, a: number, b: number, ax: number, ay: number, bx: number, by: number): void;
  articulate(index: number, collide: boolean): void;
  readLoad(index: number): void;
  writeLoad(index: number, x: number, y: number, torque: number): void;
  tuneSpring(index: number, length: number, frequency: number, dampingRatio: number, slack: boolean, collide: boolean): void;
  anchorJoint(index: number, ax: number, ay: number, bx: number, by: number): void;
  removeJoint(index: number): void;
  addObstacle(id: number): void;
  writeObstacle(index: number, field: Field, value: number): void;
  replaceShape(index: number): void;
  moveObstacle(index: number, dx: number, dy: number, carry: boolean): void;
  turnObstacle(index: number, angle: number, carry: boolean): void;
  passOver(index: number): void;
  setPivot(index: number, x: number, y: number): void;
  centrePivot(index: number): void;
  readPose(index: number): void;
  removeObstacle(index: number): void;
  pick(x: number, y: number): number;
  nearest(x: number, y: number): number;
  raycast(fromX: number, fromY: number, toX: number, toY: number): number;
  overlapping(): number;
}

interface EmbindModule {
  Tag: {circle: TagValue<0>, rect: TagValue<1>, roundedRect: TagValue<2>, ellipse: TagValue<3>, capsule: TagValue<4>, polygon: TagValue<5>};
  reserveTape(count: number): number;
  answersAddress(): number;
  CircleSet: {circles: CircleSetValue<0>, others: CircleSetValue<1>};
  reserveCircles(set: CircleSet, count: number): void;
  surveyCircles(set: CircleSet): boolean;
  Against: {themselves: AgainstValue<0>, others: AgainstValue<1>, shapes: AgainstValue<2>};
  findPairs(against: Against, margin: number, withGaps: boolean): number;
  Detail: {sign: DetailValue<0>, gap: DetailValue<1>, contact: DetailValue<2>};
  measureCircles(): number;
  meetShapes(detail: Detail): number;
  sweepCircle(): number;
  Field: {x: FieldValue<0>, y: FieldValue<1>, radius: FieldValue<2>, vx: FieldValue<3>, vy: FieldValue<4>, angle: FieldValue<5>, angularVelocity: FieldValue<6>, mass: FieldValue<7>, gravityScale: FieldValue<8>, rollingFriction: FieldValue<9>, fixedRotation: FieldValue<10>, bullet: FieldValue<11>, damping: FieldValue<12>, angularDamping: FieldValue<13>, restitution: FieldValue<14>, friction: FieldValue<15>, layer: FieldValue<16>, sensor: FieldValue<17>, hollow: FieldValue<18>, oneWay: FieldValue<19>};
  JointKind: {spring: JointKindValue<0>, grab: JointKindValue<1>, hinge: JointKindValue<2>, weld: JointKindValue<2>, slider: JointKindValue<3>, wheel: JointKindValue<4>};
  Falloff: {none: FalloffValue<0>, linear: FalloffValue<1>, inverseSquare: FalloffValue<2>};
  World: {
    new(_0: boolean): World;
  };
  massOfArea(radius: number): number;
  answerTurn(angle: number): void;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): MainModule;
