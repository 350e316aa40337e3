/** Puts back one part of a world, as often as it is called. */
export type Rewind = () => void;
