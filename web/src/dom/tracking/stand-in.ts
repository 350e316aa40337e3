import { toShape } from '../../geometry/figure.js';
import type { BodyOptions, Obstacle, Shape, World } from '../../index.js';
import { borrow, passOver } from '../../world/hooks.js';
import { motionBetween, type Stance } from './motion.js';

/** How the obstacles of one `track` call are made and moved. */
export type Casting = { world: World; body: BodyOptions & { hollow?: boolean }; carry: boolean };

/** The obstacle that stands in for one element, while the element has a shape. */
export class StandIn {
  /** Where the element was last put, unless it had no figures. */
  stance: Stance | undefined;
  #obstacle: Obstacle | undefined;
  readonly #element: Element;
  readonly #casting: Casting;

  constructor(element: Element, casting: Casting) {
    this.#element = element;
    this.#casting = casting;
  }

  /** Takes the obstacle to a new stance, with the balls on it and, unless it `passes` over them, those in its way. */
  moveTo(stance: Stance | undefined, passes = false): void {
    const [obstacle, before] = [this.#obstacle, this.stance];
    this.stance = stance;
    if (!obstacle?.alive || !before || !stance) return;
    const { world, carry } = this.#casting;
    // Balls lie on the top of a solid, but on the floor of something hollow.
    const sign = obstacle.hollow ? -1 : 1;
    const { shift, turn } = motionBetween(before, stance, { x: sign * world.gravity.x, y: sign * world.gravity.y });
    if (turn) {
      obstacle.pivot = turn.pivot;
      obstacle.turnBy(turn.angle, { carry });
    }
    if (Math.hypot(shift.x, shift.y) > 1e-9) obstacle.moveBy(shift.x, shift.y, { carry });
    if (passes) passOver(obstacle);
  }

  /** Starts where the element that this one replaces was, so that the next move is from there. */
  takeOver(former: StandIn, stance: Stance | undefined): void {
    if (!former.#obstacle?.alive) return;
    this.#add(former.#obstacle.shape);
    this.stance = former.stance;
    // The heap rests on the old obstacle, so only that one can carry it.
    former.moveTo(stance);
    former.remove();
  }

  /** Gives the obstacle the exact shape of the stance. */
  reshape(): void {
    const { stance } = this;
    const shape = stance && toShape(stance.figures, stance.clips, stance.toWorld);
    if (!shape) this.remove();
    else if (!this.#obstacle) this.#add(shape);
    else if (this.#obstacle.alive) this.#obstacle.shape = shape;
  }

  remove(): void {
    this.#obstacle?.remove();
    this.#obstacle = undefined;
  }

  #add(shape: Shape): void {
    const { world, body } = this.#casting;
    this.#obstacle = borrow(world, world.addObstacle(shape, body), this.#element);
  }
}
