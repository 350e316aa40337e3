import { Vec, Shape, Rect, Circle } from './types4.js';

type FieldOptions = {
    x: number;
    y: number;
    /** In px/s², toward the point; away from it if negative. */
    strength: number;
    /** It acts on bodies whose centres are within this. `Infinity` by default. */
    radius?: number;
    /** `'linear'` falls to 0 at the radius. With `'inverse-square'`, `strength` is the value at 100 px. */
    falloff?: 'none' | 'linear' | 'inverse-square';
    /** It acts only on bodies of this layer, or of these. */
    layer?: string | readonly string[];
};
/** Accelerates bodies toward a point. Within a body's own radius of the point, the pull fades to 0. */
interface Field {
    readonly kind: 'field';
    x: number;
    y: number;
    strength: number;
    radius: number;
    falloff: 'none' | 'linear' | 'inverse-square';
    layer: string | readonly string[] | undefined;
    readonly alive: boolean;
    remove(): void;
}

type WorldOptions = {
    /** In px/s². None by default. */
    gravity?: Vec;
    /** A plain rectangle whose walls keep the balls inside. None by default. */
    bounds?: Rect | null;
    /** The default: 0.5 for balls, and 0.2 for rigid bodies. */
    restitution?: number;
    /** The default: 0.4, but 0 for balls that do not spin. */
    friction?: number;
    /** Speeds fall by the factor `exp(-damping)` each second. 0 by default. */
    damping?: number;
    /** A side of the bounds that is `false` is open, and the walls beside it go on without end. */
    walls?: Partial<Walls>;
    /** Whether balls that have come to rest stop costing time. True by default. */
    sleep?: boolean;
    /** Balls are uniform discs that roll. False by default, and fixed when the world is made. */
    spin?: boolean;
    /** The default for rigid bodies, and for balls that spin: 0.01. */
    rollingFriction?: number;
};
type Walls = {
    top: boolean;
    right: boolean;
    bottom: boolean;
    left: boolean;
};
type BodyOptions = {
    /** From 0 (no bounce) to 1. Two balls use their mean; an obstacle without its own uses the ball's. */
    restitution?: number;
    /** The coefficient of sliding friction, combined like `restitution`. */
    friction?: number;
    /** A name for `ignore`, listeners and filters. `'default'` by default. */
    layer?: string;
    /** Gives events without pushing or being pushed. */
    sensor?: boolean;
    /** Anything of yours. */
    data?: unknown;
};
type ObstacleOptions = BodyOptions & {
    /** Steady motion, in px/s and rad/s. Hits and friction pass it on. */
    vx?: number;
    vy?: number;
    angularVelocity?: number;
    /** What it turns about. By default a polygon's `x, y` if it has them, or else the centre of the bounding box. */
    pivot?: Vec;
    /** Only the outline is solid, from both sides. Not for sensors. */
    hollow?: boolean;
    /** Solid only from above, as it stands now. A body that has begun to pass goes on passing. */
    oneWay?: boolean;
    /** A CSS colour. `circlide/canvas` draws the obstacles that have one. */
    color?: string;
};
type MoveOptions = {
    /** The balls that rest on it come along, and nothing gains speed. */
    carry?: boolean;
};
type BallOptions = Circle & BodyOptions & {
    /** In px/s. */
    vx?: number;
    vy?: number;
    /** Positive. Follows the area until it is set. With `Infinity` the ball moves only by its own velocity. */
    mass?: number;
    /** Goes on hitting other balls when too many are fast for all of them to. */
    bullet?: boolean;
    /** A CSS colour, for `circlide/canvas`. */
    color?: string;
};
/** Anything that a canvas can draw, or `never` in a program that has no DOM types. */
type BodyImage = typeof globalThis extends {
    CanvasRenderingContext2D: {
        prototype: infer Context;
    };
} ? Context extends {
    createPattern(image: infer Source, ...rest: never[]): unknown;
} ? Source : never : never;
type RigidBodyOptions = BodyOptions & {
    /** In px/s, radians and rad/s. */
    vx?: number;
    vy?: number;
    angle?: number;
    angularVelocity?: number;
    /** Positive. It is the area until it is set. With `Infinity` the body moves only by its own velocity. */
    mass?: number;
    /**
     * What it rolls on resists with a torque of up to this × the distance from its centre to the contact × the normal
     * force. The world's by default. A ball feels it only if it spins.
     */
    rollingFriction?: number;
    /** Multiplies the world's gravity: 1 by default. */
    gravityScale?: number;
    /** As the world's, which is the default. */
    damping?: number;
    /** The same for its turning. By default its `damping`. */
    angularDamping?: number;
    /** Nothing turns it. */
    fixedRotation?: boolean;
    /** For `circlide/canvas`: a CSS colour, or a picture that turns with the body. */
    color?: string;
    image?: BodyImage;
};
/** The second argument of `add`. What it sets wins over the first. */
type AddOptions = RigidBodyOptions & {
    /** Goes on hitting other balls when too many are fast for all of them to. */
    bullet?: boolean;
};
/** What balls and rigid bodies share. Once removed, one keeps its last values and refuses writes. */
interface DynamicBody {
    /** Its centre of mass. */
    x: number;
    y: number;
    vx: number;
    vy: number;
    angle: number;
    angularVelocity: number;
    mass: number;
    gravityScale: number;
    rollingFriction: number;
    fixedRotation: boolean;
    /** Assigning `undefined` brings back the default. */
    get damping(): number;
    set damping(damping: number | undefined);
    get angularDamping(): number;
    set angularDamping(damping: number | undefined);
    /** About its centre. It is infinite if nothing turns it. */
    readonly inertia: number;
    /** Whether it sleeps. */
    readonly resting: boolean;
    color: string | undefined;
    image: BodyImage | undefined;
    restitution: number;
    friction: number;
    layer: string;
    sensor: boolean;
    data: unknown;
    /** The element that follows it, if `attach` made it. */
    readonly element?: PageElement;
    readonly alive: boolean;
    /** Changes its velocity and spin at once. `point` is in the world, and is its centre by default. */
    applyImpulse(impulse: Vec, point?: Vec): void;
    /** These two act through the next step, and add up. */
    applyForce(force: Vec, point?: Vec): void;
    applyTorque(torque: number): void;
    /** The solid things that it touches, asleep or not: one for each side that it touches. */
    contacts(): BodyContact[];
    remove(): void;
}
/** A ball in a world, and a `Circle`. */
interface Ball extends DynamicBody {
    readonly kind: 'ball';
    radius: number;
    bullet: boolean;
    /** Moves at once, sliding along the obstacles and walls in the way. The velocity is left as it is. */
    moveAndSlide(dx: number, dy: number): void;
}
/** A shape that tumbles. */
interface RigidBody extends DynamicBody {
    readonly kind: 'rigid';
    /** A frozen copy, where it is now. Assigning gives it that shape's centre and angle, and keeps its velocity and joints. */
    shape: Shape;
}
/** `Element`, or `never` in a program that has no DOM types. */
type PageElement = typeof globalThis extends {
    Element: {
        prototype: infer Type;
    };
} ? Type : never;
/** A shape that balls cannot enter, and that only you move. */
interface Obstacle {
    readonly kind: 'obstacle';
    /** A frozen copy, where it is now. Assigning is a jump, after which the next step puts balls outside it. */
    shape: Shape;
    vx: number;
    vy: number;
    angularVelocity: number;
    /** What it turns about, which travels with it. Assigning `undefined` brings back the default. */
    get pivot(): Readonly<Vec>;
    set pivot(pivot: Vec | undefined);
    /** How far it has turned since its shape was given. */
    readonly angle: number;
    hollow: boolean;
    oneWay: boolean;
    color: string | undefined;
    restitution: number | undefined;
    friction: number | undefined;
    layer: string;
    sensor: boolean;
    data: unknown;
    /** The element that it follows, if `track` made it. */
    readonly element?: PageElement;
    readonly alive: boolean;
    /** Moves at once. The next step pushes the balls that were in the way, and with `carry` takes resting ones along. */
    moveBy(dx: number, dy: number, options?: MoveOptions): void;
    /** Turns at once about the pivot. The next step treats that as motion during the step, at any speed. */
    turnBy(angle: number, options?: MoveOptions): void;
    remove(): void;
}
/** A side of the bounds. It appears only in events. */
type Wall = {
    readonly kind: 'wall';
    readonly layer: 'bounds';
    readonly side: 'left' | 'right' | 'top' | 'bottom';
};
type Body = Ball | RigidBody | Obstacle | Wall;
/**
 * The balls of a world, as objects and as `Columns` that share their storage. The columns are in order of adding, and a
 * removal moves the last ball into the hole. Read them afresh after a ball is added or removed.
 */
