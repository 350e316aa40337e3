import { collides, relate } from 'circlide';

const a = { x: 0, y: 0, radius: 3 };
const b = { x: 3, y: 4, radius: 2 };

relate(a, b); // => 'touching'
collides(a, b); // => false
