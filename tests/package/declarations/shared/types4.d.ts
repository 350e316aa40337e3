/** A point or a displacement, in CSS pixels. y points down. */
type Vec = {
    x: number;
    y: number;
};
/** A disc; radius 0 is a point. `r` is the spelling of d3 and SVG, and `radius` wins over it. */
type Circle = ({
    x: number;
    y: number;
    radius: number;
} | {
    x: number;
    y: number;
    r: number;
}) & {
    shapeType?: 'circle';
};
/** A rectangle from its top-left corner. A `DOMRect` is one. A negative size flips it, as on a canvas. */
type Rect = {
    x: number;
    y: number;
    width: number;
    height: number;
    /** Radians about the centre, turning as `ctx.rotate` does. */
    angle?: number;
    /** Read as `ctx.roundRect` reads its radii: one to four, each a number or an elliptical `{ x, y }`. */
    cornerRadius?: number | Vec | readonly (number | Vec)[];
    shapeType?: 'rect';
};
/** An ellipse about its centre, turned by `angle` radians. */
type Ellipse = {
    x: number;
    y: number;
    radiusX: number;
    radiusY: number;
    angle?: number;
    shapeType?: 'ellipse';
};
/** Everything within `radius` of a segment. With no radius it is the segment. */
type Capsule = {
    x1: number;
    y1: number;
    x2: number;
    y2: number;
    radius?: number;
    shapeType?: 'capsule';
};
/** A closed ring of points, each `{ x, y }` or `[x, y]`, in either winding. */
type Outline = readonly (Vec | readonly number[])[];
/** A convex or concave polygon, turned by `angle` about (0, 0) and then moved by `x` and `y`. */
type Polygon = {
    /** A ring that crosses itself is filled by the non-zero rule, as a canvas fills it. */
    points: Outline;
    /** Rings whose insides are cut out. */
    holes?: readonly Outline[];
    x?: number;
    y?: number;
    angle?: number;
    shapeType?: 'polygon';
};
/**
 * Any shape. An array is the union of its parts. An object with the fields of two kinds needs `shapeType` to say
 * which it is.
 */
type Shape = Circle | Rect | Ellipse | Capsule | Polygon | readonly Shape[];
/** Circles as parallel arrays. One number for `radius` gives every circle that radius. */
type Columns = {
    x: ArrayLike<number>;
    y: ArrayLike<number>;
    radius: ArrayLike<number> | number;
};

export type { Capsule, Circle, Columns, Ellipse, Outline, Polygon, Rect, Shape, Vec };