interface Balls extends Iterable<Ball> {
    readonly count: number;
    /** A negative index counts from the end. */
    at(index: number): Ball | undefined;
    readonly x: Float64Array;
    readonly y: Float64Array;
    readonly radius: Float64Array;
    readonly vx: Float64Array;
    readonly vy: Float64Array;
    readonly angle: Float64Array;
    readonly angularVelocity: Float64Array;
}
declare const opaque: unique symbol;
/** One moment of one world, to go back to. It needs no freeing. */
type Snapshot = {
    readonly [opaque]: true;
};
/** Which bodies a query may return. */
type Filter = {
    layer?: string | readonly string[];
    except?: Body;
};
type Hit = {
    point: Vec;
    /** Of length 1, from `a` to `b`. */
    normal: Vec;
    /** The closing speed before the impact, in px/s; 0 for an exit. */
    speed: number;
    /** The size of the blow, in mass × px/s along the normal; 0 for an exit or a sensor. */
    impulse: number;
};
/** The normal has length 1, and points toward `body`. */
type BodyContact = {
    body: Body;
    point: Vec;
    normal: Vec;
};
/** With layers, `a` is of the first. Without, `a` is a ball if either is one, or else a rigid body. */
type Listener = (a: Body, b: Body, hit: Hit) => void;
type RaycastHit = {
    body: Body;
    /** Of the way from `from` to `to`. */
    fraction: number;
    point: Vec;
    /** Of length 1, out of the body. */
    normal: Vec;
};

