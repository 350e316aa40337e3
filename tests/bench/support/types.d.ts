export type Circles = { x: Float64Array; y: Float64Array; radius: Float64Array };
export type PairsFound = { count: number; a: Uint32Array; b: Uint32Array; gap?: Float64Array };

export type Settings = {
  /** node, chromium, firefox or webkit. */
  engine: string;
  /** Tiny sizes, to see that the code runs. */
  smoke: boolean;
  /** False leaves out other libraries, and the targets that need them. */
  peers: boolean;
};

export type Target = { claim: string; value: number } & ({ atLeast: number } | { atMost: number });

/** What a scene found. A cell that is NaN was not run. */
export type Report = {
  about: string;
  head: string[];
  rows: [label: string, ...cells: number[]][];
  targets: Target[];
  notes?: string[];
  /** Times for the chart, by library. */
  chart?: { title: string; ms: Record<string, number> };
};

export type Scene = (settings: Settings) => Report | Promise<Report>;
export type AsyncScene = (settings: Settings) => Promise<Report>;
