export type Viewport = { width: number; height: number; pixelRatio: number };
export type Media = { reducedMotion?: 'reduce' | 'no-preference'; colorScheme?: 'light' | 'dark' };

/** What the harness needs of one tab, however its engine is driven. */
export interface Tab {
  goto(url: string): Promise<void>;
  /** Runs an expression that gives a string, or a promise of one. */
  evaluate(expression: string): Promise<string>;
  setViewport(viewport: Viewport): Promise<void>;
  emulateMedia?(media: Media): Promise<void>;
  screenshot(): Promise<Uint8Array>;
  errors(): Promise<string[]>;
  mouse: {
    move(x: number, y: number): Promise<void>;
    down(): Promise<void>;
    up(): Promise<void>;
    wheel(deltaX: number, deltaY: number): Promise<void>;
  };
  keyboard: { down(key: string): Promise<void>; up(key: string): Promise<void> };
  touch?: {
    start(x: number, y: number): Promise<void>;
    move(x: number, y: number): Promise<void>;
    end(): Promise<void>;
  };
  /** Chromium's own protocol, for what only it can do. */
  devtools?(method: string, parameters?: object): Promise<unknown>;
  close(): Promise<void>;
}

export interface Driver {
  version: string;
  newTab(options: { touch: boolean }): Promise<Tab>;
  close(): Promise<void>;
}
