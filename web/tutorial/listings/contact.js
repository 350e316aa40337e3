import { contact } from 'circlide';

const a = { x: 0, y: 0, radius: 3 };
const b = { x: 4, y: 0, radius: 2 };
const { depth, normal } = contact(a, b);

depth; // => 1
normal; // => { x: 1, y: 0 }
