import { badNumber, checkNumber, checkSize, isNumber, isSize, overLimit } from './core/check.js';
import { core, doublesAt } from './core/load.js';
import { Tape } from './core/tape.js';
import { MOST_CIRCLES } from './pairs/circles.js';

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

/** As CollideForce::Node in cpp/solve/collide_force.hpp. */
const FIELDS = ['vx', 'vy', 'x', 'y', 'radius'] as const;

/** As in d3-force, a string such as a CSV field is read as a number. An error shows the value as it was given. */
function numeric(value: unknown): unknown {
  return typeof value === 'symbol' || Number.isNaN(Number(value)) ? value : Number(value);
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
    // d3-force passes over a node that was added without telling the simulation.
    const known = nodes.filter((node, index) => radii[node.index ?? index] !== undefined);
    const tape = Tape.take();
    let at = tape.extend(3 + FIELDS.length * known.length) + 3;
    const { numbers } = tape;
    numbers.set([strength, iterations, known.length]);
    known.forEach((node, index) => {
      const { vx, vy, x, y, index: id = index } = node;
      const put = (value: unknown, field: string) => {
        if (!isNumber(value) && !isNumber((value = numeric(value)))) throw badNumber(`nodes[${id}].${field}`, value);
        numbers[at++] = value;
      };
      put(vx, 'vx');
      put(vy, 'vy');
      put(x, 'x');
      put(y, 'y');
      numbers[at++] = radii[id];
    });
    tape.send();
    const address = core().collideNodes(firstChance, secondChance);
    if (address < 0) return false;
    // A copy, because a setter on a node may call this library.
    const results = doublesAt(address, FIELDS.length * known.length).slice();
    known.forEach((node, index) => {
      node.vx = results[FIELDS.length * index];
      node.vy = results[FIELDS.length * index + 1];
    });
    return true;
  }

  /** Changes nothing if a radius is refused. */
  function measure(newNodes: Node[], accessor: typeof radiusOf): void {
    if (newNodes.length > MOST_CIRCLES) throw overLimit('nodes', newNodes.length, 'nodes', MOST_CIRCLES);
    const measured: number[] = [];
    newNodes.forEach((node, index) => {
      const value = numeric(accessor(node, index, newNodes));
      if (!isSize(value)) throw badNumber(`The radius of nodes[${index}]`, value);
      measured[node.index ?? index] = value;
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