type Look = {
    /** A CSS colour. `circlide/canvas` draws those that have one. */
    color?: string;
    /** Anything of yours. */
    data?: unknown;
};
/** It goes when either body does, and then keeps its last values and refuses writes. */
interface Link {
    readonly a: Ball | RigidBody;
    /** On `a`, as of the last step. The torque is what it gives besides that force at its anchor. */
    readonly force: Readonly<Vec>;
    readonly torque: number;
    dampingRatio: number;
    frequency: number;
    collide: boolean;
    color: string | undefined;
    data: unknown;
    readonly alive: boolean;
    remove(): void;
}
type SpringOptions = Look & {
    /** In Hz, for the pair's effective mass: 4 by default. `Infinity` makes a rod, or at length 0 a pin. */
    frequency?: number;
    /** By default the present distance between the anchors, but 0 for a soft spring to a point. */
    length?: number;
    /** 0 swings for ever, and 1 just fails to overshoot. 0.7 by default. */
    dampingRatio?: number;
    /** It only pulls, as a rope does. */
    slack?: boolean;
    /** Whether the two bodies still hit each other. True by default, but false for a pin. */
    collide?: boolean;
    /** Where it is fastened, as points of the world at this moment. By default the centres. */
    anchorA?: Vec;
    anchorB?: Vec;
};
/** Joins a body to another or to a point. */
interface Spring extends Link {
    readonly kind: 'spring';
    /** Undefined for a spring to a point. */
    readonly b: Ball | RigidBody | undefined;
    /** The point, if it has no `b`. Assign it, or its `x` and `y`. */
    get target(): Vec | undefined;
    set target(point: Vec);
    /** Where its ends are now. Assigning fastens it elsewhere. */
    anchorA: Readonly<Vec>;
    anchorB: Readonly<Vec>;
    length: number;
    slack: boolean;
}
/** Angles, offsets and speeds are those of `a` relative to `b`, counted from the moment of adding. */
type WeldOptions = Look & {
    /** Where the two are joined, as a point of the world. By default the centre of `a`. */
    at?: Vec;
    /** In Hz, of a spring to the angle or offset 0. It is none at 0, and rigid at `Infinity`. */
    frequency?: number;
    /** 0.7 by default. */
    dampingRatio?: number;
    /** Whether the two still hit each other. False by default. */
    collide?: boolean;
};
type MotorOptions = {
    /** In rad/s or px/s. `null`, the default, is no motor, and 0 is a brake. */
    motorSpeed?: number | null;
};
type LineOptions = {
    /** The direction in which `a` moves. It turns with `b`. */
    axis?: Vec;
    minOffset?: number;
    maxOffset?: number;
};
type HingeOptions = WeldOptions & MotorOptions & {
    minAngle?: number;
    maxAngle?: number;
    maxMotorTorque?: number;
};
type SliderOptions = WeldOptions & MotorOptions & LineOptions & {
    maxMotorForce?: number;
};
type WheelOptions = WeldOptions & MotorOptions & LineOptions & {
    maxMotorTorque?: number;
};
interface Articulated extends Link {
    /** `null` for the world. */
    readonly b: Ball | RigidBody | null;
    /** Where its anchor on `a` is now. Assigning joins the two elsewhere. */
    at: Readonly<Vec>;
}
/** The two move as one. With a finite `frequency` it bends. */
interface Weld extends Articulated {
    readonly kind: 'weld';
}
/** The two share a point. */
interface Hinge extends Articulated, Required<Omit<HingeOptions, keyof WeldOptions>> {
    readonly kind: 'hinge';
    readonly angle: number;
}
/** `a` moves along an axis, and does not turn. */
interface Slider extends Articulated, Required<Omit<SliderOptions, keyof WeldOptions>> {
    readonly kind: 'slider';
    readonly offset: number;
}
/** `a` turns freely, and is sprung along an axis. */
interface Wheel extends Articulated, Required<Omit<WheelOptions, keyof WeldOptions>> {
    readonly kind: 'wheel';
    readonly offset: number;
}
type Joint = Hinge | Slider | Wheel | Weld;
/** A hand that holds a body by a point. It lets go when the body is removed. */
interface Grab {
    readonly kind: 'grab';
    readonly body: Ball | RigidBody;
    /** Where the hand is. */
    readonly x: number;
    readonly y: number;
    readonly alive: boolean;
    /** The body follows during the next steps, as far as walls, obstacles and other bodies let it. */
    moveTo(x: number, y: number): void;
    /** The body goes on with the speed that it has. */
    release(): void;
}

