import { Shape, Vec, Rect, Circle } from './types.js';

type WorldOptions = {
    /** In px/s². None by default. */
    gravity?: Vec;
    /** A plain rectangle whose walls keep the balls inside. None by default. */
    bounds?: Rect | null;
    /** The default for balls: 0.5. */
    restitution?: number;
    /** The default for balls: 0. */
    friction?: number;
    /** Speeds fall by the factor `exp(-damping)` each second. 0 by default. */
    damping?: number;
    /** A side of the bounds that is `false` is open, and the walls beside it go on without end. */
    walls?: Partial<Walls>;
    /** Whether balls that have come to rest stop costing time. True by default. */
    sleep?: boolean;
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
    /** Hits other balls at any speed. Obstacles and walls are always hit. */
    bullet?: boolean;
    /** A CSS colour, for `circlide/canvas`. */
    color?: string;
};
/** A ball in a world, and a `Circle`. Once removed, it keeps its last values and refuses writes. */
interface Ball {
    readonly kind: 'ball';
    x: number;
    y: number;
    radius: number;
    vx: number;
    vy: number;
    mass: number;
    bullet: boolean;
    color: string | undefined;
    restitution: number;
    friction: number;
    layer: string;
    sensor: boolean;
    data: unknown;
    readonly alive: boolean;
    /** Moves at once, sliding along the obstacles and walls in the way. The velocity is left as it is. */
    moveAndSlide(dx: number, dy: number): void;
    remove(): void;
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
type Body = Ball | Obstacle | Wall;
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
}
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
/** With layers, `a` is of the first. Without, `a` is a ball. */
type Listener = (a: Body, b: Body, hit: Hit) => void;
type RaycastHit = {
    body: Body;
    /** Of the way from `from` to `to`. */
    fraction: number;
    point: Vec;
    /** Of length 1, out of the body. */
    normal: Vec;
};

/** Balls that bounce, pile up and report their hits, among obstacles of any shape. */
declare class World {
    #private;
    readonly balls: Balls;
    readonly obstacles: Iterable<Obstacle>;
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
    /** Whether balls that have come to rest stop costing time. They wake by themselves. */
    get sleep(): boolean;
    set sleep(sleep: boolean);
    /** True while everything sleeps and nothing has been changed, so that a step would move nothing. */
    get resting(): boolean;
    /** Adds a ball. The argument is copied; change the ball through the object that is returned. */
    add(ball: BallOptions): Ball;
    /** Adds a copy of a shape that balls cannot enter. */
    addObstacle(shape: Shape, options?: ObstacleOptions): Obstacle;
    /** Advances by some seconds, at any frame rate, and then calls the listeners. At most 0.1 s is simulated a call. */
    step(seconds: number): void;
    /** From now on, bodies of these two layers pass through each other and give no events. The walls are `'bounds'`. */
    ignore(layerA: string, layerB: string): void;
    /** Listens for bodies that meet (`enter`) or part (`exit`). Returns the way to stop listening. */
    on(type: 'enter' | 'exit', listener: Listener): () => void;
    /** Listens only for pairs of these two layers. The listener's `a` is of `layerA`. */
    on(type: 'enter' | 'exit', layerA: string, layerB: string, listener: Listener): () => void;
    /** The body at a point. Of several it is the last ball in `balls`, or else the last obstacle. */
    pick(x: number, y: number, filter?: Filter): Body | null;
    /** The bodies that collide with a shape: balls in their order, then obstacles. */
    query(shape: Shape, filter?: Filter): Body[];
    /** The body whose outline is nearest to a point, or the one that the point is deepest in. */
    nearest(x: number, y: number, filter?: Filter): Body | null;
    /** The first body that a ray from one point to another hits, as `sweep` finds it with radius 0. */
    raycast(from: Vec, to: Vec, filter?: Filter): RaycastHit | null;
    /** Frees the world's memory now and removes its bodies. This is optional: a dropped world is collected. */
    dispose(): void;
}

export { World };
export type { Ball, BallOptions, Balls, Body, BodyOptions, Filter, Hit, Listener, MoveOptions, Obstacle, ObstacleOptions, RaycastHit, Wall, Walls, WorldOptions };
