import type { Vec } from '../shapes/types.js';
import { answer, core } from '../core/load.js';
import { checkColor, checkImage, COLUMNS, type Field } from './fields.js';
import { coreFor, Handle, own } from './handle.js';
import type { BodyImage } from './types.js';

/** What balls and rigid bodies share: a row of some columns, and a look. */
export abstract class MovingHandle extends Handle {
  declare x: number;
  declare y: number;
  declare angle: number;

  get color(): string | undefined {
    return own(this).traits.color;
  }
  set color(value: string | undefined) {
    this.#restyle('color', checkColor(value, `${this.kind}.color`));
  }

  get image(): BodyImage | undefined {
    return own(this).traits.image;
  }
  set image(value: BodyImage | undefined) {
    this.#restyle('image', checkImage(value, `${this.kind}.image`));
  }

  #restyle(field: 'color' | 'image', value: unknown): void {
    const member = own(this);
    coreFor(member);
    if (value === member.traits[field]) return;
    member.traits = { ...member.traits, [field]: value };
    member.state.appearance++;
  }
}

/** Makes a property of each column but those that are hidden. */
export function defineColumns(prototype: MovingHandle, kind: string, hidden: Field[] = []): void {
  Object.entries(COLUMNS).forEach(([field, check], column) => {
    if (hidden.includes(field as Field)) return;
    const name = `${kind}.${field}`;
    Object.defineProperty(prototype, field, {
      configurable: true,
      get(this: MovingHandle) {
        const { columns, index } = own(this);
        return columns.arrays[column][index];
      },
      set(this: MovingHandle, value: unknown) {
        const member = own(this);
        coreFor(member);
        member.state.send(member, field as Field, check(value, name));
        member.columns.arrays[column][member.index] = value as number;
      },
    });
  });
}

/** The cosine and sine, from the core, since JavaScript's differ from engine to engine. */
export function turnOf(angle: number): Vec {
  core().answerTurn(angle);
  return { x: answer(0), y: answer(1) };
}

const turned = ({ x, y }: Vec, turn: Vec): Vec => ({ x: x * turn.x - y * turn.y, y: y * turn.x + x * turn.y });

/** A point of the world as an offset from a body's centre when it is unturned, and back. */
export function toLocal(body: MovingHandle, { x, y }: Vec): Vec {
  return turned({ x: x - body.x, y: y - body.y }, turnOf(-body.angle));
}
export function toWorld(body: MovingHandle, offset: Vec): Vec {
  const { x, y } = turned(offset, turnOf(body.angle));
  return { x: body.x + x, y: body.y + y };
}
