import { checkNumber, checkSize, isNumber, overLimit } from './core/check.js';
import { core, doublesAt } from './core/load.js';
import { Tape } from './core/tape.js';
import { MAX_CIRCLES } from './pairs/circles.js';

/** A node of a d3 simulation, which fills in these fields. */
export interface CollideNode {
  index?: number | undefined;
  x?: number | undefined;
  y?: number | undefined;
  vx?: number | undefined;
  vy?: number | undefined;
}

/** A force for `simulation.force()`. Each accessor returns its setting, or with an argument sets it. */
export interface ForceCollide<Node extends CollideNode> {
  (alpha?: number): void;
  /** Called by the simulation. */
  initialize(nodes: Node[], random?: () => number): void;
  /** The radius of each node, 1 by default. It is asked for once a node, when it or the nodes are set. */
  radius(): (node: Node, index: number, nodes: Node[]) => number;
  radius(radius: number | ((node: Node, index: number, nodes: Node[]) => number)): this;
  /** The share of an overlap that one iteration removes, from 0 to 1. It is 1 by default. */
  strength(): number;
  strength(strength: number): this;
  /** The passes over the nodes in each tick, 1 by default. */
  iterations(): number;
  iterations(iterations: number): this;
}

/** The numbers in a CollideForce::Node of cpp/layout/collide_force.hpp. The last is padding. */
const STRIDE = 6;

/** As in d3-force, a string such as a CSV field is read as a number. An error shows the value as it was given. */
function numeric(value: unknown): unknown {
  return typeof value === 'symbol' || Number.isNaN(Number(value)) ? value : Number(value);
}

function coordinate(value: unknown, index: number, field: string): number {
  return isNumber(value) ? value : checkNumber(numeric(value), `nodes[${index}].${field}`);
}

/** A force that keeps the nodes of a d3 simulation from overlapping, in place of d3-force's `forceCollide`. */
export function forceCollide<Node extends CollideNode>(
  radius?: number | ((node: Node, index: number, nodes: Node[]) => number),
): ForceCollide<Node> {
  let nodes: Node[] = [];
  let radii: number[] = [];
  let random: () => number;
  let radiusOf: (node: Node, index: number, nodes: Node[]) => number;
  let strength = 1;
  let iterations = 1;

  /** Returns false, having changed nothing, if it needs random numbers and was given none. */
  function collide(firstChance: number, secondChance: number): boolean {
    const tape = Tape.take();
    const known: Node[] = [];
    tape.extend(3 + STRIDE * nodes.length);
    const { numbers } = tape;
    for (let index = 0, { length } = nodes; index < length; index++) {
      const node = nodes[index];
      const id = node.index ?? index;
      // d3-force passes over a node that was added without telling the simulation.
      if (radii[id] === undefined) continue;
      const to = 3 + STRIDE * known.length;
      numbers[to] = coordinate(node.vx, id, 'vx');
      numbers[to + 1] = coordinate(node.vy, id, 'vy');
      numbers[to + 2] = coordinate(node.x, id, 'x');
      numbers[to + 3] = coordinate(node.y, id, 'y');
      numbers[to + 4] = radii[id];
      known.push(node);
    }
    numbers.set([strength, iterations, known.length]);
    tape.send();
    const address = core().collideNodes(firstChance, secondChance);
    if (address < 0) return false;
    // A copy, because a setter on a node may call this library.
    const results = Tape.take();
    results.extend(STRIDE * known.length);
    results.numbers.set(doublesAt(address, results.length));
    for (let index = 0; index < known.length; index++) {
      known[index].vx = results.numbers[STRIDE * index];
      known[index].vy = results.numbers[STRIDE * index + 1];
    }
    results.release();
    return true;
  }

  /** Changes nothing if a radius is refused. */
  function measure(newNodes: Node[], accessor: typeof radiusOf): void {
    if (newNodes.length > MAX_CIRCLES) throw overLimit('nodes', newNodes.length, 'nodes', MAX_CIRCLES);
    const measured: number[] = [];
    newNodes.forEach((node, index) => {
      const value = numeric(accessor(node, index, newNodes));
      measured[node.index ?? index] = checkSize(value, `The radius of nodes[${index}]`);
    });
    [nodes, radii, radiusOf] = [newNodes, measured, accessor];
  }

  const accessor =
    (get: () => unknown, set: (value: unknown) => unknown) =>
    (...given: unknown[]) =>
      given.length > 0 ? (set(given[0]), force) : get();

  const force = Object.assign(() => void (collide(NaN, NaN) || collide(random(), random())), {
    initialize(newNodes: Node[], source = Math.random) {
      measure(newNodes, radiusOf);
      random = source;
    },
    radius: accessor(
      () => radiusOf,
      (value) => {
        if (typeof value === 'function') return measure(nodes, value as typeof radiusOf);
        const constant = checkSize(numeric(value), 'radius');
        measure(nodes, () => constant);
      },
    ),
    strength: accessor(
      () => strength,
      (value) => (strength = checkNumber(numeric(value), 'strength')),
    ),
    iterations: accessor(
      () => iterations,
      (value) => (iterations = checkSize(numeric(value), 'iterations')),
    ),
  }) as ForceCollide<Node>;
  return force.radius(radius ?? 1);
}
