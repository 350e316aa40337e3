import { collides, gap } from 'circlide';

const circle = { x: 9, y: 7, radius: 2 };
const box = { x: 0, y: 0, width: 6, height: 3 };
const points = [
  { x: 5, y: 1 },
  { x: 8, y: 0 },
  { x: 8, y: 2 },
];

gap(circle, box); // => 3
collides(box, { points }); // => true