/** JSON has no infinity. */
type Amount = number | 'Infinity' | '-Infinity';
/** A body, by its kind and its place in that kind's list. */
type SavedReference = ['ball' | 'rigid' | 'obstacle', number] | ['wall', Wall['side']];
type SavedBody = {
    restitution?: number;
    friction?: number;
    layer: string;
    sensor: boolean;
    data?: unknown;
};
type SavedMotion = {
    vx: number;
    vy: number;
    angle: number;
    angularVelocity: number;
};
type SavedDynamic = SavedBody & SavedMotion & Vec & {
    mass?: Amount;
    gravityScale: number;
    fixedRotation: boolean;
    damping?: number;
    angularDamping?: number;
    color?: string;
    resting: boolean;
};
type SavedLink = {
    a: SavedReference;
    b?: SavedReference;
    anchorA: Vec;
    anchorB: Vec;
    frequency: Amount;
    dampingRatio: number;
    collide: boolean;
    color?: string;
    data?: unknown;
    force?: Vec;
    torque?: number;
};
type SavedJoint = SavedLink & {
    kind: 'hinge' | 'slider' | 'wheel' | 'weld';
    angle: number;
    axis?: Vec;
    motorSpeed?: number | null;
} & Partial<Record<'minAngle' | 'maxAngle' | 'minOffset' | 'maxOffset' | 'maxMotorTorque' | 'maxMotorForce', Amount>>;
/** What `world.toJSON()` returns, in this release or an earlier one. */
type SavedWorld = {
    version: 1 | 2;
    gravity: Vec;
    bounds: Rect | null;
    walls: Walls;
    damping: number;
    sleep: boolean;
    spin: boolean;
    restitution?: number;
    friction?: number;
    rollingFriction: number;
    balls: (SavedDynamic & {
        radius: number;
        bullet: boolean;
        rollingFriction: number;
    })[];
    /** They have `rollingFriction` from version 2. */
    rigidBodies: (SavedDynamic & {
        shape: Shape;
        rollingFriction?: number;
    })[];
    obstacles: (SavedBody & SavedMotion & {
        shape: Shape;
        hollow: boolean;
        oneWay?: boolean;
        color?: string;
        pivot?: Vec;
        defaultPivot?: Vec;
    })[];
    fields: (Vec & {
        strength: number;
        radius: Amount;
        falloff: string;
        layer?: string | string[];
    })[];
    springs: (SavedLink & {
        length: number;
        slack: boolean;
    })[];
    /** From version 2. */
    joints?: SavedJoint[];
    ignored: [string, string][];
    touching: [SavedReference, SavedReference][];
};

