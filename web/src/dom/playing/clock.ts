import { listen, undoAll, type Undo } from '../../core/listen.js';

/** What `World.step` simulates at most, so that `update` is told the same time. */
const LONGEST_FRAME = 0.1;

/**
 * Calls `frame` once for each refresh of the screen while playing and in sight, with the seconds since the last call.
 * It is given 0 when the picture is only to be redrawn: at the start, after a pause, and whenever `redraw` asks.
 */
export function createClock(element: Element | undefined, frame: (seconds: number) => void) {
  const undos: Undo[] = [() => request !== undefined && cancel(request)];
  // Not every browser has animation frames in workers.
  const hasFrames = typeof requestAnimationFrame === 'function';
  const cancel = (id: number): void => (hasFrames ? cancelAnimationFrame(id) : clearTimeout(id));
  const calm = element && matchMedia('(prefers-reduced-motion: reduce)');
  /** What the page last asked for. Until it asks, the reader's preference decides. */
  let asked: boolean | undefined;
  let prefersStill = calm?.matches;
  let onScreen = true;
  let request: number | undefined;
  let lastTime: number | undefined;

  const isPlaying = (): boolean => undos.length > 0 && (asked ?? !prefersStill);
  const isRunning = (): boolean => isPlaying() && onScreen && !element?.ownerDocument.hidden;

  function redraw(): void {
    if (!isRunning()) lastTime = undefined;
    if (undos.length)
      request ??= hasFrames ? requestAnimationFrame(tick) : self.setTimeout(() => tick(performance.now()), 16);
  }

  function tick(time: number): void {
    const running = isRunning();
    const seconds = running ? Math.max(0, Math.min((time - (lastTime ?? time)) / 1000, LONGEST_FRAME)) : 0;
    lastTime = running ? time : undefined;
    request = undefined;
    // Asked for first, so that an error in the page's own code costs one frame only.
    if (running) redraw();
    frame(seconds);
  }

  if (element && calm) {
    const observer = new IntersectionObserver((entries) => {
      onScreen = entries[entries.length - 1].isIntersecting;
      redraw();
    });
    observer.observe(element);
    let stopWatchingRatio: Undo | undefined;
    const watchRatio = (): void => {
      stopWatchingRatio?.();
      stopWatchingRatio = listen(matchMedia(`(resolution: ${devicePixelRatio}dppx)`), 'change', watchRatio);
      redraw();
    };
    watchRatio();
    undos.push(
      () => observer.disconnect(),
      () => stopWatchingRatio?.(),
      listen(element.ownerDocument, 'visibilitychange', redraw),
      listen<MediaQueryListEvent>(calm, 'change', ({ matches }) => {
        prefersStill = matches;
        redraw();
      }),
    );
  }
  redraw();

  return {
    isPlaying,
    isOnScreen: () => onScreen,
    prefersStill: () => !!prefersStill,
    /** It is only the reader's preference that keeps it from playing. */
    isHeldBack: () => asked === undefined && !!prefersStill,
    redraw,
    stop: () => undoAll(undos),
    setPlaying(playing: boolean): void {
      asked = playing;
      redraw();
    },
  };
}
