// Compiled, and not run, by d3.test.js.

import { forceCollide, type ForceCollide } from 'circlide/d3';
import * as d3 from 'd3-force';

interface Bubble extends d3.SimulationNodeDatum {
  size: number;
}
declare const nodes: Bubble[];

const simulation = d3.forceSimulation(nodes);
simulation.force('constant', forceCollide(5).strength(0.5).iterations(2));
simulation.force(
  'inferred',
  forceCollide((node) => node.size),
);
simulation.force(
  'chained',
  forceCollide<Bubble>().radius((node, index, all) => node.size + all[index].size),
);
simulation.force<ForceCollide<Bubble>>('inferred')?.radius(3);

export const asTheirs: d3.ForceCollide<Bubble> = forceCollide<Bubble>();
export const strength: number = forceCollide().strength();

// @ts-expect-error: a Bubble has no such field
forceCollide<Bubble>((node) => node.width);