/** Balls and rigid bodies that bounce, roll, pile up and report their hits, among obstacles of any shape. */
declare class World {
    #private;
    readonly balls: Balls;
    readonly rigidBodies: Iterable<RigidBody>;
    readonly obstacles: Iterable<Obstacle>;
    readonly fields: Iterable<Field>;
    readonly springs: Iterable<Spring>;
    readonly joints: Iterable<Joint>;
    constructor(options?: WorldOptions);
    /** In px/s². It is read at each step, so `world.gravity.y = 500` works. */
    get gravity(): Vec;
    set gravity(gravity: Vec);
    /** A plain rectangle whose walls keep the balls inside. It is read at each step. */
    get bounds(): Rect | null;
    set bounds(bounds: Rect | null);
    /** Speeds fall by the factor `exp(-damping)` each second. */
    get damping(): number;
    set damping(damping: number);
    /** Which sides of the bounds stand. It is read at each step, so `world.walls.top = false` works. */
    get walls(): Walls;
    set walls(walls: Partial<Walls>);
    /** Whether bodies that have come to rest stop costing time. They wake by themselves. */
    get sleep(): boolean;
    set sleep(sleep: boolean);
    /** True while everything sleeps and nothing has been changed, so that a step would move nothing. */
    get resting(): boolean;
    /** Whether balls roll. It is fixed when the world is made. */
    get spin(): boolean;
    /** The default for the balls and rigid bodies that are added from now on. */
    get rollingFriction(): number;
    set rollingFriction(rollingFriction: number);
    /** Adds a ball. The arguments are copied; change the ball through the object that is returned. */
    add(circle: BallOptions, options?: AddOptions): Ball;
    add(circle: BallOptions): Ball;
    /** Adds a body that tumbles: any shape with an area. */
    addRigidBody(shape: Shape, options?: RigidBodyOptions): RigidBody;
    /** Adds a copy of a shape that balls and rigid bodies cannot enter. */
    addObstacle(shape: Shape, options?: ObstacleOptions): Obstacle;
    /** Adds a pull toward a point, or a push away from it. */
    addField(options: FieldOptions): Field;
    /** Joins a body to another, or to a point, by a spring, a rod, a rope or a pin. */
    addSpring(a: Ball | RigidBody, b: Ball | RigidBody | Vec, options?: SpringOptions): Spring;
    /** Lets a body turn about a point of another, or with `null` of the world. */
    addHinge(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: HingeOptions): Hinge;
    /** Lets a body move along an axis of another, by default to the right, without turning. */
    addSlider(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: SliderOptions): Slider;
    /** Lets a body turn freely, sprung along an axis of another, by default downward. */
    addWheel(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: WheelOptions): Wheel;
    /** Makes two bodies move as one. */
    addWeld(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: WeldOptions): Weld;
    /** Takes hold of a body at a point of the world, by default its centre. */
    grab(body: Ball | RigidBody, point?: Vec): Grab;
    /** Advances by some seconds, at any frame rate, and then calls the listeners. At most 0.1 s is simulated a call. */
    step(seconds: number): void;
    /** From now on, bodies of these two layers pass through each other and give no events. The walls are `'bounds'`. */
    ignore(layerA: string, layerB: string): void;
    /** Listens for bodies that meet (`enter`) or part (`exit`). Returns the way to stop listening. */
    on(type: 'enter' | 'exit', listener: Listener): () => void;
    /** Listens only for pairs of these two layers. The listener's `a` is of `layerA`. */
    on(type: 'enter' | 'exit', layerA: string, layerB: string, listener: Listener): () => void;
    /** The body at a point. Of several it is the last rigid body, or else ball, or else obstacle. */
    pick(x: number, y: number, filter?: Filter): Body | null;
    /** The bodies that collide with a shape: balls in their order, then rigid bodies, then obstacles. */
    query(shape: Shape, filter?: Filter): Body[];
    /** The body whose outline is nearest to a point, or the one that the point is deepest in. */
    nearest(x: number, y: number, filter?: Filter): Body | null;
    /** The first body that a ray from one point to another hits, as `sweep` finds it with radius 0. */
    raycast(from: Vec, to: Vec, filter?: Filter): RaycastHit | null;
    /** Keeps this moment in memory, for `restore`. */
    snapshot(): Snapshot;
    /** Goes back, or forward, to a snapshot of this world. The same calls then give the same bits and events. */
    restore(snapshot: Snapshot): void;
    /** Plain data that every later release can open. `JSON.stringify(world)` calls it. */
    toJSON(): SavedWorld;
    /** Makes a new world from what `toJSON` gave, or from its text. */
    static fromJSON(json: SavedWorld | string): World;
    /** Frees the world's memory now and removes its bodies. This is optional: a dropped world is collected. */
    dispose(): void;
}

export { World };
export type { AddOptions, Ball, BallOptions, Balls, Body, BodyContact, BodyOptions, Field, FieldOptions, Filter, Grab, Hinge, HingeOptions, Hit, Joint, Listener, MoveOptions, Obstacle, ObstacleOptions, RaycastHit, RigidBody, RigidBodyOptions, SavedWorld, Slider, SliderOptions, Snapshot, Spring, SpringOptions, Wall, Walls, Weld, WeldOptions, Wheel, WheelOptions, WorldOptions };
