import { findPairs } from '../node_modules/circlide/dist/esm/index.js';

postMessage([...findPairs([0, 15, 100].map((x) => ({ x, y: 20, radius: 10 })))]);
