/** A node of a d3 simulation, which fills in these fields. */
interface CollideNode {
    index?: number | undefined;
    x?: number | undefined;
    y?: number | undefined;
    vx?: number | undefined;
    vy?: number | undefined;
}
/** A force for `simulation.force()`. Each accessor returns its setting, or with an argument sets it. */
interface ForceCollide<Node extends CollideNode> {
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
/** A force that keeps the nodes of a d3 simulation from overlapping, in place of d3-force's `forceCollide`. */
declare function forceCollide<Node extends CollideNode>(radius?: number | ((node: Node, index: number, nodes: Node[]) => number)): ForceCollide<Node>;

export { forceCollide };
export type { CollideNode, ForceCollide };
