export type FieldOptions = {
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
export interface Field {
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
