import { findCollisions } from './job.js';

postMessage(findCollisions());
