import { Shape, Vec, Rect, Circle } from './types4.js';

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
/** A ball in a world, and a `Circle`. Once removed, it keeps its last values and refuses writes. */
interface Ball {
    readonly kind: 'ball';
    x: number;
    y: number;
    radius: number;
    vx: number;
    vy: number;
    angle: number;
    angularVelocity: number;
    mass: number;
    gravityScale: number;
    rollingFriction: number;
    fixedRotation: boolean;
    bullet: boolean;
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
    /** Moves at once, sliding along the obstacles and walls in the way. The velocity is left as it is. */
    moveAndSlide(dx: number, dy: number): void;
    remove(): void;
}
/** A convex shape, or a group of them, that tumbles. Once removed, it keeps its last values and refuses writes. */
interface RigidBody extends Omit<Ball, 'kind' | 'radius' | 'bullet' | 'moveAndSlide'> {
    readonly kind: 'rigid';
    /** Its centre of mass. */
    x: number;
    y: number;
    /** A frozen copy, where it is now. */
    readonly shape: Shape;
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

type SpringOptions = {
    /** In Hz, for the pair's effective mass: 4 by default. `Infinity` makes a rod, or at length 0 a hinge. */
    frequency?: number;
    /** By default the present distance between the anchors, but 0 for a soft spring to a point. */
    length?: number;
    /** 0 swings for ever, and 1 just fails to overshoot. 0.7 by default. */
    dampingRatio?: number;
    /** It only pulls, as a rope does. */
    slack?: boolean;
    /** Whether the two bodies still hit each other. True by default, but false for a hinge. */
    collide?: boolean;
    /** Where it is fastened, as points of the world at this moment. By default the centres. */
    anchorA?: Vec;
    anchorB?: Vec;
};
/** Joins a body to another or to a point. It goes when either body does. */
interface Spring {
    readonly kind: 'spring';
    readonly a: Ball | RigidBody;
    /** Undefined for a spring to a point. */
    readonly b: Ball | RigidBody | undefined;
    /** The point, if it has no `b`. Assign it, or its `x` and `y`. */
    get target(): Vec | undefined;
    set target(point: Vec);
    /** Where its ends are now. Assigning fastens it elsewhere. */
    anchorA: Readonly<Vec>;
    anchorB: Readonly<Vec>;
    frequency: number;
    length: number;
    dampingRatio: number;
    slack: boolean;
    collide: boolean;
    readonly alive: boolean;
    remove(): void;
}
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
type Amount = number | 'Infinity';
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
    color?: string;
    resting: boolean;
};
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
        pivot?: Vec;
        defaultPivot?: Vec;
    })[];
    fields: (Vec & {
        strength: number;
        radius: Amount;
        falloff: string;
        layer?: string | string[];
    })[];
    springs: {
        a: SavedReference;
        b?: SavedReference;
        anchorA: Vec;
        anchorB: Vec;
        length: number;
        frequency: Amount;
        dampingRatio: number;
        slack: boolean;
        collide: boolean;
    }[];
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
    /** Adds a body that tumbles: a convex shape with an area, or a group of them. */
    addRigidBody(shape: Shape, options?: RigidBodyOptions): RigidBody;
    /** Adds a copy of a shape that balls and rigid bodies cannot enter. */
    addObstacle(shape: Shape, options?: ObstacleOptions): Obstacle;
    /** Adds a pull toward a point, or a push away from it. */
    addField(options: FieldOptions): Field;
    /** Joins a body to another, or to a point, by a spring, a rod, a rope or a hinge. */
    addSpring(a: Ball | RigidBody, b: Ball | RigidBody | Vec, options?: SpringOptions): Spring;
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
export type { AddOptions, Ball, BallOptions, Balls, Body, BodyOptions, Field, FieldOptions, Filter, Grab, Hit, Listener, MoveOptions, Obstacle, ObstacleOptions, RaycastHit, RigidBody, RigidBodyOptions, SavedWorld, Snapshot, Spring, SpringOptions, Wall, Walls, WorldOptions };
