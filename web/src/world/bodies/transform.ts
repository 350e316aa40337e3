import { answer, core } from '../../core/load.js';
import type { Vec } from '../../shapes/types.js';

export type Transform = Vec & { angle: number };

/** The cosine and sine, from the core, since JavaScript's differ from engine to engine. */
export function turnOf(angle: number): Vec {
  core().answerTurn(angle);
  return { x: answer(0), y: answer(1) };
}

export const turned = ({ x, y }: Vec, turn: Vec): Vec => ({ x: x * turn.x - y * turn.y, y: y * turn.x + x * turn.y });

/** A point of the world as an offset from a body's centre when it is unturned, and back. */
export function toLocal(body: Transform, { x, y }: Vec): Vec {
  return turned({ x: x - body.x, y: y - body.y }, turnOf(-body.angle));
}
export function toWorld(body: Transform, offset: Vec): Vec {
  const { x, y } = turned(offset, turnOf(body.angle));
  return { x: body.x + x, y: body.y + y };
}
