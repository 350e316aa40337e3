import type { Undo } from '../../core/listen.js';
import type { Attaching } from '../attaching/attach.js';

const eased = (share: number): number => share * share * (3 - 2 * share);

/**
 * Glides the bodies of a paused world to their places in the layout. It is done at once as soon as `isHurried` says so.
 * `onEnd` is told whether they arrived. Returns the way to leave them where they are.
 */
export function glideBack(
  attachment: Attaching,
  seconds: number,
  isHurried: () => boolean,
  onEnd: (hasArrived: boolean) => void,
): Undo {
  const starts = new Map(
    attachment
      .riders()
      .map((rider) => [rider, rider.body && { x: rider.body.x, y: rider.body.y, angle: rider.body.angle }]),
  );
  let request: number | undefined;
  let firstTime: number | undefined;

  function place(share: number): void {
    const left = 1 - eased(share);
    for (const rider of attachment.riders()) {
      const { body, home } = rider;
      const { x, y, angle } = starts.get(rider) ?? home;
      const turn = Math.atan2(Math.sin(angle - home.angle), Math.cos(angle - home.angle));
      const pose = {
        x: home.x + left * (x - home.x),
        y: home.y + left * (y - home.y),
        angle: home.angle + left * turn,
      };
      if (body?.alive) Object.assign(body, pose, { vx: 0, vy: 0, angularVelocity: 0 });
    }
    attachment.catchUp();
  }

  function frame(time?: number): void {
    const share =
      seconds === 0 || isHurried() ? 1 : Math.min(((time ?? 0) - ((firstTime ??= time) ?? 0)) / 1000 / seconds, 1);
    place(share);
    request = share < 1 ? requestAnimationFrame(frame) : undefined;
    if (share === 1) onEnd(true);
  }
  frame();

  return () => {
    if (request === undefined) return;
    cancelAnimationFrame(request);
    request = undefined;
    onEnd(false);
  };
}
