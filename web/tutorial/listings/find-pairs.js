import { findPairs } from 'circlide';

const circles = [
  { x: 0, y: 0, radius: 3 },
  { x: 20, y: 0, radius: 3 },
  { x: 4, y: 0, radius: 2 },
];

[...findPairs(circles)]; // => [[0, 2]]
