import { sweep } from 'circlide';

const ball = { x: 0, y: 5, radius: 1 };
const motion = { x: 20, y: 0 };
const wall = { x: 6, y: 0, width: 1, height: 9 };

sweep(ball, motion, wall).fraction; // => 0.25
